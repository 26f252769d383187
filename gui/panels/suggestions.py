"""The drafted headlines, with the steering in force and the story's keywords."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from engine.results import Draft
from gui.drafter import Drafter
from gui.panels.candidates import CandidateList
from gui.steering import SteeringChips
from gui.widgets import STRETCH, column, label, row, tool_tip


class Suggestions(QWidget):
    def __init__(self, drafter: Drafter) -> None:
        super().__init__()
        self.drafter, self.session = drafter, drafter.session
        self._shown: Draft | None = None
        self.activity = label(style="muted")
        self.own_words = QCheckBox("Article's words only")
        self.own_words.setToolTip(tool_tip("Cut the article's own sentences down; never reword."))
        self.chips = SteeringChips(self.session)
        self.note = label(style="preview", wrap=True)
        self.list = CandidateList(self.session)
        self.keywords = label(style="muted", wrap=True)
        self.keywords.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        heading = row(label("Suggestions", "section"), self.activity, STRETCH, self.own_words)
        parts = column(heading, self.chips, self.note, self.list, self.keywords, gap=6)
        parts.setStretchFactor(self.list, 1)
        self.setLayout(parts)
        preferences = self.session.preferences
        self.own_words.setChecked(preferences.settings.method == "quick")
        self.own_words.toggled.connect(
            lambda on: preferences.tune(method="quick" if on else "full")
        )
        self.list.selected.connect(self._point)
        drafter.changed.connect(self._refresh)

    def _refresh(self) -> None:
        drafter, draft = self.drafter, self.drafter.draft
        self.activity.setText(drafter.activity if drafter.loaded else "Loading…")
        self.note.setText(drafter.error or draft.note)
        self.note.setVisible(bool(self.note.text()))
        if draft is not self._shown:
            self._shown = draft
            self.list.show_headlines(draft.headlines, drafter.rewritten)
            self.keywords.setText("Keywords: " + ", ".join(draft.keywords))
            self.keywords.setVisible(bool(draft.keywords))
            if self.list.hasFocus():
                self._point()

    def _point(self) -> None:
        if self.drafter.current and (headline := self.list.current):
            self.session.pointed.emit([s.source for s in headline.sources if s.source])
