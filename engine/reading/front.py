"""The title, and whatever else stands above the lead."""

import re
from itertools import pairwise

import resources
from engine.reading import lexicon
from engine.reading.blocks import FIRST_SENTENCE, LONGEST, SPOKEN, Block, caption_pattern

FRONT = 12
"""How many paragraphs may stand above the lead."""
# A lead is in the past tense, where a caption or a standfirst is in the present.
REPORTED = re.compile(r"\b(?:said|was|were|had)\b|^[^,]*\b[a-z]{3,}ed\b.*\b[A-Z][a-z]+day\b")
ARTICLE = re.compile(r"\b(?:the|an?)\b", re.IGNORECASE)
ABBREVIATED = re.compile(r"\b(?:(?:[A-Z]\.){2,}|(?:Inc|Corp|Co|Jr)\.)$")
PICTURE_CREDIT = re.compile(r"\W*(?:photo|image|picture|credit)\w*(?: credit| by|:).{1,50}$", re.I)


def mark_front(blocks: list[Block]) -> None:
    front = [block for block in blocks[:FRONT] if block.rest.text and not block.kind]
    credited = [a for a, b in pairwise(blocks[:FRONT]) if PICTURE_CREDIT.match(b.whole.text)]
    filed = _filed_from(blocks)
    titled = False
    for block, following in pairwise(front):
        text = block.rest.text
        above_filing = block.whole.offsets[0] < filed
        if block.dateline:
            break
        if _is_caption(text, any(block is each for each in credited) and block.is_sentence):
            block.kind = "caption"
        elif _is_heading(block, titled, above_filing) and _story_follows(block, front):
            block.kind = "heading" if titled or _is_label(block, following) else "title"
        elif above_filing:
            terse = len(text) < 90 and not SPOKEN.search(text)
            block.kind = "title" if terse and not titled else "standfirst"
        else:
            break
        titled |= block.kind == "title"


def _filed_from(blocks: list[Block]) -> int:
    """Where a byline or a dateline shows that the story begins; else 0."""
    sentences = size = 0
    for index, block in enumerate(blocks[:FRONT]):
        signed = block.kind == "byline" or any(mark.kind == "byline" for mark in block.marks)
        if signed or (block.dateline and block.dateline.firm):
            story = [other for other in blocks[index:] if not other.kind]
            round_up = sum(bool(other.dateline) for other in story) > 1
            longer = sum(len(other.rest.text) for other in story) > 2 * size
            return block.whole.offsets[0] if longer and not round_up else 0
        if not block.kind and block.is_sentence:
            sentences, size = sentences + 1, size + len(block.rest.text)
            if (
                block.dateline
                or sentences > 2
                or size > LONGEST
                or REPORTED.search(block.rest.text)
            ):
                break
    return 0


def _is_caption(text: str, credited: bool) -> bool:
    if len(text) > 300 or REPORTED.search(text):
        return False
    return credited or ("." in text and bool(caption_pattern("wording").search(text)))


def _is_heading(block: Block, titled: bool, above_filing: bool) -> bool:
    text = block.rest.text
    words = text.split()
    if len(words) > 24 or FIRST_SENTENCE.match(text):
        return False
    if not block.is_sentence:
        unstopped_lead = len(words) > 8 and SPOKEN.search(text) and ARTICLE.search(text)
        return above_filing or not unstopped_lead or _is_title_case(words)
    if titled or len(words) > 16:
        return False
    if _is_title_case(words) or text.endswith("?"):
        return True
    # "Prices rise in U.S." ends with an abbreviation's stop, and has a headline's grammar.
    terse = not (SPOKEN.search(text) or ARTICLE.search(text) or re.search(r"\w{3}ed\b", text, re.I))
    return terse and bool(ABBREVIATED.search(text))


def _is_title_case(words: list[str]) -> bool:
    """Ordinary words have capitals, and only the smallest lack them."""
    small = resources.words("reading", "small")
    if any(word.islower() and word not in small for word in words):
        return False
    return sum(word.istitle() and lexicon.is_common(word.strip(".,:?!")) for word in words[1:]) > 1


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
    if len(words) > 6 or not all(word[0].isupper() for word in words):
        return len(words) < 2
    title_follows = not (following.is_sentence or following.dateline)
    if len(words) < 4 and title_follows and len(following.rest.text.split()) > 3:
        return True
    return len(words) < 2 or not any(map(lexicon.is_common, words))
