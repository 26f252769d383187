"""The part of DeBERTa's vocabulary that news needs. The whole would be most of the model's size."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from huggingface_hub import hf_hub_download
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto

from engine.checking.alphabet import Alphabet

_SIZE = 24_000
_SPECIAL = [ModelProto.SentencePiece.CONTROL] * 3 + [ModelProto.SentencePiece.UNKNOWN]


def pruned(base: str, texts: Iterable[str]) -> tuple[SentencePieceProcessor, list[int]]:
    """A tokenizer of the pieces commonest in the texts, and the id that each had before."""
    stored = json.loads(Path(hf_hub_download(base, "tokenizer.json")).read_bytes())
    pieces = stored["model"]["vocab"]
    whole = _tokenizer(pieces)
    counts = Counter(piece for text in texts for piece in whole.encode(Alphabet(text).fold(text)))
    letters = (n for n, (piece, _) in enumerate(pieces) if len(piece) == 1 and piece.isascii())
    kept = sorted({*range(len(_SPECIAL)), *letters, *dict(counts.most_common(_SIZE))})
    return _tokenizer([pieces[number] for number in kept]), kept


def _tokenizer(pieces: list[tuple[str, float]]) -> SentencePieceProcessor:
    model = ModelProto()
    for piece, score in pieces:
        model.pieces.add(piece=piece, score=score)
    for piece, kind in zip(model.pieces, _SPECIAL, strict=False):
        piece.type = kind
    return SentencePieceProcessor(model_proto=model.SerializeToString())
