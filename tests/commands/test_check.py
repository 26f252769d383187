from pathlib import Path


def test_titles_are_checked_by_default(hedsmith, wire):
    result = hedsmith("check", wire(1), "--format", "jsonl")
    row = {"id": "Leeds", "headline": "Council closes 2 schools", "warnings": [], "error": None}
    assert (result.status, result.rows) == (0, [row])
    assert "No problems found" in hedsmith("check", "wire.jsonl").out


def test_a_warning_sets_the_status(hedsmith, wire):
    result = hedsmith(
        "check", wire(2), "--headline", "Council closes 3 schools", "--format", "jsonl"
    )
    wrong, right = result.rows
    assert result.status == 1 and right["warnings"] == []
    assert wrong["warnings"][0]["kind"] and wrong["warnings"][0]["message"]


def test_an_article_without_a_title_asks_for_a_headline(hedsmith):
    Path("story.txt").write_text("The council closed two schools on Monday.", encoding="utf-8")
    result = hedsmith("check", "story.txt")
    assert result.status == 1 and "story.txt" in result.err and "--headline" in result.err
