"""The kinds of scope, and the words that open them. Articles and headlines share these."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

import resources
from engine.analysis.model import Token


class Kind(StrEnum):
    NEGATION = "negation"
    DENIAL = "denial"
    HEDGE = "hedge"
    WISH = "wish"
    PLAN = "plan"
    PURPOSE = "purpose"
    """A bare infinitive: "sold the house to pay debts"."""
    SUPPOSITION = "supposition"
    """Inside an if-clause."""
    CONDITION = "condition"
    """Depending on an if-clause."""
    ALLEGATION = "allegation"
    REPORT = "report"
    CLAIM = "claim"
    SUPERSEDED = "superseded"
    """An account that the article goes on to replace."""


NEGATIVE = frozenset({Kind.NEGATION, Kind.DENIAL})
SOURCED = frozenset({Kind.REPORT, Kind.CLAIM})
FINITE = ("VBD", "VBZ", "VBP", "MD")


class Scope(NamedTuple):
    kind: Kind
    cue: int
    """The token that opens it."""
    wording: str
    """The cue as the article has it: "may", "plans to"."""


@cache
def listed(key: str) -> frozenset[str]:
    return resources.words("scopes", key)


@cache
def cues(role: str) -> dict[str, Kind]:
    """The kind that each of the "governors", "modifiers" or "phrases" opens."""
    keys = {kind: f"{kind}_{role}" for kind in Kind}
    return {
        word: kind
        for kind, key in keys.items()
        if key in resources.table("scopes")
        for word in listed(key)
    }


def spelt_out(cue: Token) -> str:
    """ "Will" and "not" for the halves of "won't"."""
    return cue.lemma if cue.lemma in ("will", "would", "not") else cue.lower
