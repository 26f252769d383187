"""Marking spans in Qt's text, which counts UTF-16 units where Python counts characters."""

import re
from bisect import bisect_left

from PySide6.QtCore import QEvent, QMimeData
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from engine.article import Span
from gui.theme import colour

WIDE = re.compile("[\U00010000-\U0010ffff]")
WORD = re.compile(r"\w+(?:['’.,&-]\w+)*")


class Offsets:
    def __init__(self, text: str) -> None:
        self._in_python = [match.start() for match in WIDE.finditer(text)]
        self._in_qt = [offset + number for number, offset in enumerate(self._in_python)]

    def to_qt(self, offset: int) -> int:
        return offset + bisect_left(self._in_python, offset)

    def from_qt(self, position: int) -> int:
        return position - bisect_left(self._in_qt, position)


class MarkedEdit(QTextEdit):
    """A plain-text editor that is addressed in Python's offsets."""

    def __init__(self, name: str, style: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setObjectName(style)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.text, self._offsets = "", Offsets("")
        self.textChanged.connect(self._read_text)

    def load(self, text: str, spacing: QTextBlockFormat | None = None) -> None:
        """Replace the text, without that counting as an edit."""
        self.blockSignals(True)
        self.setExtraSelections([])
        self.setPlainText(text)
        self._read_text()
        if spacing:
            self.cursor_over(Span(0, len(text))).mergeBlockFormat(spacing)
        self.document().clearUndoRedoStacks()
        self.blockSignals(False)

    def _read_text(self) -> None:
        # toPlainText() would turn non-breaking spaces into plain ones.
        self.text = self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        self._offsets = Offsets(self.text)

    def cursor_over(self, span: Span) -> QTextCursor:
        cursor = QTextCursor(self.document())
        start, end = (self._offsets.to_qt(min(offset, len(self.text))) for offset in span)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def mark(self, span: Span, look: QTextCharFormat) -> QTextEdit.ExtraSelection:
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = self.cursor_over(span), look
        return selection

    def selection(self) -> Span:
        cursor = self.textCursor()
        return Span(*map(self._offsets.from_qt, (cursor.selectionStart(), cursor.selectionEnd())))

    def word(self) -> str:
        """The selected word, or the one at the cursor."""
        start, end = self.selection()
        for match in WORD.finditer(self.text, max(start - 60, 0), start + 60):
            if match.start() <= start and end <= match.end() + 1 and start <= match.end():
                return match[0]
        return ""

    def createMimeDataFromSelection(self) -> QMimeData:
        """Without this window's fonts, which would follow the text into the next program."""
        data = super().createMimeDataFromSelection()
        text = data.text()
        data.clear()
        data.setText(text)
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Files are left for the window."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def event(self, event: QEvent) -> bool:
        """With no typing of its own to undo or redo, it leaves those keys to the window."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys, document = QKeySequence.StandardKey, self.document()
            if (event.matches(keys.Undo) and not document.isUndoAvailable()) or (
                event.matches(keys.Redo) and not document.isRedoAvailable()
            ):
                return False
        return super().event(event)

    def move_to_click(self, cursor: QTextCursor) -> None:
        """A right click acts on the selection if it falls there, and otherwise on its word."""
        own = self.textCursor()
        if not own.selectionStart() <= cursor.position() <= own.selectionEnd():
            self.setTextCursor(cursor)


def look(
    ink: str = "",
    ground: str = "",
    underline: QTextCharFormat.UnderlineStyle = QTextCharFormat.UnderlineStyle.NoUnderline,
    line: str = "accent",
) -> QTextCharFormat:
    made = QTextCharFormat()
    if ink:
        made.setForeground(colour(ink))
    if ground:
        made.setBackground(colour(ground))
    if underline != QTextCharFormat.UnderlineStyle.NoUnderline:
        made.setUnderlineStyle(underline)
        made.setUnderlineColor(colour(line))
    return made


def borrowed_look() -> QTextCharFormat:
    """For a word that is not the article's own."""
    return look(ink="accent", underline=QTextCharFormat.UnderlineStyle.DotLine)


def fault_look() -> QTextCharFormat:
    wave = QTextCharFormat.UnderlineStyle.WaveUnderline
    return look(ink="danger", ground="dangerTint", underline=wave, line="danger")
