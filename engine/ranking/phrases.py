"""PhraseRank, after Soricut and Marcu 2007: topic words found without supervision, in phrases."""

from collections import defaultdict

import numpy as np

from engine.analysis.model import Parse
from engine.ranking.idf import idf
from engine.ranking.units import Unit, Weights

HALF_WAY = 10
"""A word this many tokens into the article counts half as much as the first."""

MODIFIERS = ("compound", "amod")


def topic_weights(parse: Parse) -> Weights:
    """What each token adds to the article's topic: much if it is rare in news and stands early."""
    rarity = np.array([idf(token.stem) if token.is_content else 0.0 for token in parse.tokens])
    return rarity * _earliness(np.arange(len(rarity), dtype=float))


def _earliness(position: Weights | int) -> Weights | float:
    return HALF_WAY / (HALF_WAY + position)


def topic_words(parse: Parse) -> dict[str, float]:
    """Each stem's weight over the whole article."""
    totals: defaultdict[str, float] = defaultdict(float)
    for token, weight in zip(parse.tokens, topic_weights(parse).tolist(), strict=True):
        totals[token.stem] += weight
    return totals


def rank_phrases(parse: Parse) -> list[Unit]:
    """Each noun phrase or verb, by the weight of its topic words and by how early it stands."""
    topics = topic_words(parse)
    units = []
    for index, token in enumerate(parse.tokens):
        if token.is_content and token.dep not in MODIFIERS:
            words = [index]
            for word in words:
                words += parse.dependents(word, *MODIFIERS)
            weight = sum(topics[parse.tokens[word].stem] for word in words)
            units.append(Unit(words, float(weight * _earliness(index))))
    return units
