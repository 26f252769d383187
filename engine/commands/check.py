"""`hedsmith check`."""

from argparse import Namespace
from contextlib import closing

from engine.article import Article, Failure
from engine.batch import Task, check_all
from engine.commands.inputs import Inputs
from engine.commands.progress import Progress
from engine.export import Record
from engine.export.data import to_json, warning_fields
from engine.results import Headline
from engine.style.shorten import short_forms


def run(options: Namespace) -> int:
    inputs = Inputs(options)
    short_forms()  # A faulty house style is one message, not one for each article.
    tasks = (_task(article, options.headline) for article in inputs)
    warned = False
    with (
        Progress(inputs.count) as progress,
        closing(check_all(tasks, options.jobs)) as records,
    ):
        for record in progress.follow(records):
            headline = record.headline or Headline(options.headline or record.title)
            warned |= bool(headline.warnings)
            print(
                (_as_json if options.format == "jsonl" else _as_text)(record, headline), flush=True
            )
    return int(warned or progress.failed)


def _task(article: Article | Failure, headline: str | None) -> Task:
    if isinstance(article, Failure):
        return Task(article)
    if text := headline or article.title:
        return Task(article, chosen={"headline": text})
    return Task(Failure(article.id, f"{article.place}: it has no title to check; pass --headline"))


def _as_json(record: Record, headline: Headline) -> str:
    return to_json(
        {
            "id": record.id,
            "headline": headline.text,
            "warnings": warning_fields(headline),
            "error": record.error or None,
        }
    )


def _as_text(record: Record, headline: Headline) -> str:
    warnings = [f"Warning ({each.kind}): {each.message}" for each in headline.warnings]
    findings = [f"Failed: {record.error}"] if record.error else warnings or ["No problems found"]
    return "\n  ".join([f"{record.id}: {headline.text}".rstrip(": "), *findings])
