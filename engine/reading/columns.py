"""Which columns of a collection hold the text, the title and the id."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple

import resources
from engine.article import InputError
from engine.reading import markup
from engine.reading.stories import Story, printable

SAMPLE = 30
"""How many rows are looked at before the columns are chosen."""
ROLES = ("text", "title", "id", "references")


@dataclass(frozen=True)
class Columns:
    """The user's choice of headers. None finds one by its usual names; "" says there is none."""

    text: str | None = None
    title: str | None = None
    id: str | None = None


class AmbiguousColumns(InputError):
    """The user must say which of `headers` has the `role`: "text", "title" or "id"."""

    def __init__(self, message: str, role: str, headers: tuple[str, ...]) -> None:
        super().__init__(message, role, headers)
        self.message, self.role, self.headers = message, role, headers

    def __str__(self) -> str:
        return self.message

    @property
    def option(self) -> str:
        return f"--{self.role}-column"


class Row(NamedTuple):
    place: str
    cells: Mapping[str, Any]
    problem: str = ""


def plain_name(header: str) -> str:
    return re.sub(r"[\W_]+", "", header).casefold()


def named(wanted: str, headers: Iterable[str]) -> list[str]:
    return [header for header in headers if header and plain_name(header) == plain_name(wanted)]


def usual(role: str, headers: Iterable[str]) -> list[str]:
    """The headers that have the best of the role's usual names."""
    names = {header: plain_name(re.sub(r"\(.*\)", "", header)) for header in headers}
    for tier in resources.table("columns")[role]:
        if found := [header for header, name in names.items() if name in tier.split()]:
            return found
    return []


def text_headers(names: Iterable[str], columns: Columns) -> list[str]:
    names = [name for name in names if len(name) < 80]
    return named(columns.text, names) if columns.text else usual("text", names)


def is_prose(cell: Any) -> bool:
    return len(as_text(cell).split(maxsplit=8)) > 8


def as_text(cell: Any) -> str:
    """A cell as a spreadsheet would show it."""
    if cell is None or isinstance(cell, str):
        return cell or ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return str(cell)


def stories(rows: Iterator[Row], columns: Columns) -> Iterator[Story]:
    sample = list(islice(rows, SAMPLE))
    chosen = {role: _choose(role, getattr(columns, role, None), sample) for role in ROLES}
    for row in chain(sample, rows):
        yield _story(row, chosen)


def _choose(role: str, wanted: str | None, sample: Sequence[Row]) -> str:
    headers = tuple(dict.fromkeys(header for row in sample for header in row.cells))
    if not headers or wanted == "" or wanted in headers:
        return wanted or ""
    if wanted is not None:
        found = named(wanted, headers)
        doubt = f'no column is named "{wanted}"'
    else:
        found = usual(role, headers)
        if role == "text":
            long = [h for h in headers if any(is_prose(row.cells.get(h)) for row in sample)]
            found = usual(role, long) or found or (long if len(headers) == 1 else [])
            if not (found or long):
                return ""
        elif not found or role == "references":
            return "".join(found[:1])
        found = [h for h in found if any(row.cells.get(h) for row in sample)] or found[:1]
        doubt = f"it is not clear which column holds the {role}"
    if len(found) == 1:
        return found[0]
    raise AmbiguousColumns(f"{doubt} (the columns are: {', '.join(headers)})", role, headers)


def _story(row: Row, chosen: Mapping[str, str]) -> Story:
    cells = dict(row.cells)
    text, title, id, references = (
        cells.pop(chosen[role], None) if chosen[role] else None for role in ROLES
    )
    problem = row.problem
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    if not isinstance(text, str) or not text.strip():
        text, problem = "", problem or f'there is no text under "{chosen["text"] or "text"}"'
    elif markup.LOOKS_LIKE_HTML.match(text) and text.count("<") <= markup.MAX_TAGS:
        text = markup.fragment(text).text
    if not isinstance(references, list):
        references = as_text(references).splitlines()
    return Story(
        text,
        as_text(title),
        printable(as_text(id)).strip(),
        tuple(printable(as_text(each)) for each in references if as_text(each).strip()),
        {printable(header): printable(as_text(cell)) for header, cell in cells.items()},
        row.place,
        problem,
    )
