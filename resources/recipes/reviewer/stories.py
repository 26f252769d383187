"""What the reviewer and the splicer learn from: model-labelled drafts and written headlines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from sentencepiece import SentencePieceProcessor
from tqdm import tqdm

from engine.analysis.model import Parse
from engine.analysis.parsing import parse
from engine.article import Article, InputError
from engine.checking.passages import evidence, texts, within
from engine.checking.reviewer import Mark, Pack, pack
from engine.drafting.lattice import lattice
from resources.recipes import corpus
from resources.recipes.reviewer.network import padded_length
from resources.recipes.reviewer.splicing import Spliced, path

_READ_CHARACTERS = 1500
_PASSAGE_TOKENS = 60, 140
_SCATTERED_SHARE = 0.1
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
        marks = corpus.marks(article, marked.get(article.id, ()))
        try:
            yield Story(parse(article.text[:_READ_CHARACTERS]), written.get(article.id, ()), marks)
        except InputError:
            continue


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
    # Where there are marks, a far sentence must not give away that it holds the news.
    numbers = _passage(opening, drafts or headlines, random)
    graph, packed = lattice(opening, numbers), pack(tokenizer, texts(opening, numbers), drafts)
    paths = [found for headline in headlines if (found := path(graph, headline))]
    if (paths or drafts) and len(packed.pieces) <= _MOST_PIECES:
        return Row(packed, [marks[draft] for draft in drafts], Spliced(graph, paths))
    return None


def _passage(opening: Parse, headlines: Sequence[str], random: Random) -> list[int]:
    """A run from the lead or, as an editor's steering gives them, scattered sentences."""
    later = list(range(1, len(opening.sentences)))
    if random.random() < _SCATTERED_SHARE:
        random.shuffle(later)
    read = within(opening, [0, *later], random.randint(*_PASSAGE_TOKENS))
    return evidence(opening, read, later, headlines)
