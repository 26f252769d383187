"""The common ranking: how likely a desk is to run each candidate, whoever drafted it."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp

import numpy as np

from engine.analysis.terms import terms
from engine.drafting.candidates import Brief, Candidate
from engine.drafting.fluency import fluency
from engine.ranking import network
from engine.ranking.idf import idf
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
FUNCTION_WORD = 0.7
"""The IDF below which a term says nothing."""
BLEND = np.array([1.0, 0.3, 1.0])
"""What the ranker's outputs count: usable, true, and like the published headline."""
TRADE = 2.0
"""How far the ends of λ's range move a candidate, in logits for each standard deviation."""


def merits(brief: Brief, candidates: Sequence[Candidate]) -> np.ndarray:
    """The ranker is trained at the default λ, which trades fluency against coverage from there."""
    weights, table = network.load("ranker"), features(brief, candidates)
    fluent, covering = (table[:, :2] / weights["spread"][:2]).T
    shift = TRADE * (brief.settings.fluency - Settings.fluency) * (fluent - covering)
    return network.headline_logits(weights, table) @ BLEND + shift


def features(brief: Brief, candidates: Sequence[Candidate]) -> np.ndarray:
    """A row for each candidate. The first two columns are fluency and coverage."""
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
    wording = _Wording(brief)
    rows = [
        [*wording.describe(candidate.text, words), *_origin(brief, candidate, is_rewrite)]
        for candidate, words, is_rewrite in zip(candidates, said, rewritten.tolist(), strict=True)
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
        *verb,
    ]


class _Wording:
    """What can be said of a headline from its words alone."""

    def __init__(self, brief: Brief) -> None:
        analysis = brief.analysis
        self.wanted = brief.wanted
        self.limit = brief.settings.fit.characters
        content = {term: p for term, p in self.wanted.items() if idf(term) > FUNCTION_WORD}
        self.favourites = sorted(content, key=lambda term: -content[term])[:8]
        self.total = sum(content[term] for term in self.favourites) or 1
        self.sentences: list[set[str]] = []
        self.pairs: set[tuple[str, str]] = set()
        self.names: set[str] = set()
        for number in dict.fromkeys(event.sentence for event, _ in brief.top):
            tokens = [analysis.tokens[i] for i in analysis.sentences[number].tokens]
            words = [term for t in tokens if t.pos not in ("DET", "AUX") for term in terms(t.lemma)]
            self.sentences.append(set(words))
            self.pairs.update(pairwise(words))
            self.names.update(term for t in tokens if t.pos == "PROPN" for term in terms(t.text))

    def describe(self, text: str, words: Sequence[str]) -> list[float]:
        content = [term for term in dict.fromkeys(words) if idf(term) > FUNCTION_WORD] or [""]
        chances = [self.wanted.get(term, 0) for term in content]
        known = [term for term in content if term in self.wanted]
        within = [
            len(sentence.intersection(known)) / (len(known) or 1) for sentence in self.sentences
        ]
        joins = [pair in self.pairs for pair in pairwise(words)] or [False]
        return [
            fluency([text]),
            sum(self.wanted[term] for term in self.favourites if term in content) / self.total,
            sum(chances) / len(chances),
            sum(chances),
            min(chances),
            chances[0],
            chances[-1],
            *([term in content for term in self.favourites] + [True] * 3)[:3],
            self.total,
            len(content) - len(known),
            sum(idf(term) > FUNCTION_WORD for term in words) - len(content),
            within[0],
            max(within),
            sum(joins) / len(joins),
            len(joins) - sum(joins),
            joins[-1],
            content[0] in self.names,
            len(self.names.intersection(content)),
            len(text) / self.limit,
            exp(-len(text) / 20),
            len(words),
            idf(words[-1]) < FUNCTION_WORD if words else True,
            "," in text,
            ";" in text or ":" in text,
            " '" in text,
            "say" in words,
            not {"it", "he", "she", "they", "hi", "her", "their", "him", "them"}.isdisjoint(words),
            any(map(str.isdigit, text)),
        ]
