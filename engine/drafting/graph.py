"""The weighted acyclic word graph of Sun et al. 2015, section 3.2.1."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.analysis.model import Parse
from engine.ranking.units import Unit, Weights

SENTENCE_WORDS = 100
"""A longer sentence gives only the words around its best unit, which bounds the graph."""

_LOOSE = re.compile(r" (?=(?:'(?:s|re|ve|ll|d|m)?|n't|%)(?: |$))|(?<=[$£€]) ")


@dataclass(frozen=True)
class WordGraph:
    """Vertices are numbered in topological order, so `edges` is strictly upper triangular."""

    occurrences: list[list[int]]
    """The tokens that each vertex stands for, from the most salient sentence first."""
    vertex_of: dict[int, int]
    """By token. Punctuation, and sentences without a unit, are not in the graph."""
    weights: Weights
    edges: Weights
    """`edges[i, j]` is 0 unless word j follows word i somewhere in one sentence."""


def build_graph(
    parse: Parse, units: Sequence[Unit], word_weights: Weights | None = None
) -> WordGraph:
    """The graph of the sentences of a few top units, given best first.

    `word_weights`, one for each token, scale equation 3: a vertex takes the highest of its tokens'.
    """
    by_sentence = defaultdict(list)
    for unit in units:
        by_sentence[parse.tokens[unit.words[0]].sentence].append(unit)
    sentences = [(sentence_words(parse, found[0]), found) for found in by_sentence.values()]
    occurrences: list[list[int]] = []
    for words, _ in sentences:
        occurrences = _merge(parse, occurrences, words)
    vertex_of = {word: vertex for vertex, words in enumerate(occurrences) for word in words}

    weights = np.zeros(len(occurrences))
    closeness = np.zeros((len(occurrences), len(occurrences)))
    for words, found in sentences:
        vertices = np.array([vertex_of[word] for word in words], dtype=int)
        distances = dependency_distances(parse, words)
        weights[vertices] += vertex_weights(words, distances, found)
        closeness[vertices[:, None], vertices] += np.triu(1 / np.maximum(distances, 1), 1)
    if word_weights is not None:
        weights *= [max(word_weights[word] for word in words) for words in occurrences]
    return WordGraph(occurrences, vertex_of, weights, edge_weights(weights, closeness))


def vertex_weights(words: list[int], distances: Weights, units: list[Unit]) -> Weights:
    """Equation 3, for one sentence: the sum over units of salience × exp(-distance to the unit)."""
    place = {word: number for number, word in enumerate(words)}
    weights = np.zeros(len(words))
    for unit in units:
        if own := [place[word] for word in unit.words if word in place]:
            weights += unit.salience * np.exp(-distances[own].min(axis=0))
    return weights


def edge_weights(weights: Weights, closeness: Weights) -> Weights:
    """Equation 4. `closeness` is w', the sum over sentences of 1 / distance."""
    first, second = np.nonzero(closeness > 0)
    total = np.maximum(weights[first] + weights[second], np.finfo(float).tiny)
    edges = np.zeros_like(closeness)
    edges[first, second] = weights[first] * weights[second] * closeness[first, second] / total
    return edges


def dependency_distances(parse: Parse, words: list[int]) -> Weights:
    """The steps through the parse tree between each two of these words of one sentence."""
    if not words:
        return np.zeros((0, 0))
    sentence = parse.sentences[parse.tokens[words[0]].sentence]
    start = sentence.tokens.start
    # Each row marks a token's path from the root; two paths differ by the steps between them.
    paths = np.eye(len(sentence.tokens), dtype=np.float32)
    downwards = [sentence.root]
    for head in downwards:
        for child in parse.children[head]:
            paths[child - start] += paths[head - start]
            downwards.append(child)
    paths = paths[np.array(words) - start]
    depths = paths.sum(axis=1)
    return (depths[:, None] + depths - 2 * paths @ paths.T).astype(float)


def spelled(parse: Parse, words: Sequence[int]) -> str:
    """Tokens from anywhere in the article as text, with "'s" and "$" against their words."""
    return _LOOSE.sub("", " ".join(parse.tokens[word].text for word in words))


def sentence_words(parse: Parse, unit: Unit) -> list[int]:
    centre = unit.words[0]
    sentence = parse.sentences[parse.tokens[centre].sentence]
    words = [word for word in sentence.tokens if parse.tokens[word].pos != "PUNCT"]
    start = max(
        min(bisect_left(words, centre) - SENTENCE_WORDS // 2, len(words) - SENTENCE_WORDS), 0
    )
    return words[start : start + SENTENCE_WORDS]


def _merge(parse: Parse, vertices: list[list[int]], words: list[int]) -> list[list[int]]:
    """Add a sentence. A word that could only be shared by closing a cycle gets its own vertex."""
    shared = _shared_words(parse, vertices, words)
    merged: list[list[int]] = []
    done = 0
    for word in words:
        if word in shared:
            merged += vertices[done : shared[word]]
            merged.append([*vertices[shared[word]], word])
            done = shared[word] + 1
        else:
            merged.append([word])
    return merged + vertices[done:]


def _shared_words(parse: Parse, vertices: list[list[int]], words: list[int]) -> dict[int, int]:
    """The most content words that match vertices in the same order (a longest common subsequence).

    Function words are never shared: a path could turn into any sentence at "the".
    """
    tokens = parse.tokens
    matches = defaultdict(list)
    for vertex, (word, *_) in enumerate(vertices):
        if tokens[word].is_content:
            matches[tokens[word].lower, tokens[word].pos].append(vertex)
    ends: list[int] = []
    runs: list[dict[int, int]] = [{}]
    for word in words:
        for vertex in reversed(matches.get((tokens[word].lower, tokens[word].pos), ())):
            length = bisect_left(ends, vertex)
            ends[length : length + 1] = [vertex]
            runs[length + 1 : length + 2] = [{**runs[length], word: vertex}]
    return runs[-1]
