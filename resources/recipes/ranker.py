"""Train the ranker of candidates on published headlines and on model-labelled marks.

Run it last: its features are the scores of the word model and the rewriter.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

import resources
from engine.analysis import analyse
from engine.analysis.model import Analysis
from engine.analysis.terms import terms
from engine.article import InputError
from engine.drafting.candidates import Brief
from engine.drafting.merit import features
from engine.drafting.offer import first_round, passed
from engine.ranking.network import headline_logits
from engine.settings import Settings, Steering
from resources.recipes import corpus

WIDTH, STEPS = 24, 250
USABLE = (0.0, 0.0, 0.15, 0.8, 1.0)
"""By mark: 0 false, 1 ungrammatical, 2 sound but not the news, 3 usable, 4 excellent."""
TRUTH_FLOOR = 1.0
"""The logit of being true below which a candidate is withheld: about three chances in four."""
LIKENESS_SCALE = 8
"""Puts the overlap with the published headline on about the scale of the other two logits."""


class Pool(NamedTuple):
    """The candidates for one article that passed the meaning check."""

    features: np.ndarray
    likeness: np.ndarray
    marks: np.ndarray
    """-1 where a candidate has none."""


def key(headline: str) -> str:
    """Marks are stored against this, since a candidate is mostly the publisher's own words."""
    return f"{crc32(headline.encode()):08x}"


def likeness(headlines: Sequence[str], references: Sequence[str]) -> np.ndarray:
    """The share of the references' words and word pairs, less a little for length."""

    def grams(text: str) -> set[str]:
        return {*terms(text), *map(" ".join, pairwise(terms(text)))}

    def alike(ours: set[str], theirs: set[str]) -> float:
        return len(ours & theirs) / max(0.25 * len(ours) + 0.75 * len(theirs), 1)

    return np.array([[alike(grams(h), grams(r)) for r in references] for h in headlines]).mean(1)


def pools(
    analysis: Analysis, references: Sequence[str], marks: Mapping[str, int]
) -> Iterator[Pool]:
    """`full`'s pool and `quick`'s."""
    brief = Brief.of(analysis, Settings(), Steering())
    for rewriting in (True, False) if brief.top else ():
        pool = first_round(brief, rewriting)
        rows = [row for row, candidate in enumerate(pool) if passed(brief, candidate)]
        if texts := [pool[row].text for row in rows]:
            marked = np.array([marks.get(key(text), -1) for text in texts])
            yield Pool(features(brief, pool)[rows], likeness(texts, references), marked)


def examples(data: Path, from_each: int) -> Iterator[Pool]:
    """Marked articles first, and none whose model-written headlines the drafters have learned."""
    marked, written = corpus.notes("marks"), corpus.notes("written-headlines")
    for name in corpus.training_sets(data):
        unseen = [row for row in corpus.articles(data, name) if row.id not in written]
        for article in sorted(unseen, key=lambda row: row.id not in marked)[:from_each]:
            marks = {field[:-1]: int(field[-1]) for field in marked.get(article.id, ())}
            try:
                yield from pools(analyse(article.text), article.references, marks)
            except InputError:
                continue


def train(rows: Sequence[Pool]) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    table = torch.from_numpy(np.concatenate([pool.features for pool in rows]))
    marks = torch.from_numpy(np.concatenate([pool.marks for pool in rows]))
    alike = torch.from_numpy(np.concatenate([pool.likeness for pool in rows])).float()
    pool = torch.arange(len(rows)).repeat_interleave(torch.tensor([len(p.marks) for p in rows]))
    marked = marks >= 0
    targets = torch.stack([torch.tensor(USABLE)[marks], (marks > 0).float()], dim=1)[marked]

    columns = table.shape[1]
    shapes = {
        "hidden": (columns, WIDTH),
        "bias": (WIDTH,),
        "output": (WIDTH, 3),
        "direct": (columns, 3),
    }
    learned = {name: (torch.randn(shape) * 0.05).requires_grad_() for name, shape in shapes.items()}
    weights = learned | {"mean": table.mean(0), "spread": table.std(0).clamp(min=0.1)}
    optimiser = torch.optim.Adam(learned.values(), weight_decay=1e-2)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, STEPS)
    for _ in range(STEPS):
        optimiser.zero_grad()
        logits = headline_logits(weights, table)
        # Only differences within an article matter: some published headlines are like nothing.
        error = logits[:, 2] - LIKENESS_SCALE * alike
        usual = torch.zeros(len(rows)).index_add(0, pool, error) / pool.bincount()
        loss = (error - usual[pool]).square().mean()
        if marked.any():
            loss = loss + 2 * binary_cross_entropy_with_logits(logits[marked, :2], targets)
        loss.backward()
        optimiser.step()
        schedule.step()
    weights["floor"] = torch.tensor(TRUTH_FLOOR if marked.any() else -torch.inf)
    return {name: array.detach().numpy() for name, array in weights.items()}


def main() -> None:
    arguments = corpus.command_line(__doc__)
    arguments.add_argument("--from-each", type=int, default=400, help="articles from each set")
    options = arguments.parse_args()
    weights = train(list(examples(options.data, options.from_each)))
    np.savez_compressed(resources.MODELS / "ranker.npz", allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
