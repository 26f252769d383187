"""`quick` and `full`: pool the drafters' candidates, rank them, and offer those that pass."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from engine.analysis.terms import terms
from engine.checking import REWORDING, check_rules, is_opinion, mend
from engine.drafting.candidates import Brief, Candidate, Drafter
from engine.drafting.merit import Limits, Merit, Verdict, merits, overlaps, verdicts
from engine.drafting.sources import compressions, rewrites
from engine.drafting.splicer import WIDER, splices
from engine.results import Headline
from engine.style.case import recase
from engine.style.shorten import shorten

Ranked = Iterator[tuple[Headline, Merit]]
Redraft = Callable[[Brief], Iterable[Candidate]]

VARIETY = 5.0
"""The logits that a candidate loses for being as like an earlier one as it can be."""
SHORTLIST = (VARIETY,) * 5 + (25.0,) * 2
"""That loss, for each place in what the reviewer reads at once. The last go to other events."""
PROMISING = 0.7
"""Until one has this chance of being usable, `quick` reads on down its list."""
SECOND_THOUGHTS: tuple[tuple[float, Redraft], ...] = (
    (0.8, lambda brief: splices(brief, WIDER)),
    (0.7, lambda brief: splices(brief.narrowed)),
    (0.5, lambda brief: rewrites(brief.narrowed)),
)
"""How `full` drafts again, in turn, while none has so good a chance of being usable."""
REDRAFTS_READ = 4
SHORTFALL = 4
"""So many fewer headlines than were asked for are not worth another shortlist."""
LAST_RESORT = Limits(false=0.25, useless=np.inf)
"""What one headline is held to, if there is no other."""
SAME, TWINS = 0.85, 0.93
"""Headlines that overlap this much are one. The reviewer gets to choose between closer ones."""
MENDED = 2
"""How many of the likeliest rewrites, and of the splices, get a lost hedge or source put back."""
MENDING_COST = 1.0


def note(brief: Brief, offered: tuple[Headline, ...]) -> str:
    if not brief.top:
        return "No headline: no event (someone or something, and a verb) was found to draft from."
    notes = []
    if not offered:
        notes.append(
            "No headline passed the meaning check within these limits. The events may help."
        )
    if is_opinion(brief.analysis):
        notes.append("This reads as a column or review: its headlines state the writer's opinion.")
    return " ".join(notes)


def offer(brief: Brief, rewriting: bool) -> tuple[Headline, ...]:
    """The ranker picks a shortlist, and the reviewer has most of the say in its order."""
    if not brief.top:
        return ()
    count, case, passing = brief.settings.count, brief.settings.case, _passing(brief, rewriting)
    shortlists = iter(lambda: dict(islice(passing, len(SHORTLIST))), {})
    read = next(shortlists, {})
    sound = verdicts(brief, read)
    redrafts = [(enough, _redrafted(brief, redraft)) for enough, redraft in SECOND_THOUGHTS]
    for enough, more in redrafts if rewriting else [(PROMISING, passing)]:
        if not any(each.usable >= enough for each in sound.values()):
            seen = {each.text for each in read}
            unseen = ((each, merit) for each, merit in more if each.text not in seen)
            unread = dict(islice(unseen, REDRAFTS_READ))
            read, sound = read | unread, sound | verdicts(brief, unread)
    chosen = _extended([], sound, count)
    for _ in range(1 + count // 3):
        if len(chosen) < max(count - SHORTFALL, 1):
            chosen = _extended(chosen, verdicts(brief, next(shortlists, {})), count)
    chosen = chosen or _extended([], verdicts(brief, read, LAST_RESORT), 1)
    return tuple(replace(each, text=recase(each.text, case), warnings=()) for each in chosen)


def _redrafted(brief: Brief, redraft: Redraft) -> Ranked:
    """A generator, so that nothing is drafted until it is first read."""
    yield from _ranked(brief, _styled(brief, redraft(brief)))


def _extended(chosen: list[Headline], sound: dict[Headline, Verdict], count: int) -> list[Headline]:
    scores = {each: verdict.score for each, verdict in sound.items()} | dict.fromkeys(
        chosen, np.inf
    )
    headlines = list(scores)
    order = _varied([each.text for each in headlines], list(scores.values()), SAME, [VARIETY])
    return chosen + [headlines[row] for row in islice(order, len(chosen), count)]


def first_round(brief: Brief, rewriting: bool) -> list[Candidate]:
    drafts = [list(rewrites(brief)) if rewriting else [], list(splices(brief))]
    mended = [new for own in drafts for each in own[:MENDED] for new in _mended(brief, each)]
    return _styled(brief, [*drafts[0], *drafts[1], *mended, *compressions(brief)])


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
            if first.drafter != candidate.drafter:
                styled[text] = first._replace(agreed=True)
    return list(styled.values())


def _passing(brief: Brief, rewriting: bool) -> Ranked:
    """Those that pass the check, in the ranker's order. Later events are searched when needed."""
    yield from _ranked(brief, first_round(brief, rewriting))
    if not brief.steering.lead:
        yield from _ranked(brief, _styled(brief, compressions(brief, later=True)))


def _ranked(brief: Brief, pool: Sequence[Candidate]) -> Ranked:
    if pool:
        merit = merits(brief, pool)
        texts, scores = [each.text for each in pool], [each.total for each in merit]
        for row in _varied(texts, scores, TWINS, SHORTLIST, lambda row: passes(brief, texts[row])):
            is_rewrite = pool[row].drafter == Drafter.REWRITER
            yield replace(brief.checked(texts[row]), rewritten=is_rewrite), merit[row]


def _varied(
    texts: Sequence[str],
    scores: Sequence[float],
    same: float,
    varieties: Sequence[float],
    accepts: Callable[[int], bool] = lambda _: True,
) -> Iterator[int]:
    """The best first, each as unlike those before it as its score allows."""
    likeness = overlaps([terms(text) for text in texts])
    left, nearest = np.array(scores), np.zeros(len(texts))
    places = cycle(varieties)
    variety = next(places)
    while (left > -np.inf).any():
        best = int(np.argmax(left - variety * nearest**2))
        left[best] = -np.inf
        if accepts(best):
            yield best
            variety = next(places)
            nearest = np.maximum(nearest, likeness[best])
            left[nearest >= same] = -np.inf


def passes(brief: Brief, text: str) -> bool:
    """Whether the check has no warning, and its strict form only doubts that can be overruled."""
    checked = brief.checked(text)
    if any(word.source in brief.steering.ignored for word in checked.sources):
        return False
    doubts = {warning.kind for warning in checked.warnings}
    return not doubts or (doubts <= REWORDING and not check_rules(text, brief.analysis).warnings)
