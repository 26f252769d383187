"""`hedsmith draft`."""

import sys
from argparse import Namespace
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from engine.article import Article, Failure, InputError
from engine.batch import Task, draft_all
from engine.batch.journal import Changed, Journal, fingerprints, open_journal
from engine.commands.inputs import STANDARD, Inputs
from engine.commands.options import settings_from
from engine.commands.progress import Progress, say
from engine.export import FORMATS, Layout, Record, export, format_of
from engine.files import is_stream
from engine.settings import Steering
from engine.style.shorten import short_forms


def run(options: Namespace) -> int:
    return Run(options).write()


class Run:
    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.inputs = Inputs(options)
        self.layout = Layout(settings_from(options, options.method), tuple(options.keep))
        self.steering = Steering(required=tuple(options.require), banned=tuple(options.avoid))
        self.output: Path | None = None if options.output == STANDARD else options.output
        self.format = options.format or _implied_format(self.output)
        self.failed = False
        if self.output is None and (options.resume or self.format == "xlsx"):
            raise InputError(
                f"{'--resume' if options.resume else 'a workbook'} needs --output FILE"
            )

    def write(self) -> int:
        if self.output is None or is_stream(self.output):
            self._to_stream()
        else:
            self._to_file(self.output)
        return int(self.failed)

    def _to_stream(self) -> None:
        with (
            Progress(self.inputs.count) as progress,
            closing(self._draft(self.inputs)) as drafts,
        ):
            records = self._audited(progress.follow(drafts))
            if self.output is None:
                FORMATS[self.format].write(records, self.layout, sys.stdout.buffer)
            else:
                export(records, self.output, self.format, self.layout)

    def _to_file(self, output: Path) -> None:
        """Rows gather in a journal, and the output is touched only once all are there."""
        self.inputs.refuse_as_output(output)
        if output.is_dir() or not output.parent.is_dir():
            raise InputError(f"{output} cannot be written: name a file in a folder that exists")
        saved = Path(f"{output.resolve()}.partial")
        with open_journal(saved) as journal:
            remaining = self._resume(journal, saved)
            try:
                with (
                    Progress(self.inputs.count, done=len(journal)) as progress,
                    closing(self._draft(remaining)) as drafts,
                ):
                    for record in progress.follow(drafts):
                        journal.add(record)
                export(self._audited(journal), output, self.format, self.layout)
            except (KeyboardInterrupt, InputError):
                if done := len(journal):
                    say(f"rows saved in {saved}: {done:,}. Run the same command to go on.")
                raise

    def _resume(self, journal: Journal, saved: Path) -> Iterator[Article | Failure]:
        if self.options.resume is False or not len(journal):
            journal.clear()
        try:
            journal.agree("settings", [self.layout.stamp, self.steering, short_forms()])
            journal.agree("input", [fingerprints(self.inputs.files), self.inputs.rows])
            remaining = journal.remaining(self.inputs)
        except Changed as error:
            raise InputError(
                f"the run in {saved} cannot be resumed: {error}. Pass --no-resume to start again."
            ) from error
        if done := len(journal):
            say(f"resuming after row {done:,}")
        return remaining

    def _draft(self, articles: Iterable[Article | Failure]) -> Generator[Record, None, None]:
        tasks = (Task(article, self.steering) for article in articles)
        return draft_all(tasks, self.layout.settings, self.options.jobs)

    def _audited(self, records: Iterable[Record]) -> Iterator[Record]:
        missing = set(self.layout.columns)
        for record in records:
            self.failed |= bool(record.error)
            missing -= record.columns.keys()
            yield record
        for name in sorted(missing):
            say(f"--keep: no row has a column '{name}' beside its text, title and id")


def _implied_format(output: Path | None) -> str:
    if output is None or not output.suffix:
        return "text"
    if format := format_of(output):
        return format
    raise InputError(f"the suffix of {output} names no format: pass --format")
