"""Sentence, AP, Chicago and upper case. The length never changes, so spans into a headline hold."""

import re
from collections import Counter
from typing import TYPE_CHECKING

from resources import words

if TYPE_CHECKING:
    from collections.abc import Iterable

    from engine.analysis.model import Token

CASES = ("sentence", "ap", "chicago", "upper")
NAMED = ("EVENT", "GPE", "LANGUAGE", "NORP", "PERSON")
WORD = re.compile(r"\w+(?:['’.&]\w+)*")


def recase(text: str, case: str) -> str:
    """From sentence case. A capital is never taken away, so names and acronyms survive."""
    if case == "upper":
        return "".join(_same_length(letter, letter.upper()) for letter in text)
    found = list(WORD.finditer(text))
    letters = list(text)
    for word in found[:1] if case == "sentence" else found:
        if not _has_own_spelling(word) and (case == "sentence" or not _is_minor(word, case)):
            first = text[word.start()]
            letters[word.start()] = _same_length(first, first.title())
    return "".join(letters)


def sentence_case(text: str, article: "Iterable[Token]") -> str:
    """From any case. Each word is spelt as the article most often spells it."""
    spellings: dict[str, Counter[str]] = {}
    for token in article:
        common = token.text.istitle() and token.pos != "PROPN" and token.entity not in NAMED
        for word in WORD.findall(token.lower if common and token.text != "I" else token.text):
            spellings.setdefault(word.lower(), Counter())[word] += 1
    shouting = text.isupper()

    def respell(word: re.Match[str]) -> str:
        bare = _without_possessive(word[0])
        if bare[0].isdigit() or not (shouting or bare.istitle()):
            return word[0]
        seen = spellings.get(bare.lower())
        spelt = seen.most_common(1)[0][0] if seen else bare.lower()
        if shouting and bare in words("style", "acronyms"):
            spelt = bare
        return _same_length(word[0], spelt + word[0][len(bare) :].lower())

    return recase(WORD.sub(respell, text), "sentence")


def _without_possessive(word: str) -> str:
    return re.sub(r"['’][sS]$", "", word)


def _same_length(old: str, new: str) -> str:
    return new if len(new) == len(old) else old


def _has_own_spelling(word: re.Match[str]) -> bool:
    """Such as "iPhone", "example.com", "@name" and the "km" of "5 km"."""
    before = word.string[: word.start()].rstrip(" -")[-1:]
    return (
        not word[0].islower()
        or "." in word[0]
        or before in ("@", "#")
        or (before.isdigit() and word[0] in words("style", "units"))
    )


def _is_minor(word: re.Match[str], case: str) -> bool:
    before, after = word.string[: word.start()], word.string[word.end() :]
    following = WORD.search(after)
    if following is None or not WORD.search(before) or re.search(r"([:;?!—] ?| ['\"‘“])$", before):
        return False
    if word[0] in words("style", "name_particles"):
        return following[0][0].isupper() or following[0] in words("style", "name_particles")
    if after[0] in ",;:" or (after[0] == "-") != (before[-1] == "-"):
        return False  # It ends a clause, or opens or closes a compound: "In-Flight", "Sit-In".
    if f"{word[0]} {following[0]}" in words("style", "prepositions"):
        return word[0] != "up" or bool(re.match(r" to \W?\d", after))
    return word[0] in words("style", case)
