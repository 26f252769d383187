"""Multi-sentence compression by shortest paths, after Filippova 2010."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from engine.analysis.model import Analysis, Parse
from engine.drafting.graph import sentence_words, spelled
from engine.ranking.units import Unit
from engine.settings import Settings

PATHS = 50
MINIMUM_WORDS = 8
START, END = 0, 1

Node = dict[int, int]
"""Its position in each sentence that passes through it."""


def compress(analysis: Analysis, units: Sequence[Unit], settings: Settings) -> Iterator[str]:
    """The k shortest paths by their mean edge weight, those with a verb and eight words first."""
    import networkx

    by_sentence = {analysis.tokens[unit.words[0]].sentence: unit for unit in reversed(units)}
    sentences = [sentence_words(analysis, by_sentence[number]) for number in sorted(by_sentence)]
    if not any(sentences):
        return
    graph, word_of = adjacency_graph(analysis, sentences)

    def rank(path: list[int]) -> tuple[bool, float]:
        words = [analysis.tokens[word_of[node]] for node in path[1:-1]]
        whole = len(words) >= MINIMUM_WORDS and any(word.pos in ("VERB", "AUX") for word in words)
        return not whole, networkx.path_weight(graph, path, "weight") / len(path)

    shortest = islice(networkx.shortest_simple_paths(graph, START, END, "weight"), PATHS)
    for path in sorted(shortest, key=rank):
        yield spelled(analysis, [word_of[node] for node in path[1:-1]])


def adjacency_graph(parse: Parse, sentences: list[list[int]]) -> tuple[Any, dict[int, int]]:
    """A NetworkX graph of adjacent words, and a token for each of its nodes but START and END."""
    import networkx

    merger = _Merger(parse)
    routes = [merger.add(number, words) for number, words in enumerate(sentences)]
    graph = networkx.DiGraph()
    for route in routes:
        for first, second in pairwise(route):
            weight = edge_weight(merger.nodes[first], merger.nodes[second])
            graph.add_edge(first, second, weight=weight)
    return graph, merger.word_of


def edge_weight(first: Node, second: Node) -> float:
    """Her equations 2 to 4. An edge is cheap if its words are frequent and often close together."""
    gaps = (second[sentence] - place for sentence, place in first.items() if sentence in second)
    closeness = sum(1 / gap for gap in gaps if gap > 0)
    return (len(first) + len(second)) / closeness / (len(first) * len(second))


class _Merger:
    """Maps words onto nodes: clear content words, then ambiguous ones, then function words."""

    def __init__(self, parse: Parse) -> None:
        self.tokens = parse.tokens
        self.nodes: list[Node] = [{}, {}]
        self.word_of: dict[int, int] = {}
        self.by_key: defaultdict[str, list[int]] = defaultdict(list)
        self.contexts: defaultdict[int, set[tuple[int, str]]] = defaultdict(set)

    def add(self, sentence: int, words: list[int]) -> list[int]:
        """The sentence's route from START to END."""
        tokens = [self.tokens[word] for word in words]
        keys = [f"{token.lower}/{token.pos}" for token in tokens]
        repeats = Counter(keys)

        def turn(place: int) -> tuple[bool, bool]:
            ambiguous = repeats[keys[place]] > 1 or len(self.by_key[keys[place]]) > 1
            return not tokens[place].is_content, ambiguous

        route = [START] * len(words)
        for place in sorted(range(len(words)), key=turn):
            is_content = tokens[place].is_content
            context = {
                (side, keys[place + side])
                for side in (-1, 1)
                if 0 <= place + side < len(words)
                and (is_content or tokens[place + side].is_content)
            }
            node = self._match(keys[place], sentence, context, is_content)
            self.nodes[node][sentence] = place
            self.contexts[node] |= context
            self.word_of.setdefault(node, words[place])
            route[place] = node
        self.nodes[START][sentence], self.nodes[END][sentence] = -1, len(words)
        return [START, *route, END]

    def _match(self, key: str, sentence: int, context: set[tuple[int, str]], free: bool) -> int:
        """The node with most like neighbours, then the most used, or else a new one."""
        fits = [
            (len(context & self.contexts[node]), len(self.nodes[node]), node)
            for node in self.by_key[key]
            if sentence not in self.nodes[node] and (free or context & self.contexts[node])
        ]
        if fits:
            return max(fits)[-1]
        self.by_key[key].append(len(self.nodes))
        self.nodes.append({})
        return len(self.nodes) - 1
