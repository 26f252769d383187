"""Does the headline tell an old event as today's news?"""

import calendar
import re
from collections.abc import Iterator

from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.statements import Shape, Statement
from engine.checking.words import listed
from engine.results import Problem

MONTHS = frozenset(calendar.month_name[1:])
YEAR = re.compile(r"(1[6-9]|20)\d\ds?")


def stale(line: Alignment, statement: Statement, verb: int, strict: bool) -> Iterator[Problem]:
    index = line.index
    if not statement.leads or statement.shape not in (Shape.PRESENT, Shape.PAST):
        return
    if statement.shape is Shape.PAST and statement.clause.start and not statement.passive:
        return
    if line.matches[statement.verb][verb] < 0.6 or statement.clause.opener in (
        "after",
        "who",
        "that",
    ):
        return
    date = _old_date(index, verb)
    if date is None and strict and (statement.shape is Shape.PRESENT or statement.passive):
        date = _background(index, verb)
    if date is None:
        return
    if statement.shape is Shape.PAST and (
        any(date in found for found in line.matches) or "ago" in line.keys
    ):
        return
    said = index.analysis.wording(
        range(
            max(date - 2, 0) if index.lowers[date] in ("ago", "earlier", "after") else date - 1,
            date + 1,
        )
    )
    yield line.problem("old", f"This is not new: the article says “{said}”.", statement.verb, date)


def _old_date(index: Index, verb: int) -> int | None:
    """What dates a past event to long before the story: "in 1987", "two years ago"."""
    tokens, analysis = index.tokens, index.analysis
    token = tokens[verb]
    sentence = analysis.sentences[token.sentence].tokens
    is_past = token.tag in ("VBD", "VBN") and not any(
        tokens[i].tag in ("VBZ", "VBP", "MD", "TO")
        for i in analysis.dependents(verb, "aux", "auxpass")
    )
    if not is_past:
        return None
    group = [verb, *analysis.dependents(verb, "conj", "xcomp")] + [token.head] * (
        token.dep == "conj" and analysis.dependent(verb, "nsubj", "nsubjpass") is None
    )
    own = (
        [i for i in sentence if index.verb_over(i) in group]
        if any(_is_old(index, i) for i in sentence)
        else []
    )
    when = index.analysis.dependent(verb, "advmod")
    if when is not None and index.lowers[when] == "when":  # "The day in 1962 when it sank"
        own += range(max(when - 3, sentence.start), when)
    if any(index.lowers[i] in listed("recent") for i in own):
        return None
    # The main verb of the lead is the news, whatever period it reports on.
    first = token.head if token.dep == "conj" else verb
    if (
        token.sentence == 0
        and tokens[first].dep in ("ROOT", "ccomp")
        and index.scopes.is_finite(verb)
    ):
        return None
    return next((i for i in own if _is_old(index, i)), None)


def _background(index: Index, verb: int) -> int | None:
    """The "had" or the month that puts an aside before the story: "who was wounded May 29"."""
    token = index.tokens[verb]
    if token.dep not in ("relcl", "acl", "advcl") and not (token.dep == "ROOT" and token.sentence):
        return None
    sentence = index.analysis.sentences[token.sentence].tokens
    marks = [i for i in index.analysis.dependents(verb, "aux") if index.lowers[i] == "had"]
    if token.dep != "ROOT" and token.tag in ("VBD", "VBN"):
        marks += [
            i
            for i in sentence
            if index.tokens[i].text.title() in MONTHS
            and index.tokens[i].pos == "PROPN"
            and index.verb_over(i) == verb
        ]
    return marks[0] if marks else None


def _is_old(index: Index, word: int) -> bool:
    lower, before = index.lowers[word], index.lowers[max(word - 3, 0) : word]
    if lower in ("ago", "earlier"):
        return bool(before) and before[-1] in listed("long_periods")
    if lower == "after":
        return (
            bool(before)
            and before[-1] in listed("long_periods")
            and index.tokens[word].dep == "mark"
        )
    if lower in listed("long_periods"):
        return before[-1:] == ["last"] and "the" not in before[-2:] and not lower.endswith("s")
    if lower[0] in "12" and YEAR.fullmatch(lower):
        is_dated = (
            bool({"in", "during", "back"} & set(before))
            or before[-1:] in (["a"], ["the"])
            and index.tokens[index.verb_over(word)].dep == "relcl"
        )
        return is_dated and "since" not in before
    return False
