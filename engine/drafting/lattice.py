"""The splicer's word graph: a passage's words in their headline forms, and how any two relate."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

import resources
from engine.analysis.model import Parse
from engine.checking.passages import excerpt
from engine.drafting.grammar import listed, spelling
from engine.drafting.verbs import present
from engine.ranking.network import hashed
from engine.style.shorten import short_forms, shorten

END, FOREIGN = "", "?"
"""Choices that are no word. The second stands, in training, for one that the passage lacks."""
OPENING_QUOTE = "‘"
SYMBOLS = 1024
"""Forms, tags, dependency labels and lengths are hashed into a table of this many rows."""
_LONGEST_SHORTENED = 4
_DISTANCES = (-9, -3, -2, -1, 0, 1, 2, 3, 4, 5, 8, 15)
_KINSHIPS = 6
_PLACINGS = len(_DISTANCES) + 3

RELATIONS = np.array(
    [
        [*np.eye(_PLACINGS)[placing], *np.eye(_KINSHIPS)[kinship], is_repeat]
        for placing in range(_PLACINGS)
        for kinship in range(_KINSHIPS)
        for is_repeat in (0, 1)
    ],
    np.float32,
)
"""The features of each kind of edge. The last is whether it leads to the same stem again."""


class Form(IntEnum):
    WRITTEN = 0
    BARE = 1
    WITH_S = 2
    SHORT = 3


class Vertex(NamedTuple):
    text: str
    form: Form
    first: int
    last: int
    """Tokens. They differ where "$2.5B" stands for "$2.5 billion"."""


class Lattice(NamedTuple):
    vertices: list[Vertex]
    words: np.ndarray
    """For each vertex, which of the passage's space-separated words it starts in."""
    symbols: np.ndarray
    edges: np.ndarray
    """From each vertex to each, a row of `RELATIONS`."""

    @property
    def choices(self) -> list[str]:
        return [*joiners(), *(vertex.text for vertex in self.vertices)]


@cache
def joiners() -> tuple[str, ...]:
    return (END, FOREIGN, *resources.table("grammar")["joiners"])


def lattice(parse: Parse, sentences: Sequence[int]) -> Lattice:
    tokens = parse.tokens
    word_of: dict[int, int] = {}
    words = 0
    for read in (excerpt(parse, number) for number in sentences):
        for index in read:
            word_of[index] = words
            words += tokens[index].spaced or index == read[-1]
    vertices = [vertex for index in word_of for vertex in _vertices(parse, index)]
    symbols = [
        hashed(form, tokens[last].tag, tokens[last].dep, min(len(text) // 2, 8))
        for text, form, _, last in vertices
    ]
    starts = np.array([word_of[vertex.first] for vertex in vertices], int)
    return Lattice(vertices, starts, np.array(symbols, int) % SYMBOLS, _edges(parse, vertices))


def joined(text: str, word: str) -> str:
    is_attached = word in ("", ",", ";", ":", "'s", "'") or text[-1:] in ("", OPENING_QUOTE)
    return text + word if is_attached else f"{text} {word}"


def _vertices(parse: Parse, index: int) -> Iterator[Vertex]:
    token, text = parse.tokens[index], spelling(parse, index)
    if token.pos in ("NUM", "SYM") or text in _shortened_openings():
        end = min(index + _LONGEST_SHORTENED, parse.sentences[token.sentence].tokens.stop)
        for last in reversed(range(index, end)):
            written = text + parse.wording(range(index, last + 1))[len(token.text) :]
            is_word = parse.tokens[last].pos != "PUNCT" and parse.tokens[last].tag != "POS"
            short = shorten(written)
            if is_word and len(short.split()) == 1 and (last > index or short != text.rstrip(".")):
                yield Vertex(short, Form.SHORT, index, last)
                break
    opens = index == parse.sentences[token.sentence].tokens.start
    is_article = (token.lower if opens else text) in listed("articles")
    if token.pos in ("PUNCT", "SYM") or token.tag == "POS" or is_article:
        return
    forms = {text: Form.WRITTEN}
    if token.pos == "VERB" or (token.tag == "NNS" and text.islower()):
        forms.setdefault(token.lemma, Form.BARE)
    if token.pos == "VERB":
        forms.setdefault(present(token.lemma, plural=False), Form.WITH_S)
    yield from (Vertex(each, form, index, index) for each, form in forms.items())


@cache
def _shortened_openings() -> frozenset[str]:
    return frozenset(long.split()[0] for long in short_forms()["phrases"] if long.strip())


def _edges(parse: Parse, vertices: Sequence[Vertex]) -> np.ndarray:
    tokens = parse.tokens
    first, last = np.array([vertex[2:] for vertex in vertices], int).reshape(-1, 2).T
    words = [tokens[vertex.last] for vertex in vertices]
    sentence, head = np.array([word.sentence for word in words]), np.array([w.head for w in words])
    grandparent = np.array([tokens[word.head].head for word in words])
    stem = np.unique([word.stem for word in words], return_inverse=True)[1]
    # Distances skip punctuation and articles, as headlines do.
    start, end = np.searchsorted(np.unique(first), np.array([first, last]))
    placing = np.digitize(start - end[:, None], _DISTANCES)
    placing[sentence < sentence[:, None]] = _PLACINGS - 2
    placing[sentence > sentence[:, None]] = _PLACINGS - 1
    child, grandchild = head == last[:, None], grandparent == last[:, None]
    kin = [child, child.T, head == head[:, None], grandchild, grandchild.T]
    kinship = np.select(kin, list(np.arange(1, _KINSHIPS)))
    return ((placing * _KINSHIPS + kinship) * 2 + (stem == stem[:, None])).astype(np.uint8)
