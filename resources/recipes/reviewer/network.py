"""DeBERTa's layers, run over a passage and several headlines at once, and what they learn."""

from collections.abc import Sequence

import torch
from torch.nn.functional import cross_entropy, gelu, softplus
from transformers import AutoModel

from engine.drafting.reviewer import Mark, Pack
from resources.recipes.training import DEVICE, padded

BASE = "cross-encoder/nli-deberta-v3-xsmall"
_HEADS, _HEAD_WIDTH = 6, 64
_SCALE = (3 * _HEAD_WIDTH) ** -0.5
_REACH = 32
"""Pieces further apart than this are all equally far."""
_WORTH = (0.0, 0.1, 0.35, 0.85, 1.0)

Marked = tuple[Pack, list[int]]


class Layer(torch.nn.Module):
    """One of DeBERTa's, with its projections of the distances worked out once and then learned."""

    def __init__(self, base: torch.nn.Module, distances: torch.Tensor) -> None:
        super().__init__()
        self.base, own = base, base.attention.self
        self.far_queries = torch.nn.Parameter(_split(own.query_proj(distances)).contiguous())
        self.far_keys = torch.nn.Parameter(_split(own.key_proj(distances)).contiguous())

    def forward(
        self, states: torch.Tensor, apart: torch.Tensor, hidden: torch.Tensor
    ) -> torch.Tensor:
        base, own, joined = self.base, self.base.attention.self, self.base.attention.output
        queries, keys = _split(own.query_proj(states)), _split(own.key_proj(states)).transpose(2, 3)
        # He et al. 2021, equation 4: word to word, word to distance, and distance to word.
        scores = (
            queries * _SCALE @ keys
            + (queries @ (self.far_keys * _SCALE).transpose(2, 3)).gather(3, apart)
            + (self.far_queries * _SCALE @ keys).gather(2, apart)
            + hidden.to(keys.dtype)
        )
        attended = (scores.softmax(3) @ _split(own.value_proj(states))).transpose(1, 2).flatten(2)
        states = joined.LayerNorm(states + joined.dense(attended))
        thought = base.output.dense(gelu(base.intermediate.dense(states)))
        return base.output.LayerNorm(states + thought)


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
        self.marks = torch.nn.Linear(table.shape[1], len(Mark))

    def forward(
        self, pieces: torch.Tensor, places: torch.Tensor, owners: torch.Tensor
    ) -> torch.Tensor:
        """The logits of the marks, for each headline of each row."""
        apart = (places[:, :, None] - places[:, None]).clamp(-_REACH, _REACH - 1) + _REACH
        apart = apart[:, None].expand(-1, _HEADS, -1, -1)
        visible = (owners[:, :, None] == owners[:, None]) | (owners[:, None] == 0)
        hidden = torch.where(visible, 0, -10_000)[:, None]
        states = self.words(pieces)
        for layer in self.layers:
            states = layer(states, apart, hidden)
        headlines = torch.arange(1, owners.max() + 1, device=owners.device)
        owns = (owners[:, None] == headlines[:, None]).float()
        return self.marks(owns / owns.sum(2, keepdim=True).clamp(min=1) @ states).float()

    def logits(self, batch: Sequence[Marked]) -> torch.Tensor:
        pieces, places, owners = map(list, zip(*(row for row, _ in batch), strict=True))
        with torch.autocast(DEVICE, torch.bfloat16):
            return self(padded(pieces), padded(places), padded(owners, -1))

    def loss(self, batch: Sequence[Marked]) -> torch.Tensor:
        """Get each mark right, and put the headlines of one article in their order of worth."""
        logits, marks = self.logits(batch), padded([marks for _, marks in batch], -1)
        given = marks >= 0
        worth = logits.new_tensor(_WORTH)[marks]
        better = (worth[:, :, None] - worth[:, None]).relu() * given[:, :, None] * given[:, None]
        usable = logits[..., Mark.USABLE :].logsumexp(2) - logits[..., : Mark.USABLE].logsumexp(2)
        misordered = better * softplus(usable[:, None] - usable[:, :, None])
        return cross_entropy(logits[given], marks[given]) + misordered.sum() / better.sum().clamp(1)


def _split(states: torch.Tensor) -> torch.Tensor:
    return states.reshape(states.shape[0], -1, _HEADS, _HEAD_WIDTH).transpose(1, 2)
