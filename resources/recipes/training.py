"""The training loop of the two pretrained models."""

from collections.abc import Callable, Mapping
from pathlib import Path

import torch
from tqdm import tqdm

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_HAS_BFLOAT = DEVICE == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16", False)
PRECISION = torch.bfloat16 if _HAS_BFLOAT else torch.float32
"""A processor that has to emulate bfloat16 is thirty times slower with it."""
_WARM_UP_STEPS = 30
_CHECKPOINT_STEPS = 200


def train(
    model: torch.nn.Module,
    loss_at: Callable[[int], torch.Tensor],
    steps: int,
    rates: Mapping[torch.nn.Module, float],
    checkpoint: Path,
) -> None:
    """Steps with each part's rate falling, going on from the checkpoint if there is one."""
    torch.set_flush_denormal(True)  # Tiny probabilities would slow the CPU.
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    groups = [{"params": list(part.parameters())} for part in rates]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=DEVICE)
        model.load_state_dict(saved["model"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]
    model.train()
    for step in tqdm(range(done + 1, steps + 1), checkpoint.stem, mininterval=30):
        for group, rate in zip(optimizer.param_groups, rates.values(), strict=True):
            group["lr"] = rate * min(step / _WARM_UP_STEPS, 1 - (step - 1) / steps)
        loss_at(step - 1).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save(state | {"done": step}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    model.eval()


def in_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=_HAS_BFLOAT)


def padded(rows: list[list[int]], filler: int = 0, length: int = 0) -> torch.Tensor:
    length = length or max(map(len, rows))
    return torch.tensor([row + [filler] * (length - len(row)) for row in rows], device=DEVICE)
