"""What a command tells standard error while it works."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from shutil import get_terminal_size
from threading import Thread
from typing import Any

from engine.article import InputError
from engine.export import Record


def say(message: str) -> None:
    print(f"hedsmith: {message}", file=sys.stderr)


class Progress:
    """Tells of each failure and, on a terminal, of the time left."""

    def __init__(self, count: Callable[[], int | None], done: int = 0) -> None:
        self.failed = False
        self._bar: Any = None
        if sys.stderr.isatty():
            from tqdm import tqdm

            width, height = get_terminal_size()  # tqdm hides on a terminal that tells no size.
            self._bar = tqdm(
                unit=" articles",
                initial=done,
                leave=False,
                ncols=width - 1,
                nrows=height,
                smoothing=0.05,
            )
            Thread(target=self._find_total, args=(count,), daemon=True).start()

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def follow(self, records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            self.step()
            with self._lifted() if record.error or sys.stdout.isatty() else nullcontext():
                if record.error:
                    self.failed = True
                    say(record.error)
                yield record

    def step(self) -> None:
        if self._bar is not None:
            self._bar.update()

    def _lifted(self) -> AbstractContextManager[object]:
        """Takes the bar away while something else is printed on its terminal."""
        return nullcontext() if self._bar is None else self._bar.external_write_mode()

    def _find_total(self, count: Callable[[], int | None]) -> None:
        with suppress(InputError):  # The run itself reports it.
            self._bar.total = count()
