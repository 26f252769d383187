"""What stands in an article's text but is not its story."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise

import resources
from engine.article import Furniture
from engine.reading import datelines, lexicon
from engine.reading.blocks import FIRST_SENTENCE, LONGEST, SPOKEN, Block, caption_pattern
from engine.reading.cleaning import Paragraph
from engine.reading.front import mark_front

LETTER = re.compile(r"[^\W\d_]")


@cache
def _patterns(table: str) -> re.Pattern[str]:
    """One pattern whose matching group is named for the kind."""
    kinds = resources.table("furniture")[table].items()
    return re.compile("|".join(f"(?P<{kind}>{'|'.join(each)})" for kind, each in kinds), re.I)


def sort_out(paragraphs: list[Paragraph]) -> tuple[list[Paragraph], list[Furniture]]:
    """The paragraphs, numbered by round-up item, and the furniture within them, in order."""
    blocks = [Block(part, part) for paragraph in paragraphs for part in _items(paragraph)]
    seen: set[str] = set()
    opening = None
    for block in blocks:
        # Past the lead, a doubtful dateline is believed only if the lead had one like it.
        _mark(
            block, doubtful_too=not opening or bool(opening.dateline and not opening.dateline.firm)
        )
        if not block.kind and block.rest.text in seen:
            block.kind = "repeat"
        seen.add(block.rest.text)
        if not opening and not block.kind and block.is_sentence:
            opening = block
    mark_front(blocks)
    _mark_headings(blocks)
    _keep_something(blocks)
    return list(_numbered(blocks)), [mark for block in blocks for mark in _marks(block)]


def _items(paragraph: Paragraph) -> list[Paragraph]:
    starts = [0, *datelines.later_datelines(paragraph.text)]
    if len(starts) == 1:
        return [paragraph]
    return [paragraph.part(*ends) for ends in pairwise([*starts, len(paragraph.text)])]


def _mark(block: Block, doubtful_too: bool) -> None:
    """What a paragraph shows by itself."""
    if not LETTER.search(block.rest.text):
        block.kind = "divider"
        return
    _take_prefix(block)
    text = block.rest.text
    if length := datelines.byline(text):
        block.take(length, "byline")
    elif len(text) < 120 and datelines.TIMESTAMP.match(text):
        block.kind = "timestamp"
    elif not _mark_by_wording(block) and not block.kind and _is_credited(text):
        block.kind = "caption"
    found = None if block.kind else datelines.dateline(block.rest.text)
    if found and (found.firm or (doubtful_too and block.is_sentence)):
        block.dateline = found
        block.take(found.end, "dateline")
        _take_prefix(block)
        _mark_by_wording(block)


def _take_prefix(block: Block) -> None:
    if prefix := _patterns("prefixes").match(block.rest.text):
        block.take(prefix.end(), str(prefix.lastgroup))


def _mark_by_wording(block: Block) -> bool:
    text = block.rest.text
    found = _patterns("openings").match(text[: LONGEST + 1])
    if found and len(text) <= LONGEST:
        block.kind = str(found.lastgroup)
    elif found and found.end() < 40 and (sentence := FIRST_SENTENCE.match(text)):
        block.take(sentence.end(), str(found.lastgroup))
    return bool(found)


def _is_credited(text: str) -> bool:
    unended = not text.endswith((".", '"')) or "hoto" in text[-80:]
    return len(text) <= LONGEST and unended and bool(caption_pattern("credit").search(text[-180:]))


def _mark_headings(blocks: list[Block]) -> None:
    """Subheads and the scraps of a chart, in a story that otherwise ends its sentences."""
    story = [block for block in blocks if not block.kind]
    if not any(block.is_sentence for block in story):
        return
    for block, following in zip(story[1:], [*story[2:], None], strict=False):
        text = block.rest.text
        if block.marks or block.is_sentence or SPOKEN.search(text):
            continue
        heads_item = following is not None and following.dateline is not None
        if len(text.split()) <= (16 if heads_item else 8):
            block.kind = "heading"
        elif len(re.findall(r"\b[a-z]{2}", text)) * 5 < text.count(" ") and not text.isupper():
            block.kind = "embed"


def _keep_something(blocks: list[Block]) -> None:
    """If every paragraph looks like furniture, the longest sentence was misjudged."""
    if blocks and all(block.kind for block in blocks):
        longest = max(blocks, key=lambda block: len(block.rest.text))
        if "." in longest.rest.text and len(longest.rest.text.split()) > 5:
            longest.kind = ""


def _numbered(blocks: list[Block]) -> Iterator[Paragraph]:
    item, begun = 0, False
    for block in blocks:
        if block.dateline and begun and block.kind != "repeat":
            item, begun = item + 1, False
        begun |= not block.kind
        yield replace(block.whole, item=item) if item else block.whole


def _marks(block: Block) -> Iterator[Furniture]:
    yield from block.marks
    text = block.rest.text
    if block.kind and text:
        yield Furniture(block.rest.span, block.kind)
        return
    end = 0
    for bracket in re.finditer(r"[(<\[]", text):
        start = bracket.start()
        found = _patterns("brackets").match(text, start) or _bare_ticker(text, start)
        if found and start >= end:
            end = found.end()
            yield Furniture(block.rest.part(start, end).span, str(found.lastgroup))


def _bare_ticker(text: str, start: int) -> re.Match[str] | None:
    """ "Intel (INTC)" gives a ticker, where "World Health Organization (WHO)" gives a name."""
    found = re.compile(r"(?P<ticker>\([A-Z]{2,5}\))").match(text, start)
    before = text[max(start - 60, 0) : start]
    name = found and re.search(r"([A-Z]\w* )??([A-Z])[a-z]+(?:'s| Inc\.?| Corp\.?)? $", before)
    if not found or not name or name[1] or name[2] != found[0][1]:
        return None
    return None if lexicon.count(found[0][1:-1]) > 100 or " of " in before[-20:] else found
