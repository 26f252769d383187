"""Records to files, one at a time, so that an archive of any size can be written."""

import codecs
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from typing import IO, NamedTuple

from engine.article import InputError
from engine.export import data, reports
from engine.export.excel import write_workbook
from engine.export.record import Layout, Record
from engine.export.tables import ARTICLES, EVENTS
from engine.files import replacing

__all__ = ["FORMATS", "Layout", "Record", "export", "format_of", "refuse_own_input"]

Writer = Callable[[Iterable[Record], Layout, IO[bytes]], None]


class Format(NamedTuple):
    label: str
    suffix: str
    write: Writer


def _utf8(pieces: Callable[[Iterable[Record], Layout], Iterator[str]], mark: bytes = b"") -> Writer:
    def write(records: Iterable[Record], layout: Layout, stream: IO[bytes]) -> None:
        if (
            stream.seekable()
        ):  # Excel needs the mark in a file; the next program in a pipe does not.
            stream.write(mark)
        for piece in pieces(records, layout):
            stream.write(piece.encode("utf-8", "replace"))
            stream.flush()

    return write


FORMATS = {
    "xlsx": Format("Excel workbook", ".xlsx", write_workbook),
    "csv": Format("CSV, a row for each article", ".csv", _utf8(ARTICLES.csv, codecs.BOM_UTF8)),
    "events": Format("CSV, a row for each event", ".csv", _utf8(EVENTS.csv, codecs.BOM_UTF8)),
    "html": Format("HTML report", ".html", _utf8(reports.html_page)),
    "json": Format("JSON", ".json", _utf8(data.json_array)),
    "jsonl": Format("JSON Lines", ".jsonl", _utf8(data.json_lines)),
    "text": Format("Plain text", ".txt", _utf8(reports.plain_text)),
}


def format_of(path: Path) -> str | None:
    """The name of the format that a file's suffix implies."""
    return next((name for name, f in FORMATS.items() if f.suffix == path.suffix.lower()), None)


def export(
    records: Iterable[Record], path: Path, format: str, layout: Layout, inputs: Iterable[Path] = ()
) -> None:
    """Raises InputError. After any exception, one from `records` too, `path` is as it was."""
    refuse_own_input(path, inputs)
    try:
        with replacing(path) as unfinished, unfinished.open("wb") as stream:
            FORMATS[format].write(records, layout, stream)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}") from error


def refuse_own_input(output: Path | int, inputs: Iterable[Path | int]) -> None:
    """Under any name or link. A number is an open file's descriptor."""
    for file in inputs:
        with suppress(OSError):
            written = os.stat(output)  # noqa: PTH116
            if S_ISREG(written.st_mode) and os.path.samestat(written, os.stat(file)):  # noqa: PTH116
                name = output if isinstance(file, int) else file
                raise InputError(f"{name} is one of the inputs: write the results to another file")
