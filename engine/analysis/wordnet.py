"""WordNet's relations by lower-case lemma and universal part of speech.

A phrase is written with spaces: "step down". An unknown word has no relations. `senses` limits a
relation to that many of the word's commonest senses.
"""

import gzip
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import resources

TABLE = resources.MODELS / "wordnet.txt.gz"
_LETTERS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}


class Synset(NamedTuple):
    words: tuple[str, ...]
    broader: tuple[int, ...]
    """Hypernyms. For an adjective, the plain one that it is a shade of: "large" for "huge"."""
    parts: tuple[int, ...]
    """Its parts, members and substances."""


class Entry(NamedTuple):
    senses: tuple[int, ...] = ()
    """Synsets, the commonest first."""
    derived: tuple[str, ...] = ()
    pertainyms: tuple[str, ...] = ()
    antonyms: tuple[str, ...] = ()


@cache
def load() -> tuple[list[str], list[str]]:
    """Sorted lines of words, and lines of synsets. A line is split only when it is asked for."""
    entries, synsets = gzip.decompress(TABLE.read_bytes()).decode().split("\n\n")
    return entries.split("\n"), synsets.split("\n")


def _fields(line: str) -> list[tuple[str, ...]]:
    return [tuple(field.split(",")) if field else () for field in line.split("\t")]


@lru_cache(maxsize=8_000)
def entry(lemma: str, pos: str) -> Entry:
    lines = load()[0]
    key = f"{lemma}\t{_LETTERS.get(pos)}\t"
    place = bisect_left(lines, key)
    if place == len(lines) or not lines[place].startswith(key):
        return Entry()
    senses, *words = _fields(lines[place].removeprefix(key))
    return Entry(tuple(map(int, senses)), *words)


@lru_cache(maxsize=8_000)
def synset(number: int) -> Synset:
    words, broader, parts = _fields(load()[1][number])
    return Synset(words, tuple(map(int, broader)), tuple(map(int, parts)))


def _words(numbers: Iterable[int]) -> frozenset[str]:
    return frozenset(word for number in numbers for word in synset(number).words)


def synonyms(lemma: str, pos: str, senses: int | None = None) -> frozenset[str]:
    return _words(entry(lemma, pos).senses[:senses]) - {lemma}


def hypernyms(lemma: str, pos: str, senses: int | None = None, depth: int = 1) -> frozenset[str]:
    """Broader words, up to `depth` steps away."""
    level = entry(lemma, pos).senses[:senses]
    found: list[int] = []
    for _ in range(depth):
        level = tuple(broader for number in level for broader in synset(number).broader)
        found += level
    return _words(found)


def parts(lemma: str, pos: str, senses: int | None = None) -> frozenset[str]:
    return _words(
        part for whole in entry(lemma, pos).senses[:senses] for part in synset(whole).parts
    )


def derived(lemma: str, pos: str) -> frozenset[str]:
    """Words of the same root in any part of speech: resign and resignation, Iran and Iranian."""
    return frozenset(entry(lemma, pos).derived)


def antonyms(lemma: str, pos: str) -> frozenset[str]:
    return frozenset(entry(lemma, pos).antonyms)
