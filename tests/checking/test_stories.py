"""Invented stories, each with true headlines ("+") and false ones ("-"), by what tempts them.

Two marks are for Hedsmith's own drafts: "=" must pass the strict check too, and "!" must fail it.
"""

from pathlib import Path

import pytest

from engine.analysis import analyse
from engine.checking import check, check_rules

BLOCKS = Path(__file__).with_name("stories.txt").read_text(encoding="utf-8").strip().split("\n\n")
STORIES = [block.split("\n") for block in BLOCKS]


@pytest.mark.parametrize("story", STORIES, ids=[story[0][2:] for story in STORIES])
def test_only_the_false_headlines_draw_a_warning(story):
    _, text, *headlines = story
    analysis = analyse(text)
    false = [line[2:] for line in headlines if line[0] == "-"]
    typed = [line[2:] for line in headlines if line[0] != "!"]
    assert [headline for headline in typed if check_rules(headline, analysis).warnings] == false
    drafted = [line for line in headlines if line[0] != "+"]
    rejected = [line for line in drafted if check_rules(line[2:], analysis, strict=True).warnings]
    assert rejected == [line for line in drafted if line[0] != "="]


def test_the_reviewer_clears_no_false_headline_and_seldom_faults_a_true_one():
    warned = {"+": [], "-": []}
    for _, text, *headlines in STORIES:
        analysis = analyse(text)
        for line in (line for line in headlines if line[0] in warned):
            warned[line[0]].append(bool(check(line[2:], analysis).warnings))
    assert all(warned["-"])
    assert sum(warned["+"]) <= 0.01 * len(warned["+"])
