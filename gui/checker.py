"""Checks the editor's headlines, and the article's own, whenever they or the story change."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engine.desk.database import DeskError
from engine.desk.store import Desk
from engine.desk.story import Story
from engine.results import Headline
from gui import calls
from gui.drafter import PAUSE_MS
from gui.session import Session
from gui.threads import Lane


class Checker(QObject):
    """It has a thread of its own, so that a keystroke never waits for a draft."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.verdicts: dict[str, Headline] = {}
        """By text, against the story as it now stands."""
        self.lane = Lane(self)
        self._seen: tuple[Desk, Story] | None = None
        self.pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self.pause.timeout.connect(self._start)
        session.changed.connect(self._refresh)

    def when_checked(self, text: str, then: Callable[[Headline], object]) -> None:
        """Call back with the verdict on the story as it stands now, less dismissed warnings."""
        if story := self.session.story:
            self.lane.submit(
                "asked",
                partial(calls.check_all, story, [text]),
                lambda verdicts: then(story.standing(verdicts[text])),
                partial(self.session.report, self.session.desk),
            )

    def _refresh(self) -> None:
        story, last = self.session.story, self._seen[1] if self._seen else None
        same_story = bool(story and last and story.key == last.key)
        if not same_story and self.pause.isActive():
            self._start()  # The story just left was edited, and is still owed its check.
        self._seen = (self.session.desk, story) if story else None
        if not (story and last and _same_facts(story, last)):
            self.verdicts = {}
            self.changed.emit()
        if story and last and same_story and story.article.text != last.article.text:
            self.pause.start()
        else:
            self._start()

    def _start(self) -> None:
        self.pause.stop()
        if self._seen:
            desk, story = self._seen
            work = partial(_check_and_count, desk, story, self.verdicts)
            done = partial(self._show, story)
            self.lane.submit(story.key, work, done, partial(self.session.report, desk))

    def _show(self, story: Story, verdicts: dict[str, Headline]) -> None:
        self.session.rows_changed.emit()
        if self.session.story and _same_facts(story, self.session.story):
            self.verdicts = verdicts
            self.changed.emit()


def _same_facts(one: Story, other: Story) -> bool:
    return (one.key, one.article, one.rulings) == (other.key, other.article, other.rulings)


def _check_and_count(desk: Desk, story: Story, known: dict[str, Headline]) -> dict[str, Headline]:
    texts = [text for text in (*story.chosen.values(), story.article.title) if text.strip()]
    verdicts = {text: known[text] for text in texts if text in known}
    if new := [text for text in texts if text not in known]:
        verdicts |= calls.check_all(story, new)
    # The article's own headline counts until the editor has written another.
    running = [text for text in story.chosen.values() if text.strip()] or texts
    warnings = sum(len(story.standing(verdicts[text]).warnings) for text in running)
    with suppress(DeskError):  # The verdict must still reach the editor when the disk is full.
        desk.set_warnings(story.key, warnings)
    return verdicts
