"""Work on many of a desk's articles, for a job's thread: reading, drafting and exporting them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import tee
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from engine.article import Article, Failure
from engine.desk.store import Desk, stamp
from engine.desk.story import Story
from engine.export import Layout, Record, export, refuse_own_input
from engine.reading import Columns, files_in, read
from engine.results import Draft
from engine.settings import Settings
from engine.style.fit import Fit
from gui import calls
from gui.errors import explain
from gui.threads import Job

if TYPE_CHECKING:
    from engine.batch import Task

BATCH, BATCH_SECONDS = 16, 0.2
"""Few enough articles to a transaction that the editor's own saves never wait long."""
MOST_FAILURES = 1000


@dataclass
class Intake:
    """Filled in while files are read."""

    first: int | None = None
    articles: int = 0
    failed: int = 0
    failures: list[str] = field(default_factory=list)


def read_into(desk: Desk, path: Path, columns: Columns, intake: Intake, job: Job) -> None:
    waiting: list[tuple[str, Article]] = []

    def save() -> None:
        job.step(intake.articles)
        for key in desk.add(waiting):
            intake.first = intake.first or key
            intake.articles += 1
        waiting.clear()

    desk.add_inputs(files_in(path) if path.is_dir() else [path])
    due = monotonic() + BATCH_SECONDS
    for position, article in enumerate(read(path, columns)):
        if isinstance(article, Failure):
            intake.failed += 1
            if intake.failed <= MOST_FAILURES:
                intake.failures.append(article.message)
        else:
            waiting.append((f"{path.absolute()} {position}", article))
        if len(waiting) == BATCH or monotonic() > due:
            save()
            due = monotonic() + BATCH_SECONDS
    save()


def stories(desk: Desk, keys: Sequence[int]) -> Iterator[Story]:
    return filter(None, map(desk.story, keys))


def spare_jobs() -> int:
    """One core is left for the editor."""
    from engine.batch import default_jobs

    return max(1, default_jobs() - 1)


def draft_into(desk: Desk, keys: Sequence[int], settings: Settings, job: Job) -> int:
    """Draft those not yet drafted with these settings. Returns how many failed."""
    made_with, failed = stamp(settings), 0
    if not (waiting := desk.undrafted(keys, made_with)):
        return 0
    from engine.batch import draft_all

    done = len(keys) - len(waiting)
    job.step(done, len(keys))
    sent, returning = tee(stories(desk, waiting))
    with closing(draft_all(map(_task, sent), settings, spare_jobs(), job.stopped)) as records:
        for record, story in zip(records, returning, strict=False):
            job.step(done := done + 1, len(keys))
            desk.save_draft(story, made_with, record.error or record.draft)
            if record.chosen:
                desk.set_title_warnings(story, len(story.standing(record.chosen[""]).warnings))
            failed += bool(record.error)
    job.step(done, len(keys))
    return failed


def _task(story: Story) -> "Task":
    from engine.batch import Task

    title = story.article.title
    return Task(story.article, story.steering, story.rulings, {"": title} if title else {})


class Order(NamedTuple):
    """What to export, and how."""

    keys: Sequence[int]
    path: Path
    format: str
    layout: Layout
    fits: Mapping[str, Fit]


def export_from(desk: Desk, order: Order, job: Job) -> int:
    """Returns how many of the chosen headlines draw a warning."""
    keys, path, format, layout, fits = order
    inputs = [*desk.inputs(), *filter(None, [desk.path])]
    refuse_own_input(path, inputs)
    draft_into(desk, keys, layout.settings, job)
    warned = 0

    def records() -> Iterator[Record]:
        nonlocal warned
        for done, story in enumerate(stories(desk, keys)):
            job.step(done, len(keys))
            record = _record(desk, story, layout.settings, fits)
            warned += sum(bool(headline.warnings) for headline in record.chosen.values())
            yield record

    export(records(), path, format, layout, inputs)
    return warned


def _record(desk: Desk, story: Story, settings: Settings, fits: Mapping[str, Fit]) -> Record:
    """Chosen headlines are checked afresh, against the text as it stands."""
    article = story.article
    outcome = desk.draft(story.key, stamp(settings))
    if outcome is None:  # It was edited while the export ran.
        try:
            outcome, _ = calls.draft(story, settings)
        except Exception as error:
            outcome = explain(error)
    draft, error_message = (Draft((), ()), outcome) if isinstance(outcome, str) else (outcome, "")
    texts = {name: text for name, text in story.chosen.items() if text.strip()}
    verdicts = calls.check_all(story, list(texts.values())) if texts else {}
    set_in = {headline.text: settings.fit for headline in draft.headlines}
    set_in |= {text: fits.get(name, Fit()) for name, text in texts.items() if not error_message}
    lines = {text: calls.lines(story, text, fit) for text, fit in set_in.items() if fit.lines > 1}
    chosen = {name: story.standing(verdicts[text]) for name, text in texts.items()}
    return Record(article.id, article.title, draft, error_message, article.columns, chosen, lines)
