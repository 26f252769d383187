"""Rebuild the reviewer and the splicer: `python -m resources.recipes.reviewer DATA WORK`.

Run again with the same work folder, it goes on from its last checkpoint.
"""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch

import resources
from resources.recipes import corpus
from resources.recipes.reviewer.export import export
from resources.recipes.reviewer.network import BASE, Reviewer, marking_loss
from resources.recipes.reviewer.splicing import Splicer
from resources.recipes.reviewer.stories import Row, batches, read_stories
from resources.recipes.reviewer.vocabulary import pruned
from resources.recipes.training import DEVICE, train

_HELD_OUT = 200
_RATE, _SPLICER_RATE = 1e-4, 1.1e-3


class Both(torch.nn.Module):
    """Trained together, since the splicer takes its words from the reviewer's reading."""

    def __init__(self, vocabulary: Sequence[int]) -> None:
        super().__init__()
        self.reviewer = Reviewer(vocabulary)
        self.splicer = Splicer(self.reviewer.words.embedding_dim)

    def loss(self, batch: Sequence[Row]) -> torch.Tensor:
        words, logits = self.reviewer.read([row.pack for row in batch])
        loss = 0 * logits.sum()
        if any(row.marks for row in batch):
            loss = loss + marking_loss(logits, [row.marks for row in batch])
        if spliced := [n for n, row in enumerate(batch) if row.spliced.paths]:
            paths = [batch[n].spliced for n in spliced]
            loss = loss + self.splicer.loss([words[n] for n in spliced], paths)
        return loss


def main() -> None:
    parser = corpus.command_line(__doc__)
    parser.add_argument("work", type=Path, help="folder for checkpoints")
    parser.add_argument("--out", type=Path, default=resources.MODELS, help="folder of models")
    parser.add_argument("--epochs", type=int, default=2, help="passes over the stories")
    options = parser.parse_args()
    marked, written = corpus.notes("marks"), corpus.notes("written-headlines")
    articles = list(corpus.named(options.data, marked | written))
    if (count := sum(article.id in marked for article in articles)) < 2 * _HELD_OUT:
        parser.error(f"{count} articles have marks; {2 * _HELD_OUT} are needed")
    stories = list(read_stories([*articles, *corpus.invented()], written, marked))
    options.work.mkdir(parents=True, exist_ok=True)
    random = Random(0)
    random.shuffle(stories)
    openings = (article.text[:1000] for article in corpus.training_articles(options.data, 3000))
    tokenizer, vocabulary = pruned(BASE, openings)

    torch.manual_seed(0)
    both = Both(vocabulary).to(DEVICE)
    epochs = (batches(stories[_HELD_OUT:], tokenizer, random) for _ in range(options.epochs))
    steps = [batch for epoch in epochs for batch in epoch]
    rates = {both.reviewer: _RATE, both.splicer: _SPLICER_RATE}
    train(both, lambda n: both.loss(steps[n]), len(steps), rates, options.work / "reviewer.pt")
    with torch.no_grad():
        losses = [both.loss(b).item() for b in batches(stories[:_HELD_OUT], tokenizer, random)]
    print(f"Held-out loss: {np.mean(losses):.3f}")
    export(both.reviewer, tokenizer, options.out / "reviewer")
    both.splicer.save(options.out / "splicer.npz")


if __name__ == "__main__":
    main()
