"""The real window on the real engine, and an editor who works it."""

import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog

from gui.importing import SAMPLES
from gui.launch import open_window
from gui.theme import colour

PATIENCE_MS = 60_000


class Editor:
    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.monkeypatch = qtbot, monkeypatch
        self.start()

    def start(self):
        self.window = open_window(QApplication.instance())
        self.session, self.page = self.window.session, self.window.write
        self.preferences, self.field = self.session.preferences, self.page.writer.field
        for timer in (self.window.drafter.pause, self.window.checker.pause):
            timer.setInterval(30)
        with self.qtbot.waitActive(self.window):
            self.window.activateWindow()
        self.settle()

    def quit(self):
        self.window._close_anyway()
        self.window.deleteLater()
        self.qtbot.wait(1)

    def restart(self):
        self.quit()
        self.start()

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self):
        QApplication.processEvents()
        self.wait(lambda: not self.window.busy)
        QApplication.processEvents()

    def press(self, *shortcuts):
        for shortcut in shortcuts:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(shortcut))
            self.settle()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.settle()

    def do(self, command):
        self.window.menus.commands[command].trigger()
        self.settle()

    def click(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        shown = (b for b in buttons if b.isVisible() and b.text().replace("&", "") == text)
        QTest.mouseClick(next(shown), Qt.MouseButton.LeftButton)
        if not self.dialog:
            self.window.activateWindow()
        self.settle()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+Shift+V")

    def sample(self, name):
        text = next(SAMPLES.glob(f"*{name}*")).read_text(encoding="utf-8")
        self.paste(text)
        return text

    def open(self, *paths):
        self.window.importer.open(paths)
        self.settle()

    def write(self, headline):
        self.press("Ctrl+L", "Ctrl+A")
        self.type(headline)

    def select(self, words):
        editor = self.page.editor
        editor.setFocus()
        editor.setTextCursor(editor.document().find(words))

    def will_name(self, path: Path):
        """Answer the system's next file dialog."""
        for asking in ("getSaveFileName", "getOpenFileName"):
            self.monkeypatch.setattr(QFileDialog, asking, lambda *_: (str(path), ""))

    def marked(self, edit, ground):
        marks = edit.extraSelections()
        return [m.cursor.selectedText() for m in marks if m.format.background() == colour(ground)]

    @property
    def highlighted(self):
        return self.marked(self.page.editor, "marker")

    @property
    def suggestions(self):
        return [headline.text for headline in self.page.candidates.headlines]

    @property
    def verdict(self):
        return self.page.writer.verdict.text

    @property
    def listed(self):
        articles = self.page.sidebar.articles
        return [articles.summary(row) for row in range(articles.rowCount())]

    @property
    def notice(self):
        return self.window.notice.message.text() if self.window.notice.isVisible() else ""

    @property
    def dialog(self):
        return next((d for d in self.window.findChildren(QDialog)[::-1] if d.isVisible()), None)


@pytest.fixture
def editor(qtbot, monkeypatch, home):
    """Rewriting is off unless a test turns it on: it is most of the time that a draft takes."""
    (home / "window.ini").write_text("[General]\nmethod=quick\n", encoding="utf-8")
    interval = sys.getswitchinterval()
    editor = Editor(qtbot, monkeypatch)
    yield editor
    editor.quit()
    sys.setswitchinterval(interval)
