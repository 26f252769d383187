"""Which words a headline takes: learned from Doran et al.'s features and the parse."""

from typing import NamedTuple

import numpy as np

from engine.analysis.chains import cohesion
from engine.analysis.model import Parse, Token
from engine.ranking import network
from engine.ranking.idf import idf

SYMBOLS = 1 << 15
"""Lemmas, tags and their pairings are hashed into a table of this many rows."""
COMMON = 7.0
"""A word with a higher IDF is too rare to learn about, and is known only by its tag."""


class WordScores(NamedTuple):
    """A probability for each token."""

    wanted: np.ndarray
    """That it is in the headline."""
    kept: np.ndarray
    """That a headline with its head has it, or something that hangs on it."""
    sourced: np.ndarray
    """That it is in the headline, and that the headline is drawn from this very sentence."""


class Features(NamedTuple):
    symbols: np.ndarray
    numbers: np.ndarray
    links: np.ndarray


def score_words(parse: Parse, first_sentence: int = 0) -> WordScores:
    """Positions count from `first_sentence`, where the editor's selection starts."""
    logits = network.word_logits(network.load("words"), *features(parse, first_sentence))
    return WordScores(*(1 / (1 + np.exp(-logits.astype(float)))).T)


def features(parse: Parse, first_sentence: int = 0) -> Features:
    tokens = parse.tokens
    place = np.arange(len(tokens))
    head = np.array([token.head for token in tokens])
    sentence = np.array([token.sentence for token in tokens])
    firsts: dict[str, int] = {}
    stem = np.array([firsts.setdefault(token.stem, i) for i, token in enumerate(tokens)])
    start = np.array([s.tokens.start for s in parse.sentences])
    rank = np.abs(sentence - first_sentence)
    rarity = np.array([idf(token.stem) for token in tokens])
    frequency = np.bincount(stem)[stem]

    lemma, tag, dep, entity = np.array([network.hashed(*_traits(token)) for token in tokens]).T
    lemma = np.where(rarity < COMMON, lemma, tag + 1)
    pairs = (lemma * 31 + lemma[head] * 17) * (rarity + rarity[head] < 8), dep * 31 + tag[head]
    symbols = np.stack([lemma, tag, dep, entity, np.minimum(rank, 8) + 1, *pairs], axis=1)
    numbers = np.stack(
        [
            np.log(frequency),
            rarity / 5,
            np.log1p(frequency * rarity) / 2,
            np.log1p(cohesion(parse)) / 2,
            np.log1p(np.abs(place - start[first_sentence])) / 3,
            np.log1p(np.abs(stem - start[first_sentence])) / 3,
            np.log1p(place - start[sentence]) / 2,
            np.log(np.bincount(sentence)[sentence]) / 2,
            np.log1p(_depths(head)),
            np.sign(place - head) * np.log1p(np.abs(place - head)) / 2,
            stem == place,
            [token.quoted for token in tokens],
            np.full(len(tokens), np.log(min(len(tokens), 600)) / 5),
        ],
        axis=1,
    )
    neighbours = np.maximum(place - 1, 0), np.minimum(place + 1, len(tokens) - 1)
    links = np.stack([head, *neighbours, sentence, stem], axis=1)
    return Features(symbols % SYMBOLS, numbers.astype(np.float32), links)


def _traits(token: Token) -> tuple[str, str, str, str]:
    return (
        token.lemma if token.pos != "PROPN" or token.entity == "DATE" else "",
        token.tag,
        token.dep,
        token.entity,
    )


def _depths(head: np.ndarray) -> np.ndarray:
    depth, word = np.zeros(len(head)), np.arange(len(head))
    while (climbing := head[word] != word).any():
        depth += climbing
        word = head[word]
    return depth
