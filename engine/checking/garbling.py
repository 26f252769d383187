"""Slips that only a machine makes: a word twice, a phrase cut short, one thing made many."""

from collections.abc import Iterator

import resources
from engine.analysis.mentions import is_person
from engine.analysis.parsing import stem
from engine.checking.alignment import Alignment
from engine.checking.statements import Statement
from engine.checking.words import EXACT, INFLECTED, STEMMED, listed
from engine.results import Problem


def garbled(line: Alignment, statements: list[Statement]) -> Iterator[Problem]:
    seen, verbs = set(), {statement.verb for statement in statements}
    for number, (word, place) in enumerate(zip(line.words, line.places, strict=True)):
        if place is None or word.joined:
            continue
        key = stem(word.key)
        if key in seen and not _is_twice(line, number, place):
            yield line.problem("repeat", f"“{word.text}” is repeated.", number)
        seen.add(key)
        noun = line.index.noun_of(place)
        if _is_cut_short(line, number, place) or _skips_part_of_name(line, number, place):
            yield line.differs("fragment", line.index.naming(noun), number, noun)
        elif verbs and number not in verbs and _is_multiplied(line, number):
            yield line.differs("number", line.index.naming(noun), number, noun)


def _is_twice(line: Alignment, word: int, place: int) -> bool:
    sentence = line.index.sentence_of(place)
    return (
        sum(i in sentence and quality >= STEMMED for i, quality in line.matches[word].items()) > 1
    )


def _is_multiplied(line: Alignment, word: int) -> bool:
    """ "Daughters", when the article has only "his daughter"."""
    index = line.index
    found = [i for i, quality in line.matches[word].items() if quality >= STEMMED]
    return (
        line.keys[word].endswith("s")
        and line.quality(word) == INFLECTED
        and not line.run_from(word + 1)
        and all(index.tokens[i].tag == "NN" and index.noun_of(i) == i for i in found)
        and not any(index.determiner(i) in ("each", "every", "any", "no") for i in found)
    )


def _skips_part_of_name(line: Alignment, word: int, place: int) -> bool:
    """ "Valland Army" is not the Valland Liberation Army, though a person's middle name may go."""
    tokens, first = line.index.tokens, line.places[word - 1] if word else None
    if first is None or tokens[place].entity != "ORG" or not line.words[word].text.istitle():
        return False
    skipped = range(first + 1, place)
    return (
        bool(skipped)
        and all(
            tokens[i].entity == "ORG" and tokens[i].dep == "compound" for i in (first, *skipped)
        )
        and not any(line.uses(i) or is_person(tokens[i]) for i in skipped)
        and not any(i - 1 in line.matches[word - 1] for i in line.matches[word])
    )


def _is_cut_short(line: Alignment, word: int, place: int) -> bool:
    """Whether a phrase stops at what the article has only as a modifier: "after Irish tax"."""
    index, tokens, following = line.index, line.index.tokens, line.key(word + 1)
    stops = (
        following in ("", ":", ";")
        or following in listed("prepositions")
        or following in listed("openers")
    )
    if not stops or line.quality(word) < EXACT or word in line.amounts:
        return False
    if index.lower(place + 1) == "&":
        return not any(index.lower(i + 1) != "&" for i in line.matches[word])
    noun = index.noun_of(place)
    is_place = tokens[noun].pos == "PROPN" and tokens[noun].lower in listed("place_endings")
    is_label = not is_place and (
        tokens[place].entity in ("GPE", "LOC", "ORG", "DATE", "TIME")
        or (index.is_name(place) and tokens[noun].pos == "NOUN")  # "Bodleian library"
    )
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
