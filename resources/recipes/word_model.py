"""Train the word model on headlines, and on compressions for what a sentence can lose."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

import resources
from engine.analysis.model import Parse
from engine.analysis.parsing import parse
from engine.analysis.terms import terms
from engine.article import InputError
from engine.ranking.network import word_logits
from engine.ranking.word_model import SYMBOLS, Features, features
from resources.recipes import corpus

WIDTH, LAYERS, EPOCHS, BATCH = 48, 2, 3, 10
FUNCTION_WORDS = ("DET", "ADP", "PART", "AUX", "CCONJ")
OPENING = 2600
"""Characters of each article that are learned from."""


class Example(NamedTuple):
    features: Features
    labels: np.ndarray
    weights: np.ndarray


def example(parsed: Parse, headlines: Sequence[str], is_compression: bool = False) -> Example:
    labels, weights = np.zeros((2, len(parsed.tokens), 3), dtype=np.float32)
    for headline in headlines:
        said = set(terms(headline))
        found = np.array(
            [not said.isdisjoint(terms(t.lemma) + terms(t.text)) for t in parsed.tokens]
        )
        labels[:, 0] += found
        source = max(
            (s.tokens for s in parsed.sentences),
            key=lambda words: len(_carried(parsed, found, words)),
        )
        labels[source, 2] += found[source]
        weights[:, ::2] += not is_compression
        for word, kept in _decisions(parsed, found, source):
            labels[word, 1] += kept
            weights[word, 1] += 1
    return Example(features(parsed), labels / np.maximum(weights, 1), weights / len(headlines))


def _carried(parsed: Parse, found: np.ndarray, words: Iterable[int]) -> set[str]:
    tokens = (parsed.tokens[word] for word in words if found[word])
    return {token.stem for token in tokens if token.pos not in FUNCTION_WORDS}


def _decisions(parsed: Parse, found: np.ndarray, source: range) -> Iterator[tuple[int, bool]]:
    """In the headline's source sentence, whether each dependent followed its head."""
    for word in source:
        head = parsed.tokens[word].head
        if head != word and found[head] and _carried(parsed, found, parsed.subtree(head)):
            is_leaf = not parsed.children[word]
            yield (
                word,
                bool(found[word] if is_leaf else _carried(parsed, found, parsed.subtree(word))),
            )


def examples(data: Path, from_each: int) -> Iterator[Example]:
    written = corpus.notes("written-headlines")
    for name in corpus.training_sets(data):
        articles = sorted(corpus.articles(data, name), key=lambda row: row.id not in written)
        for article in articles[:from_each]:
            try:
                parsed = parse(article.text[:OPENING])
            except InputError:
                continue
            yield example(parsed, [*article.references, *written.get(article.id, ())])
    if (data / "train/compressions.jsonl.gz").exists():
        for row in islice(corpus.articles(data, "train/compressions"), 3 * from_each):
            try:
                parsed = parse(row.text)
            except InputError:
                continue
            headlines = written.get(row.id, ())
            yield example(parsed, headlines or row.references, is_compression=not headlines)


def _sum_by(values: torch.Tensor, groups: torch.Tensor) -> torch.Tensor:
    return torch.zeros_like(values).index_add(0, groups, values)


def _loss(weights: dict[str, torch.Tensor], batch: Sequence[Example]) -> torch.Tensor:
    offsets = np.cumsum([0, *(len(each.labels) for each in batch)])
    rows = [
        (each.features.symbols, each.features.numbers, each.features.links + offset, *each[1:])
        for each, offset in zip(batch, offsets, strict=False)
    ]
    symbols, numbers, links, labels, importance = (
        torch.from_numpy(np.concatenate(column)) for column in zip(*rows, strict=True)
    )
    if torch.is_grad_enabled():  # Hiding words at random keeps it from learning articles by heart.
        symbols = symbols * (torch.rand(symbols.shape) > torch.tensor([0.2, 0, 0, 0, 0, 0.4, 0]))
    logits = word_logits(weights, symbols, numbers, links, _sum_by)
    losses = torch.nn.functional.binary_cross_entropy_with_logits(logits, labels, reduction="none")
    importance = importance * torch.tensor([1.0, 3.0, 1.0])
    return (losses * importance).sum(0) / len(batch)


def train(rows: list[Example]) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    shuffler.shuffle(rows)
    held_out, rows = rows[: len(rows) // 30], rows[len(rows) // 30 :]
    shapes = {
        "symbols": (SYMBOLS, WIDTH),
        "numbers": (rows[0].features.numbers.shape[1], WIDTH),
        "mixing": (LAYERS, 7, WIDTH, WIDTH),
        "output": (WIDTH, 3),
    }
    weights = {
        name: (torch.randn(shape) * (0.01 if name == "symbols" else 0.06)).requires_grad_()
        for name, shape in shapes.items()
    }
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=0.1, fused=True)
    starts = range(0, len(rows), BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, EPOCHS * len(starts), pct_start=0.1
    )
    for epoch in range(EPOCHS):
        shuffler.shuffle(rows)
        for start in starts:
            optimiser.zero_grad()
            _loss(weights, rows[start : start + BATCH]).sum().backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            print(
                f"epoch {epoch + 1}: held-out loss {_loss(weights, held_out).tolist()}", flush=True
            )
    return {name: array.detach().numpy().astype(np.float16) for name, array in weights.items()}


def main() -> None:
    arguments = corpus.command_line(__doc__)
    arguments.add_argument("--from-each", type=int, default=4000, help="articles from each set")
    options = arguments.parse_args()
    weights = train(list(examples(options.data, options.from_each)))
    np.savez_compressed(resources.MODELS / "words.npz", allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
