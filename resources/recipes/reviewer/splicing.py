"""What the splicer learns: the path through a passage's word graph that spells each headline."""

import re
from collections.abc import Sequence
from itertools import accumulate
from math import log
from os import PathLike
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import cross_entropy, dropout
from torch.nn.utils.rnn import pad_sequence

from engine.drafting import pointer
from engine.drafting.lattice import (
    END,
    FOREIGN,
    OPENING_QUOTE,
    RELATIONS,
    SYMBOLS,
    Lattice,
    Vertex,
    joined,
    joiners,
)
from engine.drafting.pointer import HEADS, KEY_WIDTH, ROOMS, WIDTH
from engine.style.shorten import shorten
from resources.recipes.training import DEVICE, padded

_WORD = re.compile(r"'s\b|[^\s'‘]+?(?:'(?!s\b)[^\s']+?)*(?=[,;:']*(?: |$)|'s\b)|\S")
_JOINING_COST = 1.4
_SLACK = 10
"""A headline may end up to so many characters short of its limit, so none learns to pad."""


class Path(NamedTuple):
    choices: list[int]
    """The first is `END`, or `FOREIGN` to announce words that the passage lacks."""
    widths: list[int]
    """Of the text up to each choice."""


class Spliced(NamedTuple):
    graph: Lattice
    paths: list[Path]


def path(graph: Lattice, headline: str) -> Path | None:
    """The one that jumps about least. None if it needs more than two foreign words."""
    options: dict[str, list[int]] = {}
    for choice, text in enumerate(graph.choices):
        options.setdefault(_bare(text), []).append(choice)
    words = [*_WORD.findall(re.sub(r"(?<!\S)'", OPENING_QUOTE, shorten(headline))), END]
    foreign = sum(_bare(word) not in options for word in words)
    if foreign > 2 or not graph.vertices:
        return None
    first = len(joiners())
    best: dict[Vertex | None, tuple[float, list[int]]] = {None: (0, [min(foreign, 1)])}
    for word in words:
        steps = [
            (cost + _JOINING_COST, [*choices, choice], last)
            if choice < first
            else (cost + _jump(last, vertex), [*choices, choice], vertex)
            for choice in options.get(_bare(word), options[FOREIGN])
            for vertex in [graph.vertices[max(choice - first, 0)]]
            for last, (cost, choices) in best.items()
        ]
        steps.sort(key=lambda each: -each[0])
        best = {last: (cost, choices) for cost, choices, last in steps}
    return Path(min(best.values())[1], list(map(len, accumulate(words, joined, initial=""))))


def _bare(word: str) -> str:
    return word.lower().replace(".", "")


def _jump(last: Vertex | None, vertex: Vertex) -> float:
    if last is None:
        return 0.3 * log(1 + vertex.first)
    skipped = vertex.first - last.last - 1
    return log(1 + skipped) if skipped >= 0 else 1 + log(1 - skipped)


class Splicer(torch.nn.Module):
    def __init__(self, reading_width: int) -> None:
        super().__init__()
        features = 2 * RELATIONS.shape[1]
        tables = {"symbols": SYMBOLS, "joiners": len(joiners()), "room": len(ROOMS)}
        matrices = {
            "words": (reading_width, WIDTH),
            "vertex_in": (WIDTH, 2 * WIDTH),
            "vertex_out": (2 * WIDTH, WIDTH),
            "pointers": (WIDTH, WIDTH),
            "vertex_keys": (WIDTH, KEY_WIDTH),
            "vertex_values": (WIDTH, KEY_WIDTH),
            "gates": (3 * WIDTH, 2 * WIDTH),
            "queries": (WIDTH, HEADS * KEY_WIDTH),
            "leanings": (WIDTH, HEADS * features),
            "thought_in": (2 * WIDTH + HEADS * KEY_WIDTH, 2 * WIDTH),
            "thought_out": (2 * WIDTH, WIDTH),
            "edges": (WIDTH, features),
            "joining": (WIDTH, len(joiners())),
        }
        self.weights = torch.nn.ParameterDict(
            {name: torch.randn(rows, WIDTH) * 0.3 for name, rows in tables.items()}
            | {name: torch.randn(shape) * 0.6 / shape[0] ** 0.5 for name, shape in matrices.items()}
        )

    def save(self, file: PathLike[str]) -> None:
        arrays = {name: each.detach().cpu().half().numpy() for name, each in self.weights.items()}
        np.savez_compressed(file, allow_pickle=False, **arrays)

    def loss(self, words: Sequence[torch.Tensor], batch: Sequence[Spliced]) -> torch.Tensor:
        """`words` is the reviewer's reading of each passage, a row for each of its words."""
        graphs = [each.graph for each in batch]
        states = pad_sequence([read[g.words] for read, g in zip(words, graphs, strict=True)], True)
        symbols = pad_sequence([torch.tensor(g.symbols, device=DEVICE) for g in graphs], True)
        absent = padded([[0] * len(graph.vertices) for graph in graphs], pointer.ABSENT)[:, None]
        choices, rooms, edges = _steps(batch)
        weights = dict(self.weights)
        states = dropout(states, 0.1, self.training)
        vertices = pointer.describe(torch, weights, states, symbols)
        said = vertices.said[torch.arange(len(batch))[:, None], choices.clamp(min=0)]
        said = dropout(said, 0.1, self.training)
        state, logits = pointer.State(0 * said[0], 0 * said[0]), []
        for given in zip(said[:-1], rooms, edges, strict=False):
            state, scores = pointer.step(torch, weights, vertices, state, *given, absent)
            logits.append(scores)
        return cross_entropy(torch.stack(logits).movedim(3, 1), choices[1:], ignore_index=-1)


def _steps(batch: Sequence[Spliced]) -> tuple[torch.Tensor, ...]:
    """For each step, passage and path: the choice, the room left, and the edges' features."""
    paths = [path for each in batch for path in each.paths]
    shape = max(len(p.choices) for p in paths), len(batch), max(len(each.paths) for each in batch)
    choices, rooms = np.full(shape, -1), np.zeros(shape, np.float32)
    most = max(len(each.graph.vertices) for each in batch)
    edges = np.zeros((*shape, most, 2, RELATIONS.shape[1]), np.uint8)
    for row, (graph, own) in enumerate(batch):
        for column, (taken, widths) in enumerate(own):
            limit = widths[-1] + int(torch.randint(_SLACK, ()))
            choices[: len(taken), row, column] = taken
            rooms[: len(taken), row, column] = limit - np.array(widths)
            vertex = np.array(taken) - len(joiners())
            latest = np.maximum.accumulate(np.arange(len(taken)) * (vertex >= 0))
            last = RELATIONS[graph.edges[vertex[latest].clip(0)]] * (latest > 0)[:, None, None]
            features = np.stack([last, np.maximum.accumulate(last)], 2)
            edges[: len(taken), row, column, : len(graph.vertices)] = features
    flat = torch.from_numpy(edges).flatten(4).float()
    return torch.from_numpy(choices).to(DEVICE), torch.from_numpy(rooms).to(DEVICE), flat.to(DEVICE)
