"""Filippova's compression, Hedge Trimmer, Topiary, the gist and its baselines."""

import numpy as np
import pytest

from engine.analysis import analyse
from engine.drafting.papers import baselines, gist, msc
from engine.drafting.papers.topiary import topiary
from engine.drafting.papers.trimmer import trimmer
from engine.ranking.sentences import rank_sentences
from engine.settings import Settings
from engine.style.fit import Fit

PROBE = """A probe measured the magnetic field of Jupiter on Monday, scientists said.
They said the magnetic field was stronger than the probe's makers had expected.
The probe will land in a large desert next year. The desert is empty."""


def write(writer, text, limit=70):
    analysis = analyse(text)
    return list(writer(analysis, rank_sentences(analysis), Settings(fit=Fit(limit))))


def test_filippovas_edge_weight():
    # In sentences 0 and 1 the second word follows by 1 and 2; in sentence 2 it comes first.
    first, second = {0: 0, 1: 3, 2: 5}, {0: 1, 1: 5, 2: 1, 3: 0}
    assert msc.edge_weight(first, second) == pytest.approx((3 + 4) / (1 + 1 / 2) / (3 * 4))


def test_filippova_fuses_sentences_at_their_shared_words():
    found = write(
        msc.compress,
        "The tired mayor of Leeds visited the new harbour with her staff. "
        "A minister also visited the new harbour after the storm.",
    )
    assert "A minister also visited the new harbour with her staff" in found
    assert "The tired mayor of Leeds visited the new harbour after the storm" in found


def test_filippova_shares_a_function_word_only_beside_the_same_content_word():
    analysis = analyse("Dogs chased the cat. Birds saw the cat. Farmers sold the barn.")
    sentences = [list(sentence.tokens[:-1]) for sentence in analysis.sentences]
    _, word_of = msc.adjacency_graph(analysis, sentences)
    assert [analysis.tokens[word].text for word in word_of.values()].count("the") == 2


@pytest.mark.parametrize(
    ("text", "limit", "expected"),
    [
        ("Rebels signed a truce on Tuesday, officials said.", 70, "Rebels signed truce"),
        (
            "A fire killed a man who was sleeping in a barn.",
            70,
            "fire killed man who was sleeping in barn",
        ),
        ("A fire killed a man who was sleeping in a barn.", 30, "fire killed man"),
        ("According to a new report, the bank cut its rates.", 25, "bank cut its rates"),
        (
            "Crews found more oil in Norway with the help of a robot.",
            32,
            "Crews found more oil in Norway",
        ),
        ("The mayor resigned because the council rejected her plan.", 30, "mayor resigned"),
    ],
    ids=["clause and time", "fits", "XP over XP", "preposed", "trailing PP", "SBAR"],
)
def test_hedge_trimmer_rules(text, limit, expected):
    assert write(trimmer, text, limit)[0] == expected


def test_topiary_puts_missing_topics_in_front():
    headline = write(topiary, PROBE, 60)[0]
    topics, sentence = headline.split(": ")
    assert sentence.startswith("probe measured magnetic field")
    assert "desert" in topics.split()
    assert not set(topics.split()) & set(sentence.split())
    assert len(headline) <= 60


def test_the_gist_expands_magnetic_field_but_not_large_desert():
    keywords = gist.keywords(analyse(PROBE))
    assert {"magnetic field", "desert"} <= set(keywords)
    words = " ".join(keywords).split()
    assert len(set(words)) == len(words) == 10
    assert not {"said", "Monday"} & set(words)


def test_the_tree_prefers_an_early_frequent_rare_word():
    central, passing = [9, 7, 1, 1, 0, 0, 1, 1, 20], [1, 1, 400, 0, 1, 0, 0, 0, 0]
    high, low = gist.classify(np.array([central, passing]))
    assert high >= 3
    assert low == 0


def test_dorans_baselines():
    analysis = analyse(PROBE)
    assert baselines.most_frequent(analysis)[0] == "probe"
    assert baselines.leading(analysis)[:4] == ("probe", "measured", "magnetic", "field")
    assert baselines.at_random(analysis) == baselines.at_random(analyse(PROBE))
    assert baselines.at_random(analysis) != baselines.leading(analysis)
    assert len(baselines.at_random(analysis)) == 10
