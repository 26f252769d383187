"""Numbers however they are written, and the bounds put on them."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import resources

SIGNS = ("$", "£", "€", "¥")
NUMERAL = re.compile(r"([a-z]{0,2}[$£€¥])?(\d{1,15}(?:,\d{3}){0,5}(?:\.\d{1,9})?)([a-z]{0,4}|%)")


class Amount(NamedTuple):
    value: float
    unit: str
    """A currency sign, "%", "th" for an ordinal, or empty."""
    end: int
    """The word after it: "2.5 billion" takes two."""


@cache
def _values(key: str) -> dict[str, float]:
    return resources.table("amounts")[key]


def amount_at(words: Sequence[str], index: int) -> Amount | None:
    """The number that starts at this word. The words are in lower case."""
    word, scales = words[index], _values("scales")
    if word.isalpha() and not (
        word in scales or word in _values("numbers") or word in _values("ordinals")
    ):
        return None
    if numeral := NUMERAL.fullmatch(word):
        sign, digits, suffix = numeral.groups()
        value = float(digits.replace(",", "")) * scales.get(suffix, 1)
        unit = sign[-1] if sign else "%" * (suffix == "%")
        unit = "th" if suffix in ("st", "nd", "rd", "th") else unit
    elif word in _values("ordinals"):
        return Amount(_values("ordinals")[word], "th", index + 1)
    elif all(part in _values("numbers") for part in word.split("-")):
        value, unit = sum(_values("numbers")[part] for part in word.split("-")), ""
    elif len(word) > 3 and word in scales and index and words[index - 1] == "a":
        value, unit = scales[word], ""
    else:
        return None
    end = index + 1
    while end < len(words) and words[end].split("-")[0] in scales:
        value, end = value * scales[words[end].split("-")[0]], end + 1
    if index and words[index - 1][-1:] in SIGNS:
        unit = words[index - 1][-1]
    elif index and words[index - 1] == "dlrs":
        unit = "$"
    elif end < len(words):
        unit = unit or resources.table("amounts")["units"].get(words[end], "")
    return Amount(round(value, 6), unit, end)


@cache
def _bounds(side: str) -> dict[str, str]:
    return {
        phrase: kind
        for kind in ("over", "under", "nearly", "about", "only")
        for phrase in resources.words("amounts", f"{kind}_{side}")
    }


def bound_on(words: Sequence[str], index: int, amount: Amount) -> tuple[str, str]:
    """The kind of bound on a number and its wording, as ("over", "at least"), or two blanks."""
    start = index
    while start and words[start - 1] in (*SIGNS, "us$", "a", "us"):
        start -= 1
    for size in (4, 3, 2, 1):
        phrase = " ".join(words[max(start - size, 0) : start])
        if phrase in _bounds("before"):
            rises = start > 2 and words[start - 3] in resources.words("amounts", "moves")
            return ("", "") if rises and phrase == "up to" else (_bounds("before")[phrase], phrase)
    for skipped in (0, 1):
        phrase = " ".join(words[amount.end + skipped : amount.end + skipped + 2])
        if phrase in _bounds("after"):
            return _bounds("after")[phrase], phrase
    return "", ""


def stands_for(written: Amount, bound: str, actual: Amount) -> bool:
    """Whether a headline's number is the article's, or a fair rounding of it."""
    if written.unit and actual.unit and written.unit != actual.unit:
        return False
    if written.value == actual.value:
        return True
    gap = (actual.value - written.value) / max(written.value, 1e-9)
    if bound in ("over", "under", "nearly", "about"):
        low, high = {"over": (0, 0.2), "about": (-0.1, 0.1)}.get(bound, (-0.1, 0))
        return low <= gap <= high
    digits = len(f"{written.value:f}".replace(".", "").strip("0"))
    is_roundable = written.value >= 10_000 or actual.value % 1 > 0
    return is_roundable and abs(gap) < 0.04 and float(f"{actual.value:.{digits}g}") == written.value
