"""`hedsmith evaluate`."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from engine import __version__
from engine.article import Article, Failure
from engine.commands.inputs import Inputs
from engine.commands.options import DEFAULTS, settings_from
from engine.commands.progress import Progress, say
from engine.evaluation import Result, compare, paired_test, references, swept
from engine.evaluation.rouge import Protocol, Scores
from engine.export import Layout
from engine.export.data import to_json

MEASURES = Scores._fields


def run(options: Namespace) -> int:
    methods = dict.fromkeys(options.method or [DEFAULTS.method])
    given = [settings_from(options, method) for method in methods]
    variants = [
        v for each in given for v in (swept(each, options.sweep) if options.sweep else [each])
    ]
    protocol = Protocol(
        stemmed=not options.no_stemming,
        stopped=options.drop_stop_words,
        byte_limit=options.bytes or None,
        best=options.best_reference,
        f1=options.f1,
    )
    articles, unread = _scorable(Inputs(options))
    with Progress(lambda: len(articles)) as progress:
        results = compare(articles, variants, protocol, lambda *_: progress.step(), options.jobs)
    for error in results[0].errors:
        say(error)
    if options.format == "jsonl":
        for result in results:
            print(to_json(_fields(result, results[0], protocol)))
    else:
        print(*_table(results, options.sweep), sep="\n")
        print(f"\n{_described(protocol)} on {len(articles):,} articles, with 95% intervals.")
        if len(results) > 1:
            print("p: paired t-test of ROUGE-1 against the first row.")
        print(Layout(given[0]).stamp)
    return int(bool(unread or results[0].errors))


def _scorable(inputs: Inputs) -> tuple[list[Article], int]:
    """And how many rows could not be read."""
    articles, unread, bare = [], 0, 0
    for article in inputs:
        if isinstance(article, Failure):
            say(article.message)
            unread += 1
        elif references(article):
            articles.append(article)
        else:
            bare += 1
    if bare and articles:
        say(f"articles left out for having no references or title: {bare:,}")
    return articles, unread


def _fields(result: Result, first: Result, protocol: Protocol) -> dict[str, Any]:
    estimates = {name: [round(each, 2) for each in getattr(result, name)] for name in MEASURES}
    tests = {name: paired_test(result, first, name) for name in MEASURES}
    return {
        "method": result.method,
        **{name: mean for name, (mean, *_) in estimates.items()},
        "intervals": {name: bounds for name, (_, *bounds) in estimates.items()},
        "p": None if result is first else tests,
        "articles": result.articles,
        "without_headline": result.failed,
        "protocol": asdict(protocol),
        "version": __version__,
        "settings": asdict(result.settings),
    }


def _table(results: Sequence[Result], parameter: str | None) -> Iterator[str]:
    rows = [["Method", "ROUGE-1", "ROUGE-2", "ROUGE-L", "No headline", "p" * (len(results) > 1)]]
    for result in results:
        value = f", {parameter} {getattr(result.settings, parameter):g}" if parameter else ""
        scores = ["{:5.2f} ({:.1f}-{:.1f})".format(*getattr(result, name)) for name in MEASURES]
        p = "" if result is results[0] else f"{paired_test(result, results[0]):.2g}"
        rows.append([result.method + value, *scores, str(result.failed), p])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _described(protocol: Protocol) -> str:
    traits = (
        "F1" if protocol.f1 else "Recall",
        "stemmed" if protocol.stemmed else "not stemmed",
        "without stop words" if protocol.stopped else "",
        f"cut at {protocol.byte_limit} bytes" if protocol.byte_limit else "not cut",
        "against the best reference," if protocol.best else "over all references,",
    )
    return ", ".join(filter(None, traits))
