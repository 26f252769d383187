"""The list of suggested headlines."""

from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter, QTextLayout
from PySide6.QtWidgets import (
    QListWidget,
    QMenu,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from engine.results import Headline
from gui.marks import WORD, Offsets, borrowed_look
from gui.panels.fit_meter import measure
from gui.session import Session
from gui.theme import colour, font, icon, paint_row
from gui.widgets import Index, literal

LEFT, RIGHT, PADDING = 28, 36, 6
BORROWED = "Dotted words are not the article's own."


def keeping_row(
    headlines: Sequence[Headline], kept: Headline, row: int, count: int
) -> list[Headline]:
    """The new ranking, arranged around the headline that the editor has selected."""
    others = [headline for headline in headlines if headline.text != kept.text][: count - 1]
    return [*others[:row], kept, *others[row:]]


class CandidateList(QListWidget):
    chosen = Signal(str)
    selected = Signal()
    typed = Signal(str)
    """The editor would rather write."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.headlines: list[Headline] = []
        self._picked = False
        self.setObjectName("candidates")
        self.setAccessibleName("Suggested headlines")
        self.setItemDelegate(_Painter(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(70)
        self.currentRowChanged.connect(self._pick)
        self.itemPressed.connect(self._pick)
        self.itemClicked.connect(lambda item: self.choose(self.row(item)))
        session.changed.connect(self.viewport().update)

    @property
    def current(self) -> Headline | None:
        return self.headlines[self.currentRow()] if self.currentRow() >= 0 else None

    def show_headlines(self, headlines: Sequence[Headline], joining: bool) -> None:
        """Rewrites that are `joining` never move a row that the editor has selected."""
        kept = self.current if self._picked else None
        if kept and joining:
            count = max(len(headlines), len(self.headlines))
            headlines = keeping_row(headlines, kept, self.currentRow(), count)
        texts = [headline.text for headline in headlines]
        self._picked = bool(kept and kept.text in texts)
        self.blockSignals(True)
        self.clear()
        self.headlines = list(headlines)
        self.addItems(texts)
        for row, headline in enumerate(headlines):
            if not all(source.own for source in headline.sources):
                self.item(row).setToolTip(BORROWED)
        self.setCurrentRow(texts.index(kept.text) if kept and self._picked else 0)
        self.blockSignals(False)

    def _pick(self) -> None:
        self._picked = True
        self.selected.emit()

    def choose(self, row: int) -> None:
        if 0 <= row < len(self.headlines):
            self.setCurrentRow(row)
            self._pick()
            self.chosen.emit(self.headlines[row].text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.choose(self.currentRow())
        elif event.text().strip() and event.text().isprintable():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.current:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for verb, wanted in (("Must Include", True), ("Avoid", False)):
            words = menu.addMenu(verb)
            for word in WORD.findall(self.current.text):
                words.addAction(literal(word), partial(self.session.steer_word, word, wanted))
        menu.popup(event.globalPos())


class _Painter(QStyledItemDelegate):
    def __init__(self, view: CandidateList) -> None:
        super().__init__(view)
        self.view = view
        self._set_type = lru_cache(maxsize=32)(_set_type)
        view.session.preferences.recoloured.connect(self._set_type.cache_clear)

    def _layout(self, index: Index) -> QTextLayout:
        width = self.view.viewport().width() - LEFT - RIGHT
        return self._set_type(self.view.headlines[index.row()], width)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        layout = self._layout(index)
        return QSize(0, round(layout.boundingRect().height()) + 2 * PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        headline, area = self.view.headlines[index.row()], option.rect
        layout = self._layout(index)
        fit = self.view.session.preferences.settings.fit
        first_line = area.adjusted(10, PADDING, -8, 0)
        first_line.setHeight(round(layout.lineAt(0).height()))
        painter.save()
        paint_row(painter, option, area.adjusted(0, 1, 0, -1))
        painter.setPen(colour("text"))
        layout.draw(painter, QPointF(area.left() + LEFT, area.top() + PADDING))
        painter.setPen(colour("muted"))
        painter.setFont(font(0.95))
        middle = Qt.AlignmentFlag.AlignVCenter
        width = measure(fit.width(headline.text), fit)
        painter.drawText(first_line, middle | Qt.AlignmentFlag.AlignRight, width)
        if headline.text == self.view.session.headline:
            icon("tick", "accent").paint(
                painter, area.left() + 7, first_line.center().y() - 6, 14, 14
            )
        else:
            painter.drawText(first_line, middle, str(index.row() + 1))
        painter.restore()


def _set_type(headline: Headline, width: int) -> QTextLayout:
    scale = min(max(width / 375, 1.05), 1.35)  # About sixty characters to a line.
    layout = QTextLayout(headline.text, font(scale, serif=True))
    offsets, ranges = Offsets(headline.text), []
    for source in headline.sources:
        if not source.own:
            start, end = map(offsets.to_qt, source.word)
            marked = QTextLayout.FormatRange()
            marked.start, marked.length, marked.format = start, end - start, borrowed_look()
            ranges.append(marked)
    layout.setFormats(ranges)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout
