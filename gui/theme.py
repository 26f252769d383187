"""Colours, type and icons, in light and dark."""

from functools import cache
from string import Template

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionViewItem

import resources

ICONS = resources.FOLDER / "icons"
SERIFS = ["Georgia", "Charter", "Noto Serif", "Liberation Serif", "serif"]
SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}
COLOURS = {  # name: (light, dark)
    "window": ("#f5f5f3", "#232529"),
    "paper": ("#ffffff", "#1a1c1f"),
    "hover": ("#ebebe8", "#2e3136"),
    "line": ("#e0e0dc", "#35383e"),
    "edge": ("#c9c9c4", "#4a4e56"),
    "faint": ("#8f939a", "#757b85"),
    "muted": ("#62666d", "#a0a6af"),
    "text": ("#1b1d21", "#e7e8ea"),
    "accent": ("#2457a6", "#84aff5"),
    "fill": ("#2457a6", "#3568bd"),
    "selected": ("#dfe8f6", "#2b3a53"),
    "marker": ("#ffeaa0", "#5c4c17"),
    "good": ("#1f7a45", "#6ccb92"),
    "danger": ("#b3261e", "#ff9088"),
    "dangerTint": ("#fde8e5", "#4a2725"),
}
ROLES = {
    "window": ("Window", "AlternateBase"),
    "paper": ("Base", "Button", "ToolTipBase"),
    "text": ("WindowText", "Text", "ButtonText", "ToolTipText"),
    "faint": ("PlaceholderText",),
    "fill": ("Highlight", "Accent"),
    "accent": ("Link",),
}


def apply_theme(name: str) -> None:
    """Name one of SCHEMES."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.styleHints().setColorScheme(SCHEMES[name])
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = name == "dark" or (name == "system" and system_is_dark)
    colours = {key: pair[dark] for key, pair in COLOURS.items()}
    sheet = Template((resources.FOLDER / "window.qss").read_text(encoding="utf-8"))
    styled = sheet.substitute(colours, icons=ICONS.as_posix())
    if styled == app.styleSheet():
        return
    palette = QPalette(QColor(colours["paper"]), QColor(colours["window"]))
    for key, roles in ROLES.items():
        for role in roles:
            palette.setColor(QPalette.ColorRole[role], QColor(colours[key]))
    for role in ROLES["text"]:
        faint = QColor(colours["faint"])
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], faint)
    palette.setColor(QPalette.ColorRole.HighlightedText, QColor("white"))
    app.setPalette(palette)
    app.setStyleSheet(styled)


def colour(name: str) -> QColor:
    dark = QApplication.palette().window().color().lightness() < 128
    return QColor(COLOURS[name][dark])


def font(scale: float = 1, *, serif: bool = False, bold: bool = False) -> QFont:
    """Sized from the system's font, so that it follows the user's setting."""
    chosen = QApplication.font()
    chosen.setPointSizeF(chosen.pointSizeF() * scale)
    if serif:
        chosen.setFamilies(SERIFS)
    if bold:
        chosen.setWeight(QFont.Weight.DemiBold)
    return chosen


def icon(name: str, tint: str = "faint") -> QIcon:
    """The default tint suits both themes; an icon in any other must be fetched when shown."""
    return _tinted(name, colour(tint).name())


@cache
def _tinted(name: str, tint: str) -> QIcon:
    drawing = (ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", tint.encode())
    tinted = QIcon()
    for size in (16, 32, 48):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(drawing).render(painter)
        tinted.addPixmap(pixmap)
        tinted.addPixmap(pixmap, QIcon.Mode.Selected)
    return tinted


def app_icon() -> QIcon:
    return QIcon(str(ICONS / "hedsmith.svg"))


def paint_row(painter: QPainter, option: QStyleOptionViewItem, area: QRect) -> None:
    """The ground of a list's row: selected, under the mouse, or neither."""
    state = QStyle.StateFlag
    if option.state & (state.State_Selected | state.State_MouseOver):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = option.state & state.State_HasFocus
        painter.setPen(colour("accent") if focused else QColor("transparent"))
        painter.setBrush(colour("selected" if option.state & state.State_Selected else "hover"))
        painter.drawRoundedRect(area.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
