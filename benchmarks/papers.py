"""Measure the papers' tables again, and write them into docs/papers.md.

python -m benchmarks.papers DATA
"""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import papers_judging
from engine.analysis import analyse
from engine.article import Article
from engine.drafting.papers.gist import classify
from engine.evaluation import SWEEPS, Result, compare, paired_test, scored, swept
from engine.evaluation.rouge import DUC_2004, Protocol
from engine.evaluation.statistics import Estimate, paired_t_test
from engine.reading.prose import find_prose
from engine.settings import Settings
from engine.style.fit import Fit
from resources.recipes import corpus
from resources.recipes.gist_tree import examples

PAGE = Path(__file__).parents[1] / "docs" / "papers.md"
SUN = papers_judging.SETTINGS
BEST_REFERENCE = Protocol(best=True)
DORAN = Settings(fit=Fit(1000))
STOPPED = Protocol(stopped=True, byte_limit=None)
SIGNIFICANT = 0.05

FIRST_BYTES, PEER = "first 75 bytes", "flan-t5-base"
SUN_TABLE_1 = {
    "sentrank": (35.11, 13.75),
    "phraserank": (37.06, 14.15),
    "eventrank": (42.47, 14.84),
    "sentrank-msc": (27.73, 9.80),
    "phraserank-msc": (36.52, 12.99),
    "eventrank-msc": (38.22, 13.80),
    "trimmer": (27.52, 8.55),
    "topiary": (28.35, 8.72),
}
SUN_CLAIMS = [
    ("eventrank", "sentrank"),
    ("eventrank", "phraserank"),
    ("phraserank", "sentrank"),
    *((ranker, f"{ranker}-msc") for ranker in ("eventrank", "phraserank", "sentrank")),
    ("eventrank-msc", "sentrank-msc"),
    ("eventrank-msc", "phraserank-msc"),
    ("sentrank-msc", "trimmer"),
    ("eventrank", "trimmer"),
    ("eventrank", "topiary"),
]
SUN_BEST = {"beam": ("B", 8), "fluency": ("λ", 0.4), "events": ("N", 10)}
SUN_TABLE_2 = {
    "sentrank": (4.13, 2.85, 2.54),
    "phraserank": (4.21, 3.25, 2.62),
    "eventrank": (4.35, 3.41, 3.22),
}
DORAN_TABLE_1 = {
    "gist": (34.01, 6.33),
    "tf": (30.51, 2.22),
    "lead": (22.29, 6.12),
    "random": (7.50, 1.18),
}
DORAN_CLAIMS = [("gist", "tf"), ("gist", "lead"), ("tf", "lead"), ("lead", "random")]


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headers, ["---"] * len(headers), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def interval(value: Estimate) -> str:
    return f"{value.mean:.1f} ±{value.high - value.mean:.1f}"


def published(figures: Sequence[float] | None) -> list[str]:
    return [f"{figure:.1f}" for figure in figures] if figures else ["", ""]


def verdict(difference: float, p: float) -> list[str]:
    found = "No difference shown" if p >= SIGNIFICANT else "Holds" if difference > 0 else "Reversed"
    return [f"{difference:+.1f}", "<0.001" if p < 0.001 else f"{p:.3f}", found]


def claims(pairs: Iterable[tuple[str, str]], results: dict[str, Result]) -> str:
    rows = []
    for better, worse in pairs:
        difference = results[better].rouge1.mean - results[worse].rouge1.mean
        p = paired_test(results[better], results[worse])
        rows.append([f"`{better}` beats `{worse}`", *verdict(difference, p)])
    return table(["The paper finds", "Measured ROUGE-1 difference", "p", "Verdict"], rows)


def first_bytes(article: Article) -> str:
    """After the dateline. The scorer makes the cut."""
    return " ".join(paragraph.text for paragraph in find_prose(article.text).paragraphs)


def sun_table_1(data: Path, articles: list[Article], results: dict[str, Result]) -> dict[str, str]:
    peer_rows = map(json.loads, corpus.lines(data / "peers" / f"{PEER}-duc2004.jsonl.gz"))
    peer = {row["id"]: row["headlines"][0]["text"] for row in peer_rows}
    headlines = {
        **{f"`{name}`": result.headlines for name, result in results.items()},
        FIRST_BYTES: list(map(first_bytes, articles)),
        PEER: [peer[article.id] for article in articles],
    }
    rows = []
    for name, texts in headlines.items():
        standard, best = (scored(SUN, texts, articles, p) for p in (DUC_2004, BEST_REFERENCE))
        measured = map(interval, (standard.rouge1, standard.rouge2, best.rouge1, best.rouge2))
        rows.append([name, *published(SUN_TABLE_1.get(name.strip("`"))), *measured])
    rows.insert(len(SUN_TABLE_1), ["Woodsend et al., quoted only", "26", "6", *[""] * 4])
    headers = [
        f"{kind} R-{n}" for kind in ("Published", "Standard", "Best-reference") for n in "12"
    ]
    return {"sun-1": table(["Method", *headers], rows), "sun-claims": claims(SUN_CLAIMS, results)}


def sun_figures(articles: list[Article], jobs: int | None) -> dict[str, str]:
    sweeps = {name: swept(replace(SUN, method="eventrank"), name) for name in SWEEPS}
    variants = list(dict.fromkeys(settings for sweep in sweeps.values() for settings in sweep))
    results = dict(zip(variants, compare(articles, variants, jobs=jobs), strict=True))
    blocks, rows = {}, []
    for name, sweep in sweeps.items():
        symbol, chosen = SUN_BEST[name]
        by_value = {getattr(settings, name): results[settings] for settings in sweep}
        rouge1 = [f"{result.rouge1.mean:.1f}" for result in by_value.values()]
        rouge2 = [f"{result.rouge2.mean:.1f}" for result in by_value.values()]
        values = list(map(str, by_value))
        blocks[name] = "\n".join(
            [
                "```mermaid\nxychart-beta",
                f'    x-axis "{symbol}" {json.dumps(values)}',
                '    y-axis "ROUGE-1" 20 --> 35',
                f"    line [{', '.join(rouge1)}]\n```\n",
                table([symbol, *values], [["R-1", *rouge1], ["R-2", *rouge2]]),
            ]
        )
        best = max(by_value, key=lambda value: by_value[value].rouge1.mean)
        gain = by_value[best].rouge1.mean - by_value[chosen].rouge1.mean
        p = paired_test(by_value[best], by_value[chosen])
        rows.append([symbol, chosen, best, *verdict(gain, p)[:2]])
    headers = ["Setting", "The paper's best", "Measured best", "Its ROUGE-1 gain", "p"]
    return {**blocks, "sun-best": table(headers, rows)}


def sun_table_2(articles: list[Article], results: dict[str, Result]) -> dict[str, str]:
    marks = papers_judging.read_marks()
    if not marks:
        return {"sun-2": "No headlines have been judged."}
    by_method = {
        method: np.array([mark.scores for mark in marks if mark.method == method])
        for method in papers_judging.JUDGED
    }
    rows = []
    for method, scores in by_method.items():
        figures = zip(SUN_TABLE_2[method], scores.mean(axis=0), strict=True)
        rows.append([f"`{method}`", *(f"{figure:.2f}" for pair in figures for figure in pair)])
    criteria = papers_judging.CRITERIA
    headers = [f"{name}, {by}" for name in criteria for by in ("published", "model-labelled")]
    tests = []
    for other in ("sentrank", "phraserank"):
        for name, ours, theirs in zip(
            criteria, by_method["eventrank"].T, by_method[other].T, strict=True
        ):
            p = paired_t_test(ours.tolist(), theirs.tolist())
            tests.append(
                [f"`eventrank` beats `{other}`", name, *verdict((ours - theirs).mean(), p)]
            )
    place = {article.id: number for number, article in enumerate(articles)}
    current = sum(
        mark.digest == papers_judging.digest(results[mark.method].headlines[place[mark.article]])
        for mark in marks
    )
    parts = [
        table(["Method", *headers], rows),
        table(["The paper finds", "In", "Difference", "p", "Verdict"], tests),
        f"{current} of the {len(marks)} judged headlines are what their method writes today.",
    ]
    return {"sun-2": "\n\n".join(parts)}


def doran_table_1(
    articles: list[Article], untouched: dict[str, Result], jobs: int | None
) -> dict[str, str]:
    variants = [replace(DORAN, method=method) for method in DORAN_TABLE_1]
    results = {result.method: result for result in compare(articles, variants, STOPPED, jobs=jobs)}
    rows = [
        [
            f"`{name}`",
            *published(figures),
            *(interval(m) for r in (results[name], untouched[name]) for m in (r.rouge1, r.rouge2)),
        ]
        for name, figures in DORAN_TABLE_1.items()
    ]
    headers = [f"{kind} R-{n}" for kind in ("Published", "DUC-2003", "DUC-2004") for n in "12"]
    found = [examples(analyse(article.text), article.references) for article in articles]
    features, classes = map(np.concatenate, zip(*found, strict=True))
    chosen, wanted = np.array(classify(features)) > 0, classes > 0
    shares = [f"{wanted[chosen].mean():.0%}", f"{chosen[wanted].mean():.0%}"]
    return {
        "doran-1": table(["Method", *headers], rows),
        "doran-claims": claims(DORAN_CLAIMS, results),
        "doran-tree": table(
            ["", "Precision", "Recall"],
            [["Published", "63%", "20%"], [f"Measured, on {len(classes):,} words", *shares]],
        ),
    }


def measure(data: Path, jobs: int | None) -> dict[str, str]:
    """Each table, by the name of its place on the page."""
    test, duc2003, duc2007 = (
        list(corpus.articles(data, name)) for name in ("test/duc2004", "dev/duc2003", "dev/duc2007")
    )
    variants = [replace(SUN, method=method) for method in (*SUN_TABLE_1, "quick", "full")]
    variants += [replace(DORAN, method=method) for method in DORAN_TABLE_1]
    results = {result.method: result for result in compare(test, variants, jobs=jobs)}
    if errors := results["eventrank"].errors:
        raise SystemExit("\n".join(errors))
    gists = {m: scored(DORAN, results.pop(m).headlines, test, STOPPED) for m in DORAN_TABLE_1}
    return {
        **sun_table_1(data, test, results),
        **sun_figures(duc2003 + duc2007, jobs),
        **sun_table_2(test, results),
        **doran_table_1(duc2003, gists, jobs),
    }


def main() -> None:
    parser = corpus.command_line(__doc__)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    blocks = measure(options.data, options.jobs)
    page = re.sub(
        r"(?s)<!-- (\S+) -->.*?<!-- end -->",
        lambda place: f"<!-- {place[1]} -->\n\n{blocks[place[1]]}\n\n<!-- end -->",
        PAGE.read_text(encoding="utf-8"),
    )
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
