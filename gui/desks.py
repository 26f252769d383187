"""Opening, making, copying and clearing desks."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from engine.desk.database import SUFFIX, DeskError
from engine.desk.store import Desk
from engine.files import user_folder
from gui.panels.bars import Notice
from gui.session import Session
from gui.threads import Lane, ignore
from gui.widgets import confirm

FILTER = f"Hedsmith desks (*{SUFFIX})"
UNSAVED = "Changes are not being saved."


def default_desk() -> Path:
    return user_folder() / f"Desk{SUFFIX}"


@contextmanager
def _waiting() -> Iterator[None]:
    """Copying or erasing an archive takes seconds, and nothing may change meanwhile."""
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()


class Desks(QObject):
    leaving = Signal()
    """Work on the open desk must stop now."""
    entered = Signal()

    def __init__(self, window: QWidget, session: Session, notice: Notice) -> None:
        super().__init__(window)
        self.window, self.session, self.notice = window, session, notice
        self.stored = session.preferences.stored
        self.lane = Lane(self)
        session.trouble.connect(self._tell)
        session.saving_changed.connect(self._withdraw)

    def _withdraw(self) -> None:
        if not self.session.at_risk and self.notice.message.text().endswith(UNSAVED):
            self.notice.hide()

    def _tell(self, message: str) -> None:
        if self.session.at_risk:
            self.notice.tell(f"{message} {UNSAVED}", "Save Desk As…", self.choose_copy)
        else:
            self.notice.tell(message)

    def start(self) -> None:
        """The last desk, or else the default one, or else the session's own, in memory."""
        last = Path(str(self.stored.value("desk") or default_desk()))
        troubles = []
        for path in dict.fromkeys([last, default_desk()]):
            try:
                self._enter(self._existing(path))
                break
            except DeskError as error:
                troubles.append(str(error))
        if troubles:
            self._tell(" ".join(troubles))

    def _existing(self, path: Path) -> Desk:
        if path != default_desk() and not os.access(path, os.F_OK):
            raise DeskError(f"The desk “{path}” is not there.")
        return Desk(path)

    def _enter(self, desk: Desk) -> None:
        self.leaving.emit()
        self.notice.hide()
        self.session.use(desk)
        if desk.path:
            self.stored.setValue("desk", str(desk.path.absolute()))
        self.entered.emit()
        self._purge(desk, more=True)

    def _purge(self, desk: Desk, more: bool) -> None:
        if more and desk is self.session.desk:
            self.lane.submit("purge", desk.purge, partial(self._purge, desk), ignore)

    def would_lose_work(self) -> bool:
        self.session.save()
        return self.session.at_risk and bool(self.session.story or self.session.unsaved)

    def warn_of_loss(self, verb: str, go_on: Callable[[], object]) -> None:
        detail = "To keep it, cancel and use Save Desk As."
        confirm(self.window, "Some work has not been saved.", detail, verb, go_on)

    def open(self, path: Path) -> None:
        def go_on() -> None:
            with self.session.reporting():
                self._enter(self._existing(path))
                if path != default_desk():
                    self.session.preferences.add_recent(path)

        if self.session.desk.path and self.session.desk.path.resolve() == path.resolve():
            return
        if self.would_lose_work():
            self.warn_of_loss("Open Anyway", go_on)
        else:
            go_on()

    def open_default(self) -> None:
        self.open(default_desk())

    def choose(self) -> None:
        start = str(self.session.preferences.folder())
        if name := QFileDialog.getOpenFileName(self.window, "Open Desk", start, FILTER)[0]:
            self.open(Path(name))

    def _new_path(self, title: str) -> Path | None:
        start = str(self.session.preferences.folder() / f"Archive{SUFFIX}")
        asks_nothing = QFileDialog.Option.DontConfirmOverwrite
        name, _ = QFileDialog.getSaveFileName(self.window, title, start, FILTER, "", asks_nothing)
        path = Path(name.removesuffix(SUFFIX) + SUFFIX)
        if name and path.exists():
            self.notice.tell(f"“{path.name}” already exists, and is kept. Choose another name.")
        elif name:
            return path
        return None

    def choose_new(self) -> None:
        if path := self._new_path("New Desk"):
            with self.session.reporting():
                Desk(path).close()
                self.open(path)

    def choose_copy(self) -> None:
        """Go on in a copy, which takes whatever could not be saved."""
        if not (path := self._new_path("Save Desk As")):
            return
        with _waiting(), self.session.reporting(), ExitStack() as on_failure:
            copy = Desk(path)
            on_failure.callback(path.unlink)
            on_failure.callback(copy.close)
            self.leaving.emit()
            self.session.desk.copy_to(copy, self.session.unsaved.values())
            on_failure.pop_all()
            self._enter(copy)
            self.session.preferences.add_recent(path)

    def ask_to_clear(self) -> None:
        detail = "Every article and headline on it is erased from the file. This cannot be undone."
        confirm(self.window, "Clear this desk for good?", detail, "Clear Desk", self._clear)

    def _clear(self) -> None:
        self.leaving.emit()
        with _waiting(), self.session.reporting():
            self.session.desk.database.erase()
            self.session.preferences.forget_recent()
            self._enter(self.session.desk)
            self.session.said.emit("The desk is clear.")
