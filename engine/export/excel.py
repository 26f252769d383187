"""An Excel workbook of both tables. What is too much for a sheet or cell goes on in another."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from engine.export.record import Layout, Record
from engine.export.tables import ARTICLES, EVENTS, Cell

MAX_ROWS = 1_048_576
MAX_CELL = 32_767
"""In UTF-16 code units, of which a character has one or two."""
PART = 16_000
WIDE = ("title", "headline", "warnings", "alternatives", "keywords", "events", "sentence", "text")


def write_workbook(records: Iterable[Record], layout: Layout, stream: IO[bytes]) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # Rows wait on disk. In a folder of their own, none outlives a failed export.
    with TemporaryDirectory() as folder:
        path = Path(folder, "workbook.xlsx")
        book = Workbook(path, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        try:
            _fill(book, records, layout)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            for sheet in book.worksheets():
                sheet.fh.close()  # Windows cannot remove an open file.
        with path.open("rb") as workbook:
            shutil.copyfileobj(workbook, stream)


def _fill(book: Any, records: Iterable[Record], layout: Layout) -> None:
    book.set_properties({"comments": layout.stamp})
    overflow = Sheet(book, "Long text", ["sheet", "cell", "part", "text"])
    sheets = {table: Sheet(book, table.name, table.headers(layout)) for table in (ARTICLES, EVENTS)}
    for sheet in sheets.values():
        sheet.open_page()
    for record in records:
        for table, sheet in sheets.items():
            for row in table.rows(record, layout):
                for rest in sheet.append(row):
                    overflow.append(rest)


class Sheet:
    """A table on as many worksheets as it needs."""

    def __init__(self, book: Any, name: str, headers: Sequence[str]) -> None:
        self.book, self.name, self.headers = book, name, headers
        self.pages, self.row = 0, MAX_ROWS

    def open_page(self) -> None:
        self.pages += 1
        name = f"{self.name} {self.pages}" if self.pages > 1 else self.name
        self.page = self.book.add_worksheet(name)
        self.page.freeze_panes(1, 1)
        self.page.autofilter(0, 0, MAX_ROWS - 1, len(self.headers) - 1)
        self.page.set_row(0, None, self.book.add_format({"bold": True}))
        for column, header in enumerate(self.headers):
            style = self.book.add_format({"text_wrap": header != "made with", "valign": "top"})
            self.page.set_column(column, column, 62 if header.endswith(WIDE) else 18, style)
        self.row = 0
        self.append(self.headers)

    def append(self, cells: Sequence[Cell]) -> list[list[Cell]]:
        """Returns the rows of the "Long text" sheet for any cell that is too long."""
        from xlsxwriter.utility import xl_rowcol_to_cell

        if self.row == MAX_ROWS:
            self.open_page()
        rest: list[list[Cell]] = []
        for column, cell in enumerate(cells):
            if isinstance(cell, str) and len(cell.encode("utf-16-le")) > 2 * MAX_CELL:
                place = [self.page.name, xl_rowcol_to_cell(self.row, column)]
                parts = [cell[start : start + PART] for start in range(0, len(cell), PART)]
                rest += [[*place, number, part] for number, part in enumerate(parts, 1)]
                cell = f"{parts[0]} [… the whole is on the sheet Long text]"
            self._write(column, cell)
        self.row += 1
        return rest

    def _write(self, column: int, cell: Cell) -> None:
        if not isinstance(cell, str):
            self.page.write(self.row, column, cell)
        elif cell.startswith("<r>"):  # XlsxWriter would take the whole for its own XML.
            self.page.write_rich_string(self.row, column, "<", "r", cell[2:])
        elif cell:
            self.page.write_string(self.row, column, cell)
