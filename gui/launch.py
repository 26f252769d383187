"""Starting and ending the Qt application."""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from engine import __version__
from engine.article import InputError
from engine.files import user_folder
from gui.errors import explain
from gui.importing import SAMPLES
from gui.instance import Instance
from gui.preferences import Preferences
from gui.theme import app_icon, apply_theme
from gui.window import Window

SMOKE_TEST_MS = 120_000


def open_window(app: QApplication) -> Window:
    # Each call from Qt into Python waits this long for a thread that is drafting.
    sys.setswitchinterval(0.0002)
    app.setStyle("Fusion")
    app.setApplicationName("Hedsmith")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("hedsmith")
    app.setWindowIcon(app_icon())
    preferences = Preferences()
    apply_theme(preferences.theme)
    window = Window(preferences)
    window.show()
    return window


def run(paths: list[Path]) -> int:
    app = Application()
    with suppress(OSError):
        user_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    instance = Instance()
    try:
        if not instance.start(paths):
            return 0
    except InputError as error:
        print(f"hedsmith: {error}", file=sys.stderr)
        return 1
    window = open_window(app)
    sys.excepthook = lambda kind, error, trace: window.notice.tell(explain(error))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Everything is saved already.
    for source in (instance, app):
        source.files_given.connect(window.receive)
    preferences = window.session.preferences
    app.styleHints().colorSchemeChanged.connect(lambda: preferences.set_theme(preferences.theme))
    window.importer.open(paths)
    status = app.exec()
    instance.release()
    app.shutdown()  # This hands the clipboard to the system, so that a copied headline survives.
    return _exit(status)


def smoke_test(paths: list[Path]) -> int:
    app = Application()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["HEDSMITH_HOME"] = folder
        window = open_window(app)
        drafter = window.drafter

        def judge() -> None:
            if window.session.story and not drafter.activity:
                app.exit(bool(drafter.error or not drafter.draft.headlines))

        drafter.changed.connect(judge)
        QTimer.singleShot(SMOKE_TEST_MS, lambda: app.exit(1))
        window.importer.open(paths or [SAMPLES])
        status = app.exec()
        window.close()
    said = drafter.error or window.notice.message.text() or "no headline was drafted"
    print(f"hedsmith: {said}" if status else drafter.draft.headlines[0].text, flush=True)
    return _exit(status)


def _exit(status: int) -> NoReturn:
    """At once: a thread may be deep in a model, and Python's own exit would wait or crash."""
    for child in multiprocessing.active_children():
        child.kill()
    os._exit(status)


class Application(QApplication):
    files_given = Signal(object)

    def __init__(self) -> None:
        super().__init__(["hedsmith"])
        if sys.platform == "darwin":
            self.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS passes files as an event, and not as arguments."""
        if isinstance(event, QFileOpenEvent):
            self.files_given.emit([Path(event.file())])
        return False
