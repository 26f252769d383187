"""The three settings of the search."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from engine.settings import Settings
from gui.preferences import RANGES, Preferences
from gui.widgets import STRETCH, column, flat_button, label, row, tool_tip


class Knob(NamedTuple):
    name: str
    steps_in_one: int
    tip: str


KNOBS = {
    "beam": Knob(
        "Search width B", 1, "How many wordings are tried at once. Wider finds more, and is slower."
    ),
    "fluency": Knob(
        "Fluency λ", 20, "Low packs in the most important words. High favours smooth wording."
    ),
    "events": Knob(
        "Events N", 1, "How many of the story's top events a headline may draw its words from."
    ),
}


class Sliders(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.sliders = {setting: QSlider(Qt.Orientation.Horizontal) for setting in KNOBS}
        self.values = {setting: label() for setting in KNOBS}
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(2)
        for line, (setting, knob) in enumerate(KNOBS.items()):
            slider, value, name = self.sliders[setting], self.values[setting], label(knob.name)
            slider.setRange(*(round(end * knob.steps_in_one) for end in RANGES[setting]))
            slider.setPageStep(4)
            slider.setAccessibleName(knob.name)
            slider.valueChanged.connect(partial(self._moved, setting))
            value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            value.setFixedWidth(self.fontMetrics().horizontalAdvance("0.000"))
            for place, widget in enumerate((name, slider, value)):
                widget.setToolTip(tool_tip(knob.tip))
                grid.addWidget(widget, line, place)
        defaults = {setting: getattr(Settings(), setting) for setting in KNOBS}
        self.reset = flat_button("Reset", lambda: preferences.tune(**defaults))
        self.reset.setAccessibleName("Reset the sliders")
        self.setLayout(column(row(label("Tuning", "section"), STRETCH, self.reset), grid, gap=4))
        preferences.changed.connect(self._refresh)
        self._refresh()

    def _moved(self, setting: str, position: int) -> None:
        steps = KNOBS[setting].steps_in_one
        self.preferences.tune(**{setting: position if steps == 1 else position / steps})

    def _refresh(self) -> None:
        moved = False
        for setting, slider in self.sliders.items():
            value = getattr(self.preferences.settings, setting)
            moved |= value != getattr(Settings(), setting)
            slider.blockSignals(True)
            slider.setValue(round(value * KNOBS[setting].steps_in_one))
            slider.blockSignals(False)
            self.values[setting].setText(f"{value:.2f}" if setting == "fluency" else str(value))
        self.reset.setEnabled(moved)
