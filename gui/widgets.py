"""Small builders. Text passed through them is never read as markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QTabBar,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from gui.theme import icon

Index = QModelIndex | QPersistentModelIndex
STRETCH = None
Part = QWidget | QLayout | int | None
"""A widget, a nested layout, a gap in pixels, or STRETCH."""


def row(*parts: Part, gap: int = 8, margins: tuple[int, ...] = (0, 0, 0, 0)) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, gap, margins)


def column(*parts: Part, gap: int = 8, margins: tuple[int, ...] = (0, 0, 0, 0)) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, gap, margins)


def _fill(
    layout: QBoxLayout, parts: tuple[Part, ...], gap: int, margins: tuple[int, ...]
) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins)
    for part in parts:
        if part is STRETCH:
            layout.addStretch()
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        elif part is not None:
            layout.addWidget(part)
    return layout


def frame(layout: QLayout, style: str = "") -> QFrame:
    """`style`, here and below, is a name in the style sheet."""
    widget = QFrame()
    widget.setObjectName(style)
    widget.setLayout(layout)
    return widget


def rule() -> QFrame:
    line = frame(row(), "rule")
    line.setFixedHeight(1)
    return line


def empty_out(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setObjectName(style)
    widget.setText(text)
    widget.setWordWrap(wrap)
    if wrap:  # One long word must not widen the window.
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        policy.setHorizontalStretch(1)
        widget.setSizePolicy(policy)
    return widget


def button(text: str, pressed: Callable[[], object], style: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setObjectName(style)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: pressed())
    return widget


def flat_button(text: str, pressed: Callable[[], object], style: str = "link") -> QToolButton:
    widget = QToolButton()
    widget.setObjectName(style)
    widget.setText(literal(text))
    widget.setAccessibleName(text)
    widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    widget.clicked.connect(lambda: pressed())
    return widget


def action_button(action: QAction) -> QToolButton:
    widget = QToolButton()
    widget.setDefaultAction(action)
    widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return widget


def search_box(name: str) -> QLineEdit:
    box = QLineEdit()
    box.setPlaceholderText(name)
    box.setAccessibleName(name)
    box.setClearButtonEnabled(True)
    box.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    return box


def tab_bar(name: str, *tabs: str) -> QTabBar:
    bar = QTabBar()
    bar.setAccessibleName(name)
    bar.setDrawBase(False)
    bar.setExpanding(False)
    bar.setUsesScrollButtons(False)
    for tab in tabs:
        bar.addTab(tab)
    return bar


def table(name: str, *headers: str) -> QTreeWidget:
    """A plain table for a few hundred rows at most."""
    tree = QTreeWidget()
    tree.setAccessibleName(name)
    tree.setHeaderLabels(headers)
    tree.setRootIsDecorated(False)
    tree.setUniformRowHeights(True)
    tree.setAllColumnsShowFocus(True)
    return tree


def table_row(*cells: str, more: str = "") -> QTreeWidgetItem:
    """Each cell's tool tip has its whole text, and then `more`."""
    item = QTreeWidgetItem(list(cells))
    for place, cell in enumerate(cells):
        item.setToolTip(place, tool_tip(cell) + tool_tip(more))
    return item


def tool_tip(text: str) -> str:
    return f"<p>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """For a menu or a button, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def keys(shortcut: str) -> str:
    return QKeySequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def confirm(
    parent: QWidget, question: str, detail: str, verb: str, agreed: Callable[[], object]
) -> None:
    """Cancel is the default, so that a hurried Enter does no harm."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("Hedsmith")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setIconPixmap(icon("warning", "danger").pixmap(32))
    box.setText(f"{question}\n\n{detail}")
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: agreed())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()


class Dialog(QDialog):
    """With a verb, it has that button and Cancel; without, Close."""

    def __init__(self, parent: QWidget, title: str, verb: str = "") -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Cancel if verb else standard.Close)
        if verb:
            self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *parts: Part) -> None:
        self.setLayout(column(*parts, self.buttons, gap=12, margins=(18, 16, 18, 16)))
