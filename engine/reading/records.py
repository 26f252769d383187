"""JSON and JSON Lines."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO, Any

from engine.article import MAX_CHARACTERS, InputError
from engine.reading.columns import SAMPLE, Columns, Row, stories, text_headers
from engine.reading.decoding import MAX_BYTES, MAX_LINE, TOO_LARGE, lines, whole_text, within_limit
from engine.reading.stories import Story


def json_document(stream: IO[bytes], columns: Columns) -> Iterator[Story]:
    return _from_document(whole_text(stream), columns)


def _from_document(text: str, columns: Columns) -> Iterator[Story]:
    try:
        document = json.loads(text, strict=False)
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError as error:
        if getattr(error, "msg", "") == "Extra data" and _is_record(text.lstrip().split("\n")[0]):
            return _from_lines(io.StringIO(text, newline=""), columns)
        raise InputError(f"this is not valid JSON ({error})") from None
    found = _records_in(document, columns, depth=3) or document
    records = found if isinstance(found, list) else [found]
    return _stories((_row(each, f"item {n}") for n, each in enumerate(records, 1)), columns)


def _records_in(value: Any, columns: Columns, depth: int) -> list[Any]:
    """The articles, which may be wrapped as in {"status": "ok", "articles": [...]}."""
    if isinstance(value, list):
        return value if any(isinstance(each, dict) for each in value[:SAMPLE]) else []
    if not isinstance(value, dict) or not depth:
        return []
    inner = max(
        (_records_in(each, columns, depth - 1) for each in value.values()), key=len, default=[]
    )
    if inner and _has_text(inner[0], columns) and "text" not in value:
        return inner
    return [value] if _has_text(value, columns) else inner


def _has_text(record: Any, columns: Columns) -> bool:
    keys = [k for k, v in record.items() if isinstance(v, str)] if isinstance(record, dict) else []
    return bool(text_headers(keys, columns))


def _is_record(line: str) -> bool:
    return not _parse(line, "").problem


def json_lines(stream: IO[bytes], columns: Columns) -> Iterator[Story]:
    return _by_opening(stream, columns, otherwise=_from_lines)


def text_or_json(stream: IO[bytes], columns: Columns) -> Iterator[Story]:
    """For input without a telling name."""
    return _by_opening(stream, columns, lambda text, _: iter([Story(within_limit(text))]))


def _by_opening(
    stream: IO[bytes],
    columns: Columns,
    otherwise: Callable[[Iterable[str], Columns], Iterator[Story]],
) -> Iterator[Story]:
    rest = lines(stream)
    opening: list[str] = []
    for line in islice(rest, 5):
        opening.append(line)
        if len(line) > MAX_CHARACTERS:
            break
    start, text = "".join(line[:200] for line in opening), chain(opening, rest)
    if re.match(r'\s*\{[ \t]*["}]', start):
        return _from_lines(text, columns)
    if re.match(r'\s*(?:\[\s*)?\{\s*"', start):
        return _from_document(within_limit(text, MAX_BYTES, TOO_LARGE), columns)
    return otherwise(text, columns)


def _from_lines(text: Iterable[str], columns: Columns) -> Iterator[Story]:
    rows = (_parse(line, f"line {n}") for n, line in enumerate(text, 1) if line.strip())
    return _stories(rows, columns)


def _stories(rows: Iterator[Row], columns: Columns) -> Iterator[Story]:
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
        return _row(json.loads(line.removeprefix("\ufeff"), strict=False), place)
    except (ValueError, RecursionError) as error:
        return Row(place, {}, f"this is not valid JSON ({getattr(error, 'msg', error)})")


def _row(record: Any, place: str) -> Row:
    if isinstance(record, dict):
        return Row(place, record)
    return Row(place, {}, 'this is not a JSON object such as {"id": ..., "text": ...}')
