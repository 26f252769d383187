"""Choosing what goes into an export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from engine.desk import search
from engine.desk.store import Desk
from engine.export import FORMATS, Layout
from gui.archive import Order
from gui.session import Session
from gui.threads import Lane
from gui.widgets import Dialog, confirm, label


class Survey(NamedTuple):
    rows: dict[str, list[int]]
    columns: list[str]
    presets: list[str]


def _survey(desk: Desk, listed: list[int], selected: list[int]) -> Survey:
    everything = search.find_stories(desk)
    rows = {
        "All articles": everything,
        "Those listed, in that order": listed if listed != everything else [],
        "Those selected": selected,
        "Those with a chosen headline": search.with_headline(desk, everything),
    }
    offered = {name: keys for name, keys in rows.items() if keys}
    return Survey(offered, search.column_names(desk), search.preset_names(desk))


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        listed: list[int],
        selected: list[int],
        export: Callable[[Order], object],
    ) -> None:
        super().__init__(parent, "Export", "Export…")
        self.preferences, self.export = session.preferences, export
        self.survey = Survey({}, [], [])
        self.rows, self.format, self.columns = QComboBox(), QComboBox(), QListWidget()
        for name, format in FORMATS.items():
            self.format.addItem(format.label, name)
        remembered = self.preferences.choice("format", tuple(FORMATS))
        self.format.setCurrentIndex(self.format.findData(remembered))
        self.form = QFormLayout()
        self.form.addRow("&Articles", self.rows)
        self.form.addRow("&Format", self.format)
        self.form.addRow("Other &columns", self.columns)
        self.form.setRowVisible(self.columns, False)
        about = "Holds the chosen headlines, alternatives, warnings, keywords and events.\n"
        about += "Articles not yet drafted with the current settings are drafted first."
        self.lay_out(self.form, label(about, "muted"))
        lane = Lane(self)
        self.finished.connect(lane.stop)
        work = partial(_survey, session.desk, listed, selected)
        lane.submit("survey", work, self._offer, partial(session.report, session.desk))

    def _offer(self, survey: Survey) -> None:
        self.survey = survey
        for name, keys in survey.rows.items():
            self.rows.addItem(f"{name} ({len(keys):,})", name)
        for name in survey.columns:
            QListWidgetItem(name, self.columns).setCheckState(Qt.CheckState.Unchecked)
        self.form.setRowVisible(self.columns, bool(survey.columns))
        self.adjustSize()

    def accept(self) -> None:
        format = FORMATS[self.format.currentData()]
        if not self.survey.rows:
            return
        start = str(self.preferences.folder() / f"Headlines{format.suffix}")
        name, _ = QFileDialog.getSaveFileName(
            self, "Export", start, f"{format.label} (*{format.suffix})"
        )
        if not name:
            return
        path = Path(name if Path(name).suffix else name + format.suffix)
        if path != Path(name) and path.exists():
            detail = "A file of that name is already there."
            confirm(self, f"Replace {path.name}?", detail, "Replace", partial(self._order, path))
        else:
            self._order(path)

    def _order(self, path: Path) -> None:
        kept = tuple(
            name
            for place, name in enumerate(self.survey.columns)
            if self.columns.item(place).checkState() == Qt.CheckState.Checked
        )
        keys, format = self.survey.rows[self.rows.currentData()], self.format.currentData()
        layout = Layout(self.preferences.settings, kept, tuple(self.survey.presets))
        self.preferences.stored.setValue("format", format)
        self.export(Order(keys, path, format, layout, self.preferences.presets))
        super().accept()
