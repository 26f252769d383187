"""Steering as the editor meets it: menu entries to add it, and chips to take it off."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from engine.article import Span
from gui.session import Session
from gui.theme import icon
from gui.widgets import counted, flat_button, literal, shortened

GAP = 4


def add_word_actions(menu: QMenu, session: Session, word: str) -> None:
    if word:
        for verb, wanted in (("Must Include", True), ("Avoid", False)):
            menu.addAction(f"{verb} “{literal(word)}”", partial(session.steer_word, word, wanted))


class SteeringChips(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.chips: dict[str, QWidget] = {}
        self.hide()
        session.changed.connect(self._refresh)

    def _entries(self) -> Iterator[tuple[str, Callable[[], None]]]:
        if not (story := self.session.story):
            return
        steering, steer = story.steering, self.session.steer

        def quoted(span: Span) -> str:
            return f"“{shortened(story.article.text[slice(*span)], 24)}”"

        if steering.selection:
            yield f"Only {quoted(steering.selection)}", partial(steer, selection=None)
        if steering.lead:
            yield f"Lead with {quoted(steering.lead)}", partial(steer, lead=None)
        if steering.ignored:
            yield f"Ignore {counted(len(steering.ignored), 'event')}", partial(steer, ignored=())
        for verb, words in (("Include", steering.required), ("Avoid", steering.banned)):
            for word in words:
                yield f"{verb} “{word}”", partial(self.session.steer_word, word, None)

    def _refresh(self) -> None:
        entries = dict(self._entries())
        if list(entries) == list(self.chips):
            return
        for old in self.chips.values():
            old.hide()
            old.deleteLater()
        self.chips = {}
        for text, remove in entries.items():
            chip = self.chips[text] = flat_button(text, remove, "chip")
            chip.setIcon(icon("close"))
            chip.setAccessibleName(f"Remove: {text}")
            chip.setToolTip("Click to remove")
            chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            chip.setParent(self)
            chip.show()
        self.setVisible(bool(entries))
        self._flow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def _flow(self) -> None:
        left = top = height = 0
        for chip in self.chips.values():
            chip.adjustSize()
            if left and left + chip.width() > self.width():
                left, top = 0, height + GAP
            chip.move(left, top)
            left, height = left + chip.width() + GAP, top + chip.height()
        self.setFixedHeight(height)
