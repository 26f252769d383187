"""Event ranking guided by the word model, which finds the news even under an anecdotal lead."""

import numpy as np

from engine.analysis.model import Analysis, Event
from engine.ranking.events import rank_events
from engine.ranking.units import Weights
from engine.ranking.word_model import WordScores

REINFORCEMENT = 0.1
"""The power of mutual reinforcement's say, since alone it collapses onto the commonest chain."""


def rank_guided(analysis: Analysis, words: WordScores) -> Weights:
    sentences = np.bincount([token.sentence for token in analysis.tokens], words.sourced)
    reinforced = rank_events(analysis, words.wanted, sentences.astype(float))
    sourced = words.sourced.tolist()

    def newsworthiness(event: Event) -> float:
        parties = (word for word in (event.subject, event.object) if word is not None)
        return 2 * sourced[event.predicate] + sum(
            max(sourced[word] for word in analysis.phrase(party)) for party in parties
        )

    learned = np.array([newsworthiness(event) for event in analysis.events])
    # The root keeps the order, and leaves the later events a visible share.
    return np.sqrt(learned * reinforced**REINFORCEMENT)
