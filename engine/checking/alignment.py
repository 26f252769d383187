"""Each word of a headline tied to one token of the article, so that together they make sense."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import islice, pairwise, takewhile
from statistics import mode

from engine.analysis.model import Token
from engine.article import Span
from engine.checking.amounts import Amount, amount_at, bound_on, stands_for
from engine.checking.index import Index, Matches
from engine.checking.words import (
    DERIVED,
    EXACT,
    STEMMED,
    Word,
    listed,
    phrase_relatives,
    split,
)
from engine.results import Problem, Source

CHOICES = 4
CHANGE_OF_SENTENCE = 0.45


@dataclass(frozen=True)
class Alignment:
    text: str
    index: Index
    words: list[Word]
    keys: list[str]
    amounts: dict[int, Amount]
    matches: list[Matches]
    places: list[int | None]
    strict: bool
    """Whether the headline is a machine's draft, which gets no benefit of the doubt."""

    @cached_property
    def home(self) -> int:
        """The sentence that gives the most words."""
        tokens = self.index.tokens
        return mode([tokens[place].sentence for place in self.places if place is not None] or [0])

    def key(self, word: int) -> str:
        """Empty beyond either end."""
        return self.keys[word] if 0 <= word < len(self.keys) else ""

    def token(self, word: int) -> Token | None:
        place = self.places[word]
        return None if place is None else self.index.tokens[place]

    def pos(self, word: int) -> str:
        return token.pos if (token := self.token(word)) else ""

    def has(self, word: int, key: str) -> bool:
        """Whether this word is in that list of checking.toml."""
        return not listed(key).isdisjoint(self.words[word].form.lemmas)

    def uses(self, place: int) -> bool:
        """Whether any word of the headline may stand for this token."""
        return any(place in found for found in self.matches)

    def run_from(self, start: int) -> list[int]:
        """The words from here up to the first small word or mark."""
        return list(
            takewhile(lambda word: self.words[word].form.content, range(start, len(self.words)))
        )

    def is_count(self, word: int) -> bool:
        """Rather than a sum, a year or part of "3-day"."""
        amount, token = self.amounts.get(word), self.token(word)
        if amount is None or token is None or amount.unit or self.words[word].joined:
            return False
        return not (token.entity == "DATE" and amount.value > 1000)

    def quality(self, word: int) -> float:
        place = self.places[word]
        return 0.0 if place is None else self.matches[word][place]

    def is_in(self, word: int, sentence: int) -> bool:
        """Whether that sentence has this word, or mentions what it names."""
        index, found = self.index, self.matches[word]
        return any(index.tokens[place].sentence == sentence for place in found) or any(
            index.tokens[mention].sentence == sentence
            for place in islice(found, 4)
            for mention in index.same_as(index.noun_of(place))
        )

    def sources(self) -> tuple[Source, ...]:
        return tuple(
            self._source(number)
            for number, word in enumerate(self.words)
            if word.key[-1].isalnum() or word.key[-1] == "%"
        )

    def _source(self, number: int) -> Source:
        index, span, place = self.index, self.words[number].span, self._shown_place(number)
        if place is None:
            return Source(span, None, False)
        first, last = (
            index.figure_at(place)
            if number in self.amounts and self.amounts[number].end == number + 1
            else (place, place)
        )
        return Source(
            span,
            index.analysis.span(first, last),
            self.matches[number].get(place, EXACT) >= DERIVED,
        )

    def _shown_place(self, number: int) -> int | None:
        """A small word is shown where it stands beside the source of a neighbour."""
        if self.words[number].form.content:
            return self.places[number]
        lemmas, tokens = self.words[number].form.lemmas, self.index.tokens
        after = next((place for place in self.places[number:] if place is not None), None)
        before = next((place for place in self.places[number::-1] if place is not None), None)
        nearby = [] if after is None else [*range(after - 1, max(after - 7, -1), -1)]
        nearby += [] if before is None else range(before + 1, min(before + 4, len(tokens)))
        return next(
            (i for i in nearby if tokens[i].lower in lemmas or tokens[i].lemma in lemmas), None
        )

    def problem(self, kind: str, message: str, word: int, token: int | None = None) -> Problem:
        source: Span | None = None if token is None else self.index.tokens[token].span
        return Problem(kind, message, self.words[word].span, source)

    def differs(self, kind: str, said: str, word: int, token: int) -> Problem:
        return self.problem(kind, f"The article says “{said}”.", word, token)


def align(headline: str, index: Index, strict: bool = False) -> Alignment:
    words = [part for word in split(headline) for part in _whole_or_parts(word, index)]
    keys = [word.key for word in words]
    amounts = {n: amount for n in range(len(words)) if (amount := amount_at(keys, n))}
    matches = [
        _match_amount(index, keys, n, amounts[n]) if n in amounts else _match(index, words, n)
        for n in range(len(words))
    ]
    return Alignment(
        headline, index, words, keys, amounts, matches, _choose(index, matches), strict
    )


def _whole_or_parts(word: Word, index: Index) -> list[Word]:
    if word.key.isalnum() or not word.form.content or amount_at([word.key], 0):
        return [word]
    return [word] if index.matches(word.form) else word.parts()


def _match(index: Index, words: list[Word], number: int) -> Matches:
    form = words[number].form
    if not form.content:
        return {}
    found = index.matches(form)
    for first, second in pairwise(words[max(number - 1, 0) : number + 2]):
        for other, quality in phrase_relatives(first.form, second.key):
            found = dict.fromkeys(index.find(other), quality) | found
    return found


def _match_amount(index: Index, keys: list[str], number: int, written: Amount) -> Matches:
    bound = bound_on(keys, number, written)[0]
    found = dict.fromkeys(index.find(keys[number]), STEMMED)
    for place, actual in index.amounts.items():
        if stands_for(written, bound, actual):
            is_same = actual[:2] == written[:2] or index.lowers[place] == keys[number]
            found[place] = (
                EXACT if is_same else STEMMED if actual.value == written.value else DERIVED
            )
        else:
            found.pop(place, None)
    return found or dict.fromkeys(index.pieces.get(keys[number], ()), STEMMED)


def _support(index: Index, matches: list[Matches]) -> dict[int, float]:
    """How much of the headline each sentence holds, counting "he" as the name it stands for."""
    tokens = index.tokens
    support: dict[int, float] = defaultdict(float)
    for found in matches:
        best: dict[int, float] = {}
        for place, quality in found.items():
            if quality > best.get(tokens[place].sentence, 0):
                best[tokens[place].sentence] = quality
        for place in list(found)[:2]:
            for mention in index.mentions.get(index.noun_of(place), ())[:12]:
                best.setdefault(tokens[mention].sentence, 0.7 * found[place])
        for sentence, quality in best.items():
            support[sentence] += quality
    return support


def _choose(index: Index, matches: list[Matches]) -> list[int | None]:
    """Viterbi: close matches, in sentences that hold much of the headline, near each other."""
    tokens = index.tokens
    support = _support(index, matches)
    top = max(support.values(), default=1.0)
    worth = {s: 0.6 * total / top + 0.15 / (1 + s) for s, total in support.items()}
    paths: list[tuple[float, tuple[int, ...]]] = []
    for found in filter(None, matches):
        options = [(quality + worth[tokens[i].sentence], -i) for i, quality in found.items()]
        extended = []
        for score, negated in nlargest(CHOICES, options):
            place = -negated
            total, path = max(
                ((total - _step(index, path, place), path) for total, path in paths),
                default=(0.0, ()),
            )
            extended.append((total + score, (*path, place)))
        paths = extended
    chosen = iter(max(paths)[1] if paths else ())
    return [next(chosen) if found else None for found in matches]


def _step(index: Index, path: tuple[int, ...], place: int) -> float:
    last = path[-1]
    if index.tokens[last].sentence != index.tokens[place].sentence:
        return CHANGE_OF_SENTENCE
    if place in path:
        return 0.0 if "-" in index.lowers[place] else 0.4
    if place == last + 1:
        return 0.0
    return 0.08 + min(abs(place - last), 20) * 0.006 + 0.06 * (place < last)
