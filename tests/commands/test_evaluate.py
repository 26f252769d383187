import json
from pathlib import Path

import pytest

TEXT = "Gales felled oaks."
REFERENCES = ["Gales fell the oaks", "Storm damages woodland badly"]


def collection(*rows):
    Path("set.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return "set.jsonl"


@pytest.mark.parametrize(
    ("options", "recall"),
    [
        ("", 3 / 8),
        ("--best-reference", 3 / 4),
        ("--best-reference --no-stemming", 2 / 4),
        ("--best-reference --drop-stop-words", 1),
        ("--best-reference --f1 --bytes 0", 6 / 7),
        ("--bytes 5", 1 / 2),
    ],
)
def test_scoring_options(hedsmith, options, recall):
    file = collection({"text": TEXT, "references": REFERENCES})
    result = hedsmith("evaluate", file, "--method", "lead", "--format", "jsonl", *options.split())
    [row] = result.rows
    assert result.status == 0 and row.keys() >= {"method", "rouge1", "rouge2", "rougeL"}
    assert row["rouge1"] == pytest.approx(100 * recall, abs=0.01)


def test_methods_are_compared_on_titles(hedsmith, wire):
    arguments = ("evaluate", wire(3), "--method", "lead", "--method", "quick")
    first, second = hedsmith(*arguments, "--format", "jsonl").rows
    assert (first["method"], second["method"], first["p"]) == ("lead", "quick", None)
    assert 0 <= second["p"]["rouge1"] <= 1
    assert f"{second['rouge1']:.2f}" in hedsmith(*arguments).out.splitlines()[2]


def test_a_sweep_has_a_row_for_each_value(hedsmith, wire):
    result = hedsmith(
        "evaluate", wire(1), "--method", "lead", "--sweep", "beam", "--format", "jsonl"
    )
    assert [row["settings"]["beam"] for row in result.rows] == [1, 2, 4, 8, 16, 32, 64]


def test_rows_that_cannot_be_scored_are_reported(hedsmith):
    file = collection({"text": TEXT, "title": "Gales"}, {"text": TEXT}, {"text": ""})
    result = hedsmith("evaluate", file, "--method", "lead")
    assert result.status == 1 and "line 3" in result.err and "or title: 1" in result.err
    result = hedsmith("evaluate", collection({"text": TEXT}))
    assert result.status == 2 and "references" in result.err
