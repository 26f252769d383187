"""The learned path search, on the real models."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis import analyse
from engine.article import InputError
from engine.checking.passages import texts
from engine.drafting.candidates import Brief
from engine.drafting.lattice import joiners, lattice
from engine.drafting.splicer import splices
from engine.methods import draft
from engine.settings import Settings, Steering
from engine.style.fit import Fit

RECALL = (
    "Brindle Foods, one of the largest makers of ready meals in the United States, said on Tuesday "
    'that it is recalling 2.5 million frozen pies after a "serious fault" was found at its Corby '
    "plant. The company's shares fell 4 percent."
)


def spliced(text, limit=70, beam=8, **steering):
    brief = Brief.of(analyse(text), Settings(beam=beam, fit=Fit(limit)), Steering(**steering))
    return [each.text for each in splices(brief)] if brief.top else []


def test_the_graph_holds_each_words_headline_forms():
    choices = lattice(analyse(RECALL), [0, 1]).choices
    assert {"recalling", "recall", "recalls", "2.5M", "US", "4%", "pies", "pie"} <= set(choices)
    assert "the" not in choices


def test_each_vertex_knows_the_word_that_the_reviewer_read():
    analysis = analyse(f"Crews listed {'wet logs, ' * 70}and left. {RECALL}")
    sentences = range(len(analysis.sentences))
    graph, words = lattice(analysis, sentences), " ".join(texts(analysis, sentences)).split(" ")
    for vertex, word in zip(graph.vertices, graph.words, strict=True):
        assert analysis.tokens[vertex.first].text in words[word]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (RECALL, r"Brindle Foods .*recalls? 2\.5M frozen pies"),
        (
            "A robot designed to help divers launched from Port Sel early Friday to become the "
            "first machine to map the Orla trench, scientists said.",
            r"Robot .*(launche[sd]|to map Orla trench)",
        ),
        (
            "The Federal Agency for the Protection of Rivers and Lakes on Friday ordered Halden "
            "Resorts to immediately begin efforts to restore wetlands filled during road building.",
            r"Halden.* restore wetlands",
        ),
    ],
)
def test_quick_tells_the_news_of_a_lead_that_cannot_just_be_cut(text, expected):
    assert re.search(expected, draft(analyse(text), Settings("quick")).headlines[0].text)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(25, 110), st.integers(1, 24))
def test_every_path_fits_closes_its_quotation_and_keeps_to_the_articles_words(limit, beam):
    known = {*lattice(analyse(RECALL), [0, 1]).choices, *joiners()}
    found = spliced(RECALL, limit, beam)
    assert found
    for text in found:
        assert len(text) <= limit
        assert "Tuesday" not in text
        assert len(re.findall(r"(?<!\S)'", text)) <= len(re.findall(r"\S'(?!\w)", text))
        assert {re.sub(r"^'|('s|[,;:'])+$", "", word) for word in text.split()} <= known


@pytest.mark.parametrize("text", ["Police arrested 3 men.", "A fire destroyed a barn."])
def test_a_brief_gets_a_headline_and_no_padding(text):
    assert draft(analyse(text), Settings("quick")).headlines
    assert all(len(each) < len(text) for each in spliced(text))


def test_the_editors_words_steer_the_search_itself():
    required, banned = spliced(RECALL, required=("Tuesday",)), spliced(RECALL, banned=("pie",))
    assert required and all("Tuesday" in each for each in required)
    assert banned and not any("pie" in each for each in banned)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text(max_size=40), st.text(max_size=40))
def test_any_characters_in_a_lead_are_survived(first, second):
    try:
        found = spliced(f"The council {first} approved a new {second} ferry terminal on Monday.")
    except InputError:
        return
    assert all(0 < len(text) <= 70 for text in found)


def test_it_also_drafts_from_the_sentences_after_the_top_one():
    found = spliced(
        "A cargo plane attempted a landing at Dunmore airport on Monday. The aircraft overshot "
        "the runway and broke in two. Twelve people were injured."
    )
    assert any("landing" in each for each in found)
    assert any("injured" in each and "landing" not in each for each in found)


def test_a_deadline_keeps_its_day():
    found = spliced("Dunmore students have until Tuesday to register for the state exams.")
    assert any("until Tuesday" in each for each in found)


def test_a_name_that_ends_in_s_takes_only_an_apostrophe():
    found = spliced("Brindle Foods's plan to buy a rival needs the approval of regulators.")
    assert any("Foods' " in each for each in found)
    assert not any("Foods's" in each for each in found)
