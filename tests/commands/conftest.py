import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import main

TOWNS = ("Leeds", "Derby", "Exeter", "Bristol", "Norwich")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def hedsmith(capsys):
    def run(*arguments):
        try:
            status = main.main(arguments)
        except SystemExit as exit:
            status = exit.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def launch():
    """The real program, in a process of its own."""
    started = []

    def start(*arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, main.__file__, *arguments]
        started.append(subprocess.Popen(command, **pipes | options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def wire():
    """Writes wire.jsonl. Its ids repeat, and row n tells of n + 2 schools."""

    def write(count):
        rows = [
            {
                "id": TOWNS[n % 5],
                "title": f"Council closes {n + 2} schools",
                "text": f"The council closed {n + 2} schools in {TOWNS[n % 5]} on Monday. "
                "Parents said the plan would cost £2 million.",
                "desk": "Education",
            }
            for n in range(count)
        ]
        Path("wire.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        return "wire.jsonl"

    return write
