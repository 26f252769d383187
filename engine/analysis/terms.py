"""A headline's words as bare stems, which can be compared with an article's without a parse."""

import re
from functools import lru_cache

from engine.analysis.parsing import stem

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:\.[^\W\d_]\b)*|%")
_SPELT = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMERALS = {word: str(number) for number, word in enumerate(_SPELT, 1)}
_SAME = _NUMERALS | {"%": "percent", "s": ""}


@lru_cache(maxsize=8_000)
def terms(text: str) -> tuple[str, ...]:
    words = (_SAME.get(word, word) for word in _WORD.findall(text.lower()))
    return tuple(stem(word.replace(".", "")) for word in words if word)


def holds(text: str, words: str) -> bool:
    """Whether the text has these whole words as they are written, in any case."""
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE))
