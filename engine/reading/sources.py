"""Files, folders and standard input to articles, one at a time."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from typing import IO, NamedTuple, cast

from engine.article import Article, Failure, InputError
from engine.reading import documents, pdf, records, tables, web
from engine.reading.columns import AmbiguousColumns, Columns
from engine.reading.stories import Story, from_text, printable


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[IO[bytes], Columns], Iterator[Story]]


FORMATS = (
    Format("Text", (".txt", ".text"), documents.plain),
    Format("Markdown", (".md", ".markdown"), documents.markdown),
    Format("Word", (".docx",), documents.word),
    Format("RTF", (".rtf",), documents.rtf),
    Format("PDF", (".pdf",), pdf.pdf),
    Format("Web page", (".html", ".htm", ".xhtml"), web.page),
    Format("Web page, single file", (".mhtml", ".mht"), web.page_with_pictures),
    Format("RSS or Atom", (".rss", ".atom", ".xml"), web.feed),
    Format("CSV or TSV", (".csv", ".tsv", ".tab"), tables.delimited),
    Format("Spreadsheet", (".xlsx", ".xlsm", ".xls", ".ods"), tables.spreadsheet),
    Format("JSON", (".json",), records.json_document),
    Format("JSON Lines", (".jsonl", ".ndjson"), records.json_lines),
)
SUFFIXES = (*(suffix for format in FORMATS for suffix in format.suffixes), ".gz")
SIGNATURES = ((b"%PDF-", pdf.pdf), (b"{\\rtf", documents.rtf))
"""These say what they are whatever they are named: many a ".doc" is RTF."""
WORD_PROCESSORS = (".doc", ".odt", ".pages", ".wpd")
USUAL_COLUMNS = Columns()
STANDARD_INPUT = "stdin"


def read(path: str | Path, columns: Columns = USUAL_COLUMNS) -> Iterator[Article | Failure]:
    """The articles of a file or folder, in order.

    Raises AmbiguousColumns before a file's first article, and nothing else. In a folder that
    too is a Failure, so that one table never stops the rest.
    """
    path = Path(path)
    if not path.is_dir():
        yield from _articles(_file(path, columns), path.name)
        return
    files = files_in(path)
    if not files:
        yield Failure(path.name, f"{path}: the folder holds no file in a format that can be read")
    for file in files:
        name = file.relative_to(path).as_posix()
        try:
            yield from _articles(_file(file, columns), name)
        except AmbiguousColumns as error:
            yield Failure(name, f"{error}; open it by itself, or pass {error.option}")


def read_stream(stream: IO[bytes], columns: Columns = USUAL_COLUMNS) -> Iterator[Article | Failure]:
    """Standard input: JSON Lines or JSON if it opens like them, and otherwise one story."""
    return _articles(records.text_or_json(stream, columns), STANDARD_INPUT)


def files_in(folder: Path) -> list[Path]:
    """The files that `read` takes from a folder and those below it, in its order."""
    return sorted(
        (
            file
            for file in folder.rglob("*")
            if _format(file) and file.is_file() and not _is_hidden(file.relative_to(folder))
        ),
        key=lambda file: file.parts,
    )


def _is_hidden(file: Path) -> bool:
    """Dot files, Office's lock files, and what a browser saves beside a page."""
    return any(part.startswith((".", "~$")) or part.endswith("_files") for part in file.parts)


def _format(path: Path) -> Format | None:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    return next((format for format in FORMATS if suffix in format.suffixes), None)


def _file(path: Path, columns: Columns) -> Iterator[Story]:
    with path.open("rb") as file:
        packed = file.peek(2).startswith(b"\x1f\x8b")
        stream = cast(IO[bytes], gzip.GzipFile(fileobj=file) if packed else file)
        opening = cast(BufferedReader, stream).peek(8)
        if not opening:
            raise InputError("the file is empty")
        format = _format(path)
        misnamed = next((read for start, read in SIGNATURES if opening.startswith(start)), None)
        if not (format or misnamed) and path.suffix.lower() in WORD_PROCESSORS:
            raise InputError(f"{path.suffix} files cannot be read; save it as .docx, .rtf or .txt")
        yield from (misnamed or (format.read if format else records.text_or_json))(stream, columns)


def _articles(stories: Iterator[Story], name: str) -> Iterator[Article | Failure]:
    name, count = printable(name), 0
    try:
        for count, story in enumerate(stories, 1):
            yield _article(story, name, count)
        if not count:
            raise InputError("the file holds no articles")
    except AmbiguousColumns as error:
        raise AmbiguousColumns(f"{name}: {error}", error.role, error.headers) from None
    except InputError as error:
        yield Failure(name, f"{name}: {error}")
    except (gzip.BadGzipFile, EOFError, zlib.error):
        yield Failure(name, f"{name}: the packed file is damaged or cut short")
    except OSError as error:
        yield Failure(name, f"{name}: the file cannot be opened ({error.strerror or error})")


def _article(story: Story, name: str, number: int) -> Article | Failure:
    id = story.id or (f"{name}#{number}" if story.place else name)
    place = f"{name}, {story.place}" if story.place else name
    try:
        if story.problem or not story.text.strip():
            raise InputError(story.problem or "the article is empty")
        article = from_text(story.text, id, story.title)
    except InputError as error:
        return Failure(id, f"{place}: {error}")
    return replace(article, references=story.references, columns=story.columns, place=place)
