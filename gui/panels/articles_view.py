"""What the list beside the story and the table of all articles have in common."""

from itertools import chain

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from gui.panels.articles_model import ArticlesModel


class ArticlesView(QTableView):
    """A table view even as a list, since only that skips the rows that are out of sight."""

    entered_story = Signal()

    def __init__(self, articles: ArticlesModel, name: str, row_height: int) -> None:
        super().__init__()
        self.articles, self.session = articles, articles.session
        self._followed: int | None = None
        self.setModel(articles)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(row_height)
        # Sharing the selection, the header would visit every selected row each time it paints.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(articles, self))
        self.doubleClicked.connect(self._enter)
        self.session.opened.connect(self._follow)
        articles.loaded.connect(self._follow)
        articles.modelReset.connect(self._lose_place)

    def selected_keys(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        keys = (self.articles.keys[part.top() : part.bottom() + 1] for part in ranges)
        return list(dict.fromkeys(chain.from_iterable(keys)))

    def _lose_place(self) -> None:
        self._followed = None

    def _follow(self) -> None:
        """Select the open story, once, so that the editor can still scroll away from it."""
        key = self.session.story.key if self.session.story else None
        if key is not None and key != self._followed and key in self.articles.keys:
            self._followed, row = key, self.articles.keys.index(key)
            self.updateGeometries()  # Rows just added are not yet within the scroll bar's range.
            if row != self.currentIndex().row():
                flags = QItemSelectionModel.SelectionFlag
                place = self.articles.index(row, 0)
                self.selectionModel().setCurrentIndex(place, flags.ClearAndSelect | flags.Rows)

    def open_current(self) -> None:
        if self.currentIndex().isValid():
            self.session.show(self.articles.keys[self.currentIndex().row()])

    def _enter(self) -> None:
        self.open_current()
        self.entered_story.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would read every row. The search box does the job."""
