"""One story, from wherever it came, to an Article."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.article import Article, check_length
from engine.reading.prose import find_title

LINE_END = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Story:
    """What a format's reader finds. The empty fields are filled from the file and the text."""

    text: str = ""
    title: str = ""
    id: str = ""
    references: tuple[str, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    place: str = ""
    """Within a collection, such as "row 12"."""
    problem: str = ""
    """Why this row of a collection cannot be used."""


def printable(text: str) -> str:
    """With plain line ends, and without what no editor shows and no file can hold."""
    return UNPRINTABLE.sub("", LINE_END.sub("\n", text))


def from_text(text: str, id: str, title: str = "") -> Article:
    """A pasted story. Its headline, if it has one, stays in the text and becomes the title."""
    text = printable(text)
    check_length(text)
    return Article(id, text, " ".join(printable(title).split()) or find_title(text))
