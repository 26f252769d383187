"""What a ranker ranks (events, sentences or phrases), and the editor's say in their order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.model import Parse
from engine.article import Span
from engine.settings import Steering

Weights = NDArray[np.float64]

LEAD_MARGIN = 4
"""The unit chosen to lead outweighs the best of the rest this many times."""


class Unit(NamedTuple):
    words: Sequence[int]
    """Tokens of one sentence."""
    salience: float


def steer(parse: Parse, units: Sequence[Unit], steering: Steering) -> list[Unit]:
    """The same units in the same order, the lead raised and the ignored or unselected at 0."""
    highest = max((unit.salience for unit in units), default=0)

    def names(span: Span, unit: Unit) -> bool:
        return any(parse.tokens[word].span.overlaps(span) for word in unit.words)

    def salience(unit: Unit) -> float:
        if steering.selection and not sentence_span(parse, unit.words[0]).overlaps(
            steering.selection
        ):
            return 0
        if any(names(span, unit) for span in steering.ignored):
            return 0
        if steering.lead and names(steering.lead, unit):
            return LEAD_MARGIN * highest + unit.salience
        return unit.salience

    return [Unit(unit.words, salience(unit)) for unit in units]


def top(parse: Parse, units: Sequence[Unit], count: int) -> list[Unit]:
    """The most salient, best first and scaled to it, from the best one's item of a round-up."""
    ranked = sorted((unit for unit in units if unit.salience > 0), key=lambda unit: -unit.salience)

    def item(unit: Unit) -> int:
        return parse.sentences[parse.tokens[unit.words[0]].sentence].item

    chosen = [unit for unit in ranked if item(unit) == item(ranked[0])][:count]
    return [Unit(unit.words, unit.salience / chosen[0].salience) for unit in chosen]


def sentence_span(parse: Parse, word: int) -> Span:
    tokens = parse.sentences[parse.tokens[word].sentence].tokens
    return parse.span(tokens[0], tokens[-1])
