import io
import json
import os
import signal
from pathlib import Path

import psutil
import pytest

from engine import methods
from engine.batch.journal import open_journal

TO_FILE = ("--method", "lead", "-o", "out.jsonl")
AS_IN_A_TERMINAL = {
    "start_new_session": True,
    # A shell makes its background jobs ignore Ctrl-C, and their children inherit that.
    "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
}


def titles():
    return [json.loads(row)["title"] for row in Path("out.jsonl").read_bytes().splitlines()]


@pytest.fixture
def interrupted(hedsmith, monkeypatch):
    """Runs until Ctrl-C comes in the third article."""

    def run(source):
        draft = methods.draft

        def until_exeter(analysis, *rest):
            if "Exeter" in analysis.text:
                raise KeyboardInterrupt
            return draft(analysis, *rest)

        with monkeypatch.context() as patch:
            patch.setattr(methods, "draft", until_exeter)
            return hedsmith("draft", source, *TO_FILE)

    return run


def test_a_resumed_run_equals_an_unbroken_one(hedsmith, wire, interrupted):
    hedsmith("draft", wire(7), *TO_FILE[:-1], "whole.jsonl")
    Path("out.jsonl").write_text("old", encoding="utf-8")
    assert interrupted("wire.jsonl").status == 130
    assert Path("out.jsonl").read_text("utf-8") == "old"
    result = hedsmith("draft", "wire.jsonl", *TO_FILE)
    assert result.status == 0 and "after row 2" in result.err
    assert Path("out.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()
    assert not list(Path().glob("*.partial*"))


def test_changed_settings_or_input_are_refused_and_lose_nothing(hedsmith, wire, interrupted):
    interrupted(wire(4))
    for option in (("--beam", "3"), ("--avoid", "plan")):
        result = hedsmith("draft", "wire.jsonl", *TO_FILE, *option)
        assert result.status == 2 and "settings changed" in result.err
    assert "input changed" in hedsmith("draft", wire(5), *TO_FILE).err
    assert "after row 2" in hedsmith("draft", wire(4), *TO_FILE, "--resume").err
    interrupted(wire(4))
    assert hedsmith("draft", wire(5), *TO_FILE, "--no-resume").status == 0
    assert len(titles()) == 5


def test_standard_input_is_compared_row_by_row(hedsmith, wire, interrupted, monkeypatch):
    def feed(data):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        return "-"

    data = Path(wire(4)).read_bytes()
    interrupted(feed(data))
    assert "input changed" in hedsmith("draft", feed(data.replace(b"Derby", b"York")), *TO_FILE).err
    assert "after row 2" in hedsmith("draft", feed(data), *TO_FILE).err


def test_two_runs_cannot_share_an_output(hedsmith, wire):
    with open_journal(Path("out.jsonl.partial")):
        result = hedsmith("draft", wire(1), *TO_FILE)
    assert result.status == 2 and "another run" in result.err


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to a process group")
def test_a_kill_and_ctrl_c_leave_no_worker_and_each_article_once(
    hedsmith, launch, wire, monkeypatch
):
    lines = Path(wire(50)).read_text("utf-8").splitlines()
    lines[3] = lines[12] = "{not JSON"  # Its message shows how far a run has come.
    Path("wire.jsonl").write_text("\n".join(lines), encoding="utf-8")
    for number in (signal.SIGKILL, signal.SIGINT):
        process = launch("draft", "wire.jsonl", *TO_FILE, "--jobs", "1", **AS_IN_A_TERMINAL)
        next(line for line in process.stderr if b"not valid JSON" in line)
        assert psutil.Process(process.pid).children()
        (os.kill if number == signal.SIGKILL else os.killpg)(process.pid, number)
        assert b"Traceback" not in process.stderr.read()  # It ends when the last worker has gone.
        assert process.wait() in (-signal.SIGKILL, 130) and not Path("out.jsonl").exists()
    monkeypatch.setattr("engine.batch.pool.FEW", 50)  # Here the models are loaded already.
    assert hedsmith("draft", "wire.jsonl", *TO_FILE).status == 1
    expected = ["" if n in (3, 12) else f"Council closes {n + 2} schools" for n in range(50)]
    assert titles() == expected
