"""Has the headline closed up over a word that changes the sense of those that it keeps?"""

from collections.abc import Iterator
from itertools import takewhile

from engine.analysis.cues import NEGATIVE, Kind, cues
from engine.checking.alignment import Alignment
from engine.checking.hedges import Hedges
from engine.checking.index import Index
from engine.checking.parties import standing_for
from engine.checking.words import PARAPHRASED, listed
from engine.results import Problem

REACH = 4
"""Tokens, as in "not be able to"."""


def omissions(line: Alignment, hedges: Hedges) -> Iterator[Problem]:
    is_negative = any(_negates(line, word, kinds) for word, kinds in enumerate(hedges.kinds))
    for word, place in enumerate(line.places):
        if place is not None and line.quality(word) >= PARAPHRASED:
            yield from () if is_negative else _lost_weakener(line, word, place)
            yield from _lost_relation(line, word, place) if line.strict else ()


def _negates(line: Alignment, word: int, kinds: frozenset[Kind]) -> bool:
    """Not so "ban" for the "prohibit" of "would not prohibit": it has a job of its own."""
    is_added = line.quality(word) < PARAPHRASED and bool(kinds & NEGATIVE)
    return is_added or Kind.DENIAL in kinds or line.has(word, "negators")


def _lost_weakener(line: Alignment, word: int, place: int) -> Iterator[Problem]:
    """ "Spoke" for "barely spoke". It goes by word order, since the parse often loses a "not"."""
    index, start = line.index, line.index.sentence_of(place).start
    before = range(place - 1, max(place - REACH, start) - 1, -1)
    at = next((i for i in before if index.has(i, "weakeners") or not _is_light(index, i)), None)
    if at is None or not index.has(at, "weakeners") or index.lowers[at] in line.keys:
        return
    is_closed_up = any(other in range(start, at) for other in line.places[:word])
    is_idiom = index.lower(at - 1) in ("if", "or") or index.lower(at + 1) in listed("not_negated")
    is_feat = index.lowers[at] == "barely" and index.has(place, "feats")
    if is_closed_up and not (is_idiom or is_feat or _is_told_again(line, word, place)):
        kind = "negation" if index.tokens[at].lemma in cues("modifiers") else "qualifier"
        yield line.differs(kind, index.analysis.wording(range(at, place + 1)), word, at)


def _is_light(index: Index, word: int) -> bool:
    return index.tokens[word].pos in ("AUX", "DET", "ADV", "PART") or index.lowers[word] == '"'


def _is_told_again(line: Alignment, word: int, place: int) -> bool:
    """Whether the headline may have this word from elsewhere. A draft's must be from nearby."""
    others = (i for i, q in line.matches[word].items() if i != place and q >= line.quality(word))
    return any(not line.strict or i in line.index.sentence_of(place) for i in others)


def _lost_relation(line: Alignment, word: int, place: int) -> Iterator[Problem]:
    """ "Mayor's friends" for "friends of the mayor's son"."""
    index = line.index
    if line.pos(word) not in ("NOUN", "PROPN"):
        return
    above = list(index.analysis.ancestors(index.noun_of(place)))
    skipped = list(takewhile(lambda other: not line.uses(other), above))
    if skipped == above or any(index.tokens[other].pos in ("VERB", "AUX") for other in skipped):
        return
    for other in (other for other in skipped if index.has(other, "relations")):
        if not any(map(line.uses, (index.noun_of(other), *standing_for(index, other)))):
            message = f"The article says this of “{index.naming(other)}”."
            yield line.problem("part", message, word, other)
