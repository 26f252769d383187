"""An article as the user gave it. Every later step points back into its text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_CHARACTERS = 200_000
TOO_LONG = f"the article is longer than the limit of {MAX_CHARACTERS:,} characters"


class InputError(Exception):
    """Input that cannot be used. The message is for the user and names the cause."""


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(TOO_LONG)


class Span(NamedTuple):
    """Python string offsets; `end` is exclusive."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Article:
    id: str
    text: str
    title: str = ""
    references: tuple[str, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The other columns of the row it came from, for exports."""
    place: str = field(default="", compare=False)
    """Where it was read, such as "wire.csv, row 12", to put before an InputError's message."""


@dataclass(frozen=True)
class Failure:
    """A file or row that gave no article. It keeps its position among those that did."""

    id: str
    message: str
    """For the user: the file, the place in it and the cause."""


class Furniture(NamedTuple):
    """Part of the text that is not the story: a title, byline, dateline, caption and so on."""

    span: Span
    kind: str


class Ruling(NamedTuple):
    """The editor's word on whether part of the text is furniture."""

    span: Span
    furniture: bool
