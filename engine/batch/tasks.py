"""What a worker does with one article."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Event

from engine import methods
from engine.analysis import analyse
from engine.article import Article, Failure, Ruling
from engine.batch.pool import Fault, in_order
from engine.checking import check
from engine.export import Record
from engine.settings import Settings, Steering
from engine.style.lines import split_lines


@dataclass(frozen=True)
class Task:
    article: Article | Failure
    steering: Steering = field(default_factory=Steering)
    rulings: tuple[Ruling, ...] = ()
    chosen: Mapping[str, str] = field(default_factory=dict)
    """Headlines to check, by any name. They come back as the record's `chosen`."""


def draft_all(
    tasks: Iterable[Task], settings: Settings, jobs: int | None = None, cancel: Event | None = None
) -> Generator[Record, None, None]:
    """One record for each task, in order. Close it, or set `cancel`, to stop at once."""
    return _records(tasks, settings, jobs, cancel)


def check_all(tasks: Iterable[Task], jobs: int | None = None) -> Generator[Record, None, None]:
    """As `draft_all`, but it only checks each task's `chosen`."""
    return _records(tasks, None, jobs, None)


def _records(
    tasks: Iterable[Task], settings: Settings | None, jobs: int | None, cancel: Event | None
) -> Generator[Record, None, None]:
    with closing(in_order(partial(_work, settings), tasks, jobs, cancel)) as results:
        for task, result in results:
            article = task.article
            if isinstance(article, Failure):
                yield Record(article.id, error=article.message)
                continue
            if isinstance(result, Fault):
                result = Record("", error=f"{article.place or article.id}: {result.message}")
            yield replace(result, id=article.id, title=article.title, columns=article.columns)


def _work(settings: Settings | None, task: Task) -> Record:
    if isinstance(task.article, Failure):
        return Record("")
    analysis = analyse(task.article.text, task.rulings)
    record = Record("", chosen={name: check(text, analysis) for name, text in task.chosen.items()})
    if settings is None:
        return record
    draft = methods.draft(analysis, settings, task.steering)
    lines: dict[str, Sequence[str]] = {
        headline.text: split_lines(headline.text, settings.fit, analysis)
        for headline in draft.headlines
        if settings.fit.lines > 1
    }
    return replace(record, draft=draft, lines=lines)
