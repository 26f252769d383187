"""The articles that a command was given."""

import glob
import math
import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from engine.article import Article, Failure, InputError
from engine.export import refuse_own_input
from engine.files import is_stream
from engine.reading import AmbiguousColumns, Columns, files_in, read, read_stream

STDIN, STDOUT = 0, 1
STANDARD = Path("-")
DOCUMENTS = (".docx", ".htm", ".html", ".md", ".mht", ".mhtml", ".pdf", ".rtf", ".txt")


class Inputs:
    def __init__(self, options: Namespace) -> None:
        self.paths = [path for name in options.inputs for path in _expand(name)]
        self.columns = Columns(options.text_column, options.title_column, options.id_column)
        self.rows = options.rows or [(1, math.inf)]
        self.files = [
            file
            for path in self.paths
            if path != STANDARD
            for file in (files_in(path) if path.is_dir() else [path])
        ]
        self.refuse_as_output(STDOUT)

    def refuse_as_output(self, output: Path | int) -> None:
        refuse_own_input(output, [*self.files, STDIN] if STANDARD in self.paths else self.files)

    def __iter__(self) -> Iterator[Article | Failure]:
        end = max(last for _, last in self.rows)
        everything = (article for path in self.paths for article in self._read(path))
        for row, article in enumerate(islice(everything, None if end == math.inf else int(end)), 1):
            if self._wants(row):
                yield article

    def count(self) -> int | None:
        """Unknown for a pipe. A document holds one story, so only collections are read."""
        if STANDARD in self.paths or any(map(is_stream, self.files)):
            return None
        total = 0
        for file in self.files:
            document = file.name.lower().removesuffix(".gz").endswith(DOCUMENTS)
            total += 1 if document else sum(1 for _ in read(file, self.columns))
        return sum(map(self._wants, range(1, total + 1)))

    def _wants(self, row: int) -> bool:
        return any(first <= row <= last for first, last in self.rows)

    def _read(self, path: Path) -> Iterator[Article | Failure]:
        try:
            if path == STANDARD:
                yield from read_stream(sys.stdin.buffer, self.columns)
            else:
                yield from read(path, self.columns)
        except AmbiguousColumns as error:
            message = f"{error}; name it with {error.option}"
            if len(self.paths) == 1:
                raise InputError(message) from error
            yield Failure(path.name, message)


def _expand(name: str) -> list[Path]:
    """The shells of Windows leave wildcards to the program."""
    if name != "-" and not Path(name).exists():
        return [Path(found) for found in sorted(glob.glob(name)) or [name]]  # noqa: PTH207
    return [Path(name)]
