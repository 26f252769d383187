"""Tuning FLAN-T5, cheaply enough for one CPU core."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from huggingface_hub import hf_hub_download
from sentencepiece import SentencePieceProcessor
from transformers import AutoTokenizer, T5ForConditionalGeneration

from engine.checking.reviewer import Mark
from engine.drafting.rewriter import LENGTHS, MAX_PASSAGE_PIECES, length_piece
from resources.recipes.preference import writers_loss
from resources.recipes.rewriter.examples import Example
from resources.recipes.training import DEVICE, PRECISION, in_precision, padded, train

BASE = "google/flan-t5-small"
_PAD, _END, _UNKNOWN = 0, 1, 2
_BATCH = 16
_DECODER_LAYERS = 0, 1, 2, 6, 7
"""The middle three are the least missed, and the search is a third quicker without them."""
_COMMON_PIECES = 4000
_SHORTLISTED_SHARE = 0.88


class Encoded(NamedTuple):
    source: list[int]
    targets: list[list[int]]
    """Each starts with its length piece."""
    marks: tuple[int, ...]


Batch = Sequence[Encoded]


class Tuner:
    def __init__(self) -> None:
        self.spiece = Path(hf_hub_download(BASE, "spiece.model"))
        self.pieces = SentencePieceProcessor(model_proto=self.spiece.read_bytes())
        self.tokenizer = AutoTokenizer.from_pretrained(BASE)
        self.model = T5ForConditionalGeneration.from_pretrained(
            BASE, dropout_rate=0.0, attn_implementation="eager"
        ).to(DEVICE)
        decoder = self.model.decoder
        decoder.block = torch.nn.ModuleList(decoder.block[n] for n in _DECODER_LAYERS)
        self.model.config.num_decoder_layers = decoder.config.num_layers = len(decoder.block)
        for module in list(self.model.modules()):
            if hasattr(module, "act"):
                module.act = torch.nn.GELU("tanh")  # The same function, in one kernel.
        # Dropout is slow on a CPU, so only each layer's output has it.
        for block in (*self.model.encoder.block, *decoder.block):
            for layer in block.layer:
                layer.dropout.p = 0.1
        # Frozen, the vocabulary costs no gradients, and rare names keep their pretrained pieces.
        self.model.shared.requires_grad_(False)
        self.model.lm_head.requires_grad_(False)
        self._lay_lengths_on_a_line()

    def batches(self, examples: Sequence[Example], random: Random) -> list[Batch]:
        """Shuffled batches, each of examples of like size, which need little padding."""
        encoded = [
            row
            for row in map(self._encode, examples)
            if len(row.source) <= MAX_PASSAGE_PIECES
            and not any(_UNKNOWN in pieces for pieces in (row.source, *row.targets))
        ]
        random.shuffle(encoded)
        encoded.sort(key=lambda row: (len(row.source) // 6, sum(map(len, row.targets)) // 3))
        batches: list[Batch] = [encoded[i : i + _BATCH] for i in range(0, len(encoded), _BATCH)]
        random.shuffle(batches)
        return batches

    def train(self, batches: Sequence[Batch], rate: float, checkpoint: Path) -> None:
        counts = Counter(
            p for batch in batches for row in batch for t in row.targets for p in t[1:]
        )
        common = [piece for piece, _ in counts.most_common(_COMMON_PIECES)]

        def loss_at(step: int) -> torch.Tensor:
            # A shortlist saves a quarter of the time; the last steps restore true probabilities.
            is_early = step < _SHORTLISTED_SHARE * len(batches)
            return self._loss(batches[step], common if is_early else None)

        train(self.model, loss_at, len(batches), {self.model: rate}, checkpoint)

    @torch.no_grad()
    def mean_loss(self, batches: Sequence[Batch]) -> float:
        self.model.eval()
        return sum(self._loss(batch).item() for batch in batches) / len(batches)

    def _loss(self, batch: Batch, shortlist: list[int] | None = None) -> torch.Tensor:
        """A story's headlines share one row, and so one encoder pass, but cannot see each other."""
        source = padded([row.source for row in batch])
        given = padded([[p for t in row.targets for p in t[:-1]] for row in batch])
        wanted = padded([[p for t in row.targets for p in t[1:]] for row in batch])
        headline = (given >= self.pieces.vocab_size()).cumsum(1)
        visible = (headline[:, :, None] == headline[:, None, :]).tril()
        is_piece = wanted != _PAD
        labels = wanted[is_piece]
        outputs = self.model.lm_head.weight
        if shortlist:
            allowed = torch.cat([labels.new_tensor(shortlist), source.flatten(), labels]).unique()
            outputs, labels = outputs[allowed], torch.searchsorted(allowed, labels)
        with in_precision():
            memory = self.model.encoder(input_ids=source, attention_mask=source != _PAD)
            states = self.model.decoder(
                input_ids=given,
                attention_mask=torch.where(visible, 0.0, -1e9)[:, None],
                encoder_hidden_states=memory.last_hidden_state.to(PRECISION),
                encoder_attention_mask=source != _PAD,
                use_cache=False,
            ).last_hidden_state
            logits = states[is_piece] @ outputs.T
        losses = torch.nn.functional.cross_entropy(logits.float(), labels, reduction="none")
        if not batch[0].marks:
            return losses.mean()
        owns = torch.nn.functional.one_hot(headline - 1) * is_piece[..., None]
        losses = losses.new_zeros(wanted.shape).masked_scatter(is_piece, losses)
        likelihoods = -(owns * losses[..., None]).sum(1)
        drafts = padded([[-1] * (len(r.targets) - len(r.marks)) + [*r.marks] for r in batch], -1)
        marks = drafts.masked_fill((drafts < 0) & owns.any(1), Mark.EXCELLENT)
        return writers_loss(likelihoods, owns.sum(1), marks, drafts >= 0)

    def _encode(self, example: Example) -> Encoded:
        targets = [
            [self.length_id(len(headline)), *self.pieces.encode(headline), _END]
            for headline in example.headlines
        ]
        return Encoded([*self.pieces.encode(example.source), _END], targets, example.marks)

    def length_id(self, characters: int) -> int:
        return self.tokenizer.convert_tokens_to_ids(length_piece(characters))

    def _lay_lengths_on_a_line(self) -> None:
        """Make the length pieces T5's usual start, leaning from "short" to "long".

        Lengths that are rare in training then still mean what their neighbours imply.
        """
        embeddings = self.model.shared.weight
        short, long = (embeddings[self.pieces.piece_to_id(word)] for word in ("▁short", "▁long"))
        direction = (long - short) / (long - short).norm() * embeddings[_PAD].norm()
        for length in LENGTHS:
            lean = 0.7 * (length - 56) / 32
            embeddings[self.length_id(length)] = embeddings[_PAD] + lean * direction
