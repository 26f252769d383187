"""Train the ranker to foresee the reviewer's marks, and to favour what the desk published.

Run it last: it reads the scores of the word model and the rewriter, and learns the reviewer's.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

import resources
from engine.analysis import analyse
from engine.analysis.model import Analysis
from engine.analysis.terms import terms
from engine.article import InputError
from engine.checking.reviewer import Mark
from engine.drafting.candidates import Brief
from engine.drafting.merit import features, reviewed
from engine.drafting.offer import SHORTLIST, first_round, passes
from engine.ranking.network import headline_logits
from engine.settings import Settings, Steering
from resources.recipes import corpus

WIDTH, STEPS = 24, 250
LIKENESS_SCALE = 8
"""Puts the overlap with the published headline on about the scale of the other two logits."""


class Pool(NamedTuple):
    """The candidates for one article that passed the meaning check."""

    features: np.ndarray
    likeness: np.ndarray
    chances: np.ndarray
    """That each is usable, and that it is true."""


def likeness(headlines: Sequence[str], references: Sequence[str]) -> np.ndarray:
    """The share of the references' words and word pairs, less a little for length."""

    def grams(text: str) -> set[str]:
        return {*terms(text), *map(" ".join, pairwise(terms(text)))}

    def alike(ours: set[str], theirs: set[str]) -> float:
        return len(ours & theirs) / max(0.25 * len(ours) + 0.75 * len(theirs), 1)

    return np.array([[alike(grams(h), grams(r)) for r in references] for h in headlines]).mean(1)


def pools(analysis: Analysis, references: Sequence[str]) -> Iterator[Pool]:
    """`full`'s pool and `quick`'s."""
    brief = Brief.of(analysis, Settings(), Steering())
    chances: dict[str, tuple[float, float]] = {}
    for rewriting in (True, False) if brief.top else ():
        pool = first_round(brief, rewriting)
        rows = [row for row, candidate in enumerate(pool) if passes(brief, candidate.text)]
        texts = [pool[row].text for row in rows]
        unread = tuple(text for text in texts if text not in chances)
        for start in range(0, len(unread), len(SHORTLIST)):
            read = unread[start : start + len(SHORTLIST)]
            for text, marks in zip(read, reviewed(brief, read), strict=True):
                chances[text] = marks[Mark.USABLE :].sum(), 1 - marks[Mark.FALSE]
        if texts:
            targets = np.array([chances[text] for text in texts])
            yield Pool(features(brief, pool)[rows], likeness(texts, references), targets)


def examples(data: Path, from_each: int) -> Iterator[Pool]:
    """From no article whose model-written headlines the drafters have learned."""
    written = corpus.notes("written-headlines")
    for name in corpus.training_sets(data):
        unseen = [row for row in corpus.articles(data, name) if row.id not in written]
        for article in unseen[:from_each]:
            try:
                yield from pools(analyse(article.text), article.references)
            except InputError:
                continue


def train(rows: Sequence[Pool]) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    table = torch.from_numpy(np.concatenate([pool.features for pool in rows]))
    chances = torch.from_numpy(np.concatenate([pool.chances for pool in rows])).float()
    alike = torch.from_numpy(np.concatenate([pool.likeness for pool in rows])).float()
    pool = torch.arange(len(rows)).repeat_interleave(torch.tensor([len(p.chances) for p in rows]))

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
        loss = loss + 2 * binary_cross_entropy_with_logits(logits[:, :2], chances)
        loss.backward()
        optimiser.step()
        schedule.step()
    return {name: array.detach().numpy() for name, array in weights.items()}


def main() -> None:
    arguments = corpus.command_line(__doc__)
    arguments.add_argument("--from-each", type=int, default=250, help="articles from each set")
    options = arguments.parse_args()
    weights = train(list(examples(options.data, options.from_each)))
    np.savez_compressed(resources.MODELS / "ranker.npz", allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
