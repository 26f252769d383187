"""The two tables, one row an article and one row an event, and their CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from engine.export.data import EVENT_FIELDS, event_fields
from engine.export.record import Layout, Record, describe
from engine.results import Headline

Cell = str | float | bool
Cells = dict[str, Cell]
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


class Table(NamedTuple):
    name: str
    own_rows: Callable[[Record, Layout], list[Cells]]

    def headers(self, layout: Layout) -> list[str]:
        own = [*self.own_rows(Record(""), layout)[0], "made with"]
        kept = [f"input {name}" if name.lower() in own else name for name in layout.columns]
        return [*own[:-1], *kept, own[-1]]

    def rows(self, record: Record, layout: Layout) -> Iterator[list[Cell]]:
        kept = [record.columns.get(name, "") for name in layout.columns]
        for cells in self.own_rows(record, layout):
            yield [*cells.values(), *kept, layout.stamp]

    def csv(self, records: Iterable[Record], layout: Layout) -> Iterator[str]:
        yield _csv([self.headers(layout)])
        for record in records:
            yield _csv(self.rows(record, layout))


def _article_rows(record: Record, layout: Layout) -> list[Cells]:
    cells: Cells = {"id": record.id, "title": record.title}
    cells |= _headline_cells("", record.headline, record)
    if layout.presets:
        cells["chosen by editor"] = bool(record.chosen)
    for preset in layout.presets:
        cells |= _headline_cells(f"{preset} ", record.chosen.get(preset), record)
    cells["note"] = record.draft.note
    cells["alternatives"] = "\n".join(
        f"{each.text} [Warning: {_warnings(each, ' ')}]" if each.warnings else each.text
        for each in record.alternatives
    )
    cells["keywords"] = ", ".join(record.draft.keywords)
    cells["events"] = "\n".join(map(describe, layout.top_events(record)))
    cells["error"] = record.error
    return [cells]


def _headline_cells(prefix: str, headline: Headline | None, record: Record) -> Cells:
    return {
        f"{prefix}headline": record.as_set(headline) if headline else "",
        f"{prefix}warnings": _warnings(headline, "\n") if headline else "",
    }


def _warnings(headline: Headline, between: str) -> str:
    return between.join(warning.message for warning in headline.warnings)


def _event_rows(record: Record, layout: Layout) -> list[Cells]:
    """An article with no event still has a row, so that its error or note is seen."""
    events = [
        {"rank": rank, **event_fields(event)} for rank, event in enumerate(record.draft.events, 1)
    ]
    return [
        {"id": record.id, **event, "note": record.draft.note, "error": record.error}
        for event in events or [dict.fromkeys(("rank", *EVENT_FIELDS), "")]
    ]


def _csv(rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: Cell) -> Cell:
    """A spreadsheet runs a cell that opens like a formula, unless an apostrophe comes first."""
    runs = isinstance(cell, str) and FORMULA.match(cell) and not NUMBER.fullmatch(cell)
    return f"'{cell}" if runs else cell


ARTICLES = Table("Headlines", _article_rows)
EVENTS = Table("Events", _event_rows)
