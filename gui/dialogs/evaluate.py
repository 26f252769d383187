"""ROUGE for the desk's articles: a table of methods, or a sweep of one slider."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from engine.desk.search import find_stories
from engine.desk.store import Desk
from engine.settings import Settings
from gui import calls
from gui.archive import spare_jobs, stories
from gui.dialogs.plot import Plot
from gui.errors import explain
from gui.panels.bars import JobBar
from gui.panels.sliders import KNOBS
from gui.session import Session
from gui.threads import Job
from gui.widgets import STRETCH, Dialog, button, column, counted, label, row, table, table_row

if TYPE_CHECKING:
    from engine.evaluation import Result

MEASURES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
OPTIONS = {
    "stopped": "Leave out stop words",
    "best": "Best reference only",
    "whole": "No cut at 75 bytes",
}
Outcome = list[tuple["Result", float]]
"""Each result, with the p-value of its difference from the first."""


def _method_names(_: Job) -> list[str]:
    calls.warm_up("quick")
    from engine.methods import METHODS

    return list(METHODS)


def _evaluate(
    desk: Desk, variants: list[Settings], swept: str, options: set[str], job: Job
) -> Outcome:
    from engine import evaluation

    protocol = evaluation.Protocol(stopped="stopped" in options, best="best" in options)
    if "whole" in options:
        protocol = replace(protocol, byte_limit=None)
    if swept:
        variants = evaluation.swept(variants[0], swept)
    articles = (story.article for story in stories(desk, find_stories(desk)))
    results = evaluation.compare(articles, variants, protocol, job.step, spare_jobs())
    return [(result, evaluation.paired_test(results[0], result)) for result in results]


class EvaluateDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Evaluate")
        self.session = session
        self.methods, self.sweep = QListWidget(), QComboBox()
        self.methods.setAccessibleName("Methods")
        self.methods.setFixedWidth(210)
        self.sweep.setAccessibleName("What to vary")
        self.sweep.addItem("Compare ticked methods", "")
        for setting, knob in KNOBS.items():
            self.sweep.addItem(f"Sweep {knob.name[0].lower()}{knob.name[1:]}", setting)
        self.options = {name: QCheckBox(text) for name, text in OPTIONS.items()}
        self.start = button("Evaluate", self._start, "primary")
        self.about = label(
            "Each method's first headline is scored against the article's references, or its own "
            "title, with the current sliders and preset. A sweep takes the first ticked method.",
            "muted",
            wrap=True,
        )
        self.table = table("Scores", "", *MEASURES.values(), "p against first", "No headline")
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.plot, self.bar = Plot(), JobBar()
        self.plot.hide()
        choices = column(self.methods, self.sweep, *self.options.values(), self.start)
        results = column(self.about, self.plot, self.table, row(STRETCH, self.bar))
        self.lay_out(row(choices, results, gap=18))
        self.resize(980, 620)
        self.finished.connect(lambda: self.bar.stop())
        self.bar.run("Loading", _method_names, self._offer)

    def _offer(self, names: list[str] | Exception) -> None:
        if isinstance(names, Exception):
            self.about.setText(explain(names))
            return
        for name in names:
            ticked = name in (self.session.preferences.settings.method, "eventrank", "lead")
            state = Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
            QListWidgetItem(name, self.methods).setCheckState(state)

    def _start(self) -> None:
        items = map(self.methods.item, range(self.methods.count()))
        ticked = [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
        if not ticked:
            self.about.setText("Tick at least one method.")
            return
        variants = [replace(self.session.preferences.settings, method=name) for name in ticked]
        options = {name for name, box in self.options.items() if box.isChecked()}
        swept = self.sweep.currentData()
        work = partial(_evaluate, self.session.desk, variants, swept, options)
        self.bar.run("Scoring", work, partial(self._show, swept))

    def _show(self, swept: str, outcome: Outcome | Exception) -> None:
        self.table.clear()
        self.plot.hide()
        if isinstance(outcome, Exception):
            self.about.setText(explain(outcome))
            return
        results = [result for result, _ in outcome]
        names = [f"{getattr(r.settings, swept):g}" if swept else r.method for r in results]
        scores = {
            name: [getattr(r, measure) for r in results] for measure, name in MEASURES.items()
        }
        self.about.setText(
            f"Recall in percent, with 95% intervals, on {counted(results[0].articles, 'article')}"
            + (f", for {results[0].method}." if swept else ".")
        )
        self.table.headerItem().setText(0, KNOBS[swept].name if swept else "Method")
        for place, (result, chance) in enumerate(outcome):
            estimates = (series[place] for series in scores.values())
            cells = (f"{e.mean:.1f}  ({e.low:.1f}–{e.high:.1f})" for e in estimates)
            tested = f"{chance:.3f}" if place else ""
            self.table.addTopLevelItem(table_row(names[place], *cells, tested, str(result.failed)))
        if swept:
            self.plot.show_series(KNOBS[swept].name, names, scores)
