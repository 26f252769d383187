"""JSON and JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import IO, Any

from engine.reading.columns import Columns, Row, stories
from engine.reading.decoding import MAX_LINE, lines
from engine.reading.stories import Story


def json_lines(stream: IO[bytes], columns: Columns) -> Iterator[Story]:
    return from_json_lines(lines(stream), columns)


def from_json_lines(text: Iterable[str], columns: Columns) -> Iterator[Story]:
    rows = (_parse(line, f"line {n}") for n, line in enumerate(text, 1) if line.strip())
    first = next(rows, None)
    if first:
        yield from stories(chain([first], rows), _with_own_names(columns, first))


def _with_own_names(columns: Columns, row: Row) -> Columns:
    """The documented keys are never ambiguous, whatever else a record holds."""
    own = [role for role in ("text", "title", "id") if role in row.cells]
    return replace(columns, **{role: role for role in own if getattr(columns, role) is None})


def _parse(line: str, place: str) -> Row:
    if len(line) > MAX_LINE:
        return Row(place, {}, f"the line is longer than the limit of {MAX_LINE:,} characters")
    try:
        return _row(json.loads(line, strict=False), place)
    except (ValueError, RecursionError) as error:
        return Row(place, {}, f"this is not valid JSON ({getattr(error, 'msg', error)})")


def _row(record: Any, place: str) -> Row:
    if isinstance(record, dict):
        return Row(place, record)
    return Row(place, {}, 'this is not a JSON object such as {"id": ..., "text": ...}')
