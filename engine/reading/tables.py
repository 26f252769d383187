"""CSV, TSV and spreadsheets."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from engine.article import InputError
from engine.reading.columns import SAMPLE, Columns, Row, as_text, is_prose, stories, text_headers
from engine.reading.decoding import MAX_LINE, check_size, damaged, lines, open_zip
from engine.reading.stories import Story

DELIMITERS = ",;\t|"
MAX_CELLS = 20_000_000
FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')


class Cells(NamedTuple):
    place: str
    values: Sequence[Any]
    problem: str = ""


def delimited(stream: IO[bytes], columns: Columns) -> Iterator[Story]:
    csv.field_size_limit(MAX_LINE)
    rest = lines(stream)
    opening = list(islice(rest, 10 * SAMPLE))
    if opening and re.fullmatch(r"sep=.\s*", opening[0]):  # Excel's way to declare a delimiter.
        delimiter, opening[0] = opening[0][4], "\n"
    else:
        delimiter = max(DELIMITERS, key=lambda each: _fitness(opening, each, columns))
    return _table(_records(chain(opening, rest), delimiter), columns, delimiter)


def _fitness(opening: list[str], delimiter: str, columns: Columns) -> tuple[bool, bool, int]:
    """The right delimiter shows a header, and gives the rows its width."""
    sample = list(islice(_filled(_records(iter(opening), delimiter)), SAMPLE))
    header = _header(sample, columns)
    if header is None:
        return False, False, 0
    names = [as_text(value) for value in sample[header].values]
    fitting = sum(len(row.values) == len(names) for row in sample[header:])
    return bool(text_headers(names, columns)), len(names) > 1, fitting


def _records(source: Iterator[str], delimiter: str) -> Iterator[Cells]:
    """A quotation mark that never closes spoils its own line: the rest are read again."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(source, ""):
            taken.append(line)
            yield line

    row = line = 0
    while True:
        taken.clear()
        problem = ""
        try:
            values = next(
                csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True)
            )
        except StopIteration:
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Tab-separated files are often written without quoting, so a quote is just text.
            values = taken[0].rstrip("\r\n").split(delimiter)
            if len(taken[0]) > MAX_LINE:
                problem = f"the row is longer than the limit of {MAX_LINE:,} characters"
            elif delimiter != "\t" or taken[0].count('"') % 2:
                problem = "a quotation mark is not closed, or is not doubled inside a quoted cell"
        row, first, line = row + 1, line + 1, line + len(taken)
        yield Cells(f"row {row}" + (f" (line {first})" if first != row else ""), values, problem)


def spreadsheet(stream: IO[bytes], columns: Columns) -> Iterator[Story]:
    """Every visible sheet that has a text column, or else the fullest one."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with damaged("Excel"):
        if stream.read(2) == b"PK":
            _check_extent(open_zip(stream, "Excel"))
        check_size(stream)
        book = CalamineWorkbook.from_filelike(stream)
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    tables = [name for name, rows in sheets.items() if _has_text_column(rows, columns)]
    for name in tables or sorted(sheets, key=lambda name: -len(sheets[name]))[:1]:
        sheet = f'sheet "{name}", ' if len(sheets) > 1 else ""
        rows = (Cells(f"{sheet}row {n}", values) for n, values in enumerate(sheets[name], 1))
        yield from _table(rows, columns)


def _check_extent(archive: ZipFile) -> None:
    """A sheet is loaded as a rectangle, so one stray cell far away could take all the memory."""
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            width = height = 0
            with archive.open(name) as sheet:
                while block := sheet.read(1 << 20):
                    cells = FILLED_CELL.findall(block)
                    for letters in {letters for letters, _ in cells}:
                        places = enumerate(reversed(letters))
                        width = max(width, sum((letter - 64) * 26**n for n, letter in places))
                    height = int(cells[-1][1]) if cells else height
            if width * height > MAX_CELLS:
                raise InputError(f"a sheet spans more than {MAX_CELLS:,} cells; save it as CSV")


def _has_text_column(rows: Sequence[Sequence[Any]], columns: Columns) -> bool:
    return any(text_headers(map(as_text, row), columns) for row in rows[:SAMPLE])


def _width(values: Sequence[Any]) -> int:
    """Up to the last cell that holds anything."""
    return next((n for n in range(len(values), 0, -1) if as_text(values[n - 1]).strip()), 0)


def _filled(rows: Iterable[Cells]) -> Iterator[Cells]:
    return (row for row in rows if _width(row.values))


def _header(sample: Sequence[Cells], columns: Columns) -> int | None:
    """The header may stand below a title and notes. None if the table has no header."""
    counts = [sum(bool(as_text(value).strip()) for value in row.values) for row in sample]
    candidates = [i for i, row in enumerate(sample) if not any(map(is_prose, row.values))]
    headers = [i for i in candidates if text_headers(map(as_text, sample[i].values), columns)]
    if headers:
        return max(headers, key=lambda index: counts[index])
    if not sample:
        return None
    usual_count = max(Counter(counts).items(), key=lambda item: item[::-1])[0]
    first = next(index for index, count in enumerate(counts) if count >= usual_count)
    return first if first in candidates else None


def _table(rows: Iterator[Cells], columns: Columns, delimiter: str = "") -> Iterator[Story]:
    rows = _filled(rows)
    sample = list(islice(rows, SAMPLE))
    header = _header(sample, columns)
    if header is None:
        names = _names([""] * max((_width(row.values) for row in sample), default=0))
    else:
        names, sample = _names(sample[header].values), sample[header + 1 :]
    body = (row for row in chain(sample, rows) if not _is_header(row, names))
    return stories((_row(cells, names, delimiter) for cells in body), columns)


def _names(values: Sequence[Any]) -> list[str]:
    """Headers made distinct, so that no column is lost."""
    names: dict[str, None] = {}
    for number, value in enumerate(values, 1):
        name = " ".join(as_text(value).split()) or f"column {number}"
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)


def _is_header(row: Cells, names: list[str]) -> bool:
    """Files that were joined end to end repeat their header."""
    return (
        as_text(row.values[0]).strip(" \ufeff") == names[0] and _names(row.values)[1:] == names[1:]
    )


def _row(cells: Cells, names: list[str], delimiter: str) -> Row:
    values, problem = cells.values, cells.problem
    if len(names) == 1 and delimiter:
        values = [delimiter.join(values)]
    elif _width(values) > len(names) and not problem:
        problem = (
            f"there are {_width(values)} cells under {len(names)} headers; is a text unquoted?"
        )
    padded = chain(values, [""] * len(names))
    return Row(cells.place, dict(zip(names, padded, strict=False)), problem)
