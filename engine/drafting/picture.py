"""A word graph pruned for reading, with the path of one headline through it."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

import numpy as np

from engine.analysis.model import Parse
from engine.drafting.graph import WordGraph
from engine.results import GraphPicture, Headline, Vertex

VERTICES = 28


def draw(parse: Parse, graph: WordGraph, headline: Headline | None) -> GraphPicture:
    """The path and the heaviest content words, each with its strongest edge in and out.

    Weights are scaled so that the heaviest vertex and the heaviest edge have 1.
    """
    tokens = parse.tokens
    path = _path(parse, graph, headline) if headline else []
    heaviest = np.argsort(-graph.weights, kind="stable").tolist()
    content = [vertex for vertex in heaviest if tokens[graph.occurrences[vertex][0]].is_content]
    kept = sorted(list(dict.fromkeys(path + content))[: max(VERTICES, len(path))])
    steps = tuple(kept.index(vertex) for vertex in path)
    weights = graph.weights[kept] / (graph.weights[kept].max(initial=0) or 1)
    edges = graph.edges[np.ix_(kept, kept)]
    edges /= edges.max(initial=0) or 1
    pairs = set(pairwise(steps))
    for place in range(len(kept)):
        pairs |= {(place, int(edges[place].argmax())), (int(edges[:, place].argmax()), place)}
    return GraphPicture(
        tuple(
            Vertex(
                tokens[words[0]].text, weight, tuple(tokens[word].span for word in sorted(words))
            )
            for vertex, weight in zip(kept, weights.tolist(), strict=True)
            for words in [graph.occurrences[vertex]]
        ),
        tuple((a, b, float(edges[a, b])) for a, b in sorted(pairs) if edges[a, b]),
        steps,
    )


def _path(parse: Parse, graph: WordGraph, headline: Headline) -> list[int]:
    """By each word's source. A source outside the graph counts as the same word within it."""
    tokens = parse.tokens
    by_stem = {tokens[word].stem: vertex for word, vertex in reversed(graph.vertex_of.items())}
    path = []
    for span in (source.source for source in headline.sources if source.source):
        first = bisect_right(tokens, span.start, key=lambda token: token.span.end)
        last = bisect_left(tokens, span.end, key=lambda token: token.span.start)
        for word in range(first, last):
            if word in graph.vertex_of:
                path.append(graph.vertex_of[word])
            elif tokens[word].is_content and tokens[word].stem in by_stem:
                path.append(by_stem[tokens[word].stem])
    return list(dict.fromkeys(path))
