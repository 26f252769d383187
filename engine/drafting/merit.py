"""The common ranking: how likely a desk is to run each candidate, whoever drafted it."""

from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from engine.analysis.terms import terms
from engine.checking.passages import evidence, texts
from engine.checking.reviewer import Mark, review
from engine.drafting.candidates import Brief, Candidate, Drafter
from engine.drafting.wording import COVERAGE, EXPECTED_WORDS, FLUENCY, Wording
from engine.ranking import network
from engine.results import Headline
from engine.settings import Settings

FORMS = (
    "plain",
    "turned",
    "named",
    "apposed",
    "sourced",
    "reported",
    "joined",
    "spliced",
    "rewritten",
    "mended",
)
BLEND = np.array([1.0, 0.7, 0.4])
"""What the ranker's outputs count: usable, true, and like the published headline."""
DETAIL = 1.1
"""What each expected headline word adds. The ranker alone settles for the safe and vague."""
TRADE = 2.0
"""How far the ends of λ's range move a candidate, in logits for each standard deviation."""
TRUTH, RANKER_SAY, FULLNESS = 0.5, 0.7, 1.0
"""What these count beside the reviewer's logit of being usable: its logit of being true, the
ranker's merit, and the share of the room that is used."""


class Limits(NamedTuple):
    """Above these chances a headline is withheld."""

    false: float = 0.1
    false_if_doubted: float = 0.05
    """A doubt of the strict check about doubles the reviewer's chance."""
    garbled: float = 0.25
    useless: float = 0.95


_USUAL = Limits()


class Verdict(NamedTuple):
    score: float
    usable: float
    """The reviewer's chance."""


class Merit(NamedTuple):
    learned: float
    """At the default λ, for which the models are trained."""
    shift: float
    """From there, λ trades fluency against coverage."""

    @property
    def total(self) -> float:
        return self.learned + self.shift


def merits(brief: Brief, candidates: Sequence[Candidate]) -> list[Merit]:
    """The ranker's, which is quick enough for every candidate but sees only features."""
    weights, table = network.load("ranker"), features(brief, candidates)
    fluent, covering = (table / weights["spread"]).T[[FLUENCY, COVERAGE]]
    shift = TRADE * (brief.settings.fluency - Settings.fluency) * (fluent - covering)
    learned = network.headline_logits(weights, table) @ BLEND + DETAIL * table[:, EXPECTED_WORDS]
    return list(map(Merit, learned.tolist(), shift.tolist()))


def verdicts(
    brief: Brief, shortlist: Mapping[Headline, Merit], most: Limits = _USUAL
) -> dict[Headline, Verdict]:
    """Of those that the reviewer thinks sound."""
    if not shortlist:
        return {}
    chances = reviewed(brief, tuple(headline.text for headline in shortlist))
    found = {}
    for (headline, merit), marks in zip(shortlist.items(), chances.tolist(), strict=True):
        usable, useless = sum(marks[Mark.USABLE :]), sum(marks[: Mark.USABLE])
        if (
            marks[Mark.FALSE] <= (most.false_if_doubted if headline.warnings else most.false)
            and marks[Mark.GARBLED] <= most.garbled
            and useless <= most.useless
        ):
            score = (
                log(usable / useless)
                + TRUTH * log(sum(marks[Mark.GARBLED :]) / marks[Mark.FALSE])
                + RANKER_SAY * merit.learned
                + FULLNESS * len(headline.text) / brief.settings.fit.characters
                + merit.shift
            )
            found[headline] = Verdict(score, usable)
    return found


def reviewed(brief: Brief, headlines: tuple[str, ...]) -> np.ndarray:
    sentences = [event.sentence for event, _ in brief.top]
    read = evidence(brief.analysis, brief.reading, sentences, headlines)
    return review(texts(brief.analysis, read), headlines)


def features(brief: Brief, candidates: Sequence[Candidate]) -> np.ndarray:
    """A row for each candidate."""
    said = [terms(candidate.text) for candidate in candidates]
    drafters = np.array([candidate.drafter for candidate in candidates])
    likelihood = np.array([candidate.likelihood for candidate in candidates])
    likeness = overlaps(said)
    shared = [np.full(len(candidates), Drafter.REWRITER in drafters)]
    for group in (drafters == drafter for drafter in Drafter):
        # Agreement with each drafter's own favourites: the rewriter's scores rank the graph's too.
        belief = np.exp((likelihood - likelihood.max(initial=-99, where=group)) * group / 2) * group
        belief *= [candidate.salience for candidate in candidates]
        shared += [likeness @ belief / (belief.sum() or 1), belief]
    wording = Wording(brief)
    rows = [[*wording.describe(each.text), *_origin(brief, each)] for each in candidates]
    return np.column_stack([np.array(rows), *shared]).astype(np.float32)


def overlaps(headlines: Sequence[Sequence[str]]) -> np.ndarray:
    """The F1 of each headline's terms against each other's."""
    columns: dict[str, int] = {}
    cells = [
        (row, columns.setdefault(t, len(columns))) for row, h in enumerate(headlines) for t in h
    ]
    table = np.zeros((len(headlines), len(columns)))
    table[[row for row, _ in cells], [column for _, column in cells]] = 1
    sizes = table.sum(axis=1)
    return 2 * table @ table.T / np.maximum(sizes[:, None] + sizes, 1)


def _origin(brief: Brief, candidate: Candidate) -> list[float]:
    odds = [max(candidate.likelihood, -20), candidate.likelihood / candidate.steps]
    verb = [0.0] * 5
    if candidate.verb is not None:
        token = brief.analysis.tokens[candidate.verb]
        wanted = brief.words.wanted[candidate.verb]
        verb = [
            wanted,
            token.dep == "ROOT",
            token.dep == "ccomp",
            token.lemma == "be",
            token.quoted,
        ]
    return [
        *(candidate.form == form for form in FORMS),
        *(each * (candidate.drafter == drafter) for drafter in Drafter for each in odds),
        candidate.salience,
        candidate.edges,
        candidate.loss,
        candidate.agreed,
        *verb,
    ]
