"""Slips that only a machine makes: a word twice, or a phrase cut short."""

from collections.abc import Iterator

import resources
from engine.analysis.parsing import stem
from engine.checking.alignment import Alignment
from engine.checking.words import EXACT, INFLECTED, STEMMED, listed
from engine.results import Problem


def garbled(line: Alignment) -> Iterator[Problem]:
    seen = set()
    for number, (word, place) in enumerate(zip(line.words, line.places, strict=True)):
        if place is None or word.joined:
            continue
        key = stem(word.key)
        if key in seen and not _is_twice(line, number, place):
            yield line.problem("repeat", f"“{word.text}” is repeated.", number)
        seen.add(key)
        if _is_cut_short(line, number, place):
            noun = line.index.noun_of(place)
            yield line.differs("fragment", line.index.naming(noun), number, noun)


def _is_twice(line: Alignment, word: int, place: int) -> bool:
    sentence = line.index.sentence_of(place)
    return (
        sum(i in sentence and quality >= STEMMED for i, quality in line.matches[word].items()) > 1
    )


def _is_cut_short(line: Alignment, word: int, place: int) -> bool:
    """Whether a phrase stops at what the article has only as a modifier: "after Irish tax"."""
    index, tokens, following = line.index, line.index.tokens, line.key(word + 1)
    stops = (
        following in ("", ":", ";")
        or following in listed("prepositions")
        or following in listed("openers")
    )
    if (
        not stops
        or line.quality(word) < EXACT
        or word in line.amounts
        or tokens[place].entity in ("GPE", "LOC", "DATE", "TIME")
    ):
        return False
    noun = index.noun_of(place)
    is_label = index.is_name(place) and tokens[noun].pos == "NOUN"  # "Bodleian library"
    if (
        is_label
        or noun in index.amounts
        or tokens[noun].entity == "PERSON"
        or line.has(word, "bound_words")
    ):
        return False
    if (
        line.uses(noun)
        or index.has(noun, "stand_ins")
        or tokens[noun].lower in resources.words("referents", "suffixes")
    ):
        return False
    return all(
        tokens[i].dep in ("compound", "amod") and tokens[i].pos != "VERB" and tokens[i].head > i
        for i, quality in line.matches[word].items()
        if quality >= INFLECTED
    )
