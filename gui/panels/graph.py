"""A picture of the word graph, with the selected headline's path along its middle."""

from functools import partial
from itertools import pairwise, product

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QShowEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from engine.results import GraphPicture, Vertex
from gui import calls
from gui.drafter import Drafter
from gui.errors import explain
from gui.panels.candidates import CandidateList
from gui.steering import add_word_actions
from gui.theme import colour, font

EMPTY = GraphPicture((), (), ())
MARGIN, GAP, BOX_HEIGHT, LANE = 14, 14, 24, 46


def arrange(picture: GraphPicture, widths: list[float], area: QRectF) -> dict[int, QRectF]:
    """The path runs along the middle. Other words, the weightiest first, take the nearest room
    above or below the place that their order gives them; those that find none are left out."""
    boxes: dict[int, QRectF] = {}

    def box(vertex: int, centre: float, lane: int) -> QRectF:
        left = min(max(centre - widths[vertex] / 2, area.left()), area.right() - widths[vertex])
        top = area.center().y() + lane * LANE - BOX_HEIGHT / 2
        return QRectF(left, top, widths[vertex], BOX_HEIGHT)

    path = list(dict.fromkeys(picture.path))
    gap = (area.width() - sum(widths[vertex] for vertex in path)) / (len(path) + 1)
    left = area.left() + gap
    for vertex in path:
        boxes[vertex] = box(vertex, left + widths[vertex] / 2, 0)
        left += widths[vertex] + gap
    deepest = min(int((area.height() - BOX_HEIGHT) / 2 / LANE), 2)
    lanes = sorted(range(-deepest, deepest + 1), key=abs)[bool(path) :]
    others = [vertex for vertex in range(len(widths)) if vertex not in path]
    for vertex in sorted(others, key=lambda v: -picture.vertices[v].weight):
        centre = area.left() + area.width() * (others.index(vertex) + 0.5) / len(others)
        for shift, lane in product((0, 50, -50, 100, -100), lanes):
            tried = box(vertex, centre + shift, lane)
            if not any(tried.adjusted(-GAP, 0, GAP, 0).intersects(b) for b in boxes.values()):
                boxes[vertex] = tried
                break
    return boxes


class GraphView(QWidget):
    def __init__(self, drafter: Drafter, candidates: CandidateList) -> None:
        super().__init__()
        self.drafter, self.session, self.candidates = drafter, drafter.session, candidates
        self.picture = EMPTY
        self._scale = 1.0
        self.boxes: dict[int, QRectF] = {}
        self.setAccessibleName("Word graph")
        self.setToolTip("The words that the search chose from. Click one to see it in the story.")
        drafter.changed.connect(self._ask)
        candidates.selected.connect(self._ask)

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def _ask(self) -> None:
        story = self.session.story
        if not (story and self.drafter.draft.events):
            self._show(EMPTY)
        elif self.isVisible() and self.drafter.current:
            settings, headline = self.session.preferences.settings, self.candidates.current
            work = partial(calls.picture, story, settings, headline)
            self.drafter.graphs.submit("picture", work, self._show, explain)

    def _show(self, picture: GraphPicture) -> None:
        self.picture, self.boxes = picture, {}
        words = [picture.vertices[vertex].word for vertex in picture.path]
        self.setAccessibleDescription("Path: " + ", ".join(words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        picture = self.picture
        area = QRectF(self.rect()).adjusted(MARGIN, 4, -MARGIN, -4)
        metrics = QFontMetricsF(font(bold=True))
        widths = [metrics.horizontalAdvance(vertex.word) + 16 for vertex in picture.vertices]
        needed = sum(widths[vertex] + GAP for vertex in picture.path)
        self._scale = min(1, area.width() / needed) if needed else 1
        area = QRectF(area.topLeft() / self._scale, area.size() / self._scale)
        self.boxes = arrange(picture, widths, area)
        heaviest = max((weight for *_, weight in picture.edges), default=0) or 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._scale, self._scale)
            for start, end, weight in picture.edges:
                if start in self.boxes and end in self.boxes:
                    pen = QPen(colour("edge"), 0.6 + weight / heaviest)
                    painter.strokePath(_curve(self.boxes[start], self.boxes[end]), pen)
            for start, end in pairwise(picture.path):
                pen = QPen(colour("accent"), 2.5)
                painter.setPen(pen)
                painter.drawLine(self.boxes[start].center(), self.boxes[end].center())
            for vertex, box in self.boxes.items():
                on_path = vertex in picture.path
                painter.setPen(QPen(colour("accent"), 1.5) if on_path else QPen(colour("edge")))
                painter.setBrush(colour("selected" if on_path else "paper"))
                painter.drawRoundedRect(box, 11, 11)
                painter.setFont(font(bold=on_path))
                painter.setPen(colour("text" if on_path else "muted"))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, picture.vertices[vertex].word)

    def _vertex_at(self, point: QPointF) -> Vertex | None:
        found = (v for v, box in self.boxes.items() if box.contains(point / self._scale))
        return next((self.picture.vertices[vertex] for vertex in found), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (vertex := self._vertex_at(event.position())) and self.drafter.current:
            self.session.pointed.emit(vertex.spans)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if vertex := self._vertex_at(QPointF(event.pos())):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            add_word_actions(menu, self.session, vertex.word)
            menu.popup(event.globalPos())


def _curve(start: QRectF, end: QRectF) -> QPainterPath:
    """Between two boxes' centres, arching over any that lie between them in a row."""
    one, other = start.center(), end.center()
    gap = max(end.left() - start.right(), start.left() - end.right())
    arch = -LANE * 0.9 if one.y() == other.y() and gap > 90 else 0
    path = QPainterPath(one)
    path.quadTo((one + other) / 2 + QPointF(0, arch), other)
    return path
