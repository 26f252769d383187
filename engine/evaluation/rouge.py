"""ROUGE-1, -2 and -L for one-line summaries, as the official ROUGE-1.5.5 computes them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import resources


@dataclass(frozen=True)
class Protocol:
    """By default that of DUC-2004: stemmed recall, cut at 75 bytes, over all references."""

    stemmed: bool = True
    stopped: bool = False
    """Leave out stop words."""
    byte_limit: int | None = 75
    best: bool = False
    """Score against the reference that is best recalled."""
    f1: bool = False


DUC_2004 = Protocol()


class Scores(NamedTuple):
    """In percent."""

    rouge1: float
    rouge2: float
    rougeL: float


class _Overlap(NamedTuple):
    hits: int
    wanted: int
    offered: int


def score(headline: str, references: Sequence[str], protocol: Protocol = DUC_2004) -> Scores:
    words = words_of(headline, protocol)
    models = [words_of(reference, protocol) for reference in references]
    measures: tuple[Callable[..., _Overlap], ...] = (_common_items, _common_pairs, _common_sequence)
    return Scores(*(_percent([each(words, m) for m in models], protocol) for each in measures))


@lru_cache(maxsize=4096)
def words_of(text: str, protocol: Protocol) -> tuple[str, ...]:
    """Runs of ASCII letters and digits. Like the original, this splits "José" at its accent."""
    cut = text.encode(errors="replace")[: protocol.byte_limit].lower()
    words = [word.decode() for word in re.findall(rb"[a-z0-9]+", cut)]
    if protocol.stopped:
        words = [word for word in words if word not in resources.words("rouge", "stop")]
    return tuple(map(_stem, words) if protocol.stemmed else words)


@cache
def _stemmer() -> Any:
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return _stemmer().stem(word) if len(word) > 3 else word


def _common_items(offered: Sequence[object], wanted: Sequence[object]) -> _Overlap:
    return _Overlap((Counter(offered) & Counter(wanted)).total(), len(wanted), len(offered))


def _common_pairs(offered: Sequence[str], wanted: Sequence[str]) -> _Overlap:
    return _common_items(list(pairwise(offered)), list(pairwise(wanted)))


def _common_sequence(offered: Sequence[str], wanted: Sequence[str]) -> _Overlap:
    lengths = [0] * (len(wanted) + 1)
    for word in offered:
        above, lengths = lengths, [0]
        for place, other in enumerate(wanted):
            lengths.append(
                above[place] + 1 if word == other else max(above[place + 1], lengths[-1])
            )
    return _Overlap(lengths[-1], len(wanted), len(offered))


def _percent(overlaps: list[_Overlap], protocol: Protocol) -> float:
    if protocol.best:
        overlaps = [max(overlaps, key=lambda each: each.hits / (each.wanted or 1))]
    hits, wanted, offered = map(sum, zip(*overlaps, strict=True))
    return hits and 100 * hits / ((wanted + offered) / 2 if protocol.f1 else wanted)
