"""Draft All and Export: long jobs that run while the editor goes on working."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from engine.desk.search import find_stories
from engine.desk.store import Desk, stamp
from engine.settings import Settings
from gui.archive import Order, draft_into, export_from
from gui.dialogs.export import ExportDialog
from gui.errors import explain
from gui.panels.bars import JobBar, Notice
from gui.session import Session
from gui.threads import Job
from gui.widgets import confirm, counted

RUN = "run"
"""The desk's note of an unfinished Draft All: the stamp of its settings."""
OFFERED = "resume offered"


class Batcher(QObject):
    def __init__(self, window: QWidget, session: Session, notice: Notice) -> None:
        super().__init__(window)
        self.window, self.session, self.notice = window, session, notice
        self.drafting, self.exporting = JobBar(), JobBar()
        self.drafting.ticked.connect(session.rows_changed)
        self.exporting.ticked.connect(session.rows_changed)
        self.drafting.cancelled.connect(
            lambda: session.said.emit("Stopped. Draft All will go on from here.")
        )

    def offer_to_resume(self) -> None:
        with self.session.reporting():
            desk = self.session.desk
            if desk.note(RUN) and not desk.note(OFFERED):
                desk.set_note(OFFERED, "yes")
                self.notice.tell("Draft All was stopped part-way.", "Resume", self.draft_all)

    def draft_all(self) -> None:
        if self.drafting.busy:
            return
        with self.session.reporting():
            if self.session.desk.note(RUN) in ("", stamp(self.session.preferences.settings)):
                self._start()
                return
            detail = "It cannot be resumed, as that would mix two kinds of result."
            question = "The settings have changed since Draft All was stopped."
            confirm(self.window, question, detail, "Start Again", self._start)

    def _start(self) -> None:
        if self.notice.offer.text() == "Resume":
            self.notice.hide()
        work = partial(_draft_all, self.session.desk, self.session.preferences.settings)
        self.drafting.run("Drafting", work, self._drafted)

    def _drafted(self, outcome: int | Exception) -> None:
        self.session.listed.emit()
        if isinstance(outcome, Exception):
            self.notice.tell(f"Draft All stopped. {explain(outcome)}", "Resume", self.draft_all)
        else:
            failed = f" {counted(outcome, 'article')} failed." if outcome else ""
            self.session.said.emit(f"Draft All has finished.{failed}")

    def choose_export(self, listed: list[int], selected: list[int]) -> None:
        if self.exporting.busy:
            self.session.said.emit("An export is already running.")
        elif self.session.unsaved:
            self.notice.tell("Changes that could not be saved would be missing. Use Save Desk As.")
        else:
            ExportDialog(self.window, self.session, listed, selected, self.export).open()

    def export(self, order: Order) -> None:
        work = partial(export_from, self.session.desk, order)
        self.exporting.run("Exporting", work, partial(self._exported, order))

    def _exported(self, order: Order, outcome: int | Exception) -> None:
        if isinstance(outcome, Exception):
            self.notice.tell(f"Nothing was exported. {explain(outcome)}")
            return
        report = f"Exported {counted(len(order.keys), 'article')} to {order.path.name}."
        self.session.said.emit(report)
        if outcome:
            self.notice.tell(f"{report} It warns about {counted(outcome, 'chosen headline')}.")


def _draft_all(desk: Desk, settings: Settings, job: Job) -> int:
    desk.set_note(RUN, stamp(settings))
    desk.set_note(OFFERED, "")
    failed = draft_into(desk, find_stories(desk), settings, job)
    desk.set_note(RUN, "")
    return failed
