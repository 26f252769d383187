"""SentRank, after Erkan and Radev 2004: a sentence's centroid, position and length."""

from collections import Counter

import numpy as np

from engine.analysis.model import Parse
from engine.ranking.idf import idf
from engine.ranking.units import Unit, Weights

CENTROID, POSITION = 0.1, 1.0
FULL_LENGTH = 12
"""A sentence of fewer tokens loses in proportion."""


def sentence_weights(parse: Parse) -> Weights:
    words = [token for token in parse.tokens if token.is_content]
    centre = {stem: n * idf(stem) for stem, n in Counter(word.stem for word in words).items()}
    count = len(parse.sentences)
    centroid = np.zeros(count)
    np.add.at(centroid, [word.sentence for word in words], [centre[word.stem] for word in words])
    position = 1 / np.arange(1, count + 1)
    length = np.minimum([len(sentence.tokens) / FULL_LENGTH for sentence in parse.sentences], 1)
    return (CENTROID * centroid / (centroid.max(initial=0) or 1) + POSITION * position) * length


def rank_sentences(parse: Parse) -> list[Unit]:
    weights = sentence_weights(parse).tolist()
    return [Unit(s.tokens, weight) for s, weight in zip(parse.sentences, weights, strict=True)]
