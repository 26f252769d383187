"""What the drafters hand to the common ranking, and what they all draft from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, cached_property, partial
from typing import NamedTuple

from engine.analysis.model import Analysis, Event
from engine.analysis.terms import terms
from engine.checking import check_rules
from engine.checking.passages import opening, within
from engine.drafting.graph import WordGraph, build_graph
from engine.ranking.events import event_units
from engine.ranking.guided import rank_guided
from engine.ranking.units import Unit, steer, top
from engine.ranking.word_model import WordScores, score_words
from engine.results import Headline
from engine.settings import Settings, Steering


class Drafter(IntEnum):
    CUTTER = 0
    """Drops phrases from the parse: `compression.py`."""
    SPLICER = 1
    REWRITER = 2


class Candidate(NamedTuple):
    text: str
    form: str
    """A reading's form, or "spliced", "rewritten" or "mended"."""
    likelihood: float
    """The natural-log probability that its drafter gives it."""
    steps: int
    """The decisions or pieces that the likelihood is summed over."""
    verb: int | None = None
    salience: float = 1
    edges: float = 0
    """The mean natural-log weight of its edges in the word graph."""
    loss: float = 0
    """How surely the word model would have kept the most missed phrase."""
    drafter: Drafter = Drafter.CUTTER
    agreed: bool = False
    """Whether more than one drafter came to it."""


@dataclass(frozen=True)
class Brief:
    analysis: Analysis
    settings: Settings
    steering: Steering
    words: WordScores
    units: list[Unit]
    """One for each of the analysis's events, as the editor has steered them."""
    passage_tokens: int = 120

    @classmethod
    def of(cls, analysis: Analysis, settings: Settings, steering: Steering) -> "Brief":
        start = steering.selection.start if steering.selection else 0
        opening = next((token.sentence for token in analysis.tokens if token.span.end > start), 0)
        words = score_words(analysis, opening)
        units = steer(analysis, event_units(analysis, rank_guided(analysis, words)), steering)
        return cls(analysis, settings, steering, words, units)

    @cached_property
    def top(self) -> list[tuple[Event, Unit]]:
        """The top N events."""
        events = {tuple(u.words): e for e, u in zip(self.analysis.events, self.units, strict=True)}
        return [
            (events[tuple(u.words)], u)
            for u in top(self.analysis, self.units, self.settings.events)
        ]

    @cached_property
    def passage(self) -> list[int]:
        """The top event's sentence, then the run of the story that holds the top N, while it fits.

        Leaving out the sentences between them would hand a pronoun to the wrong name.
        """
        analysis, ranked = self.analysis, [event.sentence for event, _ in self.top]
        ignored = {each.sentence for each in analysis.tokens if each.span in self.steering.ignored}
        run = () if self.steering.lead else range(min(ranked), max(ranked) + 1)
        rest = [n for n in run if n != ranked[0] and (n in ranked or n not in ignored)]
        return sorted(within(analysis, [ranked[0], *rest], self.passage_tokens))

    @cached_property
    def reading(self) -> list[int]:
        """What the splicer and the reviewer read: the passage, and the lead of its story."""
        if self.steering.lead or self.steering.selection:
            return self.passage
        return sorted({opening(self.analysis, self.passage[0])[0], *self.passage})

    @cached_property
    def narrowed(self) -> "Brief":
        """With the top event's sentence alone for its passage."""
        return replace(self, passage_tokens=0)

    @cached_property
    def checked(self) -> Callable[[str], Headline]:
        """The strict check, which mending, reviewing and choosing ask of the same texts."""
        return cache(partial(check_rules, analysis=self.analysis, strict=True))

    @cached_property
    def graph(self) -> WordGraph:
        return build_graph(self.analysis, [unit for _, unit in self.top], self.words.wanted)

    @cached_property
    def wanted(self) -> dict[str, float]:
        """How likely each term of the article is to be in the headline."""
        wanted: dict[str, float] = {}
        for token, chance in zip(self.analysis.tokens, self.words.wanted.tolist(), strict=True):
            if token.pos != "PUNCT":
                for term in terms(token.text) + terms(token.lemma):
                    if chance > wanted.get(term, 0):
                        wanted[term] = chance
        return wanted
