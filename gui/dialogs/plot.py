"""A line plot of scores with their confidence intervals."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from gui.theme import colour

if TYPE_CHECKING:
    from engine.evaluation.statistics import Estimate

LOOKS = (
    ("accent", Qt.PenStyle.SolidLine),
    ("good", Qt.PenStyle.DashLine),
    ("muted", Qt.PenStyle.DotLine),
)
CENTRED = Qt.AlignmentFlag.AlignCenter


class Plot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.axis = ""
        self.ticks: Sequence[str] = ()
        self.series: Mapping[str, Sequence[Estimate]] = {}
        self.setAccessibleName("Plot of the scores in the table")
        self.setMinimumHeight(270)

    def show_series(
        self, axis: str, ticks: Sequence[str], series: "Mapping[str, Sequence[Estimate]]"
    ) -> None:
        self.axis, self.ticks, self.series = axis, ticks, series
        self.show()
        self.update()

    def _point(self, place: float, value: float) -> QPointF:
        highest = max(each.high for series in self.series.values() for each in series)
        area = QRectF(self.rect()).adjusted(36, 10, -76, -42)
        across = place / (len(self.ticks) - 1)
        up = max(value, 0) / max(10 * ceil(highest / 10), 10)
        return QPointF(area.left() + across * area.width(), area.bottom() - up * area.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.series:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_axes(painter)
                self._paint_series(painter)

    def _paint_axes(self, painter: QPainter) -> None:
        last = len(self.ticks) - 1
        for value in range(0, 101, 10):
            left = self._point(0, value)
            if left.y() > 9:
                painter.setPen(colour("line"))
                painter.drawLine(left, self._point(last, value))
                painter.setPen(colour("muted"))
                painter.drawText(_around(left + QPointF(-18, 0)), CENTRED, str(value))
        for place, tick in enumerate(self.ticks):
            painter.drawText(_around(self._point(place, 0) + QPointF(0, 13)), CENTRED, tick)
        painter.drawText(_around(self._point(last / 2, 0) + QPointF(0, 31)), CENTRED, self.axis)

    def _paint_series(self, painter: QPainter) -> None:
        """Each line is named at its end, clear of the names already placed."""
        named: list[float] = []
        for (name, series), (tint, dashes) in zip(self.series.items(), LOOKS, strict=False):
            means, highs, lows = (
                [self._point(place, getattr(each, part)) for place, each in enumerate(series)]
                for part in ("mean", "high", "low")
            )
            wash = colour(tint)
            wash.setAlpha(26)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawPolygon(QPolygonF(highs + lows[::-1]))
            painter.setPen(QPen(colour(tint), 2, dashes))
            painter.drawPolyline(QPolygonF(means))
            height = means[-1].y() + 4
            while any(abs(height - other) < 14 for other in named):
                height += 2
            named.append(height)
            painter.drawText(QPointF(means[-1].x() + 8, height), name)


def _around(centre: QPointF) -> QRectF:
    return QRectF(centre.x() - 80, centre.y() - 10, 160, 20)
