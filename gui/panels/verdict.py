"""The meaning check's result for one headline, in words."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.results import Headline, Problem
from gui.session import Session
from gui.theme import icon
from gui.widgets import column, counted, empty_out, flat_button, frame, label, row

MOST_SHOWN = 3
TINTS = {"warning": "danger", "clean": "good"}


class Line(NamedTuple):
    icon: str
    text: str
    links: tuple[tuple[str, Callable[[], object]], ...] = ()


class Verdict(QWidget):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.session = session
        self.setAccessibleName(name)
        self.lines: list[Line] = []
        self._rows = column(gap=3)
        self.setLayout(self._rows)
        session.preferences.recoloured.connect(self._rebuild)

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def lines_for(self, verdict: Headline) -> list[Line]:
        assert self.session.story
        standing = self.session.story.standing(verdict).warnings
        lines = [self._warning(verdict, problem) for problem in standing[:MOST_SHOWN]]
        if len(standing) > MOST_SHOWN:
            lines.append(Line("", f"And {counted(len(standing) - MOST_SHOWN, 'more warning')}"))
        if dismissed := len(verdict.warnings) - len(standing):
            restore = ("Restore", partial(self._restore, verdict))
            lines.append(Line("", f"{counted(dismissed, 'warning')} dismissed", (restore,)))
        return lines or [Line("clean", "No problems found")]

    def _warning(self, verdict: Headline, problem: Problem) -> Line:
        show = ("Show", partial(self.session.pointed.emit, [problem.source]))
        dismiss = ("Dismiss", partial(self._dismiss, verdict, problem))
        return Line("warning", problem.message, (show, dismiss) if problem.source else (dismiss,))

    def _dismiss(self, verdict: Headline, problem: Problem) -> None:
        if story := self.session.story:
            self.session.update(story.dismissing(verdict, problem))

    def _restore(self, verdict: Headline) -> None:
        if story := self.session.story:
            self.session.update(story.restoring(verdict))

    def show_lines(self, lines: list[Line]) -> None:
        """Rows are rebuilt only when their words change; their links are always the newest."""
        same = [(*old[:2], len(old.links)) for old in self.lines] == [
            (*new[:2], len(new.links)) for new in lines
        ]
        self.lines = lines
        if same:
            return
        empty_out(self._rows)
        for number, line in enumerate(lines):
            self._rows.addWidget(self._row(number, line))
        self.setAccessibleDescription(self.text)

    def _row(self, number: int, line: Line) -> QWidget:
        parts = row(gap=6)
        top, height = Qt.AlignmentFlag.AlignTop, self.fontMetrics().height() + 4
        if line.icon:
            mark = label()
            mark.setPixmap(icon(line.icon, TINTS[line.icon]).pixmap(16))
            mark.setFixedHeight(height)
            parts.addWidget(mark, 0, top)
        parts.addWidget(label(line.text, "" if line.icon else "muted", wrap=True), 1)
        for place, (text, _) in enumerate(line.links):
            parts.addWidget(flat_button(text, partial(self._follow, number, place)), 0, top)
        parts.addStrut(height)
        return frame(parts)

    def _rebuild(self) -> None:
        lines, self.lines = self.lines, []
        self.show_lines(lines)

    def _follow(self, number: int, place: int) -> None:
        self.lines[number].links[place][1]()
