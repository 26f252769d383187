"""Editing the fit presets, with a preview."""

from PySide6.QtWidgets import (
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QSpinBox,
    QWidget,
)

from engine.style.fit import ORDINARY_TEXT, UNITS, Fit
from engine.style.presets import shipped_presets
from gui.errors import explain
from gui.panels.fit_meter import FitMeter
from gui.session import Session
from gui.widgets import STRETCH, Dialog, button, column, label, row

UNIT_NAMES = {
    "characters": "Characters",
    "pixels": "Pixels, in 20 px Arial",
    "units": "Print units",
}


class PresetsDialog(Dialog):
    """A preset keeps the name it was made with, since stories file their headlines under it."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Fit Presets", "Save")
        self.preferences = session.preferences
        self.presets = dict(self.preferences.presets)
        self.list = QListWidget()
        self.list.setAccessibleName("Presets")
        self.name = QLineEdit(placeholderText="Name of a new preset", maxLength=30)
        self.name.setAccessibleName("Name of a new preset")
        self.add, self.remove = button("Add", self._add), button("Remove", self._remove)
        restore = button("Restore defaults", self._restore)
        self.unit = QComboBox()
        self.unit.addItems([UNIT_NAMES[unit] for unit in UNITS])
        self.limit = QDoubleSpinBox(minimum=1, maximum=5000, decimals=1)
        self.lines = QSpinBox(minimum=1, maximum=6)
        self.sample = QLineEdit(session.headline or ORDINARY_TEXT, maxLength=300)
        self.sample.setCursorPosition(0)
        self.meter, self.trouble = FitMeter(), label(style="danger", wrap=True)
        form = QFormLayout()
        form.addRow("&Measure in", self.unit)
        form.addRow("&Width of a line", self.limit)
        form.addRow("&Lines", self.lines)
        form.addRow("&Try it with", self.sample)
        both = row(
            column(self.list, row(self.name, self.add), row(self.remove, restore)),
            column(form, self.meter, self.trouble, STRETCH, gap=12),
            gap=18,
        )
        both.setStretch(1, 1)
        self.list.setFixedWidth(230)
        self.lay_out(both)
        self.resize(700, 360)
        self.list.currentTextChanged.connect(self._load)
        self.name.textChanged.connect(self._preview)
        self.sample.textChanged.connect(self._preview)
        for signal in (self.unit.activated, self.limit.valueChanged, self.lines.valueChanged):
            signal.connect(self._edit)
        self._list(self.preferences.preset)

    @property
    def current(self) -> str:
        return list(self.presets)[max(self.list.currentRow(), 0)]

    def _list(self, chosen: str) -> None:
        self.list.blockSignals(True)
        self.list.clear()
        self.list.addItems(list(self.presets))
        self.list.setCurrentRow(list(self.presets).index(chosen) if chosen in self.presets else 0)
        self.list.blockSignals(False)
        self._load()

    def _load(self) -> None:
        fit = self.presets[self.current]
        self.unit.setCurrentIndex(UNITS.index(fit.unit))
        self.limit.setValue(fit.limit)
        self.lines.setValue(fit.lines)
        self.presets[self.current] = fit  # Each field, as it was set, edited it.
        self._preview()

    def _edit(self) -> None:
        unit = UNITS[self.unit.currentIndex()]
        self.presets[self.current] = Fit(self.limit.value(), self.lines.value(), unit)
        self._preview()

    def _preview(self) -> None:
        self.meter.show_fit(self.sample.text(), self.presets[self.current])
        self.add.setEnabled(self.name.text().strip() not in ("", *self.presets))
        self.remove.setEnabled(len(self.presets) > 1)

    def _add(self) -> None:
        name = self.name.text().strip()
        self.presets[name] = self.presets[self.current]
        self.name.clear()
        self._list(name)

    def _remove(self) -> None:
        del self.presets[self.current]
        self._list("")

    def _restore(self) -> None:
        self.presets |= shipped_presets()
        self._list(self.current)

    def accept(self) -> None:
        try:
            self.preferences.replace_presets(self.presets, self.current)
        except OSError as error:
            self.trouble.setText(f"The presets cannot be saved. {explain(error)}")
        else:
            super().accept()
