"""Salience-weighted multi-sentence compression (Sun et al. 2015, sections 3.2.2 and 3.2.3)."""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from engine.analysis.model import Analysis
from engine.drafting import fluency
from engine.drafting.beam import beam_search
from engine.drafting.graph import WordGraph, build_graph
from engine.ranking.units import Unit
from engine.settings import Settings

KEPT_NODES = 40
PHRASE_WORDS = 3
FULL_ENOUGH = 0.85
"""A path may end once it takes this share of the room, or of the longest path."""
MODIFIERS = ("compound", "amod", "nummod", "nmod", "quantmod", "poss", "case")
SKIPPED = ("det",)
VERBS = ("VERB",)
OPENERS = ("NOUN", "PROPN")
CLOSERS = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")
SUBJ = True
STARTW = 1
ENDW = 0


class Node(NamedTuple):
    """A vertex as the search sees it: a noun brings its phrase."""

    text: str
    terms: list[str]
    topics: frozenset[int]
    """Its lexical chains. A path says nothing twice."""
    is_verb: bool
    start: float | None
    """ln of the weight of the edge from <S>, if there is one."""
    end: float | None
    following: list[tuple[int, float]]
    """Later nodes, each with ln of the edge's weight."""
    reach: int
    """The most characters that can follow it."""


class Path(NamedTuple):
    score: float
    finished: bool
    nodes: tuple[int, ...]
    text: str
    edge_sum: float
    fluency_sum: float
    terms: int
    context: fluency.Context
    topics: frozenset[int]


def compress(analysis: Analysis, units: Sequence[Unit], settings: Settings) -> Iterator[str]:
    nodes = search_nodes(analysis, build_graph(analysis, units))
    return (path.text for path in best_paths(nodes, settings))


def path_score(edge_sum: float, edges: int, fluency_sum: float, terms: int, weight: float) -> float:
    """Equation 5: mean ln edge weight + λ × mean ln trigram probability."""
    return edge_sum / edges + weight * fluency_sum / max(terms, 1)


def best_paths(nodes: Sequence[Node], settings: Settings) -> list[Path]:
    """Paths that fit, the best first. One that is too short or lacks a verb is a last resort."""
    room = settings.fit.characters
    longest = max((len(n.text) + n.reach for n in nodes if n.start is not None), default=0)
    enough = FULL_ENOUGH * min(room, longest)

    def step(path: Path, number: int, edge: float) -> Iterator[Path]:
        node = nodes[number]
        text = f"{path.text} {node.text}".lstrip()
        if len(text) > room or len(text) + node.reach < enough or path.topics & node.topics:
            return
        gain, context = fluency.advance(path.context, node.terms)
        members = (*path.nodes, number)
        edge_sum, fluency_sum = path.edge_sum + edge, path.fluency_sum + gain
        terms = path.terms + len(node.terms)
        score = path_score(edge_sum, len(members), fluency_sum, terms, settings.fluency)
        topics = path.topics | node.topics
        yield Path(score, False, members, text, edge_sum, fluency_sum, terms, context, topics)

    def extend(path: Path) -> Iterator[Path]:
        last = nodes[path.nodes[-1]]
        for number, edge in last.following:
            yield from step(path, number, edge)
        if last.end is not None and settings.fit.holds(path.text):
            ending, _ = fluency.advance(path.context, [fluency.END])
            score = path_score(
                path.edge_sum + last.end,
                len(path.nodes) + 1,
                path.fluency_sum + ending,
                path.terms + 1,
                settings.fluency,
            )
            yield path._replace(score=score, finished=True)

    empty = Path(0, False, (), "", 0, 0, 0, fluency.opening(), frozenset())
    starts = (
        path
        for number, node in enumerate(nodes)
        if node.start is not None
        for path in step(empty, number, node.start)
    )

    def shortfall(path: Path) -> tuple[bool, float]:
        return not any(nodes[n].is_verb for n in path.nodes), max(enough - len(path.text), 0)

    return sorted(beam_search(starts, extend, settings.beam), key=shortfall)


def search_nodes(analysis: Analysis, graph: WordGraph) -> list[Node]:
    """The heaviest vertices that are not part of another's phrase, with their start and end edges."""
    tokens = analysis.tokens
    heads = {}
    for vertex, words in enumerate(graph.occurrences):
        free = [word for word in words if tokens[word].dep not in MODIFIERS + SKIPPED]
        if free and graph.weights[vertex] > 0:
            heads[vertex] = free[0]
    kept = sorted(sorted(heads, key=lambda vertex: -graph.weights[vertex])[:KEPT_NODES])
    edges = graph.edges[np.ix_(kept, kept)].tolist()
    subjects = {
        v
        for v in kept
        if any(
            tokens[w].dep in ("nsubj", "nsubjpass") and tokens[w].pos in OPENERS
            for w in graph.occurrences[v]
        )
    }
    nodes: dict[int, Node] = {}
    for number, vertex in reversed(list(enumerate(kept))):
        head = tokens[heads[vertex]]
        words = _phrase(analysis, heads[vertex])
        text = analysis.wording(words)
        following = [(later, log(weight)) for later, weight in enumerate(edges[number]) if weight]
        # <S> and <E> are taken to be neighbours of the same weight, so equation 4 gives half.
        boundary = log(graph.weights[vertex] / 2)
        nodes[number] = Node(
            text,
            fluency.terms(text),
            frozenset(analysis.chain_of[word] for word in words if word in analysis.chain_of),
            head.pos in VERBS,
            boundary
            if (vertex in subjects if SUBJ else head.pos in OPENERS) or not subjects
            else None,
            boundary if head.pos in CLOSERS else None,
            following,
            max((1 + len(nodes[n].text) + nodes[n].reach for n, _ in following), default=0),
        )
    return [nodes[number] for number in range(len(kept))]


def _phrase(analysis: Analysis, head: int) -> list[int]:
    words = [w for w in analysis.phrase(head) if w <= head and analysis.tokens[w].tag != "PRP$"]
    words = words[-PHRASE_WORDS:] or [head]
    return words[1:] if analysis.tokens[words[0]].dep == "case" else words
