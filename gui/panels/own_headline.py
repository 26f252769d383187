"""The headline that an article came with, and its check."""

from PySide6.QtWidgets import QFrame

from gui.checker import Checker
from gui.panels.verdict import Line, Verdict
from gui.theme import font
from gui.widgets import column, flat_button, label, row, shortened


class OwnHeadline(QFrame):
    def __init__(self, checker: Checker) -> None:
        super().__init__()
        self.checker, self.session = checker, checker.session
        self.setObjectName("ownHeadline")
        self.title = label(wrap=True)
        self.title.setFont(font(1.15, serif=True, bold=True))
        self.verdict = Verdict(self.session, "Check of the article's own headline")
        self.use = flat_button("Use", self._use)
        self.use.setToolTip("Put the article's own headline in the field")
        heading = row(label("Came with", "muted"), self.title, self.use)
        self.setLayout(column(heading, self.verdict, gap=4, margins=(24, 9, 16, 7)))
        self.session.changed.connect(self._refresh)
        checker.changed.connect(self._refresh)

    def _use(self) -> None:
        if story := self.session.story:
            self.session.set_headline(story.article.title)

    def _refresh(self) -> None:
        title = self.session.story.article.title if self.session.story else ""
        self.setVisible(bool(title))
        self.title.setText(shortened(title, 200))
        verdict = self.checker.verdicts.get(title) if title else None
        lines = self.verdict.lines_for(verdict) if verdict else [Line("", "Checking…")]
        self.verdict.show_lines(lines)
