"""The open desk and the open story. Every change passes through here and is saved at once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from engine.desk.database import DeskError
from engine.desk.store import Desk
from engine.desk.story import Story
from gui.errors import explain
from gui.preferences import Preferences
from gui.widgets import counted


class Session(QObject):
    listed = Signal()
    """Stories were added or removed, or another desk was opened."""
    rows_changed = Signal()
    opened = Signal()
    """Another story is open, or none."""
    changed = Signal()
    """The open story was opened, edited, steered or given a headline."""
    pointed = Signal(object)
    """These spans of the open story are to be highlighted."""
    said = Signal(str)
    trouble = Signal(str)
    saving_changed = Signal()

    def __init__(self, parent: QObject, preferences: Preferences) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.desk = Desk(None)
        self.story: Story | None = None
        self.unsaved: dict[int, Story] = {}
        self.undo = QUndoStack(self)

    @property
    def at_risk(self) -> bool:
        return bool(self.unsaved) or self.desk.path is None

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except DeskError as error:
            self.trouble.emit(str(error))

    def report(self, desk: Desk, error: Exception) -> None:
        """Work for a desk that has since been closed fails as a matter of course."""
        if desk is self.desk:
            self.trouble.emit(explain(error))

    def use(self, desk: Desk) -> None:
        self.show(None)
        if desk is not self.desk:
            self.desk.close()
        self.desk = desk
        self.unsaved.clear()
        self.undo.clear()
        with self.reporting():
            if (key := desk.note("open")).isdigit():
                self.show(int(key))
        self.listed.emit()
        self.saving_changed.emit()

    def show(self, key: int | None) -> None:
        if key == (self.story.key if self.story else None):
            return
        with self.reporting():
            self.story = None if key is None else self.unsaved.get(key) or self.desk.story(key)
            self.opened.emit()
            self.changed.emit()
            if self.story:
                self.desk.set_note("open", str(key))

    def update(self, story: Story) -> None:
        """What cannot be saved is kept in memory, and tried again with each later change."""
        self.story = self.unsaved[story.key] = story
        self.save()
        self.changed.emit()

    def save(self) -> None:
        with self.reporting():
            for key, story in list(self.unsaved.items()):
                self.desk.save(story)
                del self.unsaved[key]
                self.rows_changed.emit()
        self.saving_changed.emit()

    def steer(self, **changes: Any) -> None:
        if self.story:
            self.update(self.story.steered(replace(self.story.steering, **changes)))

    def steer_word(self, word: str, wanted: bool | None) -> None:
        """Require a word, ban it, or with None leave it to the search again."""
        if self.story and word:
            required, banned = (
                [each for each in words if each.casefold() != word.casefold()]
                for words in (self.story.steering.required, self.story.steering.banned)
            )
            if wanted is not None:
                (required if wanted else banned).append(word)
            self.steer(required=tuple(required), banned=tuple(banned))

    @property
    def headline(self) -> str:
        """The open story's, for the current preset."""
        return self.story.chosen.get(self.preferences.preset, "") if self.story else ""

    def set_headline(self, text: str, typed: bool = False) -> None:
        if self.story and text != self.headline:
            self.undo.push(_SetHeadline(self, self.story.key, text, typed))

    def remove(self, keys: Sequence[int], following: int | None) -> None:
        self.undo.push(_Remove(self, keys, following))
        self.said.emit(f"Removed {counted(len(keys), 'article')}. Undo brings it back.")


class _SetHeadline(QUndoCommand):
    def __init__(self, session: Session, key: int, text: str, typed: bool) -> None:
        super().__init__("typing" if typed else "headline")
        self.session, self.key, self.preset = session, key, session.preferences.preset
        self.old, self.new = session.headline, text
        # Keystrokes undo together, but typing over a headline is a step of its own.
        self.keystroke = typed and abs(len(text) - len(self.old)) == 1

    def id(self) -> int:
        return 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _SetHeadline)
        same_field = (other.key, other.preset) == (self.key, self.preset)
        same_way = (len(other.new) > len(other.old)) == (len(self.new) > len(self.old))
        if not (same_field and self.keystroke and other.keystroke and same_way):
            return False
        self.new = other.new
        return True

    def redo(self) -> None:
        self._set(self.new)

    def undo(self) -> None:
        self._set(self.old)

    def _set(self, text: str) -> None:
        self.session.show(self.key)
        if self.preset != self.session.preferences.preset:
            self.session.preferences.use_preset(self.preset)
        if (story := self.session.story) and story.key == self.key:
            self.session.update(story.choosing(self.preset, text))


class _Remove(QUndoCommand):
    def __init__(self, session: Session, keys: Sequence[int], following: int | None) -> None:
        super().__init__("removal")
        self.session, self.keys, self.following = session, keys, following

    def redo(self) -> None:
        self._set(True, self.following)

    def undo(self) -> None:
        self._set(False, self.keys[0])

    def _set(self, removed: bool, shown: int | None) -> None:
        with self.session.reporting():
            self.session.desk.set_removed(self.keys, removed)
            self.session.show(shown)
            self.session.listed.emit()
