"""A search over the events of every drafted article: who did what to whom."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTreeWidgetItem

from engine.desk.search import FoundEvent, count_drafted, find_events
from engine.desk.store import Desk
from gui.panels.events import hedges
from gui.session import Session
from gui.threads import Lane
from gui.widgets import column, counted, label, row, search_box, table, table_row

HEADERS = {"Who": 24, "Did what": 18, "To whom or what": 26, "Hedge": 13, "Speaker": 18}
"""With their widths in letters."""
Found = tuple[list[FoundEvent], str]


def _search(desk: Desk, terms: list[str]) -> Found:
    events, total = find_events(desk, *terms)
    drafted, articles = count_drafted(desk)
    if not any(map(str.strip, terms)):
        about = "Fill in any of the three. A verb finds all its tenses."
    elif total > len(events):
        about = f"The first {len(events):,} of {total:,} events."
    else:
        about = f"{counted(total, 'event')}."
    if drafted < articles:
        about += f" Only {drafted:,} of {articles:,} articles are drafted; Draft All adds the rest."
    return events, about


class EventsPage(QFrame):
    entered_story = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setObjectName("page")
        self.found: list[FoundEvent] = []
        self.lane = Lane(self)
        self.boxes = [search_box(name) for name in list(HEADERS)[:3]]
        self.about = label(style="muted", wrap=True)
        self.table = table("Events found", *HEADERS, "Sentence")
        for place, letters in enumerate(HEADERS.values()):
            self.table.setColumnWidth(place, letters * self.fontMetrics().horizontalAdvance("x"))
        self.setLayout(column(row(*self.boxes), self.about, self.table, margins=(14, 12, 14, 0)))
        self.setFocusProxy(self.boxes[0])
        for box in self.boxes:
            box.textChanged.connect(self._search)
        self.table.itemActivated.connect(self._enter)
        session.listed.connect(self._search)

    def showEvent(self, event: QShowEvent) -> None:
        self._search()

    def _search(self) -> None:
        if self.isVisible():
            desk = self.session.desk
            work = partial(_search, desk, [box.text() for box in self.boxes])
            self.lane.submit("search", work, self._show, partial(self.session.report, desk))

    def _show(self, found: Found) -> None:
        events, about = found
        self.about.setText(about)
        if events == self.found:
            return
        self.found = events
        self.table.clear()
        for event in events:
            sentence = " ".join(event.sentence.split())
            hedge = hedges(event.negated, event.modality)
            cells = (event.subject, event.predicate, event.object, hedge, event.speaker, sentence)
            self.table.addTopLevelItem(table_row(*cells))

    def _enter(self, item: QTreeWidgetItem) -> None:
        event = self.found[self.table.indexOfTopLevelItem(item)]
        self.session.show(event.key)
        self.entered_story.emit()
        self.session.pointed.emit([event.span])
