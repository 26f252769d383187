"""The strip that reports trouble, and the progress of long work."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QWidget

from gui.theme import icon
from gui.threads import Job
from gui.widgets import flat_button, label, row

TICK_MS = 250


class Notice(QFrame):
    """It stays until closed, and never takes the keyboard from the editor."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setAccessibleName("Notice")
        self._act: Callable[[], object] = self.hide
        self._mark, self.message = label(), label(wrap=True)
        self.offer = flat_button("", self._accept)
        self.dismiss = flat_button("Close", self.hide)
        parts = (self._mark, self.message, self.offer, self.dismiss)
        self.setLayout(row(*parts, margins=(14, 8, 12, 8)))
        self.hide()

    def tell(self, message: str, offer: str = "", act: Callable[[], object] | None = None) -> None:
        self._mark.setPixmap(icon("warning", "danger").pixmap(16))
        self.message.setText(message)
        self.offer.setText(offer)
        self.offer.setAccessibleName(offer)
        self.offer.setVisible(bool(offer))
        self._act = act or self.hide
        self.show()

    def _accept(self) -> None:
        self.hide()
        self._act()


class JobBar(QWidget):
    """Runs one job at a time, and shows only while it does."""

    ticked = Signal()
    """Now and then while a job runs, and when it stops for any reason."""
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.job: Job | None = None
        self.status, self.bar = label(style="muted"), QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setFixedWidth(140)
        self.bar.setAccessibleName("Progress")
        self.cancel_button = flat_button("Cancel", self._cancel)
        self.setLayout(row(self.status, self.bar, self.cancel_button, margins=(8, 0, 4, 0)))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._clock = QTimer(self, interval=TICK_MS)
        self._clock.timeout.connect(self._tick)
        self.hide()

    @property
    def busy(self) -> bool:
        return bool(self.job and not self.job.stopped.is_set())

    def run(
        self, title: str, work: Callable[[Job], object], ended: Callable[[Any], object]
    ) -> None:
        self.stop()
        self.job = Job(title, work)
        self.job.ended.connect(partial(self._end, ended))
        self.job.start()
        self._clock.start()
        self._show_progress()

    def stop(self, wait: float = 0) -> None:
        if self.job:
            self.job.cancel(wait)
        self._clock.stop()
        self.hide()

    def _cancel(self) -> None:
        self.stop()
        self.cancelled.emit()
        self.ticked.emit()

    def _end(self, ended: Callable[[Any], object], outcome: object) -> None:
        self.stop()
        self.ticked.emit()
        ended(outcome)

    def _tick(self) -> None:
        self._show_progress()
        self.ticked.emit()

    def _show_progress(self) -> None:
        assert self.job
        done, total = self.job.progress
        count = f"{done:,} of {total:,}" if total else f"{done:,}" if done else ""
        self.status.setText(f"{self.job.title} {count}")
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        self.show()
