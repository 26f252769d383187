"""JSON and JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from engine import __version__
from engine.export.record import Layout, Record
from engine.results import Headline, RankedEvent

EVENT_FIELDS = (
    *("subject", "predicate", "object", "negated", "modality"),
    *("tense", "speaker", "sentence", "salience"),
)


def json_lines(records: Iterable[Record], layout: Layout) -> Iterator[str]:
    for record in records:
        yield to_json(_fields(record, layout)) + "\n"


def json_array(records: Iterable[Record], layout: Layout) -> Iterator[str]:
    yield "["
    for number, record in enumerate(records):
        yield (",\n" if number else "\n") + to_json(_fields(record, layout))
    yield "\n]\n"


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def event_fields(event: RankedEvent) -> dict[str, Any]:
    fields = {name: getattr(event, name) for name in EVENT_FIELDS}
    return fields | {"salience": float(f"{event.salience:.4g}")}


def warning_fields(headline: Headline) -> list[dict[str, str]]:
    return [
        {"kind": each.kind, "message": each.message, "words": headline.text[slice(*each.word)]}
        for each in headline.warnings
    ]


def _fields(record: Record, layout: Layout) -> dict[str, Any]:
    return {
        "id": record.id,
        "title": record.title,
        "headlines": [_headline(each, record) for each in record.draft.headlines],
        "chosen": {preset: _headline(each, record) for preset, each in record.chosen.items()},
        "note": record.draft.note,
        "keywords": record.draft.keywords,
        "events": [event_fields(event) for event in record.draft.events],
        "columns": {name: record.columns.get(name, "") for name in layout.columns},
        "error": record.error or None,
        "version": __version__,
        "settings": asdict(layout.settings),
    }


def _headline(headline: Headline, record: Record) -> dict[str, Any]:
    return {
        "text": headline.text,
        "warnings": warning_fields(headline),
        "lines": record.as_set(headline).split("\n"),
        "rewritten": headline.rewritten,
        "sources": [[headline.text[slice(*each.word)], each.source] for each in headline.sources],
    }
