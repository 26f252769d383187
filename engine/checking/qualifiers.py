"""Does each thing keep the words that say what it is not: "former", "fake", "deputy", "no"?"""

from collections.abc import Iterator
from itertools import chain

from engine.analysis.cues import NEGATIVE, Kind
from engine.analysis.mentions import is_person
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.parties import parties
from engine.checking.statements import Statement
from engine.checking.words import DERIVED, STEMMED, groups, listed
from engine.results import Problem


def _sources(line: Alignment, statements: list[Statement]) -> Iterator[tuple[int, int | None]]:
    """Each word with its source, which for a subject is the party to its verb."""
    yield from enumerate(line.places)
    for statement in statements:
        if (verb := line.places[statement.verb]) is not None:
            for party in chain(*parties(line.index, verb)):
                yield from (
                    (word, party) for word in statement.subject if party in line.matches[word]
                )


def qualifier_problems(
    line: Alignment, statements: list[Statement], cues: list[frozenset[Kind]]
) -> Iterator[Problem]:
    index = line.index
    present = {lemma for word in line.words for lemma in (*word.form.lemmas, *word.key.split("-"))}
    kinds = frozenset().union(*cues)
    for word, place in _sources(line, statements):
        if (
            place is None
            or line.quality(word) < 0.6
            or index.tokens[place].pos not in ("NOUN", "PROPN")
        ):
            continue
        if (
            line.quality(word) in (STEMMED, DERIVED)
            and "-" not in index.lowers[place]
            and not line.words[word].text.isupper()
        ):
            continue
        if qualifier := _qualifier(index, place, line.keys[word]):
            at, text = qualifier
            if present & groups("qualifiers")[text] or any(
                at == other for other in line.places if other != place
            ):
                continue
            if (
                "alleged" in groups("qualifiers")[text]
                and kinds & {Kind.ALLEGATION, Kind.HEDGE}
                and not is_person(index.tokens[place])
                and index.tokens[place].lemma not in listed("culprits")
            ):
                continue
            if "proposed" in groups("qualifiers")[text] and kinds - NEGATIVE:
                continue
            said = index.analysis.wording(range(min(at, place), max(at, place) + 1))
            yield line.problem("qualifier", f"The article says “{said}”.", word, at)
        elif (
            (negator := _negator(index, place)) is not None
            and not kinds & NEGATIVE
            and line.quality(word) >= STEMMED
        ):
            said = index.analysis.wording(range(negator, place + 1))
            yield line.problem("negation", f"The article says “{said}”.", word, negator)
    yield from _added(line)
    yield from _branded(line)


def _branded(line: Alignment) -> Iterator[Problem]:
    """ "Killer" for one who is accused of killing."""
    for word, place in enumerate(line.places):
        if (
            place is None
            or line.quality(word) > STEMMED
            or not line.words[word].form.lemmas & listed("culprits")
        ):
            continue
        is_hedged = not groups("qualifiers")["alleged"].isdisjoint(
            line.keys[max(word - 3, 0) : word + 2]
        )
        for scope in line.index.scopes.over(place):
            if scope.kind in (Kind.ALLEGATION, Kind.DENIAL) and not is_hedged:
                yield line.problem(
                    "guilt",
                    f"This is not proven: the article says “{scope.wording}”.",
                    word,
                    scope.cue,
                )


def _modifiers(index: Index, noun: int) -> Iterator[int]:
    """The words before a noun in its phrase, nearest first."""
    for word in range(noun - 1, max(noun - 7, -1), -1):
        token = index.tokens[word]
        is_modifier = token.dep in ("amod", "compound") or "-" in token.lower[1:-1]
        if token.pos not in ("NOUN", "PROPN", "ADJ", "NUM") and not is_modifier:
            return
        yield word


def _qualifier(index: Index, noun: int, written: str) -> tuple[int, str] | None:
    """The word that makes this noun not quite what it says."""
    tokens, known = index.tokens, groups("qualifiers")
    token = tokens[noun]
    if "-" in token.lower and written != token.lower:
        for part in token.lower.split("-"):
            if part in known and part != written:
                return noun, part
    is_role = is_person(token)
    if token.pos == "PROPN" and not is_role:
        before = index.lowers[noun - 1]
        return (noun - 1, before) if before in known["fake"] and token.dep != "compound" else None
    following = tokens[noun + 1 : noun + 2]
    if following and token.dep == "compound" and following[0].lemma in listed("qualifiers_after"):
        return noun + 1, following[0].lemma
    if (
        following
        and token.dep == "compound"
        and (following[0].pos == "NOUN" or is_person(following[0]))
    ):
        return None
    for word in _modifiers(index, noun):
        text = tokens[word].lower
        text = "ex" if text.startswith("ex-") else text
        if text in known and (is_role or text not in listed("qualifiers_of_people")):
            if text in listed("qualifiers_adjacent") and noun - word > 2:
                continue
            return word, text
    return None


def _negator(index: Index, noun: int) -> int | None:
    """The "no" or "without" before this noun, if the noun is the head of its phrase."""
    if index.tokens[noun].dep == "compound":
        return None
    first = min(_modifiers(index, noun), default=noun) - 1
    first -= index.lowers[first] in ("a", "an", "any", "the")
    return first if first >= 0 and index.lowers[first] in ("no", "without") else None


def _added(line: Alignment) -> Iterator[Problem]:
    """A qualifier, or "without", put on something that the article states plainly."""
    index = line.index
    for word, key in enumerate(line.keys[:-1]):
        noun = line.places[word + 1]
        if key == "without" and noun is not None and line.quality(word + 1) >= STEMMED:
            if (
                "with" in index.lowers[max(noun - 3, 0) : noun]
                and "without" not in index.lowers[max(noun - 12, 0) : noun]
            ):
                yield line.problem("negation", "The article says “with”.", word, noun)
