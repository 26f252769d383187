"""An article made ready for checking: where each word stands, and who is who."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, wraps
from itertools import repeat
from typing import Any, TypeVar

from engine.analysis.mentions import is_person, mention_at
from engine.analysis.model import Analysis, per_article
from engine.analysis.parsing import stem
from engine.analysis.scopes import Scopes
from engine.article import Span
from engine.checking.amounts import SIGNS, Amount, amount_at
from engine.checking.words import (
    DERIVED,
    PART,
    STEMMED,
    SYNONYMOUS,
    Form,
    key_of,
    listed,
    relatives,
    synonyms,
)

Matches = dict[int, float]
"""Tokens that may stand for a headline's word, and how well."""

OCCURRENCES = 60
"""A word is looked for in this many of its places, which bounds the work on a long article."""


class Index:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.tokens = analysis.tokens
        self.scopes = Scopes(analysis)
        self.lowers = [token.lower for token in analysis.tokens]
        self.places: dict[str, list[int]] = defaultdict(list)
        self.pieces: dict[str, list[int]] = defaultdict(list)
        """Parts of hyphenated words, and the initials of names."""
        self.mentions: dict[int, list[int]] = {}
        self.answers: dict[tuple[object, int], Any] = {}
        self._matches: dict[str, Matches] = {}
        for index, token in enumerate(self.tokens):
            if token.pos != "PUNCT":
                self._enter(index)
        for mention, fullest in analysis.referents.items():
            self.mentions.setdefault(fullest, [fullest]).append(mention)

    def _enter(self, index: int) -> None:
        token = self.tokens[index]
        key = key_of(token.text)
        self.places[key].append(index)
        if token.lemma != key:
            self.places[token.lemma].append(index)
        self.places[token.stem + "-"].append(index)
        if token.tag in ("VBD", "VBN") and key.endswith("ed") and stem(key) != token.lemma:
            # The lemma may be wrong: "route" for "routed", "gutte" for "gutted".
            self.places[stem(key)].append(index)
        if not key.isalnum():
            for part in {*PART.findall(key), key.replace("-", "")} - {key}:
                self.pieces[part].append(index)
        if token.text[0].isupper():
            initials = ""
            for word in self.tokens[max(index - 5, 0) : index + 1][::-1]:
                if word.text[0].isupper():
                    initials = word.lower[0] + initials
                    if len(initials) > 1:
                        self.pieces[initials.upper()].append(index)
                elif word.lower not in ("of", "and", "for", "the", "&"):
                    break

    @cached_property
    def amounts(self) -> dict[int, Amount]:
        found = {}
        for index, token in enumerate(self.tokens):
            if (
                token.pos in ("NUM", "ADJ")
                or not token.lower.isalpha()
                or token.lower in ("dozen", "half", "third")
            ):
                parts = PART.findall(token.lower) or [""]
                amount = amount_at(self.lowers, index)
                if amount is None and len(parts) > 1 and (amount := amount_at(parts, 0)):
                    sign = self.lower(index - 1) if self.lower(index - 1) in SIGNS else ""
                    amount = Amount(amount.value, amount.unit or sign, index + 1)
                if amount:
                    found[index] = amount
        return found

    def matches(self, form: Form) -> Matches:
        """The closest first."""
        if form.key not in self._matches:
            found: Matches = {}
            for index, quality in self._search(form):
                # A name has no synonyms (Keystone Trust is not Arbor Bank), and "us" is not the US.
                if (quality >= DERIVED or not self.is_name(index)) and self.tokens[
                    index
                ].tag != "PRP":
                    found.setdefault(index, quality)
            self._matches[form.key] = found
        return self._matches[form.key]

    def _search(self, form: Form) -> Iterator[tuple[int, float]]:
        for relative, quality in relatives(form):
            yield from zip(self.find(relative), repeat(quality))
            if quality >= DERIVED:
                yield from zip(
                    self.pieces.get(relative, ())[:OCCURRENCES], repeat(min(quality, STEMMED))
                )
        if not form.known or len(form.key) < 4:
            yield from zip(self.pieces.get(form.key.upper(), ())[:OCCURRENCES], repeat(DERIVED))
        if form.lemmas.isdisjoint(listed("harmless")) and not any(
            lemma in self.places for lemma in form.lemmas
        ):
            yield from ((index, SYNONYMOUS) for word in synonyms(form) for index in self.find(word))

    @cached_property
    def names(self) -> dict[str, int]:
        """Each proper noun, and its first place."""
        return {
            token.text: i
            for i, token in reversed(list(enumerate(self.tokens)))
            if token.pos == "PROPN"
        }

    def lower(self, index: int) -> str:
        """Empty beyond either end."""
        return self.lowers[index] if 0 <= index < len(self.lowers) else ""

    def has(self, index: int, key: str) -> bool:
        """Whether this token is in that list of checking.toml."""
        return self.tokens[index].lemma in listed(key)

    def sentence_of(self, index: int) -> range:
        return self.analysis.sentences[self.tokens[index].sentence].tokens

    def is_name(self, index: int) -> bool:
        token = self.tokens[index]
        opens = self.analysis.sentences[token.sentence].tokens.start == index
        is_proper = token.pos == "PROPN" or (
            token.pos == "NOUN" and token.text.istitle() and not opens
        )
        return is_proper and not (is_person(token) or token.lemma in listed("institutions"))

    def find(self, phrase: str) -> list[int]:
        """Where a word stands, or the head of a phrase such as "step down"."""
        if " " not in phrase:
            return self.places.get(phrase, [])[:OCCURRENCES]
        first, *rest = phrase.split()
        return [
            index if self.tokens[index].pos == "VERB" else index + len(rest)
            for index in self.places.get(first, ())[:OCCURRENCES]
            if self.lowers[index + 1 : index + 1 + len(rest)] == rest
        ]

    def token_at(self, span: Span) -> int:
        return bisect_left(self.tokens, span, key=lambda token: token.span)

    def figure_at(self, place: int) -> tuple[int, int]:
        """The first and last tokens of a number, with its sign and scale: "$", "1.3", "billion"."""
        amount = self.amounts.get(place)
        has_sign = self.lower(place - 1) in SIGNS
        return place - has_sign, amount.end - 1 if amount else place

    def same_as(self, index: int) -> list[int]:
        """Every mention of the thing that this token names."""
        return self.mentions.get(self.analysis.referent(index), [index])[:OCCURRENCES]

    def noun_of(self, index: int) -> int:
        """The head of the name or noun phrase that this word is part of."""
        while self.tokens[index].dep in ("compound", "amod", "nummod", "nmod", "quantmod"):
            index = self.tokens[index].head
        return index

    def verb_over(self, index: int) -> int:
        """The nearest verb at or above this word, or else its sentence's root."""
        while self.tokens[index].head != index and (
            self.tokens[index].pos not in ("VERB", "AUX") or self.tokens[index].dep == "amod"
        ):
            index = self.tokens[index].head
        return index

    def sort_of(self, word: int) -> str:
        """ "person", "body", "place", "thing", or "name" where that is unknown."""
        mention = mention_at(self.analysis, self.analysis.referent(self.noun_of(word)))
        return (
            "name"
            if mention is None or (mention.sort == "thing" and self.is_name(word))
            else mention.sort
        )

    def link_to(self, word: int) -> str:
        """How this word's phrase hangs on its head: a preposition, or a label such as "dobj"."""
        token = self.tokens[self.noun_of(word)]
        return self.lowers[token.head] if token.dep in ("pobj", "pcomp") else token.dep

    def determiner(self, noun: int) -> str:
        found = self.analysis.dependent(noun, "det")
        return "" if found is None else self.lowers[found]

    def naming(self, index: int) -> str:
        return self.analysis.wording(self.analysis.phrase(index))


T = TypeVar("T")


def remembered(question: Callable[[Index, int], T]) -> Callable[[Index, int], T]:
    """Keeps a function's answers about a token for as long as the index is kept."""

    @wraps(question)
    def answer(index: Index, token: int) -> T:
        if (question, token) not in index.answers:
            index.answers[question, token] = question(index, token)
        return index.answers[question, token]

    return answer


@per_article
def index_of(analysis: Analysis) -> Index:
    return Index(analysis)
