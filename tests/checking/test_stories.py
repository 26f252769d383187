"""Invented stories, each with true headlines ("+") and false ones ("-"), by what tempts them."""

from pathlib import Path

import pytest

from engine.analysis import analyse
from engine.checking import check

BLOCKS = Path(__file__).with_name("stories.txt").read_text(encoding="utf-8").strip().split("\n\n")
STORIES = [block.split("\n") for block in BLOCKS]


@pytest.mark.parametrize("story", STORIES, ids=[story[0][2:] for story in STORIES])
def test_only_the_false_headlines_draw_a_warning(story):
    _, text, *headlines = story
    analysis = analyse(text)
    false = [line[2:] for line in headlines if line[0] == "-"]
    assert [line[2:] for line in headlines if check(line[2:], analysis).warnings] == false
    assert all(check(headline, analysis, strict=True).warnings for headline in false)
