import shutil
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.drafting import reviewer
from engine.drafting.reviewer import Mark, evidence, review

STORY = (
    "Orrin Mills will close its Dunmore plant in June and lay off 240 weavers after losing a "
    "contract to supply army uniforms, the company said on Tuesday.",
    "The plant opened in 1952.",
    "Mayor Ida Pellow said she would ask the state for help.",
)
GOOD = "Orrin Mills to close Dunmore plant, lay off 240 weavers"


@pytest.mark.parametrize(
    ("headline", "mark"),
    [
        ("Army to close Dunmore plant, lay off 240 weavers", Mark.FALSE),
        ("Orrin Mills to close Dunmore plant after winning army contract", Mark.FALSE),
        ("Orrin Mills to close and lay off after losing to supply", Mark.GARBLED),
        ("Mayor says she will ask state for help", Mark.WEAK),
    ],
)
def test_it_tells_each_fault_from_a_good_headline(headline, mark):
    good, bad = review(STORY, (GOOD, headline))
    assert good.argmax() >= Mark.USABLE
    assert bad.argmax() == mark


def test_a_headline_is_marked_alike_in_any_company():
    others = ("Army closes plant", "Weavers lose contract", "Orrin Mills to supply uniforms")
    alone, last = review(STORY, (GOOD,))[0], review(STORY, (*others, GOOD))[-1]
    assert last == pytest.approx(alone, abs=0.06)  # Rounding to 8 bits depends on the whole row.


def test_it_reads_the_opening_and_only_the_later_sentences_that_a_headline_draws_on():
    later = ("Rain is expected all week.", "A union will picket the town hall on Friday.")
    assert evidence([*STORY, *later], [GOOD]) == list(STORY)
    assert evidence([*STORY, *later], ["Union to picket town hall"]) == [*STORY, later[1]]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.text(max_size=60), st.lists(st.text(max_size=30), min_size=1, max_size=4))
def test_any_text_gets_a_chance_for_each_mark(sentence, headlines):
    chances = review((sentence,), tuple(headlines))
    assert chances.shape == (len(headlines), len(Mark))
    assert np.allclose(chances.sum(axis=1), 1, atol=1e-5)


def test_it_loads_from_a_non_ascii_folder(tmp_path, monkeypatch):
    expected = review(STORY, (GOOD,))
    monkeypatch.setattr(reviewer, "FOLDER", shutil.copytree(reviewer.FOLDER, tmp_path / "Zoë 新闻"))
    reviewer.load.cache_clear()
    assert review.__wrapped__(STORY, (GOOD,)).tolist() == expected.tolist()


def test_the_runtime_is_one_without_microsofts_uploader():
    assert "1DS" not in files("onnxruntime").joinpath("Privacy.md").read_text("utf-8")
