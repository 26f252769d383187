"""Tuning FLAN-T5, cheaply enough for one CPU core."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from huggingface_hub import hf_hub_download
from sentencepiece import SentencePieceProcessor
from tqdm import tqdm
from transformers import AutoTokenizer, T5ForConditionalGeneration

from engine.drafting.rewriter import LENGTHS, MAX_PASSAGE_PIECES, length_piece
from resources.recipes.rewriter.examples import Example

BASE = "google/flan-t5-small"
_PAD, _END, _UNKNOWN = 0, 1, 2
_BATCH = 16
_SHARPNESS = 0.6
_WARM_UP_STEPS = 20
_CHECKPOINT_STEPS = 200
_COMMON_PIECES = 4000
_SHORTLISTED_SHARE = 0.88


class Encoded(NamedTuple):
    source: list[int]
    targets: list[list[int]]
    """Each starts with its length piece."""
    worth: Sequence[float] = ()
    """From 0 to 1 for each target, where they were judged and not all are to be imitated."""


Batch = Sequence[Encoded]


class Tuner:
    def __init__(self) -> None:
        torch.set_flush_denormal(True)  # Tiny probabilities would slow the CPU.
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.spiece = Path(hf_hub_download(BASE, "spiece.model"))
        self.pieces = SentencePieceProcessor(model_proto=self.spiece.read_bytes())
        self.tokenizer = AutoTokenizer.from_pretrained(BASE)
        self.model = T5ForConditionalGeneration.from_pretrained(
            BASE, dropout_rate=0.0, attn_implementation="eager"
        ).to(self.device)
        for module in list(self.model.modules()):
            if hasattr(module, "act"):
                module.act = torch.nn.GELU("tanh")  # The same function, in one kernel.
        # Dropout is slow on a CPU, so only each layer's output has it.
        for block in (*self.model.encoder.block, *self.model.decoder.block):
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
        """One pass with a falling learning rate, going on from the checkpoint if there is one."""
        weights = [weight for weight in self.model.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(weights, rate, (0.9, 0.98), weight_decay=0.05, fused=True)
        done = 0
        if checkpoint.exists():
            saved = torch.load(checkpoint, map_location=self.device)
            self.model.load_state_dict(saved["model"])
            optimizer.load_state_dict(saved["optimizer"])
            done = saved["done"]
        self.model.train()
        steps = len(batches)
        counts = Counter(
            p for batch in batches for row in batch for t in row.targets for p in t[1:]
        )
        common = [piece for piece, _ in counts.most_common(_COMMON_PIECES)]
        for step in tqdm(range(done + 1, steps + 1), checkpoint.stem, mininterval=30):
            share = min(step / _WARM_UP_STEPS, 1 - (step - 1) / steps)
            optimizer.param_groups[0]["lr"] = rate * share
            # A shortlist saves a quarter of the time; the last steps restore true probabilities.
            shortlist = common if step < _SHORTLISTED_SHARE * steps else None
            self._loss(batches[step - 1], shortlist).backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            optimizer.zero_grad()
            if step % _CHECKPOINT_STEPS == 0 or step == steps:
                state = {"model": self.model.state_dict(), "optimizer": optimizer.state_dict()}
                torch.save(state | {"done": step}, checkpoint.with_suffix(".part"))
                checkpoint.with_suffix(".part").replace(checkpoint)

    @torch.no_grad()
    def mean_loss(self, batches: Sequence[Batch]) -> float:
        self.model.eval()
        return sum(self._loss(batch).item() for batch in batches) / len(batches)

    def _loss(self, batch: Batch, shortlist: list[int] | None = None) -> torch.Tensor:
        surprise, headline = self._surprises(batch, shortlist)
        if not batch[0].worth:
            return surprise.sum() / (surprise != 0).sum()
        # Imitate the best, and make the order of likelihood that of worth.
        worth = self._pad([row.worth for row in batch])
        owns = headline[:, None, :] == torch.arange(1, worth.shape[1] + 1).to(headline)[:, None]
        totals = (owns * surprise[:, None]).sum(2)
        pieces = (owns * (surprise != 0)[:, None]).sum(2)
        better = (worth[:, :, None] - worth[:, None, :]).relu() * (pieces > 0)[:, None, :]
        margins = _SHARPNESS * (totals[:, :, None] - totals[:, None, :])
        misordered = (better * torch.nn.functional.softplus(margins)).sum() / better.sum().clamp(1)
        return totals[worth == 1].sum() / pieces[worth == 1].sum().clamp(1) + misordered

    def _surprises(self, batch: Batch, shortlist: list[int] | None) -> tuple[torch.Tensor, ...]:
        """The loss at each place of each row, and which of its headlines stands there.

        A story's headlines share one row, and so one encoder pass, but cannot see each other.
        """
        source = self._pad([row.source for row in batch])
        given = self._pad([[p for t in row.targets for p in t[:-1]] for row in batch])
        wanted = self._pad([[p for t in row.targets for p in t[1:]] for row in batch])
        headline = (given >= self.pieces.vocab_size()).cumsum(1)
        visible = (headline[:, :, None] == headline[:, None, :]).tril()
        labels = wanted[wanted != _PAD]
        outputs = self.model.lm_head.weight
        if shortlist:
            allowed = torch.cat([labels.new_tensor(shortlist), source.flatten(), labels]).unique()
            outputs, labels = outputs[allowed], torch.searchsorted(allowed, labels)
        with torch.autocast(self.device, torch.bfloat16):
            memory = self.model.encoder(input_ids=source, attention_mask=source != _PAD)
            states = self.model.decoder(
                input_ids=given,
                attention_mask=torch.where(visible, 0.0, -1e9)[:, None],
                encoder_hidden_states=memory.last_hidden_state.bfloat16(),
                encoder_attention_mask=source != _PAD,
                use_cache=False,
            ).last_hidden_state
            logits = states[wanted != _PAD] @ outputs.T
        losses = torch.nn.functional.cross_entropy(logits.float(), labels, reduction="none")
        return losses.new_zeros(wanted.shape).masked_scatter(wanted != _PAD, losses), headline

    def _encode(self, example: Example) -> Encoded:
        lengths = example.asked or map(len, example.headlines)
        targets = [
            [self.length_id(length), *self.pieces.encode(headline), _END]
            for headline, length in zip(example.headlines, lengths, strict=True)
        ]
        return Encoded([*self.pieces.encode(example.source), _END], targets, example.worth)

    def length_id(self, characters: int) -> int:
        return self.tokenizer.convert_tokens_to_ids(length_piece(characters))

    def _pad(self, rows: Sequence[Sequence[float]]) -> torch.Tensor:
        tensors = [torch.tensor(row, device=self.device) for row in rows]
        return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=_PAD)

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
