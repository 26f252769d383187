import shutil

import pytest

from engine.drafting import fluency


def test_good_order_is_more_fluent_than_a_heap():
    good = fluency.fluency(["Police", "arrest", "man", "after", "crash"])
    assert -8 < good < 0
    assert good > fluency.fluency(["after", "man", "crash", "arrest", "Police"]) + 1


def test_case_quotes_figures_and_tokenising_make_no_difference():
    typed = ["U.S.", "won’t", "pay", "Iran’s", "'$25", "fine'"]
    parsed = ["us", "wo", "n't", "pay", "iran", "'s", "$", "3,000", "fine"]
    assert fluency.fluency(typed) == pytest.approx(fluency.fluency(parsed))


def test_the_model_opens_under_a_path_with_accents(tmp_path, monkeypatch):
    copy = shutil.copy(fluency.MODEL, tmp_path / "José 新聞.klm")
    monkeypatch.setattr(fluency, "MODEL", copy)
    assert fluency.load.__wrapped__().order == 3
