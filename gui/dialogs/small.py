"""The column question, a plain report, the list of shortcuts and the About box."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QListWidget, QPlainTextEdit, QWidget

import resources
from engine import __version__
from gui.theme import app_icon, font
from gui.widgets import STRETCH, Dialog, column, keys, label, row, table, table_row

ROLES = {"text": "each article's text", "title": "each article's headline", "id": "each row's id"}


class ColumnDialog(Dialog):
    def __init__(self, parent: QWidget, file: str, role: str, headers: Sequence[str]) -> None:
        super().__init__(parent, "Choose a Column", "Use Column")
        self.choices = [*headers] if role == "text" else [*headers, ""]
        self.list = QListWidget()
        self.list.setAccessibleName("Columns")
        self.list.addItems([choice or "None of these" for choice in self.choices])
        self.list.setCurrentRow(0)
        self.list.itemDoubleClicked.connect(self.accept)
        self.lay_out(label(f"Which column of {file} holds {ROLES[role]}?", wrap=True), self.list)
        self.resize(380, 300)

    @property
    def column(self) -> str:
        return self.choices[self.list.currentRow()]


def _reader(name: str) -> QPlainTextEdit:
    text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    text.setAccessibleName(name)
    return text


class TextDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent, title)
        self.text = _reader(title)
        self.text.setPlainText(text)
        self.lay_out(self.text)
        self.resize(680, 400)


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget, actions: Sequence[QAction]) -> None:
        super().__init__(parent, "Keyboard Shortcuts")
        self.table = table("Shortcuts", "Command", "Keys")
        self.table.setColumnWidth(0, 230)
        for action in actions:
            if shortcut := keys(action.shortcut().toString()):
                self.table.addTopLevelItem(table_row(action.text().replace("&", ""), shortcut))
        quickest = f"{keys('Ctrl+V')} pastes a story, Enter takes a suggestion, Enter copies it."
        self.lay_out(label(quickest, "section"), self.table)
        self.resize(460, 600)


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About Hedsmith")
        mark, name = label(), label(f"Hedsmith {__version__}")
        mark.setPixmap(app_icon().pixmap(64))
        name.setFont(font(1.8, serif=True, bold=True))
        promise = label("Drafts headlines that fit, and checks them against the story. Offline.")
        terms = label("MIT licence. The parts it is built from have their own.", "muted")
        folder = resources.FOLDER / "licences"
        self.files = sorted(path for path in folder.rglob("*") if path.is_file())
        self.parts, self.notice = QComboBox(), _reader("Licence")
        self.parts.setAccessibleName("Licence notices")
        self.parts.currentIndexChanged.connect(self._show_notice)
        self.parts.addItems(
            [f.relative_to(folder).as_posix().removesuffix(".txt") for f in self.files]
        )
        heading = row(mark, column(name, promise, terms, gap=2), STRETCH, gap=16)
        self.lay_out(heading, *((self.parts, self.notice) if self.files else ()))
        self.resize(640, 520 if self.files else 0)

    def _show_notice(self, place: int) -> None:
        self.notice.setPlainText(self.files[place].read_text(encoding="utf-8", errors="replace"))
