"""The word graph as Sun et al.'s search walks it. The paper leaves these choices open."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from engine.analysis.model import Analysis, Token
from engine.drafting import fluency
from engine.drafting.graph import WordGraph, spelled
from engine.ranking.phrases import topic_words

KEPT_PHRASES = 12
PHRASE_WORDS = 4
WITHIN_PHRASE = ("compound", "amod", "nummod", "nmod", "quantmod", "poss", "case")
NOUNS = ("NOUN", "PROPN", "NUM")
LINKS = ("ADP", "PART")


class Node(NamedTuple):
    text: str
    terms: list[str]
    """For the trigram model."""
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


def search_nodes(analysis: Analysis, graph: WordGraph, protected: Sequence[int]) -> list[Node]:
    """Noun phrases, verbs and their links, in topological order. No protected token is pruned."""
    tokens = analysis.tokens
    phrases = _pruned(analysis, _phrases(analysis, graph), protected)
    kept = list(phrases)
    words = [graph.occurrences[vertex] for vertex in kept]
    subjects = [any(tokens[word].dep.startswith("nsubj") for word in each) for each in words]
    edges = graph.edges[np.ix_(kept, kept)]
    nodes: dict[int, Node] = {}
    for number, vertex in reversed(list(enumerate(kept))):
        phrase = phrases[vertex]
        head = tokens[phrase[-1]]
        following = [
            (later, log(edges[number, later]))
            for later in np.flatnonzero(edges[number]).tolist()
            if head.pos not in LINKS or _introduces(analysis, phrase[-1], words[later])
        ]
        text = spelled(analysis, phrase)
        # <S> and <E> are taken for neighbours of the same weight, so equation 4 gives half.
        boundary = log(graph.weights[vertex] / 2)
        nodes[number] = Node(
            text,
            fluency.terms(text),
            frozenset(analysis.chain_of[word] for word in phrase if word in analysis.chain_of),
            head.pos == "VERB",
            boundary if subjects[number] or not any(subjects) else None,
            None if head.pos in LINKS else boundary,
            following,
            max((1 + len(nodes[n].text) + nodes[n].reach for n, _ in following), default=0),
        )
    return [nodes[number] for number in range(len(kept))]


def _phrases(analysis: Analysis, graph: WordGraph) -> dict[int, list[int]]:
    """By vertex, the tokens that it brings: a noun comes with its last few modifiers."""
    tokens = analysis.tokens
    phrases = {}
    for vertex, words in enumerate(graph.occurrences):
        head = next((word for word in words if _stands_alone(tokens[word])), None)
        if head is not None and graph.weights[vertex] > 0:
            phrase = [w for w in analysis.phrase(head) if w <= head and tokens[w].pos != "PRON"]
            phrase = phrase[-PHRASE_WORDS:]
            phrases[vertex] = phrase[1:] if tokens[phrase[0]].dep == "case" else phrase
    return phrases


def _stands_alone(token: Token) -> bool:
    is_wanted = token.is_content or token.pos in NOUNS + LINKS
    return is_wanted and token.dep not in WITHIN_PHRASE and token.entity not in ("DATE", "TIME")


def _pruned(
    analysis: Analysis, phrases: dict[int, list[int]], protected: Sequence[int]
) -> dict[int, list[int]]:
    """The links, the protected, and the phrases that have most to do with the article's topic."""
    topics = topic_words(analysis)
    worth = {
        vertex: sum(topics[analysis.tokens[word].stem] for word in phrase)
        for vertex, phrase in phrases.items()
        if analysis.tokens[phrase[-1]].pos not in LINKS and phrase[-1] not in protected
    }
    best = sorted(worth, key=lambda vertex: -worth[vertex])
    dropped = set(best[KEPT_PHRASES:])
    return {vertex: phrase for vertex, phrase in phrases.items() if vertex not in dropped}


def _introduces(analysis: Analysis, link: int, words: list[int]) -> bool:
    """A preposition leads only to its own object, and "to" to its own verb."""
    tokens = analysis.tokens
    if tokens[link].dep == "prt":
        return True
    if tokens[link].pos == "PART":
        return tokens[link].head in words
    return any(tokens[word].head == link for word in words)
