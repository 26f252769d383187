"""Rebuild the rewriter: `python -m resources.recipes.rewriter DATA WORK`.

Run again with the same work folder, it goes on from its last checkpoint.
"""

from pathlib import Path
from random import Random

from engine.drafting.rewriter import FOLDER
from resources.recipes.corpus import command_line
from resources.recipes.rewriter.examples import contrasts, examples, read_stories
from resources.recipes.rewriter.export import export
from resources.recipes.rewriter.tuning import Tuner

_HELD_OUT = 200
_RATE, _MARKED_RATE = 5e-4, 1.2e-4


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("work", type=Path, help="folder for checkpoints")
    parser.add_argument("--out", type=Path, default=FOLDER, help="folder for the model")
    parser.add_argument("--epochs", type=int, default=2, help="passes over the best headlines")
    options = parser.parse_args()
    published, best = read_stories(options.data)
    if len(published) < 2 * _HELD_OUT:
        parser.error(f"{len(published)} stories have usable headlines; {2 * _HELD_OUT} are needed")
    options.work.mkdir(parents=True, exist_ok=True)
    random = Random(0)
    random.shuffle(best)
    held_out, best = best[:_HELD_OUT], best[_HELD_OUT:]
    unseen = {story.sentences for story in held_out}
    published = [story for story in published if story.sentences not in unseen]

    tuner = Tuner()
    check = tuner.batches(examples(held_out, random), random)
    stages = {
        "published": (_RATE, examples, [published]),
        "best": (_RATE, examples, [best] * options.epochs),
        "marked": (_MARKED_RATE, contrasts, [best]),
    }
    for name, (rate, shown, epochs) in stages.items():
        batches = [b for stories in epochs for b in tuner.batches(shown(stories, random), random)]
        tuner.train(batches, rate, options.work / f"{name}.pt")
        print(f"Held-out loss after the {name} headlines: {tuner.mean_loss(check):.3f}")
    export(tuner, (h for story in published + best for h in story.headlines), options.out)


if __name__ == "__main__":
    main()
