"""An article's text to tokens and sentences that keep their place in it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import resources
from engine.analysis.model import Parse, Sentence, Token
from engine.analysis.pipeline import Word, tag_and_parse
from engine.article import Ruling, Span
from engine.reading.prose import Paragraph, find_prose

# A whole paragraph if it is short, else as much as ends at a sentence, a space, or anywhere.
# The parser steps through a batch's pieces together, so short ones need fewer steps.
PIECE = re.compile(
    r"""(?=\S) (?: .{1,300}$
                 | .{120,1500}? [a-z0-9]{4} [.!?] ["']? (?=[ ]["']?[A-Z])
                 | .{1,1500}$ | .{1,1500}(?=[ ]) | .{1,1500} )""",
    re.VERBOSE,
)
YEAR = re.compile(r"(1[6-9]|20)\d\d")


@cache
def _stemmer() -> Any:
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer()


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The Porter stem, in lower case."""
    return _stemmer().stem(word)


def parse(text: str, rulings: Sequence[Ruling] = ()) -> Parse:
    prose = find_prose(text, rulings)
    pieces = [
        (number, paragraph, piece)
        for number, paragraph in enumerate(prose.paragraphs)
        for piece in PIECE.finditer(paragraph.text)
    ]
    builder = _Builder()
    parsed = tag_and_parse(piece.group() for _, _, piece in pieces)
    for (number, paragraph, piece), words in zip(pieces, parsed, strict=True):
        builder.add(_join_hyphenated(words), paragraph, number, piece.start())
    return Parse(text, tuple(builder.tokens), tuple(builder.sentences), prose.furniture)


def _join_hyphenated(words: list[Word]) -> list[Word]:
    """The parser wants "re", "-", "elected"; a headline takes or leaves the word whole."""
    groups: list[list[int]] = []
    for index in range(len(words)):
        if _is_inner_hyphen(words, index) or (index and _is_inner_hyphen(words, index - 1)):
            groups[-1].append(index)
        else:
            groups.append([index])
    if len(groups) == len(words):
        return words
    place = {index: number for number, group in enumerate(groups) for index in group}
    joined = []
    for group in groups:
        word = words[group[0]]
        if len(group) > 1:
            # The shallowest part speaks for the word, so that the result is still a tree.
            main = min(group, key=lambda i: (_depth(words, i), words[i].text == "-", -i))
            word = words[main]._replace(
                text="".join(words[i].text for i in group),
                lemma="".join(
                    words[i].lemma if i == group[-1] == main else words[i].text.lower()
                    for i in group
                ),
                offset=word.offset,
                opens_entity=word.opens_entity or word.entity != words[main].entity,
                spaced=words[group[-1]].spaced,
            )
        joined.append(word._replace(head=place[word.head]))
    return joined


def _is_inner_hyphen(words: list[Word], index: int) -> bool:
    return (
        words[index].text in ("-", "/", "–")
        and 0 < index < len(words) - 1
        and not (words[index - 1].spaced or words[index].spaced)
        and words[index + 1].dep != "punct"
    )


def _depth(words: list[Word], index: int) -> int:
    depth = 0
    while words[index].head != index:
        index, depth = words[index].head, depth + 1
    return depth


def _sentences(words: list[Word]) -> Iterator[tuple[range, int]]:
    """Each tree's words and its root."""
    roots = []
    for index in range(len(words)):
        while words[index].head != index:
            index = words[index].head
        roots.append(index)
    starts = [i for i, root in enumerate(roots) if i == 0 or root != roots[i - 1]]
    for start, end in pairwise([*starts, len(words)]):
        yield range(start, end), roots[start]


class _Builder:
    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self.sentences: list[Sentence] = []
        self.known_names = dict.fromkeys(resources.words("parse", "dates"), "DATE")
        self.quoted = False

    def add(self, words: list[Word], paragraph: Paragraph, number: int, start: int) -> None:
        base = len(self.tokens)
        self.quoted &= start > 0
        for members, root in _sentences(words):
            for index in members:
                word = words[index]
                first = start + word.offset
                last = first + len(word.text) - 1
                if word.text == '"':
                    self.quoted = not word.spaced and index < len(words) - 1 and word.tag != "''"
                entity, name = self._entity(word)
                self.tokens.append(
                    Token(
                        word.text,
                        word.text.lower(),
                        word.lemma,
                        stem(word.lemma),
                        word.pos,
                        word.tag,
                        word.dep,
                        base + word.head,
                        len(self.sentences),
                        entity,
                        name,
                        word.spaced or index == len(words) - 1,
                        self.quoted and word.text != '"',
                        Span(paragraph.offsets[first], paragraph.offsets[last] + 1),
                    )
                )
            tokens = range(base + members.start, base + members.stop)
            self.sentences.append(Sentence(tokens, base + root, number, paragraph.item))

    def _entity(self, word: Word) -> tuple[str, int]:
        """The recogniser's type, or else the type that it gave this proper noun earlier."""
        entity, lower = word.entity, word.text.lower()
        if word.pos == "PROPN":
            if entity:
                self.known_names.setdefault(lower, entity)
            entity = entity or self.known_names.get(lower, "")
        elif not entity and word.dep == "pobj" and YEAR.fullmatch(lower):
            entity = "DATE"
        if not entity:
            return "", -1
        continues = self.tokens and self.tokens[-1].entity == entity and not word.opens_entity
        return entity, self.tokens[-1].name if continues else len(self.tokens)
