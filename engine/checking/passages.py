"""Which sentences the neural models read. They are too slow to read a whole article."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate

from engine.analysis.model import LONGEST_SENTENCE, Parse
from engine.analysis.terms import terms

OPENING_TOKENS = 60


def excerpt(parse: Parse, sentence: int) -> range:
    return parse.sentences[sentence].tokens[:LONGEST_SENTENCE]


def texts(parse: Parse, sentences: Iterable[int]) -> tuple[str, ...]:
    return tuple(parse.wording(excerpt(parse, number)) for number in sentences)


def within(parse: Parse, sentences: list[int], tokens: int) -> list[int]:
    """As many of the first as fit, and at least one."""
    lengths = accumulate(len(parse.sentences[number].tokens) for number in sentences)
    return sentences[: max(bisect_right(list(lengths), tokens), 1)]


def opening(parse: Parse, sentence: int) -> list[int]:
    """Of the story that holds this sentence. It tells what the news is."""
    item = parse.sentences[sentence].item
    story = [number for number, each in enumerate(parse.sentences) if each.item == item]
    return within(parse, story, OPENING_TOKENS)


def evidence(
    parse: Parse, given: Collection[int], others: Collection[int], headlines: Sequence[str]
) -> list[int]:
    """The sentences given, and any other that a headline draws more than one word from."""
    chosen, known = set(given), {*given, *others}
    said = {n: set(terms(text)) for n, text in zip(known, texts(parse, known), strict=True)}
    for headline in headlines:
        for _ in range(2):
            sought = set(terms(headline)).difference(*(said[number] for number in chosen))
            share, earliest = max((len(sought & each), -number) for number, each in said.items())
            if share > 1:
                chosen.add(-earliest)
    return sorted(chosen)
