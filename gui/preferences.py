"""What the window remembers between runs, other than the desk."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal

from engine.article import InputError
from engine.files import user_folder
from engine.settings import BEAM_RANGE, EVENTS_RANGE, FLUENCY_RANGE, Settings
from engine.style.case import CASES
from engine.style.fit import Fit
from engine.style.presets import load_presets, save_presets, shipped_presets
from gui.theme import SCHEMES, apply_theme

RANGES: dict[str, tuple[float, float]] = {
    "beam": BEAM_RANGE,
    "fluency": FLUENCY_RANGE,
    "events": EVENTS_RANGE,
}
CHOICES = {"method": ("full", "quick"), "case": CASES}
RECENT_FILES = 10


class Preferences(QObject):
    changed = Signal()
    """The drafting settings, the preset or the list of presets."""
    recoloured = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.stored = QSettings(str(user_folder() / "window.ini"), QSettings.Format.IniFormat)
        self.trouble = ""
        try:
            self.presets = load_presets()
        except InputError as error:
            self.presets, self.trouble = shipped_presets(), str(error)
        self.preset = self.choice("preset", tuple(self.presets))
        self.settings = Settings(fit=self.presets[self.preset], **self._remembered())

    def _remembered(self) -> dict[str, Any]:
        values: dict[str, Any] = {name: self.choice(name, among) for name, among in CHOICES.items()}
        for name, (low, high) in RANGES.items():
            with suppress(TypeError, ValueError):
                if low <= (value := type(low)(str(self.stored.value(name)))) <= high:
                    values[name] = value
        return values

    def choice(self, name: str, among: tuple[str, ...]) -> str:
        """The stored value if it is one of these, and otherwise the first."""
        value = str(self.stored.value(name))
        return value if value in among else among[0]

    def tune(self, **changes: Any) -> None:
        tuned = replace(self.settings, **changes)
        if tuned != self.settings:
            self.settings = tuned
            for name, value in changes.items():
                self.stored.setValue(name, value)
            self.changed.emit()

    def use_preset(self, name: str) -> None:
        """A story may still hold a headline for a preset that has since been deleted."""
        self.preset = name
        self.settings = replace(self.settings, fit=self.presets.get(name, Fit()))
        self.stored.setValue("preset", name)
        self.changed.emit()

    def replace_presets(self, presets: dict[str, Fit], chosen: str) -> None:
        save_presets(presets)
        self.presets = presets
        self.use_preset(chosen)

    @property
    def theme(self) -> str:
        return self.choice("theme", tuple(SCHEMES))

    def set_theme(self, name: str) -> None:
        self.stored.setValue("theme", name)
        apply_theme(name)
        self.recoloured.emit()

    def recent(self) -> list[Path]:
        lines = str(self.stored.value("recent") or "").splitlines()
        return [Path(line) for line in lines]

    def add_recent(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent()])
        self.stored.setValue("recent", "\n".join(map(str, list(paths)[:RECENT_FILES])))

    def forget_recent(self) -> None:
        self.stored.remove("recent")

    def folder(self) -> Path:
        """Where a file dialog starts."""
        return next((path.parent for path in self.recent()), Path.home())
