"""The story's events, the most salient first."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from engine.results import RankedEvent
from engine.settings import Steering
from gui.drafter import Drafter
from gui.panels.fit_meter import paint_bar
from gui.theme import icon
from gui.widgets import Index, column, keys, table, table_row

MOST_SHOWN = 200


def hedges(negated: bool, modality: str) -> str:
    return ", ".join(filter(None, ["not" if negated else "", modality]))


class EventsView(QWidget):
    def __init__(self, drafter: Drafter) -> None:
        super().__init__()
        self.drafter, self.session = drafter, drafter.session
        self.events: list[RankedEvent] = []
        self._shown: object = None
        self.table = table("Events", "Salience", "Event", "Hedge", "Speaker")
        self.table.setItemDelegateForColumn(0, _SalienceBar(self))
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        for place, letters in ((0, 11), (2, 13), (3, 15)):
            header.resizeSection(place, letters * self.fontMetrics().horizontalAdvance("x"))
        self.lead = QAction(icon("lead"), "Lead with This", self, checkable=True)
        self.ignore = QAction(icon("ignore"), "Ignore", self, checkable=True)
        for action, key in ((self.lead, "Ctrl+Shift+L"), (self.ignore, "Ctrl+Shift+G")):
            action.setShortcut(key)
            action.setToolTip(f"For the selected event ({keys(key)})")
        self.lead.setIconText("Lead with this")
        self.lead.triggered.connect(lambda on: self._steer(lead=on, ignore=False))
        self.ignore.triggered.connect(lambda on: self._steer(lead=False, ignore=on))
        self.table.addActions([self.lead, self.ignore])
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.currentItemChanged.connect(self._point)
        self.table.itemPressed.connect(self._point)
        self.setLayout(column(self.table, margins=(8, 0, 0, 0)))
        drafter.changed.connect(self._refresh)

    @property
    def current(self) -> RankedEvent | None:
        row = self.table.currentIndex().row()
        return self.events[row] if row >= 0 and self.drafter.current else None

    def _refresh(self) -> None:
        story = self.session.story
        wanted = (self.drafter.draft.events, story and story.steering)
        if wanted != self._shown:
            self._shown = wanted
            self._fill()
        self._enable()

    def _fill(self) -> None:
        kept = self.current.anchor if self.current else None
        steering = self.session.story.steering if self.session.story else Steering()
        self.table.blockSignals(True)
        self.table.clear()
        self.events = [
            event
            for rank, event in enumerate(self.drafter.draft.events)
            if rank < MOST_SHOWN or event.anchor in steering.ignored
        ]
        for event in self.events:
            item = table_row(
                "",
                " · ".join(filter(None, [event.subject, event.predicate, event.object])),
                hedges(event.negated, event.modality),
                event.speaker,
                more=event.sentence,
            )
            item.setData(0, Qt.ItemDataRole.AccessibleTextRole, f"{event.salience:.0%}")
            self.table.addTopLevelItem(item)
            if event.anchor == steering.lead:
                item.setIcon(1, self.lead.icon())
            elif event.anchor in steering.ignored:
                struck = item.font(1)
                struck.setStrikeOut(True)
                item.setFont(1, struck)
                item.setIcon(1, self.ignore.icon())
            if event.anchor == kept:
                self.table.setCurrentItem(item)
                kept = None
        self.table.blockSignals(False)

    def _enable(self) -> None:
        event, story = self.current, self.session.story
        self.lead.setChecked(bool(event and story and event.anchor == story.steering.lead))
        self.ignore.setChecked(bool(event and story and event.anchor in story.steering.ignored))
        for action in (self.lead, self.ignore):
            action.setEnabled(bool(event))

    def _point(self) -> None:
        self._enable()
        if self.current:
            self.session.pointed.emit(self.current.spans)

    def _steer(self, lead: bool, ignore: bool) -> None:
        if (event := self.current) and (story := self.session.story):
            others = tuple(span for span in story.steering.ignored if span != event.anchor)
            other_lead = None if story.steering.lead == event.anchor else story.steering.lead
            self.session.steer(
                lead=event.anchor if lead else other_lead,
                ignored=(*others, event.anchor) if ignore else others,
            )


class _SalienceBar(QStyledItemDelegate):
    def __init__(self, view: EventsView) -> None:
        super().__init__(view)
        self.view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        area = option.rect
        track = QRectF(area.left() + 8, area.center().y() - 1, area.width() - 16, 4)
        painter.save()
        paint_bar(painter, track, self.view.events[index.row()].salience, "accent")
        painter.restore()
