"""What the reviewer learns from: both drafters' headlines, with model-labelled marks.

A draft is mostly the publisher's words, so `marks.tsv.gz` gives those only by their place in the
article. A field such as "3 #1 approves #7" is a mark, then the draft.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from sentencepiece import SentencePieceProcessor
from tqdm import tqdm

from engine.analysis import analyse
from engine.article import Article
from engine.drafting.reviewer import pack
from resources.recipes.reviewer.network import Marked

_WORD = re.compile(r"\w+")
_READ_CHARACTERS = 2000
_MOST_HEADLINES, _MOST_PIECES, _BATCH = 11, 400, 6


class Story(NamedTuple):
    sentences: list[str]
    marks: dict[str, int]


def read_stories(articles: Sequence[Article], marked: Mapping[str, list[str]]) -> Iterator[Story]:
    for article in tqdm([each for each in articles if each.id in marked], "marks", mininterval=30):
        analysis, words = analyse(article.text[:_READ_CHARACTERS]), _WORD.findall(article.text)
        marks = {_spelt(field[2:], words): int(field[0]) for field in marked[article.id]}
        yield Story(analysis.sentence_texts, marks)


def _spelt(draft: str, words: list[str]) -> str:
    return re.sub(r"#(\d+)", lambda place: words[int(place[1])], draft)


def batches(
    stories: list[Story], tokenizer: SentencePieceProcessor, random: Random
) -> list[list[Marked]]:
    """One epoch, in shuffled batches of like length, which need little padding."""
    rows = []
    for sentences, marks in stories:
        headlines = random.sample(list(marks), min(len(marks), _MOST_HEADLINES))
        row = pack(tokenizer, sentences, headlines)
        if len(row.pieces) <= _MOST_PIECES:
            rows.append((row, [marks[headline] for headline in headlines]))
    rows.sort(key=lambda row: len(row[0].pieces) + 6 * random.random())
    found = [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]
    random.shuffle(found)
    return found
