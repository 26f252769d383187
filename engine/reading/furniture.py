"""What stands in an article's text but is not its story."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

import resources
from engine.article import Furniture
from engine.reading import datelines, lexicon
from engine.reading.cleaning import Paragraph

LONGEST = 500
"""A longer paragraph is never furniture as a whole: the story may have been run into it."""
FRONT = 12
"""How many paragraphs may stand above the lead."""
SENTENCE = re.compile(r"""[.!?:;,…—]["')\]]*$|\." \w+ \w+$""")
FIRST_SENTENCE = re.compile(r""".{20,400}?[a-z0-9)]{3}[.!?]["')\]]* (?=["A-Z])""")
LETTER = re.compile(r"[^\W\d_]")
# Headlines leave these out.
SPOKEN = re.compile(
    r"\b(?:said|was|were|had|ha(?:s|ve) been|are \w+ly|on \w+day|yesterday)\b", re.I
)


@dataclass
class Block:
    """A paragraph, and what has been found out about it."""

    whole: Paragraph
    rest: Paragraph
    """What follows its byline and dateline."""
    kind: str = ""
    """Set if all of the rest is furniture."""
    dateline: datelines.Dateline | None = None
    marks: list[Furniture] = field(default_factory=list)

    def take(self, length: int, kind: str) -> None:
        self.marks.append(Furniture(self.rest.part(0, length).span, kind))
        self.rest = self.rest.part(length)
        if not self.rest.text:
            self.kind = kind

    @property
    def is_sentence(self) -> bool:
        return bool(SENTENCE.search(self.rest.text[-30:]))


@cache
def _patterns(table: str) -> re.Pattern[str]:
    """One pattern whose matching group is named for the kind."""
    kinds = resources.table("furniture")[table].items()
    return re.compile("|".join(f"(?P<{kind}>{'|'.join(each)})" for kind, each in kinds), re.I)


@cache
def _caption(part: str) -> re.Pattern[str]:
    return re.compile(resources.table("furniture")["captions"][part], re.I)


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
    _mark_front(blocks)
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
    return len(text) <= LONGEST and unended and bool(_caption("credit").search(text[-180:]))


def _mark_front(blocks: list[Block]) -> None:
    """The title, and whatever else stands above the lead."""
    front = [block for block in blocks[:FRONT] if block.rest.text and not block.kind]
    filed = _filed_from(blocks)
    titled = False
    for block, following in zip(front, [*front[1:], None], strict=False):
        text = block.rest.text
        above_filing = block.whole.offsets[0] < filed
        if following is None or block.dateline:
            break
        if _is_heading(block, titled, above_filing) and _story_follows(block, front):
            is_title = not titled and not _is_label(block, following)
            block.kind = "title" if is_title else "heading"
            titled |= is_title
        elif above_filing and not titled and len(text) < 90 and not SPOKEN.search(text):
            block.kind, titled = "title", True
        elif len(text) < 300 and _is_caption(text):
            block.kind = "caption"
        elif above_filing:
            block.kind = "standfirst"
        else:
            break


def _filed_from(blocks: list[Block]) -> int:
    """Where a byline or a dateline shows that the story begins; else 0."""
    sentences = size = 0
    for index, block in enumerate(blocks[:FRONT]):
        signed = any(mark.kind == "byline" for mark in block.marks)
        if signed or (block.dateline and block.dateline.firm):
            story = [other for other in blocks[index:] if not other.kind]
            round_up = sum(bool(other.dateline) for other in story) > 1
            longer = sum(len(other.rest.text) for other in story) > 2 * size
            return block.whole.offsets[0] if longer and not round_up else 0
        if not block.kind and block.is_sentence:
            sentences, size = sentences + 1, size + len(block.rest.text)
            if block.dateline or sentences > 2 or size > LONGEST or " said" in block.rest.text:
                break
    return 0


def _is_heading(block: Block, titled: bool, above_filing: bool) -> bool:
    text = block.rest.text
    words = text.split()
    if len(words) > 24 or FIRST_SENTENCE.match(text):
        return False
    title_case = len(words) > 2 and not any(word.islower() and len(word) > 4 for word in words)
    title_case &= not text.isupper() and sum(word[0].isupper() for word in words) * 3 > 2 * len(
        words
    )
    if not block.is_sentence:
        return above_filing or title_case or len(words) < 9 or not SPOKEN.search(text)
    if titled or len(words) > 16:
        return False
    if text.rstrip("\"'").endswith(("?", "!")):
        return above_filing or title_case or text.endswith("?")
    # "Prices rise in U.S." ends with an abbreviation's stop, and has a headline's grammar.
    abbreviated = re.search(r"(?:\b(?:[A-Z]\.){2,}|\b(?:Inc|Corp|Co|Jr)\.)$", text)
    terse = not (SPOKEN.search(text) or re.search(r"(?i)\b(?:the|an?|\w{3,}ed)\b", text))
    return bool(abbreviated) and (title_case or terse)


def _story_follows(block: Block, front: list[Block]) -> bool:
    """A lone sentence is the story, with or without its full stop."""
    return any(
        other.whole.offsets[0] > block.whole.offsets[0]
        and (other.is_sentence or len(other.rest.text) > 1.5 * len(block.rest.text) + 20)
        for other in front
    )


def _is_label(block: Block, following: Block) -> bool:
    """A section's, publisher's or writer's name, which is no title."""
    words = [word for word in block.rest.text.split() if word != "and"]
    if len(words) < 4 and not following.is_sentence and len(following.rest.text.split()) > 3:
        return True
    capitalised = len(words) < 7 and all(word[0].isupper() for word in words)
    return len(words) < 2 or (capitalised and not any(map(lexicon.is_common, words)))


def _is_caption(text: str) -> bool:
    return bool(_caption("wording").search(text)) and not SPOKEN.search(
        re.sub(r"on \w+day", "", text)
    )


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
