"""How a headline fits its channel: a meter, and a preview of its cut or its lines."""

from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.style.fit import Fit
from engine.style.lines import split_lines
from gui.theme import colour, font
from gui.widgets import column, label, row

UNIT_NAMES = {"pixels": "px"}


def measure(width: float, fit: Fit) -> str:
    return str(ceil(width)) if fit.unit == "pixels" else f"{width:g}"


def fit_in_words(lines: list[str], fit: Fit) -> str:
    widths = [fit.width(line) for line in lines]
    used = " / ".join(measure(width, fit) for width in widths)
    words = f"{used} of {fit.limit:g} {UNIT_NAMES.get(fit.unit, fit.unit)}"
    over = max(widths) - fit.limit
    return f"{words}, {measure(over, fit)} over" if over > 0 else words


class FitMeter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bar = _Bar()
        self.reading = label()
        self.preview = label(style="preview", wrap=True)
        self.preview.setAccessibleName("Preview")
        self.preview.setFont(font(1.1, serif=True, bold=True))
        self.setLayout(column(row(self.bar, self.reading, gap=10), self.preview, gap=6))

    def show_fit(self, text: str, fit: Fit, lines: list[str] | None = None) -> None:
        text = " ".join(text.split())
        lines = lines or split_lines(text, fit)
        over = not fit.holds(text)
        self.bar.show_shares([fit.width(line) / fit.limit for line in lines])
        self.reading.setText(fit_in_words(lines, fit))
        if self.reading.objectName() != (style := "danger" if over else "muted"):
            self.reading.setObjectName(style)
            self.style().polish(self.reading)
        if fit.lines > 1:
            self.preview.setText("\n".join(lines + [" "] * (fit.lines - len(lines))))
        else:
            self.preview.setText(text[: fit.cut(text)] + " …" if over else "")
        self.preview.setVisible(fit.lines > 1 or over)


class _Bar(QWidget):
    """One track for each line."""

    def __init__(self) -> None:
        super().__init__()
        self.shares = [0.0]
        self.setMinimumWidth(60)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_shares(self, shares: list[float]) -> None:
        self.shares = shares
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step = (self.width() + 6) / len(self.shares)
        with QPainter(self) as painter:
            for line, share in enumerate(self.shares):
                track = QRectF(line * step, self.height() / 2 - 2, step - 6, 4)
                paint_bar(painter, track, share, "danger" if share > 1 else "accent")


def paint_bar(painter: QPainter, track: QRectF, share: float, tint: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for name, part in (("line", 1), (tint, min(share, 1))):
        painter.setBrush(colour(name))
        painter.drawRoundedRect(track.adjusted(0, 0, track.width() * (part - 1), 0), 2, 2)
