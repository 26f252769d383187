"""Does each number keep its bound, and count what it counts in the article?"""

from collections.abc import Iterator
from itertools import takewhile

from engine.analysis.cues import Kind
from engine.analysis.mentions import is_person
from engine.checking.alignment import Alignment
from engine.checking.amounts import bound_on
from engine.checking.parties import belonging_to, differ, standing_for
from engine.checking.words import STEMMED, listed
from engine.results import Problem

FAIR_BOUNDS = {
    ("nearly", "about"),
    ("nearly", "under"),
    ("only", ""),
    ("", "about"),
    ("only", "under"),
}
"""The article's bound, and another that a headline may put for it."""


def figure_problems(line: Alignment, strict: bool) -> Iterator[Problem]:
    for word in line.amounts:
        place = line.places[word]
        if (
            place is None
            or place not in line.index.amounts
            or (
                not strict
                and line.amounts[word].value < 10
                and abs(line.index.tokens[place].sentence - line.home) > 2
            )
        ):
            continue
        faults = [_fault(line, word, place, strict)]
        if faults[0]:
            others = [i for i in line.matches[word] if i != place and i in line.index.amounts]
            if all(
                _fault(line, word, other, strict) or not _is_alike(line, place, other)
                for other in others[:4]
            ):
                yield faults[0]


def _is_alike(line: Alignment, place: int, other: int) -> bool:
    """Whether the article gives the same figure again, rather than the same number by chance."""
    index = line.index
    return (
        index.amounts[place].value > 12
        or index.lowers[place + 1 : place + 2] == index.lowers[other + 1 : other + 2]
    )


def _fault(line: Alignment, word: int, place: int, strict: bool) -> Problem | None:
    return (
        _superseded(line, word, place)
        or _bound(line, word, place, strict)
        or _direction(line, word, place)
        or _miscast(line, word, place)
        or _whole_for_part(line, word, place)
        or _counted(line, word, place, strict)
    )


def _superseded(line: Alignment, word: int, place: int) -> Problem | None:
    for scope in line.index.scopes.over(place):
        if (
            scope.kind is Kind.SUPERSEDED
            and line.keys[word - 1] != "from"
            and listed("signs_of_superseded").isdisjoint(line.keys)
        ):
            return line.problem(
                "superseded",
                f"This is an earlier figure: the article says “{scope.wording}”.",
                word,
                scope.cue,
            )
    return None


def _miscast(line: Alignment, word: int, place: int) -> Problem | None:
    """A count told as money, a percentage or an age, or an age as a count."""
    index, keys = line.index, [*line.keys, "", ""]
    written, actual, token = line.amounts[word], index.amounts[place], index.tokens[place]
    head = index.tokens[index.noun_of(place)]
    counts = head.tag == "NNS" and not actual.unit and head.lemma not in listed("currencies")
    is_age = token.lower.endswith("-old") or index.lowers[actual.end + 1 : actual.end + 2] == [
        "old"
    ]
    tells_age = (
        keys[word - 1] == "," and keys[word + 1] in (",", "") and word > 1 and written.value < 120
    )
    if is_age:
        noun = line.places[written.end] if written.end < len(line.places) else None
        has_count = noun is not None and index.analysis.dependent(noun, "nummod") not in (
            None,
            place,
        )
        is_wrong = (has_count or keys[written.end] in ("years", "year")) and "old" not in keys
    else:
        is_wrong = counts and (
            tells_age or written.unit not in ("", "th") or "old" in keys[word : word + 3]
        )
    if is_wrong:
        return line.problem(
            "number", f"The article says “{index.naming(index.noun_of(place))}”.", word, place
        )
    return None


def _whole_for_part(line: Alignment, word: int, place: int) -> Problem | None:
    """ "Police arrest 3,000", when they arrested 16 of the 3,000."""
    index, tokens = line.index, line.index.tokens
    head = index.noun_of(place)
    if tokens[head].dep != "pobj" or tokens[tokens[head].head].lower != "of":
        return None
    part = tokens[tokens[head].head].head
    is_share = part in index.amounts or tokens[part].lemma in listed("shares")
    is_told = index.verb_over(part) in line.places[max(word - 3, 0) : word + 5]
    if (
        is_share
        and is_told
        and not any(part in found for found in line.matches)
        and "of" not in line.keys[max(word - 3, 0) : word]
    ):
        return line.problem(
            "number", f"The article says this of “{index.naming(part)}” of them.", word, part
        )
    return None


def _bound(line: Alignment, word: int, place: int, strict: bool) -> Problem | None:
    index = line.index
    written, actual = line.amounts[word], index.amounts[place]
    own, _ = bound_on(line.keys, word, written)
    kind, wording = bound_on(index.lowers, place, actual)
    if own == kind or (kind, own) in FAIR_BOUNDS or (written.value != actual.value and own):
        return None
    if not kind and line.keys[word - 1] in (
        "over",
        "under",
        "just",
        "only",
        "around",
        "some",
        "to",
    ):
        return None

    if (
        not own
        and kind == "over"
        and (
            "+" in line.text or any(other.form.lemmas & listed("exceeding") for other in line.words)
        )
    ):
        return None
    if not kind and own == "over" and not strict and line.keys[word - 1] == "least":
        return None
    if not own and kind == "about" and (not strict or wording == "some"):
        return None
    figure = _figure(line, place)
    if wording.startswith("or "):
        figure, wording = wording, figure
    message = f"The article says “{f'{wording} {figure}'.strip()}”."
    return line.problem("bound", message, word, place)


def _link_before(words: list[str], number: int) -> str:
    """The "to" of "to about $4"."""
    for key in words[max(number - 4, 0) : number][::-1]:
        if key not in listed("bound_words") and key not in "$£€" or key == "to":
            return key
    return ""


def _direction(line: Alignment, word: int, place: int) -> Problem | None:
    """ "Rose to 5%" is not "rises 5%", nor "from $6" "to $6"."""
    index = line.index
    own, actual = _link_before(line.keys, word), _link_before(index.lowers, place)
    if bound_on(index.lowers, place, index.amounts[place])[1].endswith(" to") or bound_on(
        line.keys, word, line.amounts[word]
    )[1].endswith(" to"):
        return None
    changes = listed("changes")
    moves = [other for other in range(word) if line.words[other].form.lemmas & changes]
    if not moves or own == actual or "compared" in index.lowers[max(place - 3, 0) : place]:
        return None
    links = ("to", "from")
    is_step = (
        own == "by"
        or moves[-1] == word - 1
        or (
            own not in listed("prepositions")
            and line.amounts[word].unit == "%"
            and not any(
                line.words[i].form.content for i in range(word + 1, min(word + 2, len(line.words)))
            )
        )
    )
    was_step = (
        actual == "by"
        or index.tokens[place - 1].lemma in changes
        or index.tokens[place - 2].lemma in changes
        and index.lowers[place - 1] in "$£€"
    )
    if (own in links and (actual in links or was_step)) or (actual in links and is_step):
        figure = _figure(line, place)
        return line.problem("number", f"The article says “{actual} {figure}”.", word, place)
    return None


def _counted(line: Alignment, word: int, place: int, strict: bool) -> Problem | None:
    """ "12 neighbors", when the article has 12 years and 38 neighbors."""
    index, tokens = line.index, line.index.tokens
    written, head = line.amounts[word], index.noun_of(place)
    if (
        written.unit
        or tokens[place].lower.endswith("-old")
        or (tokens[place].entity == "DATE" and written.value > 1000)
    ):
        return None
    following = range(written.end, min(written.end + 4, len(line.words)))
    run = list(takewhile(lambda n: line.words[n].form.content and n not in line.amounts, following))
    counted = (
        standing_for(index, head)
        | belonging_to(index, head)
        | {*range(place, index.amounts[place].end + 2)}
    )
    if any(not counted.isdisjoint(line.matches[other]) for other in run):
        return _part_for_whole(line, word, place, run[1:]) if head == place else None
    for other in run:
        noun = line.places[other]
        if (
            noun is None
            or tokens[noun].pos not in ("NOUN", "PROPN")
            or line.quality(other) < STEMMED
        ):
            continue
        if line.words[other].form.lemmas & listed("general_nouns") and (
            head == place or is_person(tokens[head])
        ):
            continue
        has_own = any(i in index.amounts for i in index.analysis.dependents(noun, "nummod"))
        is_near = abs(tokens[noun].sentence - tokens[place].sentence) <= has_own
        if (has_own and (is_near or strict)) or (
            tokens[head].pos == "NOUN"
            and tokens[noun].tag == "NNS"
            and (is_near or strict)
            and differ(index, noun, head)
        ):
            message = f"In the article this number belongs elsewhere: “{index.naming(head)}”."
            return line.problem("number", message, word, place)
    return None


def _part_for_whole(line: Alignment, word: int, place: int, run: list[int]) -> Problem | None:
    """ "16 march", when 16 of the 3,000 who marched were arrested."""
    index = line.index
    wholes = [
        noun
        for link in index.analysis.dependents(place, "prep")
        for noun in index.analysis.dependents(link, "pobj")
        if index.analysis.dependent(noun, "nummod") is not None
    ]
    for other in run:
        verb = line.places[other]
        if (
            verb is not None
            and index.tokens[verb].pos == "VERB"
            and index.tokens[verb].head in wholes
        ):
            return line.problem(
                "number",
                f"The article says this of {index.naming(index.tokens[verb].head)}.",
                word,
                place,
            )
    return None


def _figure(line: Alignment, place: int) -> str:
    first, last = line.index.figure_at(place)
    return line.index.analysis.wording(range(first, last + 1))
