"""What a command tells standard error while it works."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from threading import Thread
from typing import Any

from engine.article import InputError
from engine.commands.inputs import Inputs
from engine.export import Record


class Progress:
    """Tells standard error of each failure and, on a terminal, of the time left."""

    def __init__(self, inputs: Inputs, done: int = 0) -> None:
        self.bar: Any = None
        self.failed = False
        if sys.stderr.isatty():
            from tqdm import tqdm

            self.bar = tqdm(unit=" articles", initial=done, leave=False, smoothing=0.05)
            Thread(target=self._find_total, args=(self.bar, inputs), daemon=True).start()

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self.bar is not None:
            self.bar.close()

    def follow(self, records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            self.step(record.error)
            with self._out_of_the_way():
                yield record

    def step(self, error: str = "") -> None:
        if self.bar is not None:
            self.bar.update()
        if error:
            self.failed = True
            (print if self.bar is None else self.bar.write)(f"hedsmith: {error}", file=sys.stderr)

    def _out_of_the_way(self) -> AbstractContextManager[object]:
        """Lifts the bar while results are printed on the same terminal."""
        shared = self.bar is not None and sys.stdout.isatty()
        return self.bar.external_write_mode() if shared else nullcontext()

    @staticmethod
    def _find_total(bar: Any, inputs: Inputs) -> None:
        with suppress(InputError):  # The run itself reports it.
            bar.total = inputs.count()
