import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import main
from engine import __version__, methods
from engine.style.presets import shipped_presets

QUICK = ("--method", "quick", "--format", "jsonl")
EVENT_KEYS = {"subject", "predicate", "object", "negated", "modality", "speaker", "sentence"}


def test_rows_follow_the_contract(hedsmith, wire):
    result = hedsmith("draft", wire(2), *QUICK, "--max-chars", "40", "--count", "2")
    assert (result.status, result.err) == (0, "")
    assert [row["id"] for row in result.rows] == ["Leeds", "Derby"]
    for row in result.rows:
        assert row["error"] is None and row["title"].startswith("Council closes")
        assert 1 <= len(row["headlines"]) <= 2
        assert all(len(each["text"]) <= 40 and each["warnings"] == [] for each in row["headlines"])
        assert row["events"][0].keys() >= EVENT_KEYS | {"salience"}


def test_fit_case_and_steering(hedsmith, wire):
    options = ("--fit", "print", "--case", "upper", "--avoid", "Leeds", "--require", "schools")
    [row] = hedsmith("draft", wire(1), *QUICK, *options).rows
    fit = shipped_presets()["Print"]
    assert row["headlines"]
    for headline in row["headlines"]:
        assert "SCHOOLS" in headline["text"] and "LEEDS" not in headline["text"]
        assert len(headline["lines"]) == 2
        assert all(fit.width(line) <= fit.limit for line in headline["lines"])


def test_rows_and_columns_are_chosen_and_the_suffix_gives_the_format(hedsmith, wire):
    options = ("--rows", "2,4-", "--keep", "desk", "--keep", "dsk", "-o", "out.csv")
    result = hedsmith("draft", wire(5), "--method", "quick", *options)
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["id"], row["desk"]) for row in csv.DictReader(file)]
    assert rows == [(town, "Education") for town in ("Derby", "Bristol", "Norwich")]
    assert "'dsk'" in result.err and "'desk'" not in result.err
    assert not list(Path().glob("*.partial*"))


def test_bad_input_fails_only_its_row(hedsmith, wire):
    Path("empty.txt").touch()
    Path("binary.txt").write_bytes(bytes(range(256)) * 9)
    result = hedsmith("draft", "*.txt", "missing.txt", *QUICK, wire(1))
    assert result.status == 1
    *failed, good = result.rows
    for name, row in zip(("binary.txt", "empty.txt", "missing.txt"), failed, strict=True):
        assert name in row["error"] and row["error"] in result.err and row["headlines"] == []
    assert good["headlines"]


def test_an_engine_fault_fails_only_its_row(hedsmith, wire, monkeypatch):
    draft = methods.draft
    monkeypatch.setattr(
        methods,
        "draft",
        lambda story, *rest: draft(story, *rest) if "Leeds" in story.text else 1 / 0,
    )
    result = hedsmith("draft", wire(2), *QUICK)
    assert result.status == 1 and result.rows[0]["headlines"]
    assert result.rows[1]["error"].startswith("wire.jsonl, line 2: a fault in Hedsmith")


def test_an_ambiguous_table_names_the_option(hedsmith):
    story = "The council closed two schools in Leeds on Monday after a long row."
    Path("wire.csv").write_text(f"first,second\n{story},{story}\n", encoding="utf-8")
    result = hedsmith("draft", "wire.csv", *QUICK)
    assert result.status == 2 and "--text-column" in result.err
    assert hedsmith("draft", "wire.csv", *QUICK, "--text-column", "second").rows[0]["headlines"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--beam 65", "from 1 to 64"),
        ("--fluency nan", "from 0 to 1"),
        ("--events two", "whole number"),
        ("--jobs 0", "at least 1"),
        ("--rows 5-2", "'5-2'"),
        ("--method fast", "quick"),
        ("--fit s", "Social"),
        ("--fit push --max-chars 9", "not allowed"),
        ("--format xlsx", "--output"),
        ("--resume", "--output"),
        ("-o out.pdf", "--format"),
        ("-o nowhere/out.csv", "folder that exists"),
        ("-o ./wire.jsonl", "one of the inputs"),
    ],
)
def test_wrong_usage(hedsmith, wire, options, cause):
    result = hedsmith("draft", wire(1), *options.split())
    assert (result.status, result.out) == (2, "") and cause in result.err


def test_a_mistyped_command_opens_no_window(hedsmith):
    result = hedsmith("darft")
    assert result.status == 2 and "draft, check, evaluate" in result.err
    assert hedsmith("--version")[:2] == (0, f"hedsmith {__version__}\n")


def test_help_loads_no_large_library():
    command = [sys.executable, "-X", "importtime", main.__file__, "draft", "--help"]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "--fluency λ" in shown.stdout and "argparse" in shown.stderr
    assert not any(name in shown.stderr for name in ("numpy", "spacy", "PySide6", "jinja2"))


def test_workers_give_the_same_bytes_in_utf8_from_standard_input(hedsmith, wire, launch):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    process = launch("draft", "-", *QUICK, "--jobs", "2", env=environment)
    out, err = process.communicate(Path(wire(10)).read_bytes())
    halves = [hedsmith("draft", "wire.jsonl", *QUICK, "--rows", r).out for r in ("1-5", "6-")]
    assert (process.returncode, err) == (0, b"")
    assert out.decode("utf-8") == "".join(halves) and "£" in halves[0]
    assert len([json.loads(line) for line in out.splitlines()]) == 10


def test_a_closed_pipe_is_quiet(launch):
    process = launch("draft", "-")
    process.stdout.close()
    process.stdin.close()
    [message] = process.stderr.readlines()
    assert b"empty" in message
    assert process.wait() == 141


def test_output_redirected_to_an_input_is_refused(launch, wire):
    with Path(wire(1)).open("ab") as file:
        process = launch("draft", "wire.jsonl", stdout=file)
    assert b"one of the inputs" in process.stderr.read()


def test_a_terminal_is_shown_the_time_left(hedsmith, wire, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    result = hedsmith("draft", wire(8), *QUICK)
    assert re.search(r"8/8 \[\d\d:\d\d<", result.err) and len(result.rows) == 8
