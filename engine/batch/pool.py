"""Work on many items in other processes, in order and in bounded memory.

The standard library's pools will not do: one dead worker breaks them, and a task in hand cannot
be cancelled.
"""

import multiprocessing
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from engine.article import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

FEW = 8
"""So few items are done sooner in this process."""
AHEAD = 16
"""How many results for each worker may wait behind a slow item."""
LIFETIME = 1000
"""After this many items a worker is replaced, because its caches grow with each new word."""
WORKER_MEMORY = 700 * 2**20
CONTAINER_MEMORY = Path("/sys/fs/cgroup/memory.max")


class Fault(NamedTuple):
    """Why an item has no result, in words for the user."""

    message: str


def default_jobs() -> int:
    """As many as there are cores and free memory for."""
    import joblib  # It knows of affinity masks and containers' quotas.
    import psutil

    memory = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        memory = min(memory, int(CONTAINER_MEMORY.read_text("ascii")))
    return max(1, min(joblib.cpu_count(), memory // WORKER_MEMORY))


def in_order(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    cancel: threading.Event | None = None,
) -> Generator[tuple[Item, Result | Fault], None, None]:
    """Each item with its result. `work` must pickle: a module's function, or a partial of one.

    Closing the generator stops the workers at once, as does setting `cancel` from any thread.
    """
    cancel = cancel or threading.Event()
    remaining = iter(items)
    opening = list(islice(remaining, FEW + 1))
    if len(opening) <= FEW:
        yield from ((item, _attempt(work, item)) for item in opening if not cancel.is_set())
        return
    # Even one job gets a worker, so that a crash in native code costs only one item.
    pool = _Pool(work, min(jobs or default_jobs(), 60))  # Windows waits on at most 63 pipes.
    try:
        yield from pool.results(chain(opening, remaining), cancel)
    finally:
        for worker in [*pool.idle, *pool.busy.values()]:
            worker.stop()


def _attempt(work: Callable[[Item], Result], item: Item) -> Result | Fault:
    try:
        return work(item)
    except InputError as error:
        return Fault(str(error))
    except Exception as error:
        return Fault(f"a fault in Hedsmith stopped the work ({type(error).__name__}: {error})")


class _Pool:
    def __init__(self, work: Callable[[Any], Any], size: int) -> None:
        self.work, self.size = work, size
        self.idle: list[_Worker] = []
        self.busy: dict[int, _Worker] = {}

    def results(self, items: Iterator[Any], cancel: threading.Event) -> Iterator[tuple[Any, Any]]:
        numbered = enumerate(items)
        begun: dict[int, Any] = {}
        finished: dict[int, Any] = {}
        while not cancel.is_set():
            room = min(self.size - len(self.busy), AHEAD * self.size - len(begun))
            for position, item in islice(numbered, room):
                begun[position] = item
                self.busy[position] = self._free_worker()
                self.busy[position].send(item)
            if not begun:
                return
            if (first := next(iter(begun))) in finished:
                yield begun.pop(first), finished.pop(first)
            else:
                finished |= self._collect()

    def _free_worker(self) -> "_Worker":
        while self.idle:
            worker = self.idle.pop()
            if worker.served < LIFETIME and worker.process.is_alive():
                return worker
            worker.stop()
        return _Worker(self.work)

    def _collect(self) -> dict[int, Any]:
        ready = wait([worker.pipe for worker in self.busy.values()], timeout=0.1)
        results = {at: worker.receive() for at, worker in self.busy.items() if worker.pipe in ready}
        self.idle += map(self.busy.pop, results)
        return results


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        context = multiprocessing.get_context("spawn")
        self.served = 0
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(work, far_end), daemon=True)
        with far_end, _deaf_to_interrupts():
            self.process.start()

    def send(self, item: object) -> None:
        self.served += 1
        with suppress(OSError):  # `receive` reports a dead worker.
            self.pipe.send(item)

    def receive(self) -> Any:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self.stop()
            return Fault("the process working on this article died, perhaps for lack of memory")

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(work: Callable[[Any], Any], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C stops.
    with suppress(EOFError, OSError):  # The parent is gone.
        while True:
            pipe.send(_attempt(work, pipe.recv()))


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A child inherits this, and so prints no traceback if Ctrl-C comes while it starts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
