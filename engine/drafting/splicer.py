"""Headlines spliced from a passage's own words: a beam search whose edge weights are learned.

Unlike the cutting of a parse tree, a path may stack nouns, take a name from another sentence, or
survive a misparse. It knows nothing of truth: what it finds is a candidate for the meaning check.
"""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from engine.analysis.model import Parse
from engine.analysis.terms import terms
from engine.checking.passages import texts
from engine.checking.reviewer import read
from engine.drafting import pointer
from engine.drafting.beam import beam_search
from engine.drafting.candidates import Brief, Candidate, Drafter
from engine.drafting.grammar import listed
from engine.drafting.lattice import (
    END,
    FOREIGN,
    OPENING_QUOTE,
    RELATIONS,
    Lattice,
    joined,
    joiners,
    lattice,
)
from engine.ranking import network

Aims = Sequence[tuple[float, float, int]]
"""Each is a share of the limit, a share of the beam, and how many of the top events' sentences to
pass over, so that other news gets drafted too."""
USUAL: Aims = ((1, 0.5, 0), (0.85, 0.5, 0), (0.7, 0.5, 0), (0.95, 0.25, 1), (0.95, 0.25, 2))
WIDER: Aims = ((0.93, 1.25, 0), (0.78, 1.25, 0))
_LONGEST_USEFUL, _FILLED = 80, 0.75
_URGING = 1.5
"""The logits that a word gains at each step while the editor wants it and the path lacks it."""
_HOPELESS = -12.0
_SPARES = 2
_OPEN_QUOTATION = re.compile(rf"{OPENING_QUOTE}(?!.*'(?!\w))")


class Aim(NamedTuple):
    limit: int
    width: int
    passed_over: tuple[int, ...]
    """Sentences that lend only their names."""
    salience: float


class Path(NamedTuple):
    score: float
    finished: bool
    aim: int
    text: str
    steps: int
    choice: int
    parent: int
    """Its row in the last step's arrays."""


def splices(brief: Brief, shares: Aims = USUAL) -> Iterator[Candidate]:
    """The likeliest few for each aim."""
    graph, passage = lattice(brief.analysis, brief.reading), texts(brief.analysis, brief.reading)
    if not graph.vertices:
        return
    # A path tries to use its room, so it gets no more than the passage can fill.
    room = min(brief.settings.fit.characters, _LONGEST_USEFUL, _FILLED * sum(map(len, passage)))
    aims = _aims(brief, shares, room)
    search = Search(brief, graph, read(passage).words[graph.words], aims)
    starts = [Path(0, False, number, "", 0, 0, 0) for number in range(len(aims))]
    found = beam_search(starts, search.extend, sum(aim.width for aim in aims))
    for number, aim in enumerate(aims):
        for path in [each for each in found if each.aim == number][: aim.width + _SPARES]:
            text = path.text.replace(OPENING_QUOTE, "'").replace("s's ", "s' ")
            yield Candidate(
                text,
                "spliced",
                path.score,
                path.steps,
                salience=aim.salience,
                drafter=Drafter.SPLICER,
            )


def _aims(brief: Brief, shares: Aims, room: float) -> list[Aim]:
    salience: dict[int, float] = {}
    for event, unit in brief.top:
        if event.sentence in brief.passage:
            salience.setdefault(event.sentence, unit.salience)
    ranked = tuple(salience)
    return [
        Aim(
            round(room * length),
            ceil(brief.settings.beam * width),
            ranked[:passed],
            salience[ranked[passed]],
        )
        for length, width, passed in shares
        if passed < len(ranked)
    ]


class Search:
    """One run of the beam. `state` and `edges` hold a row for each of its paths."""

    def __init__(self, brief: Brief, graph: Lattice, words: np.ndarray, aims: list[Aim]) -> None:
        self.aims = aims
        self.graph, self.choices, self.first = graph, graph.choices, len(joiners())
        self.weights = network.load("splicer")
        self.vertices = pointer.describe(np, self.weights, words[None], graph.symbols[None])
        tokens = [brief.analysis.tokens[vertex.first] for vertex in graph.vertices]
        hidden = [
            [t.sentence in aim.passed_over and t.pos != "PROPN" for t in tokens] for aim in aims
        ]
        self.absent = np.array(hidden, np.float32) * pointer.ABSENT
        blank = np.zeros((1, 1, pointer.WIDTH), np.float32)
        self.state = pointer.State(blank, blank)
        self.edges = np.zeros((1, len(words), 2 * RELATIONS.shape[1]), np.float32)
        self.barred, self.urged = _steered(brief, graph)
        self.once = np.array([vertex.text not in joiners() for vertex in graph.vertices])
        self.lengths = np.array([len(joined("a", text)) - 1 for text in self.choices])
        spelt = np.unique([text.lower() for text in self.choices], return_inverse=True)[1]
        self.alike = (spelt[:, None] == np.arange(spelt.max() + 1)).astype(np.float32)

    def extend(self, beam: Sequence[Path]) -> Iterator[Path]:
        chances = self._chances(beam)
        # Vertices that read the same pool their chances, and the likeliest of them is taken.
        scores = np.log(chances @ self.alike + 1e-30) + [[path.score] for path in beam]
        for aim in dict.fromkeys(path.aim for path in beam):
            width = self.aims[aim].width
            own = np.array([row for row, path in enumerate(beam) if path.aim == aim])
            best = np.argsort(-scores[own].ravel())[: 2 * width]
            rows, words = own[best // scores.shape[1]], best % scores.shape[1]
            choices = (chances[rows] * self.alike.T[words]).argmax(axis=1)
            steps = zip(scores[rows, words].tolist(), rows.tolist(), choices.tolist(), strict=True)
            going_on = 0
            for score, row, choice in sorted(steps, reverse=True):
                if going_on < width and score > _HOPELESS:
                    word, path = self.choices[choice], beam[row]
                    going_on += word != END
                    text = joined(path.text, word)
                    yield Path(score, word == END, aim, text, path.steps + 1, choice, row)

    def _chances(self, beam: Sequence[Path]) -> np.ndarray:
        """Of each choice after each path. The paths' states move on by their last choices."""
        parents = [path.parent for path in beam]
        taken = np.array([path.choice for path in beam])
        room = np.array([self.aims[path.aim].limit - len(path.text) for path in beam], np.float32)
        self.edges, half = self.edges[parents], RELATIONS.shape[1]
        moved = taken >= self.first
        self.edges[moved, :, :half] = RELATIONS[self.graph.edges[taken[moved] - self.first]]
        np.maximum(self.edges[..., half:], self.edges[..., :half], out=self.edges[..., half:])
        state = pointer.State(*(part[:, parents] for part in self.state))
        said = self.vertices.said[:, taken]
        absent = self.absent[None, [path.aim for path in beam]]
        self.state, (logits,) = pointer.step(
            np, self.weights, self.vertices, state, said, room[None], self.edges[None], absent
        )
        is_said = self.edges[..., -1] > 0
        lacking = self.urged & ~is_said
        logits[:, self.first :] += _URGING * (1 + beam[0].steps) * lacking
        chances = np.exp((logits - logits.max(axis=1, keepdims=True)).clip(-30))
        chances /= chances.sum(axis=1, keepdims=True)
        chances *= ~self.barred & (self.lengths <= room[:, None])
        chances[:, self.first :] *= ~(is_said & self.once)
        # A path ends only with its quotation closed, and a lone apostrophe follows only an "s".
        end, opening, closing = map(self.choices.index, (END, OPENING_QUOTE, "'"))
        quoting = np.array([bool(_OPEN_QUOTATION.search(path.text)) for path in beam])
        chances[:, end] *= ~(quoting | lacking.any(axis=1))
        chances[:, opening] *= ~quoting
        chances[:, closing] *= quoting | [path.text.endswith("s") for path in beam]
        return chances


def _steered(brief: Brief, graph: Lattice) -> tuple[np.ndarray, np.ndarray]:
    """Which choices are barred, and which vertices the editor wants."""
    analysis, steering, first = brief.analysis, brief.steering, len(joiners())
    required = [word for words in steering.required for word in words.split()]
    lead = brief.top[0][0].predicate if steering.lead else None
    urged = np.array([v.first == lead or _is_among(v.text, required) for v in graph.vertices])
    barred = np.array([t == FOREIGN or _is_among(t, steering.banned) for t in graph.choices])
    barred[first:] |= ~urged & [_is_weekday(analysis, vertex.first) for vertex in graph.vertices]
    barred[first:] |= [
        any(token.span in steering.ignored for token in analysis.tokens[v.first : v.last + 1])
        for v in graph.vertices
    ]
    return barred, urged & ~barred[first:]


def _is_weekday(parse: Parse, index: int) -> bool:
    """And neither part of a name, as in "Black Friday", nor a deadline, as in "until Friday"."""
    token = parse.tokens[index]
    is_alone = token.dep != "compound" and parse.dependent(index, "compound") is None
    is_deadline = token.dep == "pobj" and parse.tokens[token.head].lower in listed("deadlines")
    return token.pos == "PROPN" and token.lower in listed("days") and is_alone and not is_deadline


def _is_among(text: str, words: Sequence[str]) -> bool:
    return any(terms(word) and terms(word) == terms(text) for word in words)
