"""For people to read: plain text, and an HTML page for printing."""

from collections.abc import Iterable, Iterator

import resources
from engine.export.record import Layout, Record, describe, qualifiers
from engine.results import Headline

EVENTS_IN_TEXT = 5


def plain_text(records: Iterable[Record], layout: Layout) -> Iterator[str]:
    for record in records:
        yield "\n".join(_lines(record, layout)) + "\n\n"
    yield layout.stamp + "\n"


def html_page(records: Iterable[Record], layout: Layout) -> Iterator[str]:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    template = environment.from_string((resources.FOLDER / "report.html").read_text("utf-8"))
    page = template.stream(records=records, layout=layout, qualifiers=qualifiers)
    page.enable_buffering(500)
    return page


def _lines(record: Record, layout: Layout) -> Iterator[str]:
    yield f"{record.id}: {record.title}" if record.title else record.id
    if record.error:
        yield f"  Failed: {record.error}"
    for preset, headline in record.chosen.items():
        yield from _headline(f"{preset}:", headline, record)
    for number, headline in enumerate(record.draft.headlines, 1):
        yield from _headline(f"{number}.", headline, record)
    details = {
        "Note": record.draft.note,
        "Keywords": ", ".join(record.draft.keywords),
        **{name: record.columns.get(name, "") for name in layout.columns},
    }
    yield from (f"  {name}: {value}" for name, value in details.items() if value)
    if record.draft.events:
        yield "  Events:"
    for event in record.draft.events[:EVENTS_IN_TEXT]:
        yield f"    {event.salience:.2f}  {describe(event)}"


def _headline(label: str, headline: Headline, record: Record) -> Iterator[str]:
    yield f"  {label} {record.as_set(headline, ' / ')}"
    yield from (f"     Warning: {warning.message}" for warning in headline.warnings)
