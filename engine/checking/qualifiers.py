"""Does each thing keep the words that say what it is not: "former", "fake", "deputy", "no"?"""

from collections.abc import Iterator
from itertools import chain

from engine.analysis.cues import NEGATIVE, Kind
from engine.analysis.mentions import is_person
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.parties import parties
from engine.checking.statements import Statement
from engine.checking.timing import YEAR
from engine.checking.words import DERIVED, EXACT, INFLECTED, PARAPHRASED, STEMMED, groups, listed
from engine.results import Problem


def qualifier_problems(
    line: Alignment, statements: list[Statement], kinds: frozenset[Kind]
) -> Iterator[Problem]:
    """`kinds` are the scopes that the headline opens."""
    index = line.index
    for word, noun in _nouns(line, statements):
        if found := _qualifier(index, noun, line.keys[word]):
            at, qualifier = found
            if not _is_kept(line, noun, at, groups("qualifiers")[qualifier], kinds):
                said = index.analysis.wording(range(min(at, noun), max(at, noun) + 1))
                yield line.differs("qualifier", said, word, at)
        elif (
            not kinds & NEGATIVE
            and line.quality(word) >= STEMMED
            and (at := _negator(index, noun)) not in (-1, *line.places)
        ):
            yield line.differs("negation", index.analysis.wording(range(at, noun + 1)), word, at)
    for statement in statements:
        yield from _former_title(line, statement)
    for word, place in enumerate(line.places):
        if place is not None:
            yield from _added_without(line, word, place)
            yield from () if kinds & NEGATIVE else _lost_not(line, word, place)
            yield from _branded(line, word, place)
            yield from _moved(line, word, place)


def _nouns(line: Alignment, statements: list[Statement]) -> Iterator[tuple[int, int]]:
    """Each noun with its source, which for a subject is also the party to its verb."""
    sources = [(word, place) for word, place in enumerate(line.places) if place is not None]
    for statement in statements:
        if (verb := line.places[statement.verb]) is not None:
            for party in chain(*parties(line.index, verb)):
                sources += [
                    (word, party) for word in statement.subject if party in line.matches[word]
                ]
    for word, place in dict.fromkeys(sources):
        token, quality = line.index.tokens[place], line.quality(word)
        is_derived = (
            quality in (STEMMED, DERIVED) and "-" not in token.lower and len(line.keys[word]) > 4
        )
        if token.pos in ("NOUN", "PROPN") and quality >= PARAPHRASED and not is_derived:
            yield word, place


def _is_kept(
    line: Alignment, noun: int, at: int, group: frozenset[str], kinds: frozenset[Kind]
) -> bool:
    present = {lemma for word in line.words for lemma in (*word.form.lemmas, *word.key.split("-"))}
    if present & group or (at != noun and at in line.places):
        return True
    if "alleged" in group:  # "Charged with fraud" will do for "alleged fraud".
        is_culprit = is_person(line.index.tokens[noun]) or line.index.has(noun, "culprits")
        return bool(kinds & {Kind.ALLEGATION, Kind.HEDGE}) and not is_culprit
    return bool(group & {"proposed", "possible"}) and (
        bool(kinds) or (not line.strict and line.index.tokens[noun].dep == "pobj")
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
    """The word that makes this noun not quite what it says, and where it stands."""
    known, token = groups("qualifiers"), index.tokens[noun]
    for part in ("ex", "vice", "elect", "designate"):
        if part in token.lower.split("-") and written not in (part, token.lower):
            return noun, part
    is_role = is_person(token)
    if token.pos == "PROPN" and not is_role:
        before = index.lower(noun - 1)
        return (noun - 1, before) if before in known["fake"] and token.dep != "compound" else None
    for following in index.tokens[noun + 1 : noun + 2] if token.dep == "compound" else ():
        if following.lemma in listed("qualifiers_after"):
            return noun + 1, following.lemma
        if following.pos == "NOUN" or is_person(following):
            return None
    for word in _modifiers(index, noun):
        text = index.lowers[word]
        text = text.partition("-")[0] if text.startswith(("ex-", "non-")) else text
        if text in known and _qualifies(text, noun - word, is_role):
            return word, text
    return None


def _qualifies(text: str, distance: int, is_role: bool) -> bool:
    if text in listed("qualifiers_never_before") or (
        text in listed("qualifiers_of_people") and not is_role
    ):
        return False
    if (
        not groups("qualifiers")[text].isdisjoint({"non", "possible", "proposed"})
        and text != "suspected"
    ):
        return distance == 1
    return distance <= 2 or text not in listed("qualifiers_adjacent")


def _negator(index: Index, noun: int) -> int:
    """Where the "no" or "without" before this noun's phrase stands, or -1."""
    if index.tokens[noun].dep == "compound":
        return -1
    first = min(_modifiers(index, noun), default=noun) - 1
    if (
        index.lower(first + 1) in ("little", "few")
        and index.tokens[noun].dep == "dobj"
        and index.tokens[first].pos == "VERB"
    ):
        return first + 1
    first -= index.lower(first) in ("a", "an", "any", "the")
    return first if index.lower(first) in ("no", "without") else -1


def _added_without(line: Alignment, word: int, place: int) -> Iterator[Problem]:
    if line.key(word - 1) == "without" and line.quality(word) >= STEMMED:
        before = line.index.lowers[max(place - 12, 0) : place]
        if "with" in before[-3:] and "without" not in before:
            yield line.differs("negation", "with", word - 1, place)


def _lost_not(line: Alignment, word: int, place: int) -> Iterator[Problem]:
    """ "Guilty", where the article has only "not guilty"."""
    index = line.index
    same = [i for i, quality in line.matches[word].items() if quality == EXACT]
    if same and all(index.tokens[i].pos == "ADJ" and index.lower(i - 1) == "not" for i in same):
        yield line.differs("negation", f"not {line.keys[word]}", word, place)


def _moved(line: Alignment, word: int, place: int) -> Iterator[Problem]:
    """A draft's adjective on another noun: "former MP" for "MP and former minister"."""
    index, tokens = line.index, line.index.tokens
    nouns = [n for n in line.run_from(word + 1) if line.quality(n) >= INFLECTED]
    if not (line.strict and nouns and line.quality(word) == EXACT) or tokens[place].entity:
        return
    if any(tokens[i].dep != "amod" or tokens[i].pos != "ADJ" for i in line.matches[word]):
        return
    if line.keys[word] in groups("qualifiers")["former"]:
        nouns = [n for n in nouns if is_person(tokens[line.places[n] or 0])][:1]
    elif len(line.matches[word]) > 1 or line.uses(index.noun_of(place)):
        return
    if nouns and not any(
        0 < noun - i < 8 and index.noun_of(i) in (noun, *index.analysis.ancestors(noun))
        for i in line.matches[word]
        for n in nouns
        for noun in line.matches[n]
    ):
        yield line.differs("qualifier", index.naming(index.noun_of(place)), word, place)


def _former_title(line: Alignment, statement: Statement) -> Iterator[Problem]:
    """ "Treasurer opens bakery", of one who resigned as treasurer."""
    index = line.index
    if not groups("qualifiers")["former"].isdisjoint(line.keys):
        return
    for word in statement.subject:
        place = line.places[word]
        if place is not None and (end := _term_ended(index, place)) is not None:
            message = f"This is a former title: the article says “{index.lowers[end]}”."
            yield line.problem("qualifier", message, word)
        if place is None or index.link_to(place) != "as":
            continue
        verb = index.verb_over(place)
        if (
            index.has(verb, "leavings")
            and index.tokens[verb].dep == "relcl"
            and not line.uses(verb)
        ):
            said = index.analysis.wording(range(verb, place + 1))
            yield line.problem(
                "qualifier", f"This is a former title: the article says “{said}”.", word
            )


def _term_ended(index: Index, title: int) -> int | None:
    """The word that dates "Ruiz, once the mayor" or "Ruiz, the mayor until 2015"."""
    token = index.tokens[title]
    if token.dep not in ("appos", "attr") or token.pos != "NOUN" or not is_person(token):
        return None
    marks = index.analysis.dependents(title, "advmod", "prep")
    ends = (
        i
        for i in marks
        if index.lowers[i] in listed("bygone")
        or (index.lowers[i] in ("until", "from") and YEAR.fullmatch(index.lower(i + 1)))
    )
    return next(ends, None)


def _branded(line: Alignment, word: int, place: int) -> Iterator[Problem]:
    """ "Killer" for one who is accused of killing."""
    if not line.has(word, "culprits") or line.quality(word) > STEMMED:
        return
    is_hedged = not groups("qualifiers")["alleged"].isdisjoint(
        line.keys[max(word - 3, 0) : word + 2]
    )
    for scope in line.index.scopes.over(place):
        if scope.kind in (Kind.ALLEGATION, Kind.DENIAL) and not is_hedged:
            message = f"This is not proven: the article says “{scope.wording}”."
            yield line.problem("guilt", message, word, scope.cue)
