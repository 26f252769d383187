"""How quickly the window answers, and how a desk of 50,000 articles opens and searches.

The speed benchmark calls `measure`. Without a display the window is drawn off screen.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, time

ARCHIVE = 50_000
STORIES, IMPORTED, EXPORTED = 15, 2000, 50
Rows = Iterator[tuple[str, float]]


def measure(articles: Path, archive: Path) -> dict[str, float]:
    """Milliseconds by row, from a fresh process. Give it a collection of about 100 articles.

    The large desk takes minutes to fill, so it is kept at `archive` for the next run.
    """
    with TemporaryDirectory() as home:
        platform = {} if os.environ.get("DISPLAY") else {"QT_QPA_PLATFORM": "offscreen"}
        command = [sys.executable, __file__, str(articles), str(archive), str(time())]
        environment = os.environ | platform | {"HEDSMITH_HOME": home}
        return json.loads(subprocess.check_output(command, env=environment))


class Probe:
    """The real window, with a heartbeat on its event loop."""

    def __init__(self) -> None:
        from PySide6.QtCore import Qt, QTimer

        from gui import launch

        self.app = launch.Application()
        self.window = launch.open_window(self.app)
        self.window.repaint()
        self.session, self.drafter = self.window.session, self.window.drafter
        self.last_beat, self.stall = perf_counter(), 0.0
        self.heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self.heart.timeout.connect(self._beat)
        self.heart.start()

    def _beat(self) -> None:
        self.stall = max(self.stall, perf_counter() - self.last_beat)
        self.last_beat = perf_counter()

    def longest_stall(self) -> float:
        """Since this was last asked."""
        stall, self.stall, self.last_beat = self.stall, 0.0, perf_counter()
        return stall

    def until(self, condition: Callable[[], object], start: float = 0) -> float:
        """Seconds from `start` until the condition holds and the window has painted."""
        from PySide6.QtCore import QEventLoop

        while not condition():
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.app.processEvents()
        return perf_counter() - start

    def idle(self, start: float = 0) -> float:
        return self.until(lambda: not self.window.busy, start)

    def to_candidates(self, act: Callable[..., object], *given: object, **named: object) -> float:
        start = perf_counter()
        act(*given, **named)
        return self.until(lambda: self.drafter.activity != "Drafting…", start)


def _writing(probe: Probe, texts: list[str]) -> Rows:
    from PySide6.QtTest import QTest

    window, tune = probe.window, probe.session.preferences.tune
    times: dict[str, list[float]] = {}

    def note(row: str, seconds: float) -> None:
        times.setdefault(row, []).append(seconds)

    for text in texts:
        start = perf_counter()
        note("Paste to first candidates", probe.to_candidates(window.importer.add_text, text))
        note("Paste to rewrites", probe.until(lambda: not probe.drafter.activity, start))
        for row, beam, events in (("Slider at B = 64, N = 15", 64, 15), ("Slider", 8, 10)):
            for fluency in (0.45, 0.4):
                probe.idle()
                note(row, probe.to_candidates(tune, beam=beam, events=events, fluency=fluency))
        probe.idle()
        window.write.candidates.choose(0)
        for letter in " today":
            probe.idle()
            start = perf_counter()
            QTest.keyClick(window.write.writer.field, letter)
            note("Keystroke to check", probe.until(lambda: not window.checker.lane.busy, start))
    yield from ((row, median(seconds)) for row, seconds in times.items())
    yield "Longest stall while drafting", probe.longest_stall()


def _batches(probe: Probe, texts: list[str], folder: Path) -> Rows:
    from engine.export import Layout
    from gui.archive import Order

    rows = (json.dumps({"text": text}) for text in islice(cycle(texts), IMPORTED))
    (source := folder / "archive.jsonl").write_text("\n".join(rows), encoding="utf-8")
    probe.longest_stall()
    probe.window.importer.open([source])
    probe.idle()
    yield "Longest stall while importing", probe.longest_stall()
    keys = probe.window.write.sidebar.articles.keys[:EXPORTED]
    layout = Layout(probe.session.preferences.settings)
    probe.window.batcher.export(Order(keys, folder / "out.xlsx", "xlsx", layout, {}))
    probe.idle()
    yield "Longest stall while exporting", probe.longest_stall()


def _fill_archive(probe: Probe, path: Path) -> None:
    """It repeats the articles just exported, with their drafts and events."""
    from engine.desk.store import Desk, stamp
    from engine.files import replacing
    from gui.archive import stories

    small, made_with = probe.session.desk, stamp(probe.session.preferences.settings)
    exported = stories(small, probe.window.write.sidebar.articles.keys[:EXPORTED])
    drafted = [(story, small.draft(story.key, made_with) or "") for story in exported]
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as unfinished, closing(Desk(unfinished)) as desk:
        for story, draft in islice(cycle(drafted), ARCHIVE):
            [key] = desk.add([("", story.article)])
            desk.save_draft(replace(story, key=key), made_with, draft)


def _archive(probe: Probe, path: Path) -> Rows:
    window = probe.window
    if not path.exists():
        _fill_archive(probe, path)
    probe.longest_stall()
    start = perf_counter()
    window.desks.open(path)
    yield (
        "Archive: open",
        probe.until(lambda: window.write.sidebar.articles.keys[ARCHIVE - 1 :], start),
    )
    for page, row, box, words in (
        (1, "Archive: search", window.articles.search, ("police", "said", "city council", "zebra")),
        (2, "Archive: event search", window.events.boxes[1], ("buy", "say", "kill", "approve")),
    ):
        window.pages.setCurrentIndex(page)
        seconds = []
        for word in words:
            probe.idle()
            start = perf_counter()
            box.setText(word)
            seconds.append(probe.idle(start))
        yield f"{row}, slowest of four", max(seconds)
    yield "Archive: longest stall", probe.longest_stall()


def _rows(source: Path, archive: Path, launched: float) -> Rows:
    probe = Probe()
    yield "Launch to window", time() - launched
    from engine.article import Article
    from engine.files import user_folder
    from engine.reading import read

    texts = [a.text for a in read(source) if isinstance(a, Article)]
    probe.longest_stall()
    probe.to_candidates(probe.window.importer.add_text, texts[0])
    yield "Launch to first headline", time() - launched
    probe.idle()
    yield "Longest stall while models load", probe.longest_stall()
    near_600_words = sorted(texts[1:], key=lambda text: abs(len(text.split()) - 600))
    yield from _writing(probe, near_600_words[:STORIES])
    yield from _batches(probe, texts, user_folder())
    yield from _archive(probe, archive)
    probe.window.close()


if __name__ == "__main__":  # The fresh process that `measure` starts.
    rows = _rows(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
    print(json.dumps({row: 1000 * seconds for row, seconds in rows}))
