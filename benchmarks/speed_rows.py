"""The speed benchmark's measurements, in groups that can be run alone."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from time import perf_counter, sleep

import psutil

from benchmarks import speed_files, speed_peers, window
from benchmarks.speed_page import Row, against, at_most, duration, small_and_large, untargeted
from engine import export, methods, reading
from engine.analysis import analyse
from engine.article import MAX_CHARACTERS, Article
from engine.batch import Task, draft_all
from engine.batch.pool import AHEAD
from engine.checking import check
from engine.evaluation import scored
from engine.evaluation.rouge import DUC_2004
from engine.settings import Settings
from tests.reading import forms

HEDSMITH = [sys.executable, str(Path(__file__).parents[1] / "main.py")]
FULL, QUICK = Settings("full"), Settings("quick")
WINDOW_TARGETS = {
    "Slider": 50,
    "Slider at B = 64, N = 15": 250,
    "Keystroke to check": 30,
    "Paste to first candidates": 150,
    "Paste to rewrites": 400,
    "Longest stall while drafting": 50,
    "Longest stall while importing": 50,
    "Longest stall while exporting": 50,
    "Longest stall while models load": 200,
    "Launch to window": 1000,
    "Launch to first headline": 3000,
    "Archive: open": 1000,
    "Archive: search, slowest of four": 200,
    "Archive: event search, slowest of four": 200,
}


@dataclass(frozen=True)
class Bench:
    articles: list[Article]
    cache: Path
    scratch: Path

    def sample(self, size: int) -> list[Article]:
        """Spread evenly, because the collection is ordered by topic."""
        return [self.articles[n * len(self.articles) // size] for n in range(size)]

    def save(self, name: str, content: str | bytes) -> Path:
        path = self.scratch / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def collection(self, size: int) -> Path:
        return self.save(f"{size}.jsonl", speed_files.json_lines(self.sample(size)))


def seconds(work: Callable[..., object], *given: object) -> float:
    start = perf_counter()
    work(*given)
    return perf_counter() - start


def _write(settings: Settings, texts: Sequence[str]) -> list[str]:
    drafts = (methods.draft(analyse(text), settings) for text in texts)
    return [draft.headlines[0].text if draft.headlines else "" for draft in drafts]


@contextmanager
def _one_core() -> Iterator[None]:
    """For this process and those that it starts, where the system allows (macOS does not)."""
    affinity = getattr(psutil.Process(), "cpu_affinity", lambda *_: [0])
    cores = affinity()
    affinity(cores[:1])
    try:
        yield
    finally:
        affinity(cores)


def _batched(articles: Sequence[Article], settings: Settings, jobs: int = 1) -> float:
    """Seconds an article. The lead-in is too long for one worker to finish while another loads."""
    lead_in = [Article("", forms.BODY)] * ((AHEAD + 1) * jobs)
    arrivals = []
    for record in draft_all(map(Task, [*lead_in, *articles]), settings, jobs):
        if record.error:
            raise SystemExit(record.error)
        arrivals.append(perf_counter())
    return (arrivals[-1] - arrivals[len(lead_in) - 1]) / len(articles)


def _run(*arguments: object) -> None:
    _ensure_done(subprocess.run([*HEDSMITH, *map(str, arguments)], capture_output=True))


def _ensure_done(run: subprocess.CompletedProcess) -> None:
    """`check` exits with 1 when it has warnings, but says nothing on standard error."""
    if run.returncode and run.stderr:
        raise SystemExit(run.stderr.decode())


def _watched_draft(*arguments: object) -> tuple[float, float]:
    """The seconds that `hedsmith draft` takes, and the peak megabytes of its largest process."""
    start, peak = perf_counter(), 0
    process = psutil.Popen([*HEDSMITH, "draft", *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, *(p.memory_info().rss for p in [process, *process.children()]))
        sleep(0.02)
    if process.returncode:
        raise SystemExit(f"hedsmith draft ended with status {process.returncode}")
    return perf_counter() - start, peak / 1e6


def peers(bench: Bench) -> Iterator[Row]:
    articles, flan = bench.sample(64), "flan-t5-base"
    writers = {
        "`full`": partial(_write, FULL),
        "`quick`": partial(_write, QUICK),
        flan: speed_peers.flan_t5(bench.cache),
        "LexRank": speed_peers.lexrank(),
    }
    spent = dict.fromkeys(writers, 0.0)
    written: dict[str, list[str]] = {name: [] for name in writers}
    with _one_core():
        for write in writers.values():
            write([bench.articles[1].text])
        for article in articles:  # In turns, so that a slow moment hurts every side.
            for name, write in writers.items():
                start = perf_counter()
                written[name] += write([article.text])
                spent[name] += (perf_counter() - start) / len(articles)
        batched = seconds(writers[flan], [article.text for article in articles]) / len(articles)
        ours = _batched(articles, FULL)
    yield against(f"`full` against {flan}, one at a time", spent["`full`"], spent[flan], 2)
    yield against(f"`full` against {flan}, both batched", ours, batched, 1)
    for name, headlines in written.items():
        result = scored(FULL, headlines, articles, DUC_2004)
        scores = (f"{s.mean:.1f} ±{s.high - s.mean:.1f}" for s in (result.rouge1, result.rouge2))
        yield Row("peers", (name, duration(spent[name]), *scores))


def archive(bench: Bench) -> Iterator[Row]:
    articles = bench.sample(150)
    with _one_core():
        one_job = _batched(articles, QUICK)
        for name, blis, target in (("stock spaCy", True, 1.2), ("spaCy on NumPy's BLAS", False, 0)):
            parse = speed_peers.stock_spacy(blis)
            parse([articles[0].text])
            theirs = seconds(parse, [article.text for article in articles]) / len(articles)
            yield against(f"`quick` on an archive against {name}", one_job, theirs, target)
    yield against("Two jobs against one", _batched(articles, QUICK, jobs=2), one_job, 1.7)


def scale(bench: Bench) -> Iterator[Row]:
    methods.warm_up("quick")
    texts = [article.text for article in bench.sample(30)]
    joined = ["\n\n".join(texts[start : start + 10]) for start in (0, 10, 20)]
    _write(QUICK, texts)  # Or whichever went second would find its words in the caches.
    growth = 10 * seconds(_write, QUICK, joined) / seconds(_write, QUICK, texts)
    yield at_most("An article ten times as long: time", growth, 12, "×")
    (short, small), (long, large) = (
        _watched_draft(bench.collection(size), "--method", "quick") for size in (50, 500)
    )
    yield at_most("An archive ten times as large: time", long / short, 12, "×")
    yield at_most("An archive ten times as large: memory", large / small, 1.1, "×")
    longest = bench.save("longest.txt", speed_files.text(bench.articles)[:MAX_CHARACTERS])
    taken, peak = _watched_draft(longest)
    yield at_most("Peak memory, `full` on the longest article", peak, 700, " MB")
    yield untargeted("`hedsmith draft` on the longest article", taken)


def commands(bench: Bench) -> Iterator[Row]:
    story = bench.save("story.txt", bench.articles[0].text)
    for name, arguments, target in (
        ("`hedsmith --help`", ["--help"], 200),
        ("`hedsmith draft` on one file", ["draft", story], 2500),
    ):
        taken = median(seconds(_run, *arguments) for _ in range(3))
        yield at_most(name, 1000 * taken, target, " ms")
    for command in ("draft", "check", "evaluate"):
        times = (seconds(_run, command, bench.collection(size)) for size in (1, 50))
        yield small_and_large(f"`hedsmith {command}`", "50 articles", *times)


def each_method(bench: Bench) -> Iterator[Row]:
    methods.warm_up("full")
    articles = bench.sample(30)
    texts = [a.text for a in articles[:10]], [speed_files.text(articles[n::2][5:]) for n in (0, 1)]
    analyses = [list(map(analyse, size)) for size in texts]

    def row(name: str, work: Callable, sizes: Iterable[Iterable[object]] = analyses) -> Row:
        times = (mean(seconds(work, each) for each in size) for size in sizes)
        return small_and_large(name, "10 articles as one", *times)

    yield row("Analysis, which every method needs", analyse, texts)
    yield row("First check of a headline", lambda a: check(a.wording(range(10)), a))
    for name in methods.METHODS:
        write = partial(methods.draft, settings=Settings(name))
        write(analyse(bench.articles[1].text))
        yield row(f"Method `{name}`", write)


def _read_all(path: Path) -> None:
    for article in reading.read(path):
        if isinstance(article, reading.Failure):
            raise SystemExit(article.message)


def files(bench: Bench) -> Iterator[Row]:
    for format in reading.FORMATS:
        suffix = format.suffixes[0]
        save = (speed_files.DOCUMENTS | speed_files.COLLECTIONS)[suffix]
        many, kind = (30, " as one") if suffix in speed_files.DOCUMENTS else (500, "")
        paths = [bench.save(f"{size}{suffix}", save(bench.sample(size))) for size in (1, many)]
        _read_all(paths[0])
        times = (seconds(_read_all, path) for path in paths)
        yield small_and_large(f"Read {format.name}", f"{many} articles{kind}", *times)
    records = list(draft_all(map(Task, bench.sample(8)), QUICK))
    for name, (label, suffix, _) in export.FORMATS.items():
        where = bench.scratch / f"export{suffix}", name, export.Layout()
        export.export(records, *where)
        times = (seconds(export.export, islice(cycle(records), n), *where) for n in (1, 500))
        yield small_and_large(f"Export {label}", "500 articles", *times)


def the_window(bench: Bench) -> Iterator[Row]:
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run([*HEDSMITH, "--smoke-test"], env=offscreen, capture_output=True, check=True)
    measured = window.measure(bench.collection(100), bench.cache / "archive.hedsmith")
    for name, target in WINDOW_TARGETS.items():
        yield at_most(name, measured.pop(name), target, " ms")
    yield from (untargeted(name, taken / 1000) for name, taken in measured.items())


GROUPS = {
    "peers": peers,
    "archive": archive,
    "window": the_window,
    "commands": commands,
    "scale": scale,
    "methods": each_method,
    "files": files,
}
