"""The field in which the editor writes the headline."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QResizeEvent, QTextCursor

from engine.article import Span
from engine.desk.store import storable
from engine.results import Headline
from gui.marks import MarkedEdit, borrowed_look, fault_look, look
from gui.session import Session
from gui.steering import add_word_actions
from gui.theme import font

LONGEST = 200
"""A longer paste is a story, not a headline."""
LINES = (2, 4)


class HeadlineField(MarkedEdit):
    submitted = Signal()
    story_pasted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__("Headline", "headline")
        self.session = session
        self._verdict = Headline("")
        self.setPlaceholderText("Pick a suggestion, or write your own")
        self.setUndoRedoEnabled(False)  # The session undoes typing and choosing alike.
        self.textChanged.connect(self._typed)
        self.cursorPositionChanged.connect(self._point)
        session.changed.connect(self._load)
        session.preferences.changed.connect(self._load)

    def _load(self) -> None:
        if self.text != self.session.headline:
            self.load(self.session.headline)
            self.moveCursor(QTextCursor.MoveOperation.End)
        self._fit_height()

    def _typed(self) -> None:
        self.session.set_headline(self.text, typed=True)

    def show_verdict(self, verdict: Headline) -> None:
        self._verdict = verdict
        cut = self.session.preferences.settings.fit.cut(self.text)
        marks = [self.mark(Span(cut, len(self.text)), look(ink="faint"))]
        marks += [self.mark(s.word, borrowed_look()) for s in verdict.sources if not s.own]
        marks += [self.mark(problem.word, fault_look()) for problem in verdict.warnings]
        self.setExtraSelections(marks)
        self.setAccessibleDescription(" ".join(problem.message for problem in verdict.warnings))
        self._point()

    def forget_verdict(self) -> None:
        """The marks stay until the next verdict, so that they do not flicker."""
        self._verdict = Headline("")

    def _point(self) -> None:
        """Show where the word at the cursor came from, or with the cursor at the end, all."""
        if not self.hasFocus() or self._verdict.text != self.text:
            return
        start, end = self.selection()
        touched = Span(0, end) if start == len(self.text) else Span(start - (start == end), end + 1)
        found = [(s.word, s.source) for s in self._verdict.sources]
        found += [(problem.word, problem.source) for problem in self._verdict.warnings]
        spans = [source for word, source in found if source and word.overlaps(touched)]
        self.session.pointed.emit(spans)

    def _fit_height(self) -> None:
        line = self.fontMetrics().lineSpacing()
        lines = min(max(round(self.document().size().height() / line - 0.3), LINES[0]), LINES[1])
        self.setFixedHeight(lines * line + 24)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFont(font(min(max(self.window().width() / 700, 1.8), 2.4), serif=True, bold=True))
        super().resizeEvent(event)
        self._fit_height()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        start, end = self.selection()
        copies_all = event.matches(QKeySequence.StandardKey.Copy) and end - start in (
            0,
            len(self.text),
        )
        if copies_all or event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submitted.emit()
        else:
            super().keyPressEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return super().canInsertFromMimeData(source) and len(source.text()) <= LONGEST

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.canInsertFromMimeData(source):
            self.insertPlainText(" ".join(storable(source.text()).split()))
        else:
            self.story_pasted.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.move_to_click(self.cursorForPosition(event.pos()))
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addSeparator()
        add_word_actions(menu, self.session, self.word())
        menu.popup(event.globalPos())
