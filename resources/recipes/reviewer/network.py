"""DeBERTa's layers, run over a passage and several headlines at once, and what they learn."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, gelu
from transformers import AutoModel

from engine.checking.reviewer import Mark, Pack, averaging
from resources.recipes.preference import misordering
from resources.recipes.training import PRECISION, in_precision, padded

BASE = "cross-encoder/nli-deberta-v3-xsmall"
_HEADS, _HEAD_WIDTH = 6, 64
_SCALE = (3 * _HEAD_WIDTH) ** -0.5
_REACH = 32
"""Pieces further apart than this are all equally far."""
_FROZEN_LAYERS = 4


class Layer(torch.nn.Module):
    """One of DeBERTa's, with its projections of the distances worked out once and then learned."""

    def __init__(self, base: torch.nn.Module, distances: Tensor) -> None:
        super().__init__()
        self.base, own = base, base.attention.self
        self.far_queries = torch.nn.Parameter(_split(own.query_proj(distances)).contiguous())
        self.far_keys = torch.nn.Parameter(_split(own.key_proj(distances)).contiguous())

    def forward(
        self, states: Tensor, apart: Tensor, hidden: Tensor, memory: Tensor | None
    ) -> tuple[Tensor, list[Tensor]]:
        """The new states, and the keys and values that a later pass can take as its memory."""
        base, own, joined = self.base, self.base.attention.self, self.base.attention.output
        queries = _split(own.query_proj(states))
        keys, values = fresh = [_split(own.key_proj(states)), _split(own.value_proj(states))]
        if memory is not None:
            keys, values = torch.cat([memory[:1], keys], 2), torch.cat([memory[1:], values], 2)
        keys = keys.transpose(2, 3)
        # He et al. 2021, equation 4: word to word, word to distance, and distance to word.
        scores = (
            queries * _SCALE @ keys
            + (queries @ (self.far_keys * _SCALE).transpose(2, 3)).gather(3, apart)
            + (self.far_queries * _SCALE @ keys).gather(2, apart)
            + hidden.to(keys.dtype)
        )
        attended = (scores.softmax(3) @ values).transpose(1, 2).flatten(2)
        states = joined.LayerNorm(states + joined.dense(attended))
        thought = base.output.dense(gelu(base.intermediate.dense(states)))
        return base.output.LayerNorm(states + thought), fresh


class Reviewer(torch.nn.Module):
    def __init__(self, vocabulary: Sequence[int]) -> None:
        super().__init__()
        base = AutoModel.from_pretrained(BASE, dtype=torch.float32)
        words, encoder = base.embeddings, base.encoder
        table = words.LayerNorm(words.word_embeddings.weight[list(vocabulary)])
        self.words = torch.nn.Embedding.from_pretrained(table.detach())
        middle = encoder.rel_embeddings.num_embeddings // 2
        distances = encoder.get_rel_embedding()[None, middle - _REACH : middle + _REACH]
        self.layers = torch.nn.ModuleList(Layer(layer, distances) for layer in encoder.layer)
        self.layers[:_FROZEN_LAYERS].requires_grad_(False)
        self.marks = torch.nn.Linear(table.shape[1], len(Mark))

    def forward(
        self, pieces: Tensor, places: Tensor, owners: Tensor, memory: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor | None]:
        """The pieces' states, the logits of each headline's marks, and the pieces' memory.

        Given the `memory` of one row's passage, `pieces` leaves that passage out.
        """
        known = 0 if memory is None else memory.shape[2]
        apart = (places[:, known:, None] - places[:, None]).clamp(-_REACH, _REACH - 1) + _REACH
        apart = apart[:, None].expand(-1, _HEADS, -1, -1)
        visible = (owners[:, known:, None] == owners[:, None]) | (owners[:, None] == 0)
        hidden = torch.where(visible, 0, -10_000)[:, None]
        states, remembered = self.words(pieces), []
        if memory is None:  # Training, where sums in full precision would cost a sixth of the time.
            states = states.to(PRECISION)
        for number, layer in enumerate(self.layers):
            past = None if memory is None else memory[2 * number : 2 * number + 2]
            states, fresh = layer(states, apart, hidden, past)
            remembered += fresh
        headlines = torch.arange(1, owners.max().clamp(min=1) + 1, device=owners.device)
        owns = (owners[:, None, known:] == headlines[:, None]).float()
        logits = self.marks(owns / owns.sum(2, keepdim=True).clamp(min=1) @ states).float()
        return states, logits, None if memory is None else torch.cat(remembered)

    def read(self, rows: Sequence[Pack]) -> tuple[list[Tensor], Tensor]:
        """The states of each passage's words, and the logits of the marks."""
        pieces, places, owners, _ = map(list, zip(*rows, strict=True))
        length = max(map(padded_length, rows))
        with in_precision():
            states, logits, _ = self(
                padded(pieces, 0, length), padded(places, 0, length), padded(owners, -1, length)
            )
        words = [
            own.new_tensor(averaging(row)) @ own[: row.words[-1]]
            for row, own in zip(rows, states.float(), strict=True)
        ]
        return words, logits


def padded_length(row: Pack) -> int:
    """One of a few, since on a CPU each new shape of batch is compiled afresh."""
    return -(-len(row.pieces) // 16) * 16


def marking_loss(logits: Tensor, marked: list[list[int]]) -> Tensor:
    """Get each mark right, and put the headlines of one article in their order of worth."""
    marks = padded(marked, -1, logits.shape[1])
    given = marks >= 0
    usable = logits[..., Mark.USABLE :].logsumexp(2) - logits[..., : Mark.USABLE].logsumexp(2)
    return cross_entropy(logits[given], marks[given]) + misordering(usable, marks)


def _split(states: Tensor) -> Tensor:
    return states.reshape(states.shape[0], -1, _HEADS, _HEAD_WIDTH).transpose(1, 2)
