"""Getting articles onto the desk: pasted, dropped or opened."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QTime, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

import resources
from engine.article import InputError
from engine.desk.database import SUFFIX
from engine.reading import FORMATS, SUFFIXES, AmbiguousColumns, Columns, from_text
from gui.archive import Intake, read_into
from gui.dialogs.small import ColumnDialog, TextDialog
from gui.errors import explain
from gui.panels.bars import JobBar, Notice
from gui.session import Session
from gui.widgets import counted

SAMPLES = resources.FOLDER / "samples"


class Importer(QObject):
    arrived = Signal()
    """A new story is open."""
    desk_given = Signal(Path)

    def __init__(self, window: QWidget, session: Session, notice: Notice) -> None:
        super().__init__(window)
        self.window, self.session, self.notice = window, session, notice
        self.bar = JobBar()
        self.waiting: deque[Path] = deque()
        self._intake, self._shown = Intake(), False
        self.bar.ticked.connect(self._show_arrivals)
        self.bar.cancelled.connect(self.waiting.clear)

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData())

    def take(self, data: QMimeData | None) -> None:
        if data and (files := [Path(u.toLocalFile()) for u in data.urls() if u.isLocalFile()]):
            self.open(files)
        elif data and data.text().strip():
            self.add_text(data.text())
        else:
            self.session.said.emit("There is no text to paste. Copy a story first.")

    def add_text(self, text: str) -> None:
        try:
            article = from_text(text, f"Pasted at {QTime.currentTime().toString('HH:mm')}")
        except InputError as error:
            self.notice.tell(f"The story cannot be pasted. {explain(error)}")
            return
        with self.session.reporting():
            [key] = self.session.desk.add([("", article)])
            self.session.show(key)
            self.session.listed.emit()
            self.arrived.emit()

    def choose_files(self) -> None:
        kinds = [("All that Hedsmith reads", SUFFIXES), *((f.name, f.suffixes) for f in FORMATS)]
        filters = [f"{name} (*{' *'.join(suffixes)})" for name, suffixes in kinds]
        start = str(self.session.preferences.folder())
        names, _ = QFileDialog.getOpenFileNames(
            self.window, "Open Articles", start, ";;".join([*filters, "All files (*)"])
        )
        self.open(map(Path, names))

    def choose_folder(self) -> None:
        start = str(self.session.preferences.folder())
        if name := QFileDialog.getExistingDirectory(self.window, "Open Folder", start):
            self.open([Path(name)])

    def open_samples(self) -> None:
        self._queue([SAMPLES])

    def open(self, paths: Iterable[Path]) -> None:
        articles = []
        for path in paths:
            if path.suffix.lower() == SUFFIX:
                self.desk_given.emit(path)
            else:
                self.session.preferences.add_recent(path)
                articles.append(path)
        self._queue(articles)

    def _queue(self, paths: list[Path]) -> None:
        idle = not self.waiting
        self.waiting.extend(paths)
        if idle and paths:
            self._intake, self._shown = Intake(), False
            self._read(Columns())

    def _read(self, columns: Columns) -> None:
        if self.waiting:
            work = partial(read_into, self.session.desk, self.waiting[0], columns, self._intake)
            self.bar.run("Reading", work, partial(self._ended, columns))

    def _show_arrivals(self) -> None:
        self.session.listed.emit()
        if self._intake.first and not self._shown:
            self._shown = True
            self.session.show(self._intake.first)
            self.arrived.emit()

    def _ended(self, columns: Columns, error: Exception | None) -> None:
        if isinstance(error, AmbiguousColumns):
            role = error.role
            dialog = ColumnDialog(self.window, self.waiting[0].name, role, error.headers)
            dialog.accepted.connect(lambda: self._read(replace(columns, **{role: dialog.column})))
            dialog.rejected.connect(self._go_on)
            dialog.open()
            return
        if error:
            self._intake.failed += 1
            self._intake.failures.append(f"{self.waiting[0].name}: {explain(error)}")
        self._go_on()

    def _go_on(self) -> None:
        if self.waiting:
            self.waiting.popleft()
        if self.waiting:
            self._read(Columns())
            return
        intake = self._intake
        self.session.said.emit(f"Read {counted(intake.articles, 'article')}.")
        if intake.failed == 1:
            self.notice.tell(intake.failures[0])
        elif intake.failed:
            summary = f"{intake.failed:,} files or rows could not be read."
            if intake.failed > len(intake.failures):
                intake.failures.append(f"And {intake.failed - len(intake.failures):,} more.")
            report = "\n".join(intake.failures)
            self.notice.tell(
                summary, "Show which", lambda: TextDialog(self.window, "Not Read", report).open()
            )
