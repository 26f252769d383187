"""Rebuild the reviewer: `python -m resources.recipes.reviewer DATA WORK`.

Run again with the same work folder, it goes on from its last checkpoint.
"""

from pathlib import Path
from random import Random

import torch

from engine.drafting.reviewer import FOLDER
from resources.recipes import corpus
from resources.recipes.reviewer.export import export
from resources.recipes.reviewer.marks import batches, read_stories
from resources.recipes.reviewer.network import BASE, Reviewer
from resources.recipes.reviewer.vocabulary import pruned
from resources.recipes.training import DEVICE, train

_HELD_OUT = 200
_RATE = 1.2e-4


def main() -> None:
    parser = corpus.command_line(__doc__)
    parser.add_argument("work", type=Path, help="folder for checkpoints")
    parser.add_argument("--out", type=Path, default=FOLDER, help="folder for the model")
    parser.add_argument("--epochs", type=int, default=2, help="passes over the marks")
    options = parser.parse_args()
    marked = corpus.notes("marks")
    articles = list(corpus.named(options.data, marked))
    if len(articles) < 2 * _HELD_OUT:
        parser.error(f"{len(articles)} articles have marks; {2 * _HELD_OUT} are needed")
    stories = list(read_stories([*articles, *corpus.invented()], marked))
    options.work.mkdir(parents=True, exist_ok=True)
    random = Random(0)
    random.shuffle(stories)
    openings = (article.text[:1000] for article in corpus.training_articles(options.data, 3000))
    tokenizer, vocabulary = pruned(BASE, openings)

    torch.manual_seed(0)
    model = Reviewer(vocabulary).to(DEVICE)
    epochs = (batches(stories[_HELD_OUT:], tokenizer, random) for _ in range(options.epochs))
    steps = [batch for epoch in epochs for batch in epoch]
    train(model, lambda n: model.loss(steps[n]), len(steps), _RATE, options.work / "reviewer.pt")
    with torch.no_grad():
        losses = [model.loss(b).item() for b in batches(stories[:_HELD_OUT], tokenizer, random)]
    print(f"Held-out loss: {sum(losses) / len(losses):.3f}")
    export(model, tokenizer, options.out)


if __name__ == "__main__":
    main()
