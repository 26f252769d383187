"""What an empty desk shows."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from gui.theme import app_icon, font
from gui.widgets import STRETCH, button, column, flat_button, keys, label, row


class Welcome(QFrame):
    def __init__(self, commands: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setObjectName("page")
        mark = label()
        mark.setPixmap(app_icon().pixmap(72))
        title = label("Paste a story to headline it")
        title.setFont(font(2.4, serif=True, bold=True))
        how = label(
            f"Press {keys('Ctrl+V')}, or drop a document, a web page or a table of articles.\n"
            "Every suggestion is checked against the story. Nothing leaves this computer.",
            "muted",
        )
        how.setFont(font(1.1))
        for centred in (mark, title, how):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.paste = button("Paste story", commands["paste_story"].trigger, "primary")
        self.open = button("Open files…", commands["open"].trigger)
        self.samples = flat_button("Try four fictional samples", commands["samples"].trigger)
        self.setFocusProxy(self.paste)
        buttons, samples = (
            row(STRETCH, self.paste, self.open, STRETCH),
            row(STRETCH, self.samples, STRETCH),
        )
        self.setLayout(column(STRETCH, mark, title, how, 10, buttons, samples, 60, STRETCH, gap=12))
