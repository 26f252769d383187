"""Every method's headline for the open story."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QHeaderView, QWidget

from engine.desk.story import Story
from engine.settings import Settings
from gui import calls
from gui.errors import explain
from gui.panels.bars import JobBar
from gui.theme import icon
from gui.threads import Job
from gui.widgets import STRETCH, Dialog, label, row, shortened, table, table_row, tool_tip

Row = tuple[str, str, str, str]
"""A method, its summary, its first headline, and the warnings on that."""


def _compare(story: Story, settings: Settings, job: Job) -> list[Row]:
    calls.analysis_of(story)
    from engine.methods import METHODS

    rows = []
    for done, (name, method) in enumerate(METHODS.items()):
        job.step(done, len(METHODS))
        try:
            draft, _ = calls.draft(story, replace(settings, method=name))
        except Exception as error:
            rows.append((name, method.summary, "", explain(error)))
            continue
        first = draft.headlines[0] if draft.headlines else None
        warnings = " ".join(problem.message for problem in first.warnings) if first else draft.note
        rows.append((name, method.summary, first.text if first else "", warnings))
    return rows


class CompareDialog(Dialog):
    def __init__(self, parent: QWidget, story: Story, settings: Settings) -> None:
        super().__init__(parent, "Compare Methods")
        self.about = label(shortened(story.label, 110), "section", wrap=True)
        self.table = table("Headlines by method", "Method", "Headline", "Check")
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.header().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        note = "Only full and quick withhold what fails the check. The rest are for study."
        self.bar = JobBar()
        self.lay_out(self.about, self.table, row(label(note, "muted"), STRETCH, self.bar))
        self.resize(980, 520)
        self.finished.connect(lambda: self.bar.stop())
        self.bar.run("Drafting", partial(_compare, story, settings), self._show)

    def _show(self, rows: list[Row] | Exception) -> None:
        if isinstance(rows, Exception):
            self.about.setText(explain(rows))
            return
        for name, summary, headline, warnings in rows:
            item = table_row(name, headline, warnings or "No problems found")
            item.setToolTip(0, tool_tip(summary))
            item.setIcon(2, icon("warning", "danger") if warnings else icon("clean", "good"))
            self.table.addTopLevelItem(item)
