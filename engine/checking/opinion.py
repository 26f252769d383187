"""Tells a column or review from a news report."""

from itertools import pairwise

from engine.analysis.model import Parse, Sentence
from engine.checking.words import listed

SHARE = 0.12
"""The share of sentences in which a columnist speaks in person."""


def is_opinion(parse: Parse) -> bool:
    """Whether the writer speaks in the first person, outside quotations and reported speech."""
    sentences = parse.sentences[:40]
    personal = sum(_is_personal(parse, sentence) for sentence in sentences)
    return personal >= max(SHARE * len(sentences), min(2, len(sentences) / 2), 1)


def _is_personal(parse: Parse, sentence: Sentence) -> bool:
    words = [parse.tokens[index] for index in sentence.tokens if not parse.tokens[index].quoted]
    if any(word.lemma in ("say", "tell", "write", "add") for word in words):
        return False
    # Capitals on both words make a title: "Why We Fight".
    return any(
        word.lower in listed("first_person")
        and word.pos == "PRON"
        and not (word.text[0].isupper() and following.text[0].isupper())
        for word, following in pairwise(words)
    )
