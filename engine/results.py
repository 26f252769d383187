"""What the engine hands to the window, the command line and the exports."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.article import Span


class Source(NamedTuple):
    """Where one word of a headline came from."""

    word: Span
    """In the headline."""
    source: Span | None
    """In the article's text; None when the article has nothing like it."""
    own: bool
    """The article's own word, however inflected, rather than a synonym or an addition."""


class Problem(NamedTuple):
    """A warning from the meaning check."""

    kind: str
    message: str
    word: Span
    """The words at fault, in the headline."""
    source: Span | None = None
    """What the article says instead."""


@dataclass(frozen=True)
class Headline:
    text: str
    sources: tuple[Source, ...] = ()
    warnings: tuple[Problem, ...] = ()
    rewritten: bool = False


@dataclass(frozen=True)
class RankedEvent:
    subject: str
    predicate: str
    object: str
    negated: bool
    modality: str
    tense: str
    speaker: str
    sentence: str
    salience: float
    """From 0 to 1, the top event having 1."""
    anchor: Span
    """The predicate, by which steering names the event."""
    spans: tuple[Span, ...]
    """Subject, predicate and object, for highlighting."""
    sentence_span: Span


class Vertex(NamedTuple):
    word: str
    weight: float
    spans: tuple[Span, ...]
    """Each place where the word stands in the article."""


@dataclass(frozen=True)
class GraphPicture:
    """A word graph pruned for reading. Vertices are in topological order."""

    vertices: tuple[Vertex, ...]
    edges: tuple[tuple[int, int, float], ...]
    path: tuple[int, ...]
    """The vertices that the headline passes through, in its order."""


@dataclass(frozen=True)
class Draft:
    headlines: tuple[Headline, ...]
    events: tuple[RankedEvent, ...]
    """Every event of the article, the most salient first."""
    keywords: tuple[str, ...] = ()
    note: str = ""
    """For the editor: why there is no headline, or that the article is opinion."""
