"""What an export says about one article, and the wording that the formats share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine import __version__
from engine.results import Draft, Headline, RankedEvent
from engine.settings import Settings

NO_DRAFT = Draft((), ())


@dataclass(frozen=True)
class Record:
    id: str
    title: str = ""
    draft: Draft = NO_DRAFT
    error: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The other columns of the article's row. The layout says which are written."""
    chosen: Mapping[str, Headline] = field(default_factory=dict)
    """The editor's headline for each preset, with its warnings."""
    lines: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """From a headline's text to its lines, where it is set on several."""

    @property
    def headline(self) -> Headline | None:
        """The editor's first choice, or else the best draft."""
        return next(iter(self.chosen.values() or self.draft.headlines), None)

    @property
    def alternatives(self) -> list[Headline]:
        shown = self.chosen.values() or self.draft.headlines[:1]
        taken = {headline.text for headline in shown}
        return [headline for headline in self.draft.headlines if headline.text not in taken]

    def as_set(self, headline: Headline, line_break: str = "\n") -> str:
        return line_break.join(self.lines.get(headline.text, [headline.text]))


@dataclass(frozen=True)
class Layout:
    """What is the same for every record of an export."""

    settings: Settings = field(default_factory=Settings)
    columns: tuple[str, ...] = ()
    """Which of the input's other columns to write."""
    presets: tuple[str, ...] = ()
    """The presets for which an editor may have chosen headlines. Each gets a column."""

    @property
    def stamp(self) -> str:
        settings, fit = self.settings, self.settings.fit
        lines = f" x {fit.lines} lines" if fit.lines > 1 else ""
        return (
            f"Hedsmith {__version__}; method {settings.method}, beam {settings.beam}, "
            f"fluency {settings.fluency:g}, events {settings.events}, count {settings.count}, "
            f"fit {fit.limit:g} {fit.unit}{lines}, case {settings.case}"
        )

    def top_events(self, record: Record) -> tuple[RankedEvent, ...]:
        return record.draft.events[: self.settings.events]


def qualifiers(event: RankedEvent) -> list[str]:
    """What keeps an event from being read as plain fact."""
    source = event.speaker and f"according to {event.speaker}"
    return list(filter(None, ["negated" if event.negated else "", event.modality, source]))


def describe(event: RankedEvent) -> str:
    """Such as "Acme | acquire | Bolt (negated, according to Acme)"."""
    triple = " | ".join(part or "?" for part in (event.subject, event.predicate))
    triple += f" | {event.object}" if event.object else ""
    return f"{triple} ({', '.join(found)})" if (found := qualifiers(event)) else triple
