"""The common ranking: how likely a desk is to run each candidate, whoever drafted it."""

from collections.abc import Sequence

import numpy as np

from engine.analysis.terms import terms
from engine.drafting.candidates import Brief, Candidate
from engine.drafting.rewriter import REQUESTS
from engine.drafting.wording import Wording
from engine.ranking import network
from engine.settings import Settings

FORMS = (
    "plain",
    "turned",
    "named",
    "apposed",
    "sourced",
    "reported",
    "joined",
    "rewritten",
    "mended",
)
BLEND = np.array([1.0, 0.7, 0.4])
"""What the ranker's outputs count: usable, true, and like the published headline."""
DETAIL = 0.9
"""What each expected headline word adds. The ranker alone settles for the safe and vague."""
TRADE = 2.0
"""How far the ends of λ's range move a candidate, in logits for each standard deviation."""


def merits(brief: Brief, candidates: Sequence[Candidate]) -> np.ndarray:
    """The ranker is trained at the default λ, which trades fluency against coverage from there.

    A candidate that is too likely to be false, though it may pass the check, has -inf.
    """
    weights, table = network.load("ranker"), features(brief, candidates)
    fluent, covering = (table[:, :2] / weights["spread"][:2]).T
    shift = TRADE * (brief.settings.fluency - Settings.fluency) * (fluent - covering)
    logits = network.headline_logits(weights, table)
    return np.where(
        logits[:, 1] < weights["floor"], -np.inf, logits @ BLEND + DETAIL * table[:, 3] + shift
    )


def features(brief: Brief, candidates: Sequence[Candidate]) -> np.ndarray:
    """A row for each candidate. Columns 0, 1 and 3 are fluency, coverage and expected words."""
    said = [terms(candidate.text) for candidate in candidates]
    rewritten = np.array([candidate.form in FORMS[-2:] for candidate in candidates])
    likelihood = np.array([candidate.likelihood for candidate in candidates])
    likeness = overlaps(said)
    shared = [np.full(len(candidates), rewritten.any())]
    for group in (rewritten, ~rewritten):
        # Agreement with each drafter's own favourites: the rewriter's scores rank the graph's too.
        belief = np.exp((likelihood - likelihood.max(initial=-99, where=group)) * group / 2) * group
        belief *= [candidate.salience for candidate in candidates]
        shared += [likeness @ belief / (belief.sum() or 1), belief]
    wording = Wording(brief)
    rows = [
        [*wording.describe(candidate.text), *_origin(brief, candidate, is_rewrite)]
        for candidate, is_rewrite in zip(candidates, rewritten.tolist(), strict=True)
    ]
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


def _origin(brief: Brief, candidate: Candidate, is_rewrite: bool) -> list[float]:
    odds = [max(candidate.likelihood, -20), candidate.likelihood / candidate.steps]
    review = candidate.review or (0.0,)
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
        *([*odds, 0, 0] if is_rewrite else [0, 0, *odds]),
        candidate.salience,
        candidate.edges,
        candidate.loss,
        candidate.agreed,
        *verb,
        bool(candidate.review),
        max(sum(review), -40),
        sum(review) / len(review),
        min(review),
        review[-1],
        *(kind in candidate.answers for kind in REQUESTS),
    ]
