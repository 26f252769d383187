"""Use a frozen or installed Hedsmith: every kind of input and export, a batch, and the window."""

import argparse
import json
import os
import sys
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

from steps import ROOT, run

sys.path.append(str(ROOT))

from engine.export import FORMATS
from engine.methods import METHODS
from tests.reading.forms import FORMS, TITLE

AWKWARD = "José 李 "
"""On Windows, native code often fails on these: one is in the ANSI code page and one is not."""
TRAINING = ("torch", "transformers", "lightgbm", "sklearn", "scipy", "recipes")


def hedsmith(program: Path, *arguments: str | Path) -> str:
    return run(program, *arguments, stdout=PIPE, encoding="utf-8", cwd=ROOT.anchor, timeout=900)


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def rows(output: str) -> list[dict]:
    return [json.loads(line) for line in output.splitlines()]


def verify(programs: Path, folder: Path) -> None:
    suffix = ".exe" if sys.platform == "win32" else ""
    console, window = (programs / f"{name}{suffix}" for name in ("hedsmith", "hedsmith-window"))
    require(console.exists(), f"there is a program in {programs.name}")
    require(not any(path.name in TRAINING for path in programs.rglob("*")), "no training code")
    stories = [folder / name for name in FORMS]
    for story, content in zip(stories, FORMS.values(), strict=True):
        story.write_bytes(content.encode() if isinstance(content, str) else content)
    story = stories[0]

    batch = folder / "batch.jsonl"
    hedsmith(console, "draft", *stories, "--jobs", "2", "--output", batch)
    drafts = rows(batch.read_text("utf-8"))
    titles = [row["title"] for row in drafts if row["headlines"]]
    require(titles == [TITLE] * len(stories), f"{len(stories)} forms of a story, in two jobs")

    for name, format in FORMATS.items():
        export = folder / f"export-{name}{format.suffix}"
        hedsmith(console, "draft", story, "--method", "lead", "--format", name, "-o", export)
        sign = b"xl/workbook.xml" if name == "xlsx" else b"Harlow"
        require(sign in export.read_bytes(), f"export as {name}")

    scores = hedsmith(
        console, "evaluate", story, "--format=jsonl", *(f"--method={name}" for name in METHODS)
    )
    drafted = [row["method"] for row in rows(scores) if not row["without_headline"]]
    require(drafted == list(METHODS), f"{len(METHODS)} methods")

    checked = hedsmith(console, "check", story, "--headline", "Council approves ferry terminal")
    require(checked.strip(), "the check passes a true headline")

    headline = hedsmith(window, "--smoke-test", story).strip()
    require(headline, f"the window drafts {headline!a}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder that holds the two programs")
    programs = parser.parse_args().programs.resolve()
    with TemporaryDirectory(prefix=AWKWARD) as folder:
        os.environ["HEDSMITH_HOME"] = folder
        verify(programs, Path(folder))
