"""Sun et al.'s equations against values worked out by hand, on a parse written by hand."""

from itertools import combinations, pairwise
from math import exp, log

import kenlm
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.model import Analysis, Event, Sentence, Token
from engine.article import Span
from engine.drafting import fluency
from engine.drafting.graph import build_graph, dependency_distances
from engine.drafting.papers.nodes import Node
from engine.drafting.papers.salmsc import best_paths
from engine.ranking.events import guide_weights, rank_events
from engine.ranking.units import Unit
from engine.settings import Settings
from engine.style.fit import Fit


def by_hand(*sentences, events=(), chains=()):
    """Each sentence is a list of (word, the place of its head in that sentence)."""
    tokens, found = [], []
    blank = Token("", "", "", "", "NOUN", "NN", "dep", 0, 0, "", -1, True, False, Span(0, 0))
    for number, words in enumerate(sentences):
        base = len(tokens)
        tokens += [
            blank._replace(text=word, lower=word, head=base + head, sentence=number)
            for word, head in words
        ]
        root = next(i for i in range(base, len(tokens)) if tokens[i].head == i)
        found.append(Sentence(range(base, len(tokens)), root, 0, 0))
    plain = (False, False, "", "past", None)
    events = [Event(p, s, o, (), tokens[p].sentence, *plain) for s, p, o in events]
    return Analysis("", tuple(tokens), tuple(found), (), {}, tuple(events), chains)


STORY = by_hand(
    [("council", 1), ("closes", 1), ("old", 3), ("bridge", 1)],
    [("bridge", 1), ("cracks", 1)],
    events=[(0, 1, 3), (4, 5, None)],
    chains=((0,), (1,), (2,), (3, 4), (5,)),
)
WORDS = np.array([1.0, 2.0, 9.0, 1.0, 2.0, 4.0])
SENTENCES = np.array([1.0, 0.5])
UNITS = [Unit([0, 1, 3], 1.0), Unit([4, 5], 0.5)]


def test_equation_2_sums_words_into_chains_and_gives_events_their_sentence():
    events, chains = guide_weights(STORY, WORDS, SENTENCES)
    assert events.tolist() == [1, 0.5]
    assert chains.tolist() == [1, 2, 9, 3, 4]


def test_equation_1_converges_on_the_principal_eigenvector():
    # r = [[1, 2, 0, 3, 0], [0, 0, 0, 1.5, 2]], so r rᵀ = [[14, 4.5], [4.5, 6.25]].
    largest = (20.25 + (7.75**2 + 4 * 4.5**2) ** 0.5) / 2
    expected = [1, (largest - 14) / 4.5]
    assert rank_events(STORY, WORDS, SENTENCES) == pytest.approx(expected, abs=1e-4)


def test_distances_are_steps_through_the_parse():
    assert dependency_distances(STORY, [0, 1, 2, 3]).tolist() == [
        [0, 1, 3, 2],
        [1, 0, 2, 1],
        [3, 2, 0, 1],
        [2, 1, 1, 0],
    ]


def test_equation_3_sums_salience_that_fades_with_distance():
    graph = build_graph(STORY, UNITS)
    assert graph.occurrences == [[0], [1], [2], [3, 4], [5]]
    assert graph.weights == pytest.approx([1, 1, exp(-1), 1.5, 0.5])
    assert build_graph(STORY, UNITS, WORDS).weights == pytest.approx([1, 2, 9 * exp(-1), 3, 2])


def test_equation_4_joins_all_ordered_pairs_of_one_sentence():
    old = exp(-1)
    expected = np.zeros((5, 5))
    expected[0, 1:4] = 1 / 2, old / (1 + old) / 3, 1.5 / 2.5 / 2
    expected[1, 2:4] = old / (1 + old) / 2, 1.5 / 2.5
    expected[2, 3] = old * 1.5 / (old + 1.5)
    expected[3, 4] = 1.5 * 0.5 / 2
    assert build_graph(STORY, UNITS).edges == pytest.approx(expected)


def test_equation_4_adds_closeness_over_sentences():
    twice = by_hand([("a", 1), ("b", 1)], [("a", 1), ("x", 1), ("b", 1)])
    graph = build_graph(twice, [Unit([0, 1], 1), Unit([2, 3, 4], 1)])
    assert graph.edges[graph.vertex_of[0], graph.vertex_of[1]] == pytest.approx(2 * 2 * 1.5 / 4)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=6), min_size=1, max_size=4))
def test_the_graph_is_acyclic_and_holds_every_sentence(sentences):
    story = by_hand(*([(word, 0) for word in words] for words in sentences))
    graph = build_graph(story, [Unit(sentence.tokens, 1) for sentence in story.sentences])
    assert not np.tril(graph.edges).any()
    for sentence in story.sentences:
        route = [graph.vertex_of[word] for word in sentence.tokens]
        assert all(graph.edges[pair] > 0 for pair in combinations(route, 2))
    assert all(len({story.tokens[w].text for w in words}) == 1 for words in graph.occurrences)


VOCABULARY = ["council", "closes", "old", "bridge", "after", "storm"]


def complete_graph(weights):
    """Every word leads to every later one, and any may start or end. `reach` prunes nothing."""
    size = len(VOCABULARY)
    return [
        Node(
            word,
            [word],
            frozenset(),
            True,
            log(weights[size, i]),
            log(weights[i, size]),
            [(j, log(weights[i, j])) for j in range(i + 1, size)],
            1000,
        )
        for i, word in enumerate(VOCABULARY)
    ]


def exhaustive(weights, fluency_weight):
    """Equation 5 for every path, straight from the trigram model."""
    model = kenlm.Model(str(fluency.MODEL))
    size = len(VOCABULARY)
    scores = {}
    for length in range(1, size + 1):
        for path in combinations(range(size), length):
            text = " ".join(VOCABULARY[i] for i in path)
            edges = sum(log(weights[pair]) for pair in pairwise([size, *path, size]))
            scores[text] = (edges + fluency_weight * model.score(text) * log(10)) / (length + 1)
    return scores


@pytest.mark.parametrize("fluency_weight", [0, 0.4, 1])
def test_a_wide_beam_finds_every_path_with_its_score_by_equation_5(fluency_weight, monkeypatch):
    monkeypatch.setattr("engine.drafting.papers.salmsc.FULL_ENOUGH", 0)
    weights = np.random.default_rng(7).uniform(0.05, 1, (7, 7))
    expected = exhaustive(weights, fluency_weight)
    wide = best_paths(complete_graph(weights), Settings(beam=100, fluency=fluency_weight))
    assert {path.text: path.score for path in wide} == pytest.approx(expected, abs=1e-5)
    assert [path.text for path in wide] == sorted(expected, key=expected.get, reverse=True)
    assert len(best_paths(complete_graph(weights), Settings(beam=1))) < len(wide)


def test_paths_fit_and_the_fullest_come_first():
    found = best_paths(complete_graph(np.ones((7, 7))), Settings(beam=100, fit=Fit(21)))
    assert max(len(path.text) for path in found) <= 21
    assert len(found[0].text) >= 20
