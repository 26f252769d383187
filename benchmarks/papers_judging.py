"""Blind judging for Sun et al.'s table 2.

python -m benchmarks.papers_judging DATA FOLDER            writes a sheet, and its key apart
python -m benchmarks.papers_judging DATA FOLDER --answers FILE    records the judge's marks
"""

import csv
import hashlib
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.evaluation import evaluate
from engine.settings import Settings
from engine.style.fit import Fit
from resources.recipes import corpus

MARKS = Path(__file__).with_name("papers-marks.tsv")
SETTINGS = Settings(fit=Fit(75))
JUDGED = ("sentrank", "phraserank", "eventrank")
CRITERIA = ("Informativeness", "Fluency", "Coherence")
ARTICLES = 50
SHOWN_WORDS = 150
BRIEF = """Mark each headline from 0 (worst) to 5 (best) on three things:
  informativeness  How much of the article's important information does it give?
  fluency          Is it fluent to read?
  coherence        Does it capture the article's topic?
Answer with one line for each headline: its label and the three marks, such as "7b 4 2 3".
"""


class Mark(NamedTuple):
    article: str
    method: str
    digest: str
    """Of the headline that was judged, which is the publisher's wording and is not kept."""
    scores: list[int]


def digest(headline: str) -> str:
    return hashlib.sha256(headline.encode()).hexdigest()[:8]


def _read(path: Path) -> list[list[str]]:
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def _write(path: Path, rows: Iterable[Sequence[str]]) -> None:
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


def read_marks() -> list[Mark]:
    """In order of article, so that the methods' marks pair up."""
    rows = sorted(_read(MARKS)[1:]) if MARKS.exists() else []
    return [
        Mark(article, method, seen, list(map(int, rest))) for article, method, seen, *rest in rows
    ]


def write_sheet(data: Path, folder: Path) -> None:
    articles = list(islice(corpus.articles(data, "test/duc2004"), ARTICLES))
    results = evaluate(articles, JUDGED, SETTINGS)
    random = Random(0)
    sheet, key = [BRIEF], []
    for place, article in enumerate(articles):
        sheet.append(f"\nArticle {place + 1}: {' '.join(article.text.split()[:SHOWN_WORDS])}")
        for letter, result in zip("abc", random.sample(results, len(results)), strict=True):
            label, headline = f"{place + 1}{letter}", result.headlines[place]
            sheet.append(f"  {label}  {headline}")
            key.append((label, article.id, result.method, digest(headline)))
    (folder / "table2-sheet.txt").write_text("\n".join(sheet) + "\n", encoding="utf-8")
    _write(folder / "table2-key.tsv", key)


def record(folder: Path, answers: Path) -> None:
    found = re.findall(
        r"(?m)^\s*(\d+[a-c])\s+([0-5])\s+([0-5])\s+([0-5])\b", answers.read_text("utf-8")
    )
    marks = {label: scores for label, *scores in found}
    key = _read(folder / "table2-key.tsv")
    if missing := [label for label, *_ in key if label not in marks]:
        raise SystemExit(f"{answers} has no marks for {', '.join(missing)}")
    rows = sorted([*judged, *marks[label]] for label, *judged in key)
    _write(MARKS, [("Article", "Method", "Digest", *CRITERIA), *rows])


def main() -> None:
    parser = corpus.command_line(__doc__)
    parser.add_argument("folder", type=Path, help="where the sheet and its key are kept")
    parser.add_argument("--answers", type=Path)
    options = parser.parse_args()
    if options.answers:
        record(options.folder, options.answers)
    else:
        write_sheet(options.data, options.folder)


if __name__ == "__main__":
    main()
