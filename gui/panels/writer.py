"""The headline being written: its channel, its fit, its check, and the way to the clipboard."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from engine.desk.story import Story
from engine.results import Headline
from engine.style.fit import Fit
from engine.style.lines import split_lines
from gui import calls
from gui.checker import Checker
from gui.panels.fit_meter import FitMeter, fit_in_words
from gui.panels.headline_field import HeadlineField
from gui.panels.verdict import Line, Verdict
from gui.theme import icon
from gui.threads import ignore
from gui.widgets import STRETCH, button, column, confirm, keys, label, row

COPY, COPIED_MS = "Copy headline", 1500
HINT = "What you write is checked against the story as you type."
CASE_NAMES = {
    "sentence": "Sentence case",
    "ap": "AP Title Case",
    "chicago": "Chicago Title Case",
    "upper": "UPPER CASE",
}


class Writer(QWidget):
    finished = Signal()
    wanted = Signal()
    """Copy was asked for with the field empty."""

    def __init__(self, checker: Checker) -> None:
        super().__init__()
        self.checker, self.session = checker, checker.session
        self.preferences = self.session.preferences
        self._lines: dict[tuple[str, Fit], list[str]] = {}
        self.presets, self.cases = QComboBox(), QComboBox()
        self.presets.setAccessibleName("Fit preset")
        self.presets.setToolTip("Where the headline will run. Each keeps its own headline.")
        self.presets.setMaximumWidth(170)
        self.presets.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.cases.setAccessibleName("Case")
        for case, name in CASE_NAMES.items():
            self.cases.addItem(name, case)
        self.field = HeadlineField(self.session)
        self.meter = FitMeter()
        self.verdict = Verdict(self.session, "Meaning check")
        self.copy_button = button(COPY, self.copy, "primary")
        self.copy_button.setMinimumWidth(self.fontMetrics().horizontalAdvance(COPY) + 36)
        self.copy_button.setToolTip(f"Enter in the headline, or {keys('Ctrl+Shift+C')}")
        self.done_button = button("Done, next story", lambda: self.finished.emit())
        self.done_button.setToolTip(keys("Ctrl+Return"))
        self.setLayout(
            column(
                row(label("Headline", "section"), STRETCH, self.presets, self.cases, gap=6),
                self.field,
                self.meter,
                self.verdict,
                row(self.copy_button, self.done_button, STRETCH),
            )
        )
        self.presets.textActivated.connect(self.preferences.use_preset)
        self.cases.activated.connect(lambda: self.set_case(self.cases.currentData()))
        self.field.submitted.connect(self.copy)
        self.preferences.recoloured.connect(self._refresh)
        for signal in (self.session.changed, self.preferences.changed, checker.changed):
            signal.connect(self._refresh)

    def set_case(self, case: str) -> None:
        """Of the suggestions, and of the headline in the field."""
        self.preferences.tune(case=case)
        story, text = self.session.story, self.session.headline

        def apply(recased: str) -> None:
            if self.session.story is story and self.session.headline == text:
                self.session.set_headline(recased)

        if story and text:
            self.checker.lane.submit(
                "case", partial(calls.in_case, story, text, case), apply, ignore
            )

    def copy(self) -> None:
        if text := self.session.headline:
            self.checker.when_checked(text, partial(self._copy, self.preferences.settings.fit))
        else:
            self.wanted.emit()

    def _copy(self, fit: Fit, verdict: Headline) -> None:
        text = " ".join(verdict.text.split())
        lines = self._lines.get((verdict.text, fit)) or split_lines(text, fit)
        problems = [problem.message for problem in verdict.warnings]
        if not fit.holds(text):
            problems.append(f"It does not fit: {fit_in_words(lines, fit)}.")

        def put() -> None:
            QApplication.clipboard().setText("\n".join(lines))
            self.session.said.emit(f"Copied: {text}")
            self.copy_button.setText("Copied")
            QTimer.singleShot(COPIED_MS, self, lambda: self.copy_button.setText(COPY))

        if problems:
            confirm(self, f"Copy “{text}” as it is?", "\n".join(problems), "Copy Anyway", put)
        else:
            put()

    def _refresh(self) -> None:
        story, text, fit = self.session.story, self.session.headline, self.preferences.settings.fit
        if not story:
            return
        self._list_presets(story)
        self.cases.setCurrentIndex(self.cases.findData(self.preferences.settings.case))
        verdict = self.checker.verdicts.get(text)
        self._measure(text, fit, checked=bool(verdict))
        if verdict or not text.strip():
            self.field.show_verdict(story.standing(verdict or Headline(text)))
            own = self.verdict.lines_for(verdict) if verdict else [Line("", HINT)]
            self.verdict.show_lines(own + self._other_failures(story))
        else:
            self.field.forget_verdict()
            if not self.checker.verdicts:
                self.verdict.show_lines([Line("", "Checking…")])

    def _measure(self, text: str, fit: Fit, checked: bool) -> None:
        """Lines are split at once, and again when the article's parse can better the split."""
        self.meter.show_fit(text, fit, self._lines.get((text, fit)))

        def show(lines: list[str]) -> None:
            self._lines = {(text, fit): lines}
            self._refresh()

        if checked and fit.lines > 1 and (text, fit) not in self._lines and self.session.story:
            work = partial(calls.lines, self.session.story, text, fit)
            self.checker.lane.submit("lines", work, show, ignore)

    def _failures(self, story: Story) -> dict[str, str]:
        """For each preset whose headline draws a warning, the first."""
        return {
            preset: warnings[0].message
            for preset, text in story.chosen.items()
            if text in self.checker.verdicts
            and (warnings := story.standing(self.checker.verdicts[text]).warnings)
        }

    def _other_failures(self, story: Story) -> list[Line]:
        return [
            Line(
                "warning",
                f"{name}: {message}",
                (("Fix", partial(self.preferences.use_preset, name)),),
            )
            for name, message in self._failures(story).items()
            if name != self.preferences.preset
        ]

    def _list_presets(self, story: Story) -> None:
        names = list({**self.preferences.presets, **story.chosen, self.preferences.preset: ""})
        if names != [self.presets.itemText(place) for place in range(self.presets.count())]:
            self.presets.clear()
            self.presets.addItems(names)
        failures = self._failures(story)
        for place, name in enumerate(names):
            mark = icon("tick") if name in story.chosen else QIcon()
            self.presets.setItemIcon(place, icon("warning", "danger") if name in failures else mark)
        self.presets.setCurrentText(self.preferences.preset)
