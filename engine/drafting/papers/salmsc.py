"""Salience-weighted multi-sentence compression (Sun et al. 2015, sections 3.2.2 and 3.2.3)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.analysis.model import Analysis
from engine.drafting import fluency
from engine.drafting.beam import beam_search, one_by_one
from engine.drafting.graph import build_graph
from engine.drafting.papers.nodes import Node, search_nodes
from engine.ranking.units import Unit
from engine.settings import Settings

FULL_ENOUGH = 0.95
"""A path should take this share of the room, or of the longest path: equation 5 favours short."""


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
    nodes = search_nodes(analysis, build_graph(analysis, units), units[0].words if units else ())
    return (path.text for path in best_paths(nodes, settings))


def path_score(edge_sum: float, edges: int, fluency_sum: float, terms: int, weight: float) -> float:
    """Equation 5: mean ln edge weight + λ × mean ln trigram probability."""
    return edge_sum / edges + weight * fluency_sum / max(terms, 1)


def best_paths(nodes: Sequence[Node], settings: Settings) -> list[Path]:
    """Paths that fit, the best first. One that is too short or lacks a verb is a last resort."""
    room = settings.fit.characters
    openers = [node for node in nodes if node.start is not None and len(node.text) <= room]
    longest = max((len(node.text) + node.reach for node in openers), default=0)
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

    return sorted(beam_search(starts, one_by_one(extend), settings.beam), key=shortfall)
