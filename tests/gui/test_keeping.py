"""Nothing is lost: restarts, kills, second launches, and desks that cannot be used."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QApplication

from engine.article import Article
from engine.desk.search import find_stories
from engine.desk.store import Desk
from gui.desks import default_desk
from gui.instance import Instance

ROOT = Path(__file__).parents[2]
STORY = "Thieves robbed a bank in Zanzwick on Monday. Police arrested two men."
WORK_THEN_DIE = f"""
import os
from PySide6.QtTest import QTest
from gui import launch
window = launch.open_window(launch.Application())
window.importer.add_text({STORY!r})
QTest.keyClicks(window.write.editor, "Armed ")
window.session.steer_word("bank", True)
QTest.keyClicks(window.write.writer.field, "Bank robbed")
os.kill(os.getpid(), 9)
"""
QUIT_WHILE_LOADING = """
import sys
from PySide6.QtCore import QTimer
from gui import app
from gui.window import Window
def paint(window, event, usual=Window.paintEvent):
    print(window.session.story.article.id, {"numpy", "spacy"} & set(sys.modules), flush=True)
    QTimer.singleShot(200, window.close)
    usual(window, event)
Window.paintEvent = paint
app.run([])
"""


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_everything_is_back_after_a_kill(editor):
    editor.quit()
    assert abs(python("-c", WORK_THEN_DIE).returncode) == 9
    editor.start()
    assert editor.page.editor.toPlainText() == f"Armed {STORY}"
    assert editor.field.toPlainText() == "Bank robbed"
    assert list(editor.page.suggestions.chips.chips) == ["Include “bank”"]


def test_settings_layout_and_recent_files_are_remembered(editor, tmp_path):
    (path := tmp_path / "a, b & c.txt").write_text(STORY)
    editor.open(path)
    editor.page.sliders.sliders["fluency"].setValue(15)
    editor.preferences.use_preset("Print")
    editor.page.middle.moveSplitter(200, 1)
    settings = editor.preferences.settings
    editor.restart()
    assert editor.preferences.settings == settings and settings.fluency == 0.75
    assert abs(editor.page.middle.sizes()[0] - 200) < 10
    assert editor.preferences.recent() == [path]


def test_a_second_launch_hands_its_file_to_the_running_window(editor, tmp_path):
    (path := tmp_path / "robbery.txt").write_text(STORY)
    instance = Instance()
    assert instance.start([])
    instance.files_given.connect(editor.window.receive)
    with ThreadPoolExecutor() as threads:  # On Windows the launch waits until the window reads.
        second = threads.submit(python, "main.py", str(path))
        editor.wait(lambda: second.done() and editor.suggestions)
    assert second.result().returncode == 0
    instance.release()
    assert editor.session.story.article.id == "robbery.txt"


def test_the_smoke_test_drafts_and_leaves_the_users_desk_alone(home):
    finished = python("main.py", "--smoke-test")
    assert (finished.returncode, "bridge" in finished.stdout) == (0, True)
    assert list(home.iterdir()) == []


def test_the_window_shows_before_the_models_load_and_can_quit_while_they_do():
    with closing(Desk(default_desk())) as desk:
        desk.set_note("open", str(*desk.add([("", Article("robbery", STORY))])))
    finished = python("-c", QUIT_WHILE_LOADING)
    assert finished.returncode == 0 and "Traceback" not in finished.stderr
    assert finished.stdout.splitlines()[0] == "robbery set()"


def test_desks_are_kept_apart(editor, tmp_path):
    editor.paste(STORY)
    editor.will_name(tmp_path / "archive")
    editor.do("new_desk")
    assert editor.listed == [] and editor.window.windowTitle().startswith("archive")
    editor.sample("merger")
    editor.restart()
    assert "Brightwater" in editor.page.editor.text
    editor.do("default_desk")
    assert editor.page.editor.text == STORY
    editor.do("new_desk")
    assert "already exists" in editor.notice
    editor.will_name(tmp_path / "archive.hedsmith")
    editor.do("open_desk")
    assert "Brightwater" in editor.page.editor.text


def test_a_damaged_desk_is_left_alone_and_work_can_go_on(editor, tmp_path):
    editor.quit()
    default_desk().write_bytes(damaged := b"not a database at all" * 300)
    editor.start()
    assert "damaged" in editor.notice and "not being saved" in editor.notice
    editor.paste(STORY)
    editor.press("Ctrl+1")
    assert not editor.window.close()
    editor.click("Cancel", editor.dialog)
    editor.will_name(tmp_path / "rescued.hedsmith")
    editor.click("Save Desk As…")
    editor.restart()
    assert editor.field.text == editor.suggestions[0]
    assert default_desk().read_bytes() == damaged


def test_on_a_full_disk_changes_wait_and_are_saved_when_there_is_room(editor):
    editor.paste(STORY)
    database = editor.session.desk.database
    database.write("PRAGMA max_page_count = 1")
    QApplication.clipboard().setText(more := " The road is closed." * 300)
    editor.page.editor.setFocus()
    editor.press("Ctrl+End", "Ctrl+V")
    assert "disk is full" in editor.notice and editor.window.saved.text() == "Not saved"
    database.write("PRAGMA max_page_count = 100000")
    editor.write("Bank robbed")
    assert editor.window.saved.text() == "All changes saved" and not editor.notice
    editor.restart()
    assert editor.page.editor.text == STORY + more


def test_clearing_the_desk_leaves_no_text_anywhere(editor, home):
    editor.paste(STORY)
    editor.press("Ctrl+1")
    editor.do("clear_desk")
    editor.click("Clear Desk", editor.dialog)
    assert editor.window.welcome.isVisible() and not editor.session.undo.canUndo()
    assert not any(b"zanzwick" in path.read_bytes().lower() for path in home.iterdir())
    editor.paste("Firefighters rescued a dog from the river.")
    assert len(find_stories(Desk(default_desk()))) == 1
