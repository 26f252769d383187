from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis import analyse
from engine.article import InputError
from engine.style.fit import Fit
from engine.style.lines import split_lines
from engine.style.presets import load_presets, save_presets, shipped_presets


def test_print_units():
    assert Fit(unit="units").width("Mill wé, $1") == 2 + 1.5 + 1 + 1.5 + 1 + 0.5 + 1 + 1.5 + 0.5


def test_pixels_are_those_of_20_pixel_arial():
    # Arial's published widths, in thousandths: W 944, i 222, n 556.
    assert Fit(unit="pixels").width("Win") == pytest.approx(0.02 * (944 + 222 + 556), abs=0.02)
    assert 55 <= Fit(600, unit="pixels").characters <= 68


def test_cut_falls_after_the_last_whole_word():
    assert Fit(13).cut("Mayor quits after vote") == len("Mayor quits")
    assert Fit(11, 2).cut("Mayor quits after vote fails") == len("Mayor quits after vote")
    assert Fit(3).cut("Mayor") == 0


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.text("Wim", min_size=1, max_size=7), min_size=1, max_size=7),
    st.builds(Fit, st.integers(3, 20), st.integers(1, 3), st.sampled_from(["characters", "units"])),
)
def test_holds_and_split_agree_with_trying_every_split(words, fit):
    possible = any(
        all(fit.width(" ".join(words[a:b])) <= fit.limit for a, b in pairwise((0, *breaks, None)))
        for count in range(fit.lines)
        for breaks in combinations(range(1, len(words)), count)
    )
    text = " ".join(words)
    lines = split_lines(text, fit)
    assert fit.holds(text) == possible == all(fit.width(line) <= fit.limit for line in lines)
    assert " ".join(lines) == text


@pytest.mark.parametrize(
    "expected",
    [
        ["Council votes", "to close old library"],
        ["Voters choose", "Ann Lee as new mayor"],
        ["Bakery lays off", "dozens in Leeds"],
        ["Dam bursts;", "town told to leave"],
    ],
)
def test_lines_keep_phrases_whole(expected):
    assert split_lines(" ".join(expected), Fit(22, 2)) == expected


def test_the_article_shows_which_words_are_modifiers():
    analysis = analyse("The city closed the historic bridge on Monday for repairs.")
    lines = split_lines("City shuts historic bridge for repairs", Fit(27, 2), analysis)
    assert lines == ["City shuts historic bridge", "for repairs"]


def test_presets_are_saved_in_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HEDSMITH_HOME", str(tmp_path / "new"))
    assert load_presets() == shipped_presets()
    save_presets({"Página 1": Fit(18.5, 3, "units")})
    assert load_presets() == {"Página 1": Fit(18.5, 3, "units")}


@pytest.mark.parametrize(
    "content", ["{", "[]", '[{"name": "A", "limit": 0}]', '[{"name": "A", "limit": 9, "x": 1}]']
)
def test_damaged_presets_are_named(tmp_path, monkeypatch, content):
    monkeypatch.setenv("HEDSMITH_HOME", str(tmp_path))
    (tmp_path / "presets.json").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=r"presets\.json"):
        load_presets()
