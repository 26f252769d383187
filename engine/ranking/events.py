"""Event salience by mutual reinforcement with lexical chains (Sun et al. 2015, section 3.1.3)."""

from collections.abc import Sequence

import numpy as np

from engine.analysis.model import Analysis, Event
from engine.ranking.phrases import topic_weights
from engine.ranking.sentences import sentence_weights
from engine.ranking.units import Unit, Weights, sentence_span
from engine.results import RankedEvent

ITERATIONS = 10
FLOOR = 1e-12
"""The least salience. An event that shares no chain with the top ones can still be chosen."""


def rank_events(
    analysis: Analysis, word_weights: Weights | None = None, sentences: Weights | None = None
) -> Weights:
    """The salience of each of `analysis.events`, the top one having 1.

    The weights are for each token and each sentence; by default PhraseRank's and SentRank's.
    """
    chain_of = analysis.chain_of
    links = [
        (number, chain)
        for number, event in enumerate(analysis.events)
        for chain in dict.fromkeys(chain_of[word] for word in event.words if word in chain_of)
    ]
    if not links:
        return np.ones(len(analysis.events))
    guides = guide_weights(
        analysis,
        topic_weights(analysis) if word_weights is None else word_weights,
        sentence_weights(analysis) if sentences is None else sentences,
    )
    return np.maximum(reinforce(links, *guides), FLOOR)


def guide_weights(
    analysis: Analysis, words: Weights, sentences: Weights
) -> tuple[Weights, Weights]:
    """Equation 2: an event weighs what its sentence does, and a chain what its words do."""
    chain_of = analysis.chain_of
    chains = np.zeros(len(analysis.chains))
    np.add.at(chains, list(chain_of.values()), words[list(chain_of)])
    return sentences[[event.sentence for event in analysis.events]], chains


def reinforce(
    links: Sequence[tuple[int, int]], event_weights: Weights, chain_weights: Weights
) -> Weights:
    """Equation 1, over the (event, chain) edges of the bipartite graph."""
    events, chains = np.array(links).T
    cohesion = event_weights[events] * chain_weights[chains]
    of_events, of_chains = np.ones(len(event_weights)), np.ones(len(chain_weights))
    for _ in range(ITERATIONS):
        of_events = _scaled(np.bincount(events, cohesion * of_chains[chains], len(of_events)))
        of_chains = _scaled(np.bincount(chains, cohesion * of_events[events], len(of_chains)))
    return of_events


def _scaled(weights: np.ndarray) -> Weights:
    return weights / (weights.max() or 1)


def event_units(analysis: Analysis, salience: Weights) -> list[Unit]:
    """One for each of `analysis.events`, in that order."""
    pairs = zip(analysis.events, salience.tolist(), strict=True)
    return [Unit([*event.words, *event.particles], weight) for event, weight in pairs]


def ranked_events(analysis: Analysis, units: Sequence[Unit]) -> tuple[RankedEvent, ...]:
    """`event_units`, perhaps steered, as the editor sees them."""
    highest = max((unit.salience for unit in units), default=0) or 1
    ranked = sorted(zip(analysis.events, units, strict=True), key=lambda pair: -pair[1].salience)
    return tuple(_described(analysis, event, unit.salience / highest) for event, unit in ranked)


def _described(analysis: Analysis, event: Event, salience: float) -> RankedEvent:
    tokens = analysis.tokens

    def named(word: int | None) -> str:
        if word is None:
            return ""
        is_pronoun = tokens[word].pos == "PRON"
        return analysis.wording(analysis.phrase(analysis.referent(word) if is_pronoun else word))

    verb = event.predicate
    arguments = (analysis.phrase(word) for word in event.words if word != verb)
    return RankedEvent(
        subject=named(event.subject),
        predicate=analysis.wording([verb, *event.particles]),
        object=named(event.object),
        negated=event.negated,
        modality=event.modality,
        tense=event.tense,
        speaker=named(event.speaker),
        sentence=analysis.sentence_texts[event.sentence],
        salience=salience,
        anchor=tokens[verb].span,
        spans=tuple(
            sorted(
                [tokens[verb].span, *(analysis.span(words[0], words[-1]) for words in arguments)]
            )
        ),
        sentence_span=sentence_span(analysis, verb),
    )
