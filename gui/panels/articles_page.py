"""The whole desk as a table that sorts and searches."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView

from gui.panels.articles_model import ArticlesModel
from gui.panels.articles_view import ArticlesView
from gui.session import Session
from gui.widgets import STRETCH, button, column, counted, label, row, search_box

COLUMNS = {
    "key": "No.",
    "name": "Id",
    "label": "Article",
    "headline": "Headline",
    "warnings": "Warnings",
    "done": "State",
}
LETTERS_WIDE = {0: 9, 1: 22, 4: 16, 5: 12}


class ArticlesPage(QFrame):
    def __init__(self, session: Session, draft_all: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("page")
        self.articles = ArticlesModel(session, COLUMNS)
        self.search, self.count = search_box("Search all articles"), label(style="muted")
        self.search.setFixedWidth(320)
        self.table = ArticlesView(self.articles, "All articles", self.fontMetrics().height() + 12)
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for place in range(len(COLUMNS)):
            if place in LETTERS_WIDE:
                letter = self.fontMetrics().horizontalAdvance("x")
                header.resizeSection(place, LETTERS_WIDE[place] * letter)
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.table.setSortingEnabled(True)
        self.draft_all = button("Draft all", draft_all, "primary")
        tools = row(self.search, self.count, STRETCH, self.draft_all, gap=12)
        self.setLayout(column(tools, self.table, margins=(14, 12, 14, 0)))
        self.setFocusProxy(self.table)
        self.search.textChanged.connect(self.articles.search)
        self.articles.loaded.connect(self._count)
        session.listed.connect(self._reload)

    def _count(self) -> None:
        self.count.setText(counted(len(self.articles.keys), "article"))

    def _reload(self) -> None:
        if self.isVisible():
            self.articles.reload()

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()
