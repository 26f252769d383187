"""The desk's articles as a table. Only the keys are held; rows are read when shown."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from engine.desk.search import Summary, find_stories, summaries
from gui.session import Session
from gui.threads import Lane
from gui.widgets import counted, tool_tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
PAGE = 64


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
        session.rows_changed.connect(self._forget)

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
        self._forget()
        self.loaded.emit()

    def _forget(self) -> None:
        self._summaries.clear()
        if self.keys:
            last = self.index(len(self.keys) - 1, len(self.columns) - 1)
            self.dataChanged.emit(self.index(0, 0), last)

    def summary(self, row: int) -> Summary:
        key = self.keys[row]
        if key not in self._summaries:
            page = self.keys[max(row - PAGE, 0) : row + PAGE]
            self._summaries |= {k: Summary(k, "", "", "", False, 0, "", False) for k in page}
            with self.session.reporting():
                self._summaries |= {s.key: s for s in summaries(self.session.desk, page)}
        return self._summaries[key]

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
