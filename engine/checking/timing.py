"""Does the headline tell an old event as today's news?"""

import re
from collections.abc import Iterator
from itertools import islice

from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.statements import Shape
from engine.checking.telling import Telling
from engine.checking.words import PARAPHRASED, listed
from engine.results import Problem

YEAR = re.compile(r"(1[6-9]|20)\d\ds?")
LOOKING_BACK = {("after", "mark"), ("before", "advmod"), ("back", "advmod"), ("prior", "advmod")}


def stale(told: Telling) -> Iterator[Problem]:
    line, index, statement = told.line, told.index, told.statement
    is_present = statement.shape is Shape.PRESENT
    is_news = is_present or (
        statement.shape is Shape.PAST and (statement.passive or not statement.clause.start)
    )
    is_aside = statement.clause.opener in ("after", "who", "that")
    is_relative = statement.clause.opener in ("who", "which", "where")
    # "Ruiz, who resigned, opens bakery" reads as if both were recent.
    is_remark = line.strict and line.key(statement.clause.start - 2) == "," and is_relative
    if not (is_remark or (is_news and statement.leads)):
        return
    if is_aside and not (is_remark or (line.strict and is_present)):
        return
    if line.matches[statement.verb][told.verb] < PARAPHRASED or not _is_past(index, told.verb):
        return
    date = _old_date(index, told.verb)
    if date is None and line.strict and not is_aside and (is_present or statement.passive):
        date = _background(index, told.verb)
    if date is None or (not is_present and (line.uses(date) or "ago" in line.keys)):
        return
    yield _not_new(line, statement.verb, date)


def stale_setting(line: Alignment) -> Iterator[Problem]:
    """ "Opens bakery amid scandal", when the scandal was years ago."""
    index = line.index
    for link, key in enumerate(line.keys):
        if key not in listed("settings") or line.has(link - 1, "long_periods"):
            continue
        for word in line.run_from(link + 1):
            if (place := line.places[word]) is None:
                continue
            verb = index.verb_over(place)
            is_main = any(line.places[earlier] == verb for earlier in range(link))
            date = None if is_main else _old_date(index, verb)
            if date is not None and not line.uses(date):
                yield _not_new(line, word, date)


def _not_new(line: Alignment, word: int, date: int) -> Problem:
    index = line.index
    before = {"ago": 2, "earlier": 2, "after": 2, "had": 0, "since": 0}.get(index.lowers[date], 1)
    said = index.analysis.wording(range(max(date - before, 0), date + 1))
    return line.problem("old", f"This is not new: the article says “{said}”.", word, date)


def _is_past(index: Index, verb: int) -> bool:
    helpers = index.analysis.dependents(verb, "aux", "auxpass")
    return index.tokens[verb].tag in ("VBD", "VBN") and not any(
        index.tokens[i].tag in ("VBZ", "VBP", "MD", "TO") for i in helpers
    )


def _old_date(index: Index, verb: int) -> int | None:
    """What dates a past event to long before the story: "in 1987", "two years ago"."""
    analysis, token, sentence = index.analysis, index.tokens[verb], index.sentence_of(verb)
    first = token.head if token.dep == "conj" else verb
    dates = [i for i in sentence if _is_old(index, i)]
    opens_in_the_past = any(i < sentence.start + 3 and index.lower(i + 1) == "," for i in dates)
    if (
        token.sentence == 0
        and not opens_in_the_past
        and index.tokens[first].dep in ("ROOT", "ccomp")
        and index.scopes.is_finite(verb)
    ):
        return None  # The lead's main verb is the news, whatever period it reports on.
    if token.dep == "relcl":  # "The anniversary of a flood that killed 80"
        above = islice(analysis.ancestors(verb), 3)
        if marks := [i for i in above if index.has(i, "anniversaries")]:
            return marks[0]
    if not dates:
        return None
    group = [verb, *analysis.dependents(verb, "conj", "xcomp")]
    if analysis.dependent(verb, "nsubj", "nsubjpass") is None:
        group.append(first)
    for link in analysis.dependents(verb, "prep"):  # "Banned from racing in 2004"
        group += analysis.dependents(link, "pcomp") if index.lowers[link] == "from" else []
    own = [i for i in sentence if index.verb_over(i) in group]
    for when in analysis.dependents(verb, "advmod"):  # "The day in 1962 when it sank"
        own += range(when - 3, when) if index.lowers[when] == "when" else ()
    if any(index.lowers[i] in listed("recent") for i in own):
        return None
    return next((date for date in dates if date in own), None)


def _is_old(index: Index, word: int) -> bool:
    lower = index.lowers[word]
    dep = index.tokens[word].dep
    if lower in listed("bygone"):
        is_age = dep == "pobj" and index.lower(word - 1) in ("his", "her", "its", "their")
        return is_age or (dep == "advmod" and index.tokens[word].head == word + 1)
    if lower in ("ago", "earlier") or (lower, dep) in LOOKING_BACK:
        is_duration = word - 3 > index.sentence_of(word).start and index.lowers[word - 3] == "for"
        return index.lowers[word - 1] in listed("long_periods") and not is_duration
    before = index.lowers[max(word - 3, 0) : word]
    if lower in listed("young"):
        return before[-2:] in (["as", "a"], ["as", "an"])
    if index.tokens[word].text == "War":
        return index.lower(word - 1) in listed("past_wars")
    if lower in listed("long_periods") or lower in listed("months"):
        return before[-1:] == ["last"] and "the" not in before[-2:] and not lower.endswith("s")
    if not YEAR.fullmatch(lower) or "since" in before:
        return False
    is_aside = (
        before[-1:] in (["a"], ["the"]) and index.tokens[index.verb_over(word)].dep == "relcl"
    )
    return is_aside or not {"in", "during", "back", "beginning", "end"}.isdisjoint(before)


def _background(index: Index, verb: int) -> int | None:
    """The "had" or the month that puts an aside before the story: "who was wounded May 29"."""
    token = index.tokens[verb]
    is_aside = token.dep in ("relcl", "acl", "advcl")
    marks = [i for i in index.analysis.dependents(verb, "aux") if index.lowers[i] == "had"]
    if token.tag == "VBD":
        links = index.analysis.dependents(verb, "mark", "advmod")
        marks += [i for i in links if index.lowers[i] == "since"]
        is_timeless = not any(index.has(i, "recent") for i in index.sentence_of(verb))
        is_minor = token.sentence > 1 or index.tokens[token.head].dep == "appos"
        marks += [verb] if token.dep == "relcl" and is_minor and is_timeless else []
    if is_aside or token.sentence > 2:
        months = (
            i
            for i in index.sentence_of(verb)
            if index.has(i, "months") and index.tokens[i].pos == "PROPN"
        )
        marks += [month for month in months if index.verb_over(month) == verb]
    return marks[0] if marks and (is_aside or (token.dep == "ROOT" and token.sentence)) else None
