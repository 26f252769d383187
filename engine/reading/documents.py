"""Files that hold one story."""

from collections.abc import Iterable, Iterator
from typing import IO

from engine.article import MAX_CHARACTERS
from engine.reading.columns import Columns
from engine.reading.decoding import lines
from engine.reading.stories import Story


def within_limit(parts: Iterable[str]) -> str:
    """The parts joined, stopping once they are too long for an article."""
    kept, size = [], 0
    for part in parts:
        kept.append(part)
        size += len(part) - part.endswith("\r\n")
        if size > MAX_CHARACTERS:
            break
    return "".join(kept)


def plain(stream: IO[bytes], _: Columns) -> Iterator[Story]:
    yield Story(within_limit(lines(stream)))
