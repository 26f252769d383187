"""The list of articles beside the story."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QStyledItemDelegate, QStyleOptionViewItem

from engine.desk.search import first_undone
from gui.panels.articles_model import ArticlesModel, trouble_in
from gui.panels.articles_view import ArticlesView
from gui.session import Session
from gui.theme import colour, font, icon, paint_row
from gui.widgets import Index, column, search_box


class Sidebar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setObjectName("sidebar")
        self.setMinimumWidth(170)
        self.articles = ArticlesModel(session, {"label": "Article"})
        self.search = search_box("Search articles")
        self.list = ArticlesView(self.articles, "Articles", self.fontMetrics().height() * 3 + 20)
        self.list.horizontalHeader().hide()
        self.list.horizontalHeader().setStretchLastSection(True)
        self.list.setItemDelegate(_Painter(self.articles))
        self.list.setMouseTracking(True)
        self.setLayout(column(self.search, self.list, margins=(10, 10, 8, 0)))
        self.search.textChanged.connect(self.articles.search)
        self.search.returnPressed.connect(self._enter_results)
        self.list.selectionModel().selectionChanged.connect(self.list.open_current)
        session.listed.connect(self.articles.reload)

    def _enter_results(self) -> None:
        self.list.selectRow(0)
        self.list.setFocus()

    def _split(self) -> tuple[list[int], list[int]]:
        """The listed stories before the open one, and after it."""
        keys, story = self.articles.keys, self.session.story
        if story and story.key in keys:
            place = keys.index(story.key)
            return keys[:place], keys[place + 1 :]
        return [], keys

    def step(self, forward: bool) -> None:
        before, after = self._split()
        for key in after[:1] if forward else before[-1:]:
            self.session.show(key)

    def next_to_do(self) -> int | None:
        before, after = self._split()
        return first_undone(self.session.desk, after + before)

    def remove(self, keys: list[int]) -> None:
        gone, story = set(keys), self.session.story
        before, after = self._split()
        nearest = (key for key in after + before[::-1] if key not in gone)
        if keys:
            stays = story and story.key not in gone
            self.session.remove(keys, story.key if story and stays else next(nearest, None))


class _Painter(QStyledItemDelegate):
    def __init__(self, articles: ArticlesModel) -> None:
        super().__init__(articles)
        self.articles = articles

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summary = self.articles.summary(index.row())
        painter.save()
        paint_row(painter, option, option.rect.adjusted(0, 1, -2, -1))
        area = option.rect.adjusted(9, 8, -10, -8)
        line = area.height() // 3
        painter.setFont(font(bold=not summary.done))
        painter.setPen(colour("muted" if summary.done else "text"))
        title = summary.headline if summary.chosen else summary.label
        lines = _two_lines(painter, title, area.width())
        area = QRect(area.left(), area.top() + (2 - len(lines)) * line // 2, area.width(), line)
        for text in lines:
            painter.drawText(area, text)
            area.translate(0, line)
        status, mark, tint = summary.name, "", "muted"
        if trouble := trouble_in(summary):
            status, mark, tint = trouble, "warning", "danger"
        elif summary.done:
            status, mark, tint = "Done", "clean", "good"
        elif summary.chosen:
            status, mark = "Headline chosen", "tick"
        area.translate(0, 2)
        if mark:
            icon(mark, tint).paint(painter, area.left(), area.center().y() - 6, 13, 13)
            area.setLeft(area.left() + 18)
        painter.setFont(font(0.92))
        painter.setPen(colour(tint))
        status = painter.fontMetrics().elidedText(
            status, Qt.TextElideMode.ElideMiddle, area.width()
        )
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, status)
        painter.restore()


def _two_lines(painter: QPainter, text: str, width: int) -> list[str]:
    elided = painter.fontMetrics().elidedText
    first = elided(text, Qt.TextElideMode.ElideRight, width)
    if first == text or " " not in first:
        return [first]
    first = first.rpartition(" ")[0]
    return [first, elided(text[len(first) + 1 :], Qt.TextElideMode.ElideRight, width)]
