import shutil
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis import analyse
from engine.checking import check, check_rules, reviewer
from engine.checking.passages import evidence, opening
from engine.checking.reviewer import Mark, review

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
        ("Orrin Mills to close Dunmore plant and lay off after", Mark.GARBLED),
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
    analysis = analyse(" ".join([*STORY, *later]))
    first = opening(analysis, 4)
    assert first == [0, 1, 2, 3]
    assert evidence(analysis, first[:2], range(5), [GOOD]) == [0, 1]
    assert evidence(analysis, first[:2], range(5), ["Union to picket town hall"]) == [0, 1, 4]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.text(max_size=60), st.lists(st.text(max_size=30), min_size=1, max_size=4))
def test_any_text_gets_a_chance_for_each_mark(sentence, headlines):
    chances = review((sentence,), tuple(headlines))
    assert chances.shape == (len(headlines), len(Mark))
    assert np.allclose(chances.sum(axis=1), 1, atol=1e-5)


def test_it_loads_from_a_non_ascii_folder(tmp_path, monkeypatch):
    expected = review(STORY, (GOOD,))
    monkeypatch.setattr(reviewer, "FOLDER", shutil.copytree(reviewer.FOLDER, tmp_path / "Zoë 新闻"))
    reviewer.load.__wrapped__.cache_clear()
    assert review.__wrapped__(STORY, (GOOD,)).tolist() == expected.tolist()


def test_the_runtime_is_one_without_microsofts_uploader():
    assert "1DS" not in files("onnxruntime").joinpath("Privacy.md").read_text("utf-8")


@pytest.mark.parametrize("case", [str, str.upper, str.title])
def test_it_adds_a_warning_that_no_rule_can_name(case):
    analysis, headline = analyse(" ".join(STORY)), "Orrin Mills lands army uniform contract"
    assert not check_rules(headline, analysis).warnings
    assert [each.kind for each in check(case(headline), analysis).warnings] == ["meaning"]


def test_it_withdraws_a_false_alarm_from_a_misparse():
    analysis = analyse(
        "The pilot of a ferry that struck a pier in Halden had not been drinking, prosecutors said "
        "Tuesday, closing one line of inquiry into the accident."
    )
    headline = "Prosecutors say Halden ferry pilot had not been drinking"
    assert check_rules(headline, analysis).warnings
    assert not check(headline, analysis).warnings
