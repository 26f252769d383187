"""Measure how often the meaning check warns, for the table in docs/checking.md.

python -m benchmarks.checking DATA [--traps FILE]
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.traps import read
from engine.analysis import analyse
from engine.article import InputError
from engine.checking import check
from resources.recipes import corpus

MARKS = Path(__file__).with_name("checking-marks.tsv")
"""An article's id, and 1 if its text supports its published headline. Model-labelled."""


def warned(cases: Iterable[tuple[str, Iterable[str]]]) -> Iterator[bool]:
    for text, headlines in cases:
        try:
            analysis = analyse(text)
        except InputError:
            continue
        yield from (bool(check(headline, analysis).warnings) for headline in headlines)


def report(name: str, cases: Iterable[tuple[str, Iterable[str]]]) -> None:
    verdicts = list(warned(cases))
    print(f"| {name} | {len(verdicts):,} | {sum(verdicts) / len(verdicts):.1%} |")


def main() -> None:
    parser = corpus.command_line(__doc__)
    parser.add_argument("--traps", type=Path, help="measure only this file of traps")
    arguments = parser.parse_args()
    path = arguments.traps or arguments.data / "dev/traps.jsonl"
    traps = read(path)
    for label in ("unfaithful", "faithful"):
        report(f"Traps, {label}", ((trap["text"], trap[label]) for trap in traps))
    if arguments.traps:
        return

    # Every third article is set aside for blind judging.
    news = [each for row, each in enumerate(corpus.articles(arguments.data, "dev/news")) if row % 3]
    marks = dict(line.split("\t") for line in MARKS.read_text(encoding="utf-8").splitlines())
    supported = [article for article in news if marks.get(article.id) == "1"]
    for name, articles in (("Published", news), ("Published and supported", supported)):
        report(name, ((article.text, article.references[:1]) for article in articles))


if __name__ == "__main__":
    main()
