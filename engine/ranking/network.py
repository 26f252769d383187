"""The small neural networks that rank words and headlines. The same code trains and predicts.

The functions use only what NumPy arrays and torch tensors have in common.
"""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any
from zlib import crc32

import numpy as np

import resources

Weights = Mapping[str, Any]


@cache
def load(name: str) -> dict[str, np.ndarray]:
    with np.load(resources.MODELS / f"{name}.npz") as stored:
        return {
            key: array.astype(np.float32) if array.dtype == np.float16 else array
            for key, array in stored.items()
        }


@lru_cache(maxsize=8_000)
def hashed(*traits: object) -> tuple[int, ...]:
    """A number for each of a word's traits, to be folded into the rows of a table."""
    return tuple(
        crc32(f"{kind} {trait}".encode(errors="replace")) for kind, trait in enumerate(traits)
    )


def rectify(values: Any) -> Any:
    return values * (values > 0)


def sum_by(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Row g of the result is the sum of the rows in group g."""
    order = np.argsort(groups, kind="stable")
    present, starts = np.unique(groups[order], return_index=True)
    sums = np.zeros_like(values)
    sums[present] = np.add.reduceat(values[order], starts)
    return sums


def word_logits(
    weights: Weights,
    symbols: Any,
    numbers: Any,
    links: Any,
    sum_by: Callable[[Any, Any], Any] = sum_by,
) -> Any:
    """Each word's features, mixed twice with those of its neighbours, dependents and sentence."""
    head, previous, following, sentence, stem = links.T
    state = rectify(weights["symbols"][symbols].sum(1) + numbers @ weights["numbers"])
    ones = state[:, :1] * 0 + 1
    for layer in weights["mixing"]:
        mixed = state @ layer[0] + state[head] @ layer[1] + sum_by(state, head) @ layer[2] / 3
        mixed = mixed + state[previous] @ layer[3] + state[following] @ layer[4]
        for group, matrix in ((sentence, layer[5]), (stem, layer[6])):
            mixed = mixed + (sum_by(state, group)[group] / sum_by(ones, group)[group]) @ matrix
        state = state + rectify(mixed)
    return state @ weights["output"]


def headline_logits(weights: Weights, features: Any) -> Any:
    scaled = (features - weights["mean"]) / weights["spread"]
    hidden = rectify(scaled @ weights["hidden"] + weights["bias"])
    return hidden @ weights["output"] + scaled @ weights["direct"]
