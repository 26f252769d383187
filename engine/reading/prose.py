"""The story within an article's text, cleaned for the parser, with the way back."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.article import Furniture, InputError, Ruling, Span, check_length
from engine.reading import layout, lexicon
from engine.reading.cleaning import INVISIBLE, Paragraph, clean
from engine.reading.furniture import LETTER, sort_out
from engine.reading.language import is_english

OPENING = 2000
"""A title stands within this many characters of the start."""


@dataclass(frozen=True)
class Prose:
    paragraphs: tuple[Paragraph, ...]
    furniture: tuple[Furniture, ...]


def find_prose(text: str, rulings: Sequence[Ruling] = ()) -> Prose:
    """Separate news from furniture. Raises InputError for text that cannot be headlined."""
    check_length(text)
    if not LETTER.search(text):
        raise InputError("the article has no words" if text.strip() else "the article is empty")
    paragraphs, furniture = _sorted_out(text)
    for ruling in rulings:
        furniture = _obey(ruling, furniture, len(text))
    story = list(_without(paragraphs, furniture))
    if not story:
        kinds = ", ".join(dict.fromkeys(mark.kind for mark in furniture))
        raise InputError(f"the article has no story, only furniture ({kinds})")
    whole = " ".join(paragraph.text for paragraph in story)
    if not is_english(whole):
        raise InputError("the text is not in English, the only language that Hedsmith reads")
    return Prose(tuple(_cased(each, whole.islower()) for each in story), tuple(furniture))


def find_title(text: str) -> str:
    """The story's existing headline as it was typed, or ""."""
    _, furniture = _sorted_out(text[:OPENING])
    title = next((text[slice(*span)] for span, kind in furniture if kind == "title"), "")
    return " ".join(re.sub(f"[{INVISIBLE}]", "", title).split())


def _sorted_out(text: str) -> tuple[list[Paragraph], list[Furniture]]:
    cleaned = (clean(text, span) for span in layout.paragraphs(text))
    return sort_out([paragraph for paragraph in cleaned if paragraph.text])


def _obey(ruling: Ruling, furniture: list[Furniture], length: int) -> list[Furniture]:
    start, end = max(ruling.span.start, 0), min(ruling.span.end, length)
    if start >= end:
        return furniture
    marks = [Furniture(Span(start, end), "marked")] if ruling.furniture else []
    for span, kind in furniture:
        outside = (Span(span.start, min(span.end, start)), Span(max(span.start, end), span.end))
        marks += [Furniture(part, kind) for part in outside if part.start < part.end]
    return sorted(marks)


def _without(paragraphs: list[Paragraph], furniture: list[Furniture]) -> Iterator[Paragraph]:
    spans = [mark.span for mark in furniture]
    for paragraph in paragraphs:
        start, end = paragraph.span
        first = bisect_right(spans, start, key=lambda span: span.end)
        last = bisect_left(spans, end, key=lambda span: span.start)
        kept = paragraph.without(spans[first:last]) if first < last else paragraph
        if LETTER.search(kept.text):
            yield kept


def _cased(paragraph: Paragraph, story_in_lower_case: bool) -> Paragraph:
    """The parser and the headline both need to tell names from other words."""
    if story_in_lower_case or (paragraph.text.isupper() and paragraph.text.count(" ") > 1):
        return replace(paragraph, text=lexicon.true_case(paragraph.text))
    return paragraph
