"""Work off the window's thread. Results and errors come back on it."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Condition, Event, Thread
from typing import Any

from PySide6.QtCore import QObject, Signal


def ignore(_: object) -> None:
    """For a result or an error that calls for nothing."""


class Lane(QObject):
    """One thread taking short requests in turn. A new one replaces a waiting one of its kind."""

    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: dict[Hashable, tuple[Callable[..., Any], ...]] = {}
        self._changed = Condition()
        self._stopped = False
        self._owed = 0
        self._finished.connect(self._deliver)
        Thread(target=self._serve, daemon=True).start()

    @property
    def busy(self) -> bool:
        return self._owed > 0

    def submit(
        self,
        kind: Hashable,
        work: Callable[[], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object],
    ) -> None:
        with self._changed:
            self._owed += kind not in self._waiting
            self._waiting[kind] = (work, done, failed)
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._stopped)
                if self._stopped:
                    return
                work, done, failed = self._waiting.pop(next(iter(self._waiting)))
            try:
                reply = partial(done, work())
            except Exception as error:
                reply = partial(failed, error)
            with self._changed:
                if not self._stopped:
                    self._finished.emit(reply)

    def _deliver(self, reply: Callable[[], object]) -> None:
        self._owed -= 1
        if not self._stopped:
            reply()


class Cancelled(Exception):
    """Raised inside a job's work to unwind it."""


class Job(QObject):
    """Long work on a thread of its own. The work is given the job, and calls `step` as it goes."""

    ended = Signal(object)
    """With the work's result or its exception. A cancelled job does not send this."""
    _returned = Signal(object)

    def __init__(self, title: str, work: Callable[["Job"], object]) -> None:
        super().__init__()
        self.title = title
        self.progress = (0, 0)
        self.stopped = Event()
        self._returned.connect(self._finish)
        self._thread = Thread(target=self._run, args=[work], daemon=True)

    def start(self) -> None:
        self._thread.start()

    def step(self, done: int, total: int = 0) -> None:
        if self.stopped.is_set():
            raise Cancelled
        self.progress = (done, total)

    def cancel(self, wait: float = 0) -> None:
        self.stopped.set()
        self._thread.join(wait)

    def _run(self, work: Callable[["Job"], object]) -> None:
        try:
            outcome = work(self)
        except Exception as error:
            outcome = error
        if not self.stopped.is_set():
            self._returned.emit(outcome)

    def _finish(self, outcome: object) -> None:
        if not self.stopped.is_set():
            self.stopped.set()
            self.ended.emit(outcome)
