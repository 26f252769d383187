"""The desk's articles as a table. Only the keys are held; rows are read when shown."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal

from engine.desk.search import Summary, find_stories, summaries
from gui.session import Session
from gui.threads import Lane
from gui.widgets import Index, counted, tool_tip

ROOT = QModelIndex()
NEARBY = 50
"""How many rows are read on each side of one that is needed."""


def trouble_in(summary: Summary) -> str:
    if summary.warnings:
        return counted(summary.warnings, "warning")
    return "Not drafted" if summary.error else ""


class ArticlesModel(QAbstractTableModel):
    """`columns` maps each of the desk's sort orders to a heading."""

    loaded = Signal()

    def __init__(self, session: Session, columns: dict[str, str]) -> None:
        super().__init__(session)
        self.session, self.columns = session, columns
        self.keys: list[int] = []
        self.words, self._order = "", ("key", False)
        self.lane = Lane(self)
        self._summaries: dict[int, Summary] = {}
        session.rows_changed.connect(self._refresh)

    def search(self, words: str) -> None:
        self.words = words
        self.reload()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = list(self.columns)[max(column, 0)], order == Qt.SortOrder.DescendingOrder
        self.reload()

    def reload(self) -> None:
        desk = self.session.desk
        work = partial(find_stories, desk, self.words, *self._order)
        self.lane.submit("find", work, self._take, partial(self.session.report, desk))

    def _take(self, keys: list[int]) -> None:
        """Articles added at the end leave the view's scroll and selection alone."""
        if keys[: len(self.keys)] != self.keys:
            self.beginResetModel()
            self.keys = keys
            self.endResetModel()
        elif len(keys) > len(self.keys):
            self.beginInsertRows(ROOT, len(self.keys), len(keys) - 1)
            self.keys = keys
            self.endInsertRows()
        self._refresh()
        self.loaded.emit()

    def _read(self, keys: list[int]) -> dict[int, Summary]:
        """A row that cannot be read is blank."""
        found = {key: Summary(key, "", "", "", False, 0, "", False) for key in keys}
        with self.session.reporting():
            found |= {summary.key: summary for summary in summaries(self.session.desk, keys)}
        return found

    def _refresh(self) -> None:
        """Reading the rows in hand again costs less than painting them again."""
        if self._summaries and (new := self._read(list(self._summaries))) != self._summaries:
            self._summaries = new
            if self.keys:
                last = self.index(len(self.keys) - 1, len(self.columns) - 1)
                self.dataChanged.emit(self.index(0, 0), last)

    def summary(self, row: int) -> Summary:
        if self.keys[row] not in self._summaries:
            self._summaries = self._read(self.keys[max(row - NEARBY, 0) : row + NEARBY])
        return self._summaries[self.keys[row]]

    def cell(self, row: int, column: str) -> str:
        summary = self.summary(row)
        if column == "warnings":
            return trouble_in(summary)
        if column == "done":
            return "Done" if summary.done else "Chosen" if summary.chosen else ""
        return str(getattr(summary, column))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cell(index.row(), list(self.columns)[index.column()])
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleDescriptionRole):
            summary = self.summary(index.row())
            about = summary.error or trouble_in(summary) or summary.headline
            return tool_tip(about) if role == Qt.ItemDataRole.ToolTipRole else about
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return list(self.columns.values())[section]
        return None
