"""Keeps the open story's draft up to date with its text, its steering and the settings."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from engine.article import Furniture
from engine.desk.store import Desk, stamp
from engine.desk.story import Story
from engine.results import Draft
from engine.settings import Settings
from gui import calls
from gui.errors import explain
from gui.session import Session
from gui.threads import Lane, ignore

PAUSE_MS = 500
"""How long after the last edit of a story it is parsed again."""
NOTHING = Draft((), ())


class Request(NamedTuple):
    desk: Desk
    story: Story
    settings: Settings

    def same_story(self, other: "Request") -> bool:
        return self.desk is other.desk and self.story.key == other.story.key

    def same_text(self, other: "Request") -> bool:
        return self.same_story(other) and self.story.article.text == other.story.article.text


class Drafter(QObject):
    """The word graph's candidates come first; rewrites have their own thread and join them."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.draft = NOTHING
        self.furniture: tuple[Furniture, ...] = ()
        self.error = ""
        self.activity = ""
        self.rewritten = False
        """Whether the draft is the last one with the rewrites joined to it."""
        self.loaded = False
        self._wanted: Request | None = None
        self._shown: Request | None = None
        self.graphs, self.rewrites, self.saves = Lane(self), Lane(self), Lane(self)
        self.pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self.pause.timeout.connect(self._start)
        session.changed.connect(self._refresh)
        session.preferences.changed.connect(self._refresh)

    def warm_up(self) -> None:
        """A model that fails to load is reported on the first story that needs it."""
        self.graphs.submit("load", partial(calls.warm_up, "quick"), self._warm, self._warm)

    def _warm(self, _: object) -> None:
        self.loaded = True
        if self.session.preferences.settings.method == "full":
            self.rewrites.submit("load", partial(calls.warm_up, "full"), ignore, explain)
        self.changed.emit()

    @property
    def current(self) -> bool:
        """Whether the draft's spans point into the text as it now stands."""
        return bool(self._shown and self._wanted and self._shown.same_text(self._wanted))

    def _refresh(self) -> None:
        story, last = self.session.story, self._wanted
        settings = self.session.preferences.settings
        new = Request(self.session.desk, story, settings) if story else None
        edited = False
        if new and last and new.same_story(last):
            if (new.story.revision, new.settings) == (last.story.revision, last.settings):
                return
            edited = not new.same_text(last)
        else:
            self.draft, self.furniture, self.error, self._shown = NOTHING, (), "", None
            self.rewritten = False
        self._wanted = new
        self.activity = "Drafting…" if new else ""
        if edited:
            self.pause.start()
        else:
            self._start()
        self.changed.emit()

    def _start(self) -> None:
        self.pause.stop()
        if request := self._wanted:
            self._submit(self.graphs, request, "quick")

    def _submit(self, lane: Lane, request: Request, method: str) -> None:
        work = partial(calls.draft, request.story, replace(request.settings, method=method))
        done, failed = (partial(reply, request, method) for reply in (self._show, self._fail))
        lane.submit("draft", work, done, failed)

    def _show(
        self, request: Request, method: str, result: tuple[Draft, tuple[Furniture, ...]]
    ) -> None:
        newest = request is self._wanted
        # While a slider is dragged, the graph's candidates for a position just passed still show.
        if not (newest or (method == "quick" and self._wanted and request.same_text(self._wanted))):
            return
        (self.draft, self.furniture), self.error, self._shown = result, "", request
        self.rewritten = method != "quick"
        if newest and method == request.settings.method:
            self._finish(request, self.draft)
        elif newest:
            self.activity = "Rewriting…"
            self._submit(self.rewrites, request, request.settings.method)
        self.changed.emit()

    def _fail(self, request: Request, method: str, error: Exception) -> None:
        if request is self._wanted:
            self.error = explain(error)
            self.rewritten = False
            if method == "quick":
                self.draft, self.furniture, self._shown = NOTHING, (), request
            self._finish(request, self.error)
            self.changed.emit()

    def _finish(self, request: Request, outcome: Draft | str) -> None:
        self.activity = ""
        key = request.story.key
        self.saves.submit(
            key,
            lambda: request.desk.save_draft(request.story, stamp(request.settings), outcome),
            lambda _: self.session.rows_changed.emit(),
            partial(self.session.report, request.desk),
        )
