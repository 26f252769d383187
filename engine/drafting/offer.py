"""`quick` and `full`: pool the drafters' candidates, rank them, and offer those that pass."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from engine.analysis.terms import terms
from engine.checking import is_opinion, mend
from engine.drafting.candidates import Brief, Candidate
from engine.drafting.merit import merits, overlaps
from engine.drafting.sources import compressions, reviewed, rewrites
from engine.results import Headline
from engine.style.case import recase
from engine.style.shorten import shorten

FIRST_ROUND = 4
"""Clauses searched at first. The rest of the top N are searched only if too few headlines pass."""
SAME = 0.88
"""Headlines that overlap this much are one."""
VARIETY = 4.0
"""The logits that a candidate loses for being as like an offered one as it can be."""
REVIEWED = 2
"""How many of the graph's best the rewriter scores. Each costs about a twentieth of the time."""
MENDED = 2
"""How many of the likeliest rewrites get a lost hedge or source put back."""
MENDING_COST = 1.0


def note(brief: Brief, offered: tuple[Headline, ...]) -> str:
    if not brief.top:
        return "No headline: no event (someone or something, and a verb) was found to draft from."
    if not offered:
        return "No headline passed the meaning check within these limits. The events may help."
    if is_opinion(brief.analysis):
        return "This reads as a column or review: its headlines state the writer's opinion."
    return ""


def offer(brief: Brief, rewriting: bool) -> tuple[Headline, ...]:
    if not brief.top:
        return ()
    pool = first_round(brief, rewriting)
    offered: list[Headline] = []
    _choose(brief, pool, offered)
    if len(offered) < brief.settings.count and not brief.steering.lead:
        _choose(brief, _styled(brief, compressions(brief, FIRST_ROUND, len(brief.top))), offered)
    return tuple(replace(each, text=recase(each.text, brief.settings.case)) for each in offered)


def first_round(brief: Brief, rewriting: bool) -> list[Candidate]:
    searched = _styled(brief, compressions(brief, 0, 1 if brief.steering.lead else FIRST_ROUND))
    if not rewriting:
        return searched
    written = list(rewrites(brief))
    written += [mended for each in written[:MENDED] for mended in _mended(brief, each)]
    ranked = (searched[row] for row in np.argsort(-merits(brief, searched))) if searched else ()
    best = list(islice((each for each in ranked if passed(brief, each)), REVIEWED))
    return _styled(brief, [*written, *reviewed(brief, best), *searched])


def _mended(brief: Brief, candidate: Candidate) -> Iterator[Candidate]:
    checked = brief.checked(candidate.text)
    if checked.warnings:
        for text in mend(checked, brief.analysis):
            yield candidate._replace(
                text=text, form="mended", likelihood=candidate.likelihood - MENDING_COST
            )


def _styled(brief: Brief, candidates: Iterable[Candidate]) -> list[Candidate]:
    """In house style and sentence case, each once, and only those that fit and obey the editor."""
    settings, steering = brief.settings, brief.steering
    styled: dict[str, Candidate] = {}
    for candidate in candidates:
        text = recase(shorten(candidate.text), "sentence")
        said = set(terms(text))
        obeys = all(said.issuperset(terms(word)) for word in steering.required) and not any(
            terms(word) and said.issuperset(terms(word)) for word in steering.banned
        )
        if obeys and len(text.split()) > 1 and settings.fit.holds(recase(text, settings.case)):
            first = styled.setdefault(text, candidate._replace(text=text))
            if first.verb is None and candidate.verb is not None:
                styled[text] = first._replace(agreed=True)
    return list(styled.values())


def _choose(brief: Brief, pool: list[Candidate], offered: list[Headline]) -> None:
    """Add the best that pass the check, each as unlike those before it as its merit allows."""
    if not pool:
        return
    merit = merits(brief, pool)
    likeness = overlaps(
        [terms(each.text) for each in pool] + [terms(each.text) for each in offered]
    )[: len(pool)]
    nearest = likeness[:, len(pool) :].max(axis=1, initial=0)
    while len(offered) < brief.settings.count:
        merit[nearest >= SAME] = -np.inf
        best = int(np.argmax(merit - VARIETY * nearest**2))
        if merit[best] == -np.inf:
            return
        merit[best] = -np.inf
        if headline := passed(brief, pool[best]):
            offered.append(headline)
            nearest = np.maximum(nearest, likeness[:, best])


def passed(brief: Brief, candidate: Candidate) -> Headline | None:
    checked = brief.checked(candidate.text)
    drawn_on = [word.source for word in checked.sources if word.source]
    if checked.warnings or any(span in drawn_on for span in brief.steering.ignored):
        return None
    return replace(checked, rewritten=candidate.verb is None)
