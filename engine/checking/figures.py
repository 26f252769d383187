"""Does each number keep its bound, and count what it counts in the article?"""

from collections.abc import Iterator
from itertools import takewhile

from engine.analysis.cues import Kind
from engine.analysis.mentions import is_person
from engine.checking.alignment import Alignment
from engine.checking.amounts import SIGNS, bound_on
from engine.checking.parties import belonging_to, differ, standing_for
from engine.checking.words import STEMMED, listed
from engine.results import Problem

FAIR_BOUNDS = {
    ("nearly", "about"),
    ("nearly", "under"),
    ("only", ""),
    ("only", "under"),
    ("", "about"),
}
"""The article's bound, and another that a headline may put for it."""
LEVELS = ("to", "from")


def figure_problems(line: Alignment) -> Iterator[Problem]:
    index = line.index
    for word, amount in line.amounts.items():
        place = line.places[word]
        if place is None or place not in index.amounts:
            continue
        is_chance = amount.value < 10 and abs(index.tokens[place].sentence - line.home) > 2
        if (line.strict or not is_chance) and (fault := _fault(line, word, place)):
            # The article may give the figure again, as the headline has it.
            again = [
                other
                for other in line.matches[word]
                if other in index.amounts
                and (amount.value > 12 or index.lower(other + 1) == index.lower(place + 1))
            ]
            if all(_fault(line, word, other) for other in again[:5] if other != place):
                yield fault


def _fault(line: Alignment, word: int, place: int) -> Problem | None:
    tests = (_superseded, _bound, _direction, _miscast, _whole_for_part, _counted)
    return next(filter(None, (test(line, word, place) for test in tests)), None)


def _figure(line: Alignment, place: int) -> str:
    first, last = line.index.figure_at(place)
    return line.index.analysis.wording(range(first, last + 1))


def _superseded(line: Alignment, word: int, place: int) -> Problem | None:
    if line.key(word - 1) == "from" or not listed("signs_of_superseded").isdisjoint(line.keys):
        return None
    for scope in line.index.scopes.over(place):
        if scope.kind is Kind.SUPERSEDED:
            message = f"This is an earlier figure: the article says “{scope.wording}”."
            return line.problem("superseded", message, word, scope.cue)
    return None


def _bound(line: Alignment, word: int, place: int) -> Problem | None:
    written, actual = line.amounts[word], line.index.amounts[place]
    own, own_wording = bound_on(line.keys, word, written)
    kind, wording = bound_on(line.index.lowers, place, actual)
    if own == kind or (kind, own) in FAIR_BOUNDS or (own and written.value != actual.value):
        return None
    if not kind:  # "Over" and the like are also plain prepositions.
        is_fair = own_wording in listed("vague_bounds") or (
            own_wording == "at least" and not line.strict
        )
    elif kind == "over":
        is_fair = not own and (
            "+" in line.text
            or any(
                line.has(n, "exceeding") and line.pos(n) != "PROPN" for n in range(len(line.words))
            )
        )
    else:
        is_fair = not own and kind == "about" and (wording == "some" or not line.strict)
    if is_fair:
        return None
    figure = _figure(line, place)
    said = f"{figure} {wording}" if wording.startswith("or ") else f"{wording} {figure}"
    return line.differs("bound", said.strip(), word, place)


def _link_before(words: list[str], number: int) -> int:
    """Where the "to" of "to about $4" stands, or the verb of "fell $4"."""
    link = number - 1
    while link > max(number - 4, 0) and (
        words[link] in SIGNS or words[link] in listed("bound_words")
    ):
        link -= 1
    return max(link, 0)


def _direction(line: Alignment, word: int, place: int) -> Problem | None:
    """ "Rose to 5%" is not "rises 5%", nor "from $6" "to $6"."""
    index = line.index
    if not any(line.has(other, "changes") for other in range(word)):
        return None
    ours, theirs = _link_before(line.keys, word), _link_before(index.lowers, place)
    own, actual = line.keys[ours], index.lowers[theirs]
    bounds = (
        bound_on(index.lowers, place, index.amounts[place]),
        bound_on(line.keys, word, line.amounts[word]),
    )
    if (
        own == actual
        or index.lower(theirs - 1) == "compared"
        or any(text.endswith(" to") for _, text in bounds)
    ):
        return None
    is_bare_share = (
        line.amounts[word].unit == "%"
        and own not in listed("prepositions")
        and not line.run_from(word + 1)
    )
    is_step = own == "by" or line.has(ours, "changes") or is_bare_share
    was_step = actual == "by" or index.has(theirs, "changes")
    if (own in LEVELS and (actual in LEVELS or was_step)) or (actual in LEVELS and is_step):
        return line.differs("number", f"{actual} {_figure(line, place)}", word, place)
    return None


def _miscast(line: Alignment, word: int, place: int) -> Problem | None:
    """A count or rank told as money, a percentage or an age, or an age as a count."""
    index, written, actual = line.index, line.amounts[word], line.index.amounts[place]
    head = index.noun_of(place)
    if index.lowers[place].endswith("-old") or index.lower(actual.end + 1) == "old":
        nouns = [line.places[n] for n in line.run_from(written.end)[:1]]
        has_count = any(
            noun is not None and index.analysis.dependent(noun, "nummod") not in (None, place)
            for noun in nouns
        )
        is_wrong = (
            has_count or line.key(written.end) in ("year", "years")
        ) and "old" not in line.keys
    else:
        is_count = (
            head != place
            and index.tokens[head].pos == "NOUN"
            and (index.tokens[head].tag == "NNS" or written.unit == "$")
            and not actual.unit
            and not index.has(head, "currencies")
        )
        is_rank = actual.unit == "th" and index.lower(actual.end) != "birthday"
        is_wrong = ((is_count or is_rank) and _is_age(line, word)) or (
            is_count and written.unit not in ("", "th")
        )
    return line.differs("number", index.naming(head), word, place) if is_wrong else None


def _is_age(line: Alignment, word: int) -> bool:
    """As in "Ruiz, 47," or "dies at 47"."""
    amount, before = line.amounts[word], line.key(word - 1)
    is_set_off = before == "," and line.key(word + 1) in (",", "")
    is_last = before == "at" and line.key(word - 2) in ("dies", "died", "dead")
    return "old" in line.keys[word : word + 3] or (
        (is_set_off or is_last) and not amount.unit and amount.value < 120
    )


def _whole_for_part(line: Alignment, word: int, place: int) -> Problem | None:
    """ "Police arrest 3,000", when they arrested 16 of the 3,000."""
    index, start = line.index, max(word - 3, 0)
    if index.link_to(place) != "of" or "of" in line.keys[start:word]:
        return None
    part = index.tokens[index.tokens[index.noun_of(place)].head].head
    is_share = part in index.amounts or index.has(part, "shares")
    if is_share and not line.uses(part) and index.verb_over(part) in line.places[start : word + 5]:
        return line.problem(
            "number", f"The article says this of “{index.naming(part)}” of them.", word, part
        )
    return None


def _counted(line: Alignment, word: int, place: int) -> Problem | None:
    """ "12 neighbors", when the article has 12 years and 38 neighbors."""
    index, head = line.index, line.index.noun_of(place)
    if not line.is_count(word) or index.lowers[place].endswith("-old"):
        return None
    run = list(
        takewhile(lambda n: n not in line.amounts, line.run_from(line.amounts[word].end)[:4])
    )
    counted = {
        *standing_for(index, head),
        *belonging_to(index, head),
        *range(place, index.amounts[place].end + 2),
    }
    if any(not counted.isdisjoint(line.matches[n]) for n in run):
        return _part_for_whole(line, word, place, run[1:]) if head == place else None
    if any(_is_counted_otherwise(line, n, head) for n in run):
        return line.problem(
            "number",
            f"In the article this number belongs elsewhere: “{index.naming(head)}”.",
            word,
            place,
        )
    return None


def _is_counted_otherwise(line: Alignment, word: int, head: int) -> bool:
    index, tokens, noun = line.index, line.index.tokens, line.places[word]
    if noun is None or line.pos(word) not in ("NOUN", "PROPN") or line.quality(word) < STEMMED:
        return False
    if line.has(word, "general_nouns") and (
        head in index.amounts
        or is_person(tokens[head])
        or not index.analysis.dependents(noun, "nummod")
    ):
        return False
    distance = 0 if line.strict else abs(tokens[noun].sentence - tokens[head].sentence)
    if any(i in index.amounts for i in index.analysis.dependents(noun, "nummod")):
        return distance <= 1
    return (
        not distance
        and tokens[head].pos == "NOUN"
        and tokens[noun].tag == "NNS"
        and differ(index, noun, head)
    )


def _part_for_whole(line: Alignment, word: int, place: int, run: list[int]) -> Problem | None:
    """ "16 march", when 16 of the 3,000 who marched were arrested."""
    index, analysis = line.index, line.index.analysis
    wholes = [
        noun
        for link in analysis.dependents(place, "prep")
        for noun in analysis.dependents(link, "pobj")
    ]
    for token in filter(None, map(line.token, run)):
        if (
            token.pos == "VERB"
            and token.head in wholes
            and analysis.dependents(token.head, "nummod")
        ):
            return line.problem(
                "number", f"The article says this of “{index.naming(token.head)}”.", word, place
            )
    return None
