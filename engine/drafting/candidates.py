"""What the drafters hand to the common ranking, and what they all draft from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

from engine.analysis.model import Analysis, Event
from engine.analysis.terms import terms
from engine.checking import check
from engine.drafting.graph import WordGraph, build_graph
from engine.ranking.events import event_units
from engine.ranking.guided import rank_guided
from engine.ranking.units import Unit, steer, top
from engine.ranking.word_model import WordScores, score_words
from engine.results import Headline
from engine.settings import Settings, Steering

OPENING = 4
"""Sentences."""


class Candidate(NamedTuple):
    text: str
    form: str
    """A reading's form, or "rewritten" or "mended"."""
    likelihood: float
    """The natural-log probability that its drafter gives it."""
    steps: int
    """The decisions or pieces that the likelihood is summed over."""
    verb: int | None = None
    salience: float = 0
    edges: float = 0
    """The mean natural-log weight of its edges in the word graph."""
    loss: float = 0
    """How surely the word model would have kept the most missed phrase."""
    answers: frozenset[str] = frozenset()
    """Which of the requests to the rewriter gave it."""
    agreed: bool = False
    """Whether both drafters came to it."""


@dataclass(frozen=True)
class Brief:
    analysis: Analysis
    settings: Settings
    steering: Steering
    words: WordScores
    units: list[Unit]
    """One for each of the analysis's events, as the editor has steered them."""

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
    def sentences(self) -> tuple[str, ...]:
        """What the reviewer may read: the opening, or the editor's choice, and the top events."""
        analysis, best = self.analysis, self.top[0][0].sentence
        item = analysis.sentences[best].item
        story = [n for n, sentence in enumerate(analysis.sentences) if sentence.item == item]
        ranked = sorted(event.sentence for event, _ in self.top)
        first = best if self.steering.lead else ranked[0] if self.steering.selection else story[0]
        opening = [number for number in story if number >= first][:OPENING]
        return tuple(dict.fromkeys(analysis.sentence_texts[n] for n in (*opening, *ranked)))

    @cached_property
    def checked(self) -> Callable[[str], Headline]:
        """The strict check, which mending, reviewing and choosing ask of the same texts."""
        return cache(partial(check, analysis=self.analysis, strict=True))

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
