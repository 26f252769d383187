"""The text layer of a PDF, in paragraphs, without its running headers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise, takewhile
from statistics import median
from threading import Lock
from typing import IO, Any, NamedTuple

from engine.article import MAX_CHARACTERS, TOO_LONG, InputError
from engine.reading.columns import Columns
from engine.reading.decoding import check_size
from engine.reading.layout import ENDED
from engine.reading.stories import Story

MARGIN = 0.12
"""The share of a page's height, at its top and its foot, in which a running line may stand."""
PAGE_NUMBER = re.compile(
    r"^(?i:page) #|\b(?:Page|PAGE) #|^[-–—(\[ ]*#(?: ?(?:/|of) ?#)?[-–—)\] ]*$|^(?:https?|file)://"
)
LOOSE_HYPHEN = re.compile(r"(?<=[a-z])- (?=[a-z])")
"""PDFium sometimes runs on a line that ends in a hyphen."""
LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")

_pdfium_is_busy = Lock()


class Line(NamedTuple):
    text: str
    page: int
    left: float
    bottom: float
    height: float
    in_margin: bool
    """Near the top or the foot, or a short last line, which may be the page's number."""


def pdf(stream: IO[bytes], _: Columns) -> Iterator[Story]:
    import pypdfium2

    check_size(stream)
    try:
        with _pdfium_is_busy, closing(pypdfium2.PdfDocument(stream.read())) as document:
            lines = _lines(document)
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower() or "security" in str(error).lower()
        cause = "locked with a password" if locked else "damaged, or is not a PDF"
        raise InputError(f"the file is {cause}") from None
    if all(_is_page_number(line) for line in lines):
        raise InputError("the PDF has no text layer; a scan needs text recognition (OCR) first")
    yield _story(lines)


def _lines(document: Any) -> list[Line]:
    lines, size = [], 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as layer:
            size += layer.count_chars()
            if size > 1.2 * MAX_CHARACTERS:  # Line ends and running lines are yet to come out.
                raise InputError(TOO_LONG)
            index = end = 0
            text = layer.get_text_range()
            for match in LINE.finditer(text):
                index += len(text[end : match.start()].encode("utf-16-le")) // 2
                end = match.start()
                left, bottom, _, top = layer.get_charbox(min(index, layer.count_chars() - 1), True)
                in_margin = not MARGIN < bottom / (page.get_height() or 1) < 1 - MARGIN
                in_margin |= not text[match.end() : match.end() + 3].strip() and len(match[0]) < 12
                # PDFium has its own mark for a hyphen at the end of a line.
                words = re.sub(r"[\ufffe\x02]", "-", match.group()).strip()
                lines.append(Line(words, number, left, bottom, top - bottom, in_margin))
    return lines


def _shape(line: Line) -> str:
    return re.sub(r"\d+", "#", line.text)


def _is_page_number(line: Line) -> bool:
    return line.in_margin and bool(PAGE_NUMBER.search(_shape(line)))


def _story(lines: list[Line]) -> Story:
    usual = median(line.height for line in lines for _ in line.text[::10])
    places = Counter((_shape(line), round(line.bottom)) for line in lines if line.in_margin)
    lines = [
        line
        for line in lines
        if places[_shape(line), round(line.bottom)] < 2 and not _is_page_number(line)
    ]
    title, body = _split_title(lines, usual)
    return Story(_paragraphs(body), " ".join(line.text for line in title))


def _split_title(lines: list[Line], usual: float) -> tuple[list[Line], list[Line]]:
    """The largest type near the top is the title. A drop capital is not."""
    large = [line for line in lines[:8] if line.height > 1.15 * usual and " " in line.text]
    if not large:
        return [], lines
    start = lines.index(max(large, key=lambda line: round(line.height)))
    title = list(takewhile(lambda line: line.height > 0.95 * lines[start].height, lines[start:]))
    below = lines[start + len(title) :]
    if not below or (len(title) == 1 and below[0].text[0].islower()):
        return [], lines
    return title, [line for line in lines[:start] if not line.in_margin] + below


def _paragraphs(lines: list[Line]) -> str:
    """The lines as they were set, with a blank one wherever the type shows a new paragraph."""
    drops = sorted(a.bottom - b.bottom for a, b in pairwise(lines) if a.bottom - b.bottom > 1)
    leading = drops[len(drops) // 4] if drops else 0
    text = [line.text for line in lines[:1]]
    for above, below in pairwise(lines):
        spaced = above.page == below.page and above.bottom - below.bottom > 1.25 * leading
        indented = 0.5 < (below.left - above.left) / (below.height or 1) < 5
        resized = abs(above.height - below.height) > 0.2 * below.height
        fresh = spaced or resized or (indented and ENDED.search(above.text[-6:]))
        text += ["\n\n" if fresh and not below.text[0].islower() else "\n", below.text]
    return LOOSE_HYPHEN.sub("-\n", "".join(text))
