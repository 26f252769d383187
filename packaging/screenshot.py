"""Remakes docs/screenshot.png from the real window, on a throw-away desk of the sample stories."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop, QTimer

from gui.launch import Application, open_window
from gui.window import Window

PICTURE = Path(__file__).parents[1] / "docs" / "screenshot.png"
HEADLINE = "Brightwater to buy rival for $1.3B, cuts 400 jobs"


def settle(window: Window) -> None:
    loop = QEventLoop()
    while True:
        QTimer.singleShot(200, loop.quit)
        loop.exec()
        if not window.busy:
            return


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ |= {"HEDSMITH_HOME": home, "QT_SCALE_FACTOR": "1.5"}
        window = open_window(Application())
        window.session.preferences.set_theme("light")
        window.resize(1280, 720)
        window.activateWindow()
        window.importer.open_samples()
        settle(window)
        for _ in range(2):
            window.write.candidates.choose(0)
            window.write.finish()
            settle(window)
        window.session.set_headline(HEADLINE)
        window.write.focus_work()
        settle(window)
        if window.drafter.error:
            raise SystemExit(window.drafter.error)
        window.statusBar().clearMessage()
        window.grab().save(str(PICTURE))
        window.close()


if __name__ == "__main__":
    main()
