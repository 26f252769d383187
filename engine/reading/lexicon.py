"""How English news writes each word: how often, and when with a capital.

Case is restored by a two-state Markov model over these counts, decoded by Viterbi's method.
"""

import gzip
import re
from functools import cache, lru_cache
from math import log
from typing import NamedTuple

import resources

FILE = resources.MODELS / "lexicon.txt.gz"
TOKEN = re.compile(r"(?:[^\W\d_]\.){2,}|[^\W\d_]+(?:&[^\W\d_]+)?|\d+|\S")
ENDING = re.compile(r"(?:(?<=\w')\w\w?|(?<=\d)(?:st|nd|rd|th|s|m|bn)|(?<=\w\.)(?:com|org))\b", re.I)
"""Never capitalised: the ends of "mayor's", "21st" and "Example.com"."""
EVERY_WORD = "~all~"
STATES = (0, 1)
"""Lower case and capitalised."""


class Entry(NamedTuple):
    capitalised: str
    """Its usual form with a capital: "London", "NATO", "iPhone"."""
    arrivals: tuple[int, ...]
    """Counts by 2 * the previous token's state + its own."""
    departures: tuple[int, ...]
    """Counts by 2 * its own state + the next token's."""


@cache
def _lines() -> dict[str, str]:
    lines = gzip.decompress(FILE.read_bytes()).decode("utf-8").split("\n")
    return {line[: line.index("\t")].lower(): line for line in lines}


@lru_cache(maxsize=4096)
def _entry(key: str) -> Entry | None:
    if key not in _lines():
        return None
    form, *numbers = _lines()[key].split("\t")
    counts = tuple(map(int, numbers))
    return Entry(form, counts[:4], counts[4:])


def count(word: str) -> int:
    entry = _entry(word.lower())
    return sum(entry.arrivals) if entry else 0


def is_common(word: str, odds: int = 1) -> bool:
    """A known word that is written in lower case more than `odds` times as often as not."""
    entry = _entry(word.lower())
    return entry is not None and sum(entry.arrivals[::2]) > odds * sum(entry.arrivals[1::2])


def is_acronym(word: str) -> bool:
    entry = _entry(word.lower())
    return entry is not None and entry.capitalised.isupper() and not is_common(word)


def key_of(token: str) -> str:
    return "0" if token.isdigit() else token.lower()


def rare_key(key: str) -> str:
    """Rare words are counted together by their ending."""
    return f"~{key[-3:]}" if len(key) > 4 else "~short"


def opens_sentence(text: str, start: int) -> bool:
    """Whether the word at `start` takes a capital whatever word it is."""
    before = text[max(start - 24, 0) : start]
    if not any(map(str.isalnum, before)) or before.endswith((': "', ', "')):
        return True
    stop = re.search(r"""([\w.]*)([.!?])["')]* ["'(]*$""", before)
    if not stop or (stop[2] != "." and '" ' in stop[0]):
        return False
    word = stop[1].lower()
    abbreviated = re.fullmatch(r"([a-z]\.)*[a-z]", word)
    return stop[2] != "." or not (
        abbreviated or word in resources.words("reading", "abbreviations")
    )


def true_case(text: str) -> str:
    """Text that is all in one case, as it would have been written. Its length is kept."""
    tokens = list(TOKEN.finditer(text))
    keys = [key_of(token.group()) for token in tokens]
    known = [_entry(key) for key in keys]
    entries = [
        entry or _entry(rare_key(key)) or _known("~short")
        for key, entry in zip(keys, known, strict=True)
    ]
    letters = list(text)
    for token, entry, state in zip(tokens, known, _likeliest_states(entries), strict=True):
        word = token.group()
        if not word[0].isalpha():
            continue
        if ENDING.match(text, token.start()):
            state = 0
        form = (entry.capitalised if entry else _name(word)) if state else word.lower()
        if form.islower() and opens_sentence(text, token.start()):
            form = form.capitalize()
        if len(form) == len(word):
            letters[token.start() : token.end()] = form
    return "".join(letters)


def _known(key: str) -> Entry:
    entry = _entry(key)
    assert entry, key
    return entry


def _name(word: str) -> str:
    """An unknown word that cannot be pronounced is an acronym."""
    spoken = "." not in word and re.search("[aeiouy]|[^ -~]", word.lower())
    return word.capitalize() if spoken else word.upper()


def _likeliest_states(entries: list[Entry]) -> list[int]:
    scores, previous = [0.0, -1e9], _known(EVERY_WORD)
    steps = []
    for entry in entries:
        best = [
            max((scores[old] + _step(previous, old, entry, new), old) for old in STATES)
            for new in STATES
        ]
        scores, previous = [score for score, _ in best], entry
        steps.append([old for _, old in best])
    state = int(scores[1] > scores[0])
    states = []
    for step in reversed(steps):
        states.append(state)
        state = step[state]
    return states[::-1]


@lru_cache(maxsize=4096)
def _step(previous: Entry, old: int, entry: Entry, new: int) -> float:
    """log P(new state | previous word, old state) + log P(word | old state, new state)."""
    every = _known(EVERY_WORD)
    pair, after_old = 2 * old + new, slice(2 * old, 2 * old + 2)
    usual = every.departures[pair] / sum(every.departures[after_old])
    transition = (previous.departures[pair] + 3 * usual) / (sum(previous.departures[after_old]) + 3)
    in_state = (sum(entry.arrivals[new::2]) + 0.05) / sum(every.arrivals[new::2])
    emission = 0.9 * entry.arrivals[pair] / every.arrivals[pair] + 0.1 * in_state
    return log(transition * emission)
