"""The splicer's network, which weighs the next step of a path. The same code trains and predicts.

It is a pointer network (Vinyals et al. 2015) that also sees how each vertex relates to the path so
far. `xp` is NumPy or torch. The first two axes are passages and their paths.
"""

from typing import Any, NamedTuple

from engine.ranking.network import Weights, rectify

WIDTH, KEY_WIDTH, HEADS = 256, 96, 4
ABSENT = -10_000
ROOMS = range(0, 88, 4)
"""The room left, in characters, is given as its nearness to each of these."""


class Vertices(NamedTuple):
    said: Any
    """What the path reads on taking each choice: the joiners, then the vertices."""
    pointers: Any
    keys: Any
    values: Any


class State(NamedTuple):
    memory: Any
    thought: Any


def describe(xp: Any, weights: Weights, words: Any, symbols: Any) -> Vertices:
    """From the reviewer's reading of the word that each vertex stands on."""
    plain = words @ weights["words"] + weights["symbols"][symbols].sum(2)
    said = plain + rectify(plain @ weights["vertex_in"]) @ weights["vertex_out"]
    joiners = weights["joiners"] + 0 * said[:, :1]
    return Vertices(
        xp.concatenate([joiners, said], 1),
        (said @ weights["pointers"]).swapaxes(1, 2),
        (said @ weights["vertex_keys"]).swapaxes(1, 2),
        said @ weights["vertex_values"],
    )


def step(
    xp: Any,
    weights: Weights,
    vertices: Vertices,
    state: State,
    said: Any,
    room: Any,
    edges: Any,
    absent: Any,
) -> tuple[State, Any]:
    """The logits of the choices. `edges` holds features for each path and vertex.

    `absent` is `ABSENT` for a vertex that a path cannot see, and else zero.
    """
    passages, paths = room.shape
    rooms = xp.arange(0, ROOMS.stop, ROOMS.step, dtype=room.dtype, device=room.device)
    # Clipped, since the tiniest numbers are slow to multiply.
    nearness = xp.exp(-(((room[..., None] - rooms) / ROOMS.step) ** 2).clip(0, 20))
    given = said + nearness @ weights["room"]
    gates = xp.concatenate([given, state.memory, state.thought], 2) @ weights["gates"]
    fresh, kept = xp.tanh(gates[..., :WIDTH]), (1 + xp.tanh(gates[..., WIDTH:])) / 2
    memory = kept * state.memory + (1 - kept) * fresh

    asking = memory + given
    queries = (asking @ weights["queries"]).reshape(passages, -1, KEY_WIDTH) / KEY_WIDTH**0.5
    leanings = (asking @ weights["leanings"]).reshape(passages, paths, HEADS, -1)
    scores = leanings @ edges.swapaxes(2, 3) + absent[:, :, None]
    scores = scores.reshape(passages, paths * HEADS, -1) + queries @ vertices.keys
    attention = xp.exp((scores - xp.amax(scores, 2)[..., None]).clip(-30))
    seen = (attention @ vertices.values / attention.sum(2)[..., None]).reshape(passages, paths, -1)
    thinking = xp.concatenate([memory, given, seen], 2) @ weights["thought_in"]
    thought = memory + rectify(thinking) @ weights["thought_out"]
    thought = thought / ((thought**2).mean(2)[..., None] + 1e-4) ** 0.5

    pointed = thought @ vertices.pointers / WIDTH**0.5 + absent
    pointed = pointed + (edges @ (thought @ weights["edges"])[..., None])[..., 0]
    return State(memory, thought), xp.concatenate([thought @ weights["joining"], pointed], 2)
