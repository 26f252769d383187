"""What the reviewer and the splicer learn from: model-labelled drafts and model-written headlines.

A draft is mostly the publisher's words, so `marks.tsv.gz` gives those only by their place in the
article. A field such as "3 #1 approves #7" is a mark, then the draft.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from sentencepiece import SentencePieceProcessor
from tqdm import tqdm

from engine.analysis.model import Parse
from engine.analysis.parsing import parse
from engine.article import Article, InputError
from engine.checking.passages import evidence, texts
from engine.checking.reviewer import Mark, Pack, pack
from engine.drafting.lattice import lattice
from resources.recipes.reviewer.network import padded_length
from resources.recipes.reviewer.splicing import Spliced, path

_WORD = re.compile(r"\w+")
_READ_CHARACTERS = 1500
_PASSAGE_WORDS = 15, 80
_SCATTERED_SHARE = 0.3
_MOST_PATHS, _MOST_DRAFTS, _MOST_PIECES = 5, 10, 360
_BATCH_PIECES = 1200


class Story(NamedTuple):
    opening: Parse
    written: Sequence[str]
    marks: Mapping[str, int]


class Row(NamedTuple):
    pack: Pack
    marks: list[int]
    spliced: Spliced


def read_stories(
    articles: Sequence[Article], written: Mapping[str, list[str]], marked: Mapping[str, list[str]]
) -> Iterator[Story]:
    for article in tqdm(articles, "stories", mininterval=30):
        words = _WORD.findall(article.text)
        marks = {_spelt(each[2:], words): int(each[0]) for each in marked.get(article.id, ())}
        try:
            yield Story(parse(article.text[:_READ_CHARACTERS]), written.get(article.id, ()), marks)
        except InputError:
            continue


def _spelt(draft: str, words: list[str]) -> str:
    return re.sub(r"#(\d+)", lambda place: words[int(place[1])], draft)


def batches(
    stories: Iterable[Story], tokenizer: SentencePieceProcessor, random: Random
) -> list[list[Row]]:
    """Shuffled, and each of rows of like length, which need little padding."""
    alike: dict[int, list[Row]] = {}
    for row in filter(None, (_row(story, tokenizer, random) for story in stories)):
        alike.setdefault(padded_length(row.pack), []).append(row)
    found = [
        rows[start : start + _BATCH_PIECES // length]
        for length, rows in alike.items()
        for start in range(0, len(rows), _BATCH_PIECES // length)
    ]
    random.shuffle(found)
    return found


def _row(story: Story, tokenizer: SentencePieceProcessor, random: Random) -> Row | None:
    opening, written, marks = story
    drafts = random.sample(list(marks), min(len(marks), _MOST_DRAFTS))
    excellent = [draft for draft in drafts if marks[draft] == Mark.EXCELLENT]
    headlines = list(dict.fromkeys([*written, *excellent[:2]]))[:_MOST_PATHS]
    given = _passage(opening, headlines, random)
    numbers = evidence(opening, given, range(len(opening.sentences)), drafts)
    graph, packed = lattice(opening, numbers), pack(tokenizer, texts(opening, numbers), drafts)
    paths = [found for headline in headlines if (found := path(graph, headline))]
    if (paths or drafts) and len(packed.pieces) <= _MOST_PIECES:
        return Row(packed, [marks[draft] for draft in drafts], Spliced(graph, paths))
    return None


def _passage(opening: Parse, headlines: Sequence[str], random: Random) -> set[int]:
    """The lead, the headlines' sentences, and some more, as the top events would give them."""
    whole = lattice(opening, range(len(opening.sentences)))
    paths = [found for each in headlines if (found := path(whole, each))]
    first = len(whole.choices) - len(whole.vertices)
    taken = (whole.vertices[c - first] for each in paths for c in each.choices if c >= first)
    chosen = {0, *(opening.tokens[vertex.first].sentence for vertex in taken)}
    others = list(range(len(opening.sentences)))
    if random.random() < _SCATTERED_SHARE:
        random.shuffle(others)
    words = random.randint(*_PASSAGE_WORDS)
    for number in others:
        if sum(len(opening.sentences[each].tokens) for each in chosen) < words:
            chosen.add(number)
    return chosen
