"""How likely a wording is, by a KenLM trigram model of headlines and leads."""

import locale
import re
import sys
from collections.abc import Iterable
from functools import cache
from math import log
from typing import Any

import resources

MODEL = resources.MODELS / "trigrams.klm"
END = "</s>"
_LN_10 = log(10)
_TERM = re.compile(r"\w+(?=n't\b)|n't\b|'s\b|\w+(?:[-&/]\w+|'\w{3,})*|[,;:$£€%?]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")

Context = Any
"""KenLM's record of the last two terms."""


@cache
def load() -> Any:
    import kenlm

    if sys.platform == "win32":  # Or KenLM cannot open a path with "José" in it.
        locale.setlocale(locale.LC_CTYPE, ".UTF-8")
    config = kenlm.Config()
    config.show_progress = False
    return kenlm.Model(str(MODEL), config)


def terms(text: str) -> list[str]:
    """The text as the model knows it: lower case, every number 0, no quotes or full stops."""
    return _TERM.findall(_NUMBER.sub("0", text.lower()).replace(".", "").replace("’", "'"))


def fluency(words: Iterable[str]) -> float:
    """The mean natural-log probability of a whole headline's terms and of its ending there."""
    found = terms(" ".join(words))
    return load().score(" ".join(found)) * _LN_10 / (len(found) + 1)


def surprises(text: str) -> list[float]:
    """The natural-log probability of each term of a whole headline, and of its ending."""
    return [score * _LN_10 for score, *_ in load().full_scores(" ".join(terms(text)))]


def opening() -> Context:
    import kenlm

    context = kenlm.State()
    load().BeginSentenceWrite(context)
    return context


def advance(context: Context, following: Iterable[str]) -> tuple[float, Context]:
    """The natural-log probability of these terms coming next, and the context after them."""
    score = load().BaseScore
    total = 0.0
    for term in following:
        before, context = context, type(context)()
        total += score(before, term, context)
    return total * _LN_10, context
