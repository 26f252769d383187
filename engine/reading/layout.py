"""Lines to paragraphs, whether or not the lines were wrapped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

import resources
from engine.article import Span
from engine.reading import lexicon

LINE = re.compile(r"\S(?:[^\n\r\x0b\x0c\x85\u2028\u2029]*\S)?")
ENDED = re.compile(r"""[.!?:…]["'”’)\]]*$""")
LOWER_CASE_START = re.compile(r"""["“‘(`]*[a-z][a-z'’\xad\ufb00-\ufb06-]*(?:[\s,;]|\.?$|\.\W)""")
# A bullet, byline or dateline opens a paragraph even after a full line.
FRESH_START = re.compile(r"[•*#] |B[yY] [A-Z]|[A-Z]{3}[\w .,']{0,40}(\(\w+\) ?)?(—|--| [-_–] )")
FULL_GRAMMAR = re.compile(r"[,.] |\b(?:the|an?|ha[sd]|have|was|were|said|is|are)\b", re.IGNORECASE)
WIDEST = 160
"""No one wraps lines wider than this."""


class Line(NamedTuple):
    text: str
    span: Span
    breaks: int
    """How many line ends come before it."""


class Wrapping(NamedTuple):
    width: float
    breaks: int
    certain: bool


def paragraphs(text: str) -> Iterator[Span]:
    lines = list(_lines(text))
    if not lines:
        return
    wrapping = _wrapping(lines)
    start = lines[0].span.start
    for above, below in pairwise(lines):
        opening = above.span.start == start and above in lines[:3]
        if not _continues(above, below, wrapping, opening):
            yield Span(start, above.span.end)
            start = below.span.start
    yield Span(start, lines[-1].span.end)


def _lines(text: str) -> Iterator[Line]:
    end = 0
    for match in LINE.finditer(text):
        gap = text[end : match.start()]
        yield Line(match.group(), Span(*match.span()), len(f"{gap}.".splitlines()) - 1)
        end = match.end()


def _wrapping(lines: list[Line]) -> Wrapping:
    """Lines that break off in mid-sentence show how wide a full line is."""
    broken = [(above, below) for above, below in pairwise(lines) if _breaks_off(above, below)]
    if not broken:
        width = max(len(line.text) for line in lines)
        # Where blank lines part the paragraphs, a single line end is more likely a wrap.
        narrowest = 30 if any(line.breaks > 1 for line in lines[1:]) else 55
        return Wrapping(width if narrowest <= width <= WIDEST else float("inf"), 1, certain=False)
    width = median_high(len(above.text) for above, _ in broken)
    double_spaced = all(below.breaks > 1 for _, below in broken)
    certain = len(broken) * 8 >= len(lines)
    return Wrapping(width, 2 if double_spaced and certain else 1, certain)


def _breaks_off(above: Line, below: Line) -> bool:
    if ENDED.search(above.text[-6:]):
        return False
    last = above.text[-12:].split()[-1]
    if last.endswith((",", "\xad")) or last in resources.words("reading", "dangling"):
        return not FRESH_START.match(below.text) or below.text[0] not in "•*#B"
    return bool(LOWER_CASE_START.match(below.text)) and (below.breaks < 2 or len(above.text) > 45)


def _continues(above: Line, below: Line, wrapping: Wrapping, opening: bool) -> bool:
    if _breaks_off(above, below):
        return True
    if below.breaks > wrapping.breaks:
        return False
    ended = ENDED.search(above.text[-6:])
    if ended and LOWER_CASE_START.match(below.text):
        return True
    first = below.text[:60].split()[0]
    if len(above.text) + 1 + len(first) < 0.9 * wrapping.width:
        return False
    if not above.text.isupper() and FRESH_START.match(below.text):
        return False
    if ended:
        return wrapping.certain and not above.text.endswith(":")
    return not (opening and _is_heading(above.text, below.text, first))


def _is_heading(line: str, following: str, first: str) -> bool:
    """A headline that happens to fill its line, straight above the story."""
    if line.isupper():
        return not following.isupper()
    return first.istitle() and not FULL_GRAMMAR.search(line) and lexicon.is_common(first, odds=20)
