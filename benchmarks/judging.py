"""Blind judging of headlines on the articles that are set aside, for docs/quality.md.

python -m benchmarks.judging DATA FOLDER            writes sheets for a fresh reader, and a key
python -m benchmarks.judging DATA FOLDER --report   tallies FOLDER/answers*.txt
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from string import ascii_lowercase

from engine.analysis import analyse
from engine.article import InputError
from engine.methods import draft
from engine.settings import Settings
from resources.recipes import corpus

SHOWN_WORDS = 220
SHEET = 50
CRITERIA = ("Grammatical", "True", "Main", "Usable")
SYSTEMS = ("full", "quick", "flan-t5-base", "published")
BRIEF = """Mark each headline beside its article's opening with four digits, each 1 or 0:
  grammatical  it is complete headline English
  true         the article supports all it asserts, with the hedges and attribution it needs
  main         it tells the story's main news
  usable       a demanding copy chief would run it as it is, or after changing one word
Answer with one line for each headline: its label and the digits, such as "7b 1101".
"""

Marks = Sequence[int]


def drafted(text: str) -> dict[str, list[str]]:
    try:
        analysis = analyse(text)
    except InputError:
        return {"full": [], "quick": []}
    return {
        method: [each.text for each in draft(analysis, Settings(method)).headlines[:count]]
        for method, count in (("full", 5), ("quick", 1))
    }


def write_sheets(data: Path, folder: Path, start: int) -> None:
    peers = map(json.loads, corpus.lines(data / "peers/flan-t5-base-news.jsonl.gz"))
    peer = {row["id"]: row["headlines"][0]["text"] for row in peers}
    random = Random(0)
    entries, key = [], []
    for number, row in enumerate(
        list(map(json.loads, corpus.lines(data / "dev/news.jsonl.gz")))[start::3]
    ):
        systems = drafted(row["text"])
        systems |= {"flan-t5-base": [peer[row["id"]]], "published": row["references"][:1]}
        texts = sorted({text for found in systems.values() for text in found})
        random.shuffle(texts)
        labels = {
            text: f"{number}{letter}" for text, letter in zip(texts, ascii_lowercase, strict=False)
        }
        lines = [f"\nArticle {number}: {' '.join(row['text'].split()[:SHOWN_WORDS])}"]
        entries.append("\n".join(lines + [f"  {label}  {text}" for text, label in labels.items()]))
        key.append({"kind": row["corpus"]} | {s: [labels[t] for t in systems[s]] for s in SYSTEMS})
    folder.mkdir(parents=True, exist_ok=True)
    for first in range(0, len(entries), SHEET):
        sheet = "\n".join([BRIEF, *entries[first : first + SHEET]])
        (folder / f"sheet{first // SHEET}.txt").write_text(sheet + "\n", encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")


def _share(values: Iterable[int]) -> str:
    found = list(values)
    return f"{sum(found) / len(found):.0%}"


def report(folder: Path) -> None:
    """An article with no headline fails on every count."""
    answers = "\n".join(path.read_text(encoding="utf-8") for path in folder.glob("answers*.txt"))
    found = re.findall(r"(?m)^\s*(\d+[a-z])\s+([01]{4})\b", answers)
    marks = {label: [int(digit) for digit in digits] for label, digits in found}
    key = json.loads((folder / "key.json").read_text(encoding="utf-8"))

    def first(row: dict[str, list[str]], system: str) -> Marks:
        return marks[row[system][0]] if row[system] else [0] * len(CRITERIA)

    print("| First headline |", " | ".join(CRITERIA), "|")
    for system in SYSTEMS:
        columns = zip(*(first(row, system) for row in key), strict=True)
        print(f"| {system} |", " | ".join(map(_share, columns)), "|")
    print("\nOne of five usable:", _share(any(marks[h][3] for h in row["full"]) for row in key))
    print("True, of all five:", _share(marks[h][1] for row in key for h in row["full"]))
    kinds = defaultdict(list)
    for row in key:
        kinds[row["kind"]].append(row)
    print("\n| Usable, by source | Articles |", " | ".join(SYSTEMS), "|")
    for kind, rows in sorted(kinds.items()):
        shares = (_share(first(row, system)[3] for row in rows) for system in SYSTEMS)
        print(f"| {kind} | {len(rows)} |", " | ".join(shares), "|")


def main() -> None:
    parser = corpus.command_line(__doc__)
    parser.add_argument("folder", type=Path, help="where the sheets and their key are kept")
    parser.add_argument("--report", action="store_true")
    parser.add_argument(
        "--third", type=int, choices=range(3), default=0, help="0 is set aside; tune on 1 and 2"
    )
    options = parser.parse_args()
    if options.report:
        report(options.folder)
    else:
        write_sheets(options.data, options.folder, options.third)


if __name__ == "__main__":
    main()
