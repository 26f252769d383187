"""The story's text: editable, with its furniture greyed and sources highlighted."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
)
from PySide6.QtWidgets import QTextEdit

from engine.article import InputError, Ruling, Span, check_length
from engine.desk.store import storable
from gui.drafter import Drafter
from gui.errors import explain
from gui.marks import MarkedEdit, look
from gui.steering import add_word_actions
from gui.theme import font

LINE_LENGTH = 85
"""In characters. A longer line is hard to read, so a wide window gets margins."""


class StoryEditor(MarkedEdit):
    def __init__(self, drafter: Drafter) -> None:
        super().__init__("Story", "story")
        self.drafter, self.session = drafter, drafter.session
        self.menu_actions: list[QAction] = []
        self._grounds: list[QTextEdit.ExtraSelection] = []
        self.setFont(font(1.25, serif=True))
        self.document().setDocumentMargin(20)
        self.textChanged.connect(self._edited)
        self.session.opened.connect(self._load)
        self.session.pointed.connect(self.highlight)
        self.session.preferences.recoloured.connect(self._recolour)
        drafter.changed.connect(self._mark_grounds)

    def _load(self) -> None:
        text = self.session.story.article.text if self.session.story else ""
        spacing = QTextBlockFormat()
        spacing.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        spacing.setBottomMargin(0 if "\n\n" in text else 10)
        self._grounds = []
        self.load(text, spacing)

    def _edited(self) -> None:
        if (story := self.session.story) and self.text != story.article.text:
            self.session.update(story.edited(self.text))
            self.highlight([])

    def _mark_grounds(self) -> None:
        """Until an edited story is parsed again, the old marks ride along with their words."""
        if not (self.drafter.current and self.session.story):
            return
        sources = self.extraSelections()[len(self._grounds) :]
        self._grounds = [self.mark(part.span, look(ink="faint")) for part in self.drafter.furniture]
        if only := self.session.story.steering.selection:
            self._grounds.append(self.mark(only, look(ground="selected")))
        self.setExtraSelections(self._grounds + sources)

    def highlight(self, spans: Sequence[Span]) -> None:
        marker = look("text", "marker", QTextCharFormat.UnderlineStyle.SingleUnderline, "faint")
        runs: list[Span] = []
        for span in sorted(spans):
            if runs and not self.text[runs[-1].end : span.start].strip():
                runs[-1] = Span(runs[-1].start, max(runs[-1].end, span.end))
            else:
                runs.append(span)
        self.setExtraSelections(self._grounds + [self.mark(run, marker) for run in runs])
        if spans and not self.hasFocus():
            first = self.cursor_over(Span(runs[0].start, runs[0].start))
            area, height = self.cursorRect(first), self.viewport().height()
            if area.top() < 0 or area.bottom() > height - area.height():
                bar = self.verticalScrollBar()
                bar.setValue(bar.value() + area.top() - height // 4)

    def _selection_or_paragraph(self) -> Span:
        start, end = self.selection()
        if start == end:
            return Span(self.text.rfind("\n", 0, start) + 1, (self.text + "\n").index("\n", start))
        self.setTextCursor(self.cursor_over(Span(start, start)))
        return Span(start, end)

    def headline_selection(self) -> None:
        span = self._selection_or_paragraph()
        if self.text[slice(*span)].strip():
            self.session.steer(selection=span)

    def rule(self, furniture: bool) -> None:
        span = self._selection_or_paragraph()
        if (story := self.session.story) and span.start < span.end:
            self.session.update(story.ruled(Ruling(span, furniture)))

    def _recolour(self) -> None:
        self._mark_grounds()
        self.highlight([])

    def resizeEvent(self, event: QResizeEvent) -> None:
        spare = self.width() - self.fontMetrics().horizontalAdvance("x") * LINE_LENGTH
        self.setViewportMargins(max(spare // 2, 4), 0, max(spare // 2, 4), 0)
        super().resizeEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        start, end = self.selection()
        try:
            check_length(self.text[:start] + source.text() + self.text[end:])
        except InputError as error:
            self.session.trouble.emit(f"That cannot be pasted. {explain(error)}")
        else:
            self.insertPlainText(storable(source.text()))
            self.ensureCursorVisible()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.move_to_click(self.cursorForPosition(event.pos()))
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        usual = menu.actions()
        for action in usual:
            menu.removeAction(action)
        add_word_actions(menu, self.session, self.word())
        menu.addSeparator()
        menu.addActions(self.menu_actions)
        menu.addSeparator()
        menu.addActions(usual)
        menu.popup(event.globalPos())
