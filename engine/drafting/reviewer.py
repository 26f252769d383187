"""A small DeBERTa that reads drafts beside the article, and marks them as a copy chief would.

The meaning check compares roles and scopes. This catches what only a reader can: a phrase hung on
the wrong thing, a garble, a side detail. The recipe that trains it imports `pack`.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.analysis.terms import terms
from engine.drafting.alphabet import Alphabet
from resources import MODELS

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from sentencepiece import SentencePieceProcessor

FOLDER = MODELS / "reviewer"
OPENING_WORDS = 40
_LONGEST = 160
"""Pieces of one sentence or headline."""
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


@lru_cache(maxsize=32)
def review(sentences: tuple[str, ...], headlines: tuple[str, ...]) -> np.ndarray:
    """For each headline, the chance of each `Mark`. The first sentence is taken for the lead."""
    session, tokenizer = load()
    row = pack(tokenizer, sentences, headlines)
    inputs = {name: np.array([ids], np.int64) for name, ids in row._asdict().items()}
    odds = np.exp(session.run(None, inputs)[0][0])
    return odds / odds.sum(axis=1, keepdims=True)


def pack(
    tokenizer: "SentencePieceProcessor", sentences: Sequence[str], headlines: Sequence[str]
) -> Pack:
    read = evidence(sentences, headlines)
    fold = Alphabet(" ".join(read)).fold

    def encoded(*texts: str) -> list[int]:
        pieces = (piece for text in texts for piece in tokenizer.encode(fold(text))[:_LONGEST])
        return [_START, *pieces, _END]

    passage = encoded(*read)
    row = Pack(list(passage), list(range(len(passage))), [0] * len(passage))
    for owner, headline in enumerate(map(encoded, headlines), 1):
        row.pieces.extend(headline)
        row.places.extend(range(len(passage), len(passage) + len(headline)))
        row.owners.extend([owner] * len(headline))
    return row


def evidence(sentences: Sequence[str], headlines: Sequence[str]) -> list[str]:
    """The opening, which tells what the news is, and the sentences that the headlines draw on."""
    before = np.cumsum([0, *(len(sentence.split()) for sentence in sentences)])
    chosen = {number for number in range(len(sentences)) if before[number] < OPENING_WORDS}
    said = [set(terms(sentence)) for sentence in sentences]
    for headline in headlines:
        sought = set(terms(headline))
        for least in (1, 2):  # A second sentence is not worth reading for one word.
            shares = [len(sought & each) for each in said]
            if max(shares) >= least:
                best = shares.index(max(shares))
                chosen.add(best)
                sought -= said[best]
    return [sentences[number] for number in sorted(chosen)]


@cache
def load() -> "tuple[InferenceSession, SentencePieceProcessor]":
    import onnxruntime
    from sentencepiece import SentencePieceProcessor

    onnxruntime.disable_telemetry_events()  # On Windows, it would write to the system's trace log.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = (FOLDER / "model.onnx").read_bytes()
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    return session, SentencePieceProcessor(model_proto=(FOLDER / "pieces.model").read_bytes())
