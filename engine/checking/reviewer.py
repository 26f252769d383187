"""A small DeBERTa that reads headlines beside the article, and marks them as a copy chief would.

The check's rules compare roles and scopes. This catches what only a reader can: a phrase hung on
the wrong thing, a garble, a side detail. The recipe that trains it imports `pack`.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import accumulate, chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.checking.alphabet import Alphabet
from resources import MODELS, locked

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from sentencepiece import SentencePieceProcessor

FOLDER = MODELS / "reviewer"
_LONGEST_WORD = 12
"""Pieces."""
NO_MEMORY = np.zeros((24, 6, 0, 64), np.float32)
"""Keys and values for 12 layers, 6 heads and no pieces."""
_START, _END = 1, 2


class Mark(IntEnum):
    FALSE = 0
    GARBLED = 1
    WEAK = 2
    """Sound, but vague or not the news."""
    USABLE = 3
    EXCELLENT = 4


class Pack(NamedTuple):
    """A passage and its headlines in one row, so that the passage is read once for them all."""

    pieces: list[int]
    places: list[int]
    """Every headline is placed as if it came straight after the passage."""
    owners: list[int]
    """0 for the passage, which all can see, and from 1 for the headlines, which see no other."""
    words: list[int]
    """Where each of the passage's words starts, and where the last one ends."""


class Passage(NamedTuple):
    words: np.ndarray
    """The state of each, as the splicer reads it."""
    memory: np.ndarray
    """Each layer's keys and values, for headlines to attend to."""


@lru_cache(maxsize=2)
def read(sentences: tuple[str, ...]) -> Passage:
    row = pack(load()[1], sentences, ())
    states, memory = _run(row, NO_MEMORY, "states", "remembered")
    return Passage(averaging(row) @ states[0, : row.words[-1]], memory)


@lru_cache(maxsize=32)
def review(sentences: tuple[str, ...], headlines: tuple[str, ...]) -> np.ndarray:
    """For each headline, the chance of each `Mark`. The first sentence is taken for the lead."""
    row = pack(load()[1], sentences, headlines)
    odds = np.exp(_run(row, read(sentences).memory, "marks")[0][0])
    return odds / odds.sum(axis=1, keepdims=True)


def _run(row: Pack, memory: np.ndarray, *outputs: str) -> list[np.ndarray]:
    from onnxruntime import RunOptions

    options = RunOptions()
    options.only_execute_path_to_fetches = True
    ids = {"pieces": row.pieces[memory.shape[2] :], "places": row.places, "owners": row.owners}
    inputs = {name: np.array([each], np.int64) for name, each in ids.items()}
    return load()[0].run(outputs, inputs | {"memory": memory}, options)


def pack(
    tokenizer: "SentencePieceProcessor", sentences: Sequence[str], headlines: Sequence[str]
) -> Pack:
    fold = Alphabet(" ".join(sentences)).fold

    def encoded(text: str) -> list[list[int]]:
        return [tokenizer.encode(fold(word))[:_LONGEST_WORD] for word in text.split(" ")]

    words = [word for sentence in sentences for word in encoded(sentence)]
    passage = [_START, *chain(*words), _END]
    starts = list(accumulate(map(len, words), initial=1))
    row = Pack(list(passage), list(range(len(passage))), [0] * len(passage), starts)
    for owner, headline in enumerate(headlines, 1):
        pieces = [_START, *chain(*encoded(headline)), _END]
        row.pieces.extend(pieces)
        row.places.extend(range(len(passage), len(passage) + len(pieces)))
        row.owners.extend([owner] * len(pieces))
    return row


def averaging(row: Pack) -> np.ndarray:
    """The matrix that turns the states of the passage's pieces into those of its words."""
    starts, pieces = np.array(row.words)[:, None], np.arange(row.words[-1])
    owns = (starts[:-1] <= pieces) & (pieces < starts[1:])
    return (owns / owns.sum(axis=1, keepdims=True).clip(1)).astype(np.float32)


@locked
@cache
def load() -> "tuple[InferenceSession, SentencePieceProcessor]":
    """The model and its tokenizer."""
    import onnxruntime
    from sentencepiece import SentencePieceProcessor

    onnxruntime.disable_telemetry_events()  # On Windows, it would write to the system's trace log.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # These would keep a plan for every length of passage, and the room that the longest needed.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    model = (FOLDER / "model.onnx").read_bytes()
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    return session, SentencePieceProcessor(model_proto=(FOLDER / "pieces.model").read_bytes())
