"""An article as the user gave it. Every later step points back into its text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_CHARACTERS = 200_000


class InputError(Exception):
    """Input that cannot be used. The message is for the user and names the cause."""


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


class Furniture(NamedTuple):
    """Part of the text that is not the story: a title, byline, dateline, caption and so on."""

    span: Span
    kind: str


class Ruling(NamedTuple):
    """The editor's word on whether part of the text is furniture."""

    span: Span
    furniture: bool
