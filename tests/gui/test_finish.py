"""Markup, keyboard, accessibility, themes, size, and what Linux may lack."""

import sys
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

import resources
from gui import app, preflight
from gui.theme import COLOURS, colour


def test_article_text_is_never_markup(editor):
    text = "<b>Bold</b> thieves rob bank\n\n<i>Thieves</i> robbed a bank &amp; fled on Monday."
    editor.paste(text)
    editor.write("<h1>Thieves</h1>")
    assert (editor.page.editor.toPlainText(), editor.field.text) == (text, "<h1>Thieves</h1>")
    labels = editor.window.findChildren(QLabel)
    assert {label.textFormat() for label in labels if label.text()} == {Qt.TextFormat.PlainText}
    assert "<i>" not in editor.page.events.table.topLevelItem(0).toolTip(1)


def test_tab_visits_named_controls_in_reading_order(editor):
    editor.sample("bridge")
    page, visited = editor.page, []
    page.sidebar.search.setFocus()
    while (focus := QApplication.focusWidget()) not in visited:
        visited.append(focus)
        editor.press("Tab")
    expected = [page.sidebar.list, page.editor, page.events.table, editor.field, page.candidates]
    expected += page.sliders.sliders.values()
    assert [widget for widget in visited if widget in expected] == expected
    assert all(QAccessible.queryAccessibleInterface(w).text(QAccessible.Text.Name) for w in visited)


def test_no_two_commands_share_a_shortcut(editor):
    actions = editor.window.findChildren(QAction)
    shortcuts = [key.toString() for action in actions for key in action.shortcuts()]
    assert len(shortcuts) == len(set(shortcuts)) > 20


def test_shortcuts_work_from_the_text_fields_and_change_no_text(editor):
    editor.paste("Thieves robbed a bank on Monday.")
    editor.write("Bank robbed")
    commands, fired = editor.window.menus.commands, []
    editing = ("undo", "redo", "cut", "copy", "paste", "remove")
    names = [name for name, a in commands.items() if a.shortcuts() and name not in editing]
    for name in names:
        commands[name].triggered.disconnect()
        commands[name].triggered.connect(partial(fired.append, name))
    for field in (editor.field, editor.page.editor):
        field.setFocus()
        for name in names:
            QTest.keySequence(field, commands[name].shortcut())
    assert fired == names * 2 and editor.field.text == "Bank robbed"
    editor.press("Ctrl+Home", "Del", "Ctrl+A", "Ctrl+C")
    assert editor.page.editor.text.startswith("hieves") and len(editor.listed) == 1
    assert QApplication.clipboard().mimeData().formats() == ["text/plain"]


def test_it_fits_a_small_screen_with_warnings_and_steering_showing(editor):
    editor.sample("ferry")
    editor.preferences.use_preset("Print")
    editor.session.steer_word("storm", True)
    editor.session.set_headline("Captain charged, 70 dead, Oslo blames " + "x" * 90)
    editor.window.resize(1280, 660)
    editor.settle()
    assert editor.window.size().toTuple() == (1280, 660)
    writer = editor.page.writer
    assert writer.field.geometry().bottom() < writer.meter.geometry().top()


def test_the_theme_can_be_chosen(editor):
    editor.sample("bridge")
    for name, place in (("dark", 1), ("light", 0)):
        editor.preferences.set_theme(name)
        editor.settle()
        assert colour("paper").name() == COLOURS["paper"][place]
        assert editor.page.editor.grab().toImage().pixelColor(2, 2) == colour("paper")


def test_about_shows_the_licence_notices(editor, tmp_path, monkeypatch):
    (tmp_path / "licences").mkdir()
    (tmp_path / "licences" / "Qt.txt").write_text("Lesser General Public")
    monkeypatch.setattr(resources, "FOLDER", tmp_path)
    editor.do("about")
    assert editor.dialog.notice.toPlainText() == "Lesser General Public"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can lack these")
def test_a_missing_library_or_display_is_explained(monkeypatch, capsys):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(preflight, "FOR_X11", {"libabsent.so.0": "libabsent0"})
    assert app.run([]) == 1
    assert "sudo apt install libabsent0" in capsys.readouterr().err
    monkeypatch.setattr(preflight, "FOR_X11", {})
    assert app.run([]) == 1
    assert "no display" in capsys.readouterr().err
