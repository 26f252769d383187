"""`quick`'s search: paths through the word graph that keep to the grammar and the fit.

A path starts as the least that a reading requires, and each step takes or leaves one optional
phrase. So every path in the beam is already a whole headline that fits.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import log
from typing import NamedTuple

from engine.analysis.terms import terms
from engine.drafting.beam import beam_search, one_by_one
from engine.drafting.candidates import Brief, Candidate
from engine.drafting.fluency import fluency
from engine.drafting.phrases import Phrase
from engine.drafting.readings import Reading
from engine.style.case import recase
from engine.style.shorten import shorten

GAIN, EDGES, FLUENCY = 4.0, 0.3, 2.5
"""What a wanted word, the edge score and λ × fluency count beside the word model's choices."""
MOST_CHOICES = 14
WEAKEST_EDGE = 1e-4
_LOOSE_MARK = re.compile(r" (?=[,;%]|'s\b|' |'$)|(?<=[$£€]) ")
_STRAY_COMMA = re.compile(r"^[,; ]+|[,; ]+$|,(?=[,;])")


class Choice(NamedTuple):
    """An optional phrase with all that it requires. The first of a clause is its core."""

    parent: int
    kept: float


class Run(NamedTuple):
    """Neighbouring words that belong to one choice."""

    choice: int
    text: str
    content: list[int]


class Path(NamedTuple):
    score: float
    finished: bool
    taken: frozenset[int]
    decided: int
    likelihood: float
    width: float
    merit: float


class Compressor:
    def __init__(self, brief: Brief, reading: Reading) -> None:
        self.brief, self.reading = brief, reading
        self.choices = [Choice(0, 1)]
        self.runs = self._runs(list(self._words(reading.clause, 0)))
        fit, case = brief.settings.fit, brief.settings.case
        self.room = fit.limit * fit.lines + fit.width(" ")
        self.widths = [0.0] * len(self.choices)
        self.gains = [0.0] * len(self.choices)
        wanted, seen = brief.wanted, set()
        for run in sorted(self.runs, key=lambda run: run.choice):
            self.widths[run.choice] += fit.width(
                " " * (run.text[0] not in ",;") + recase(run.text, case)
            )
            fresh = [term for term in terms(run.text) if term not in seen]
            self.gains[run.choice] += sum(wanted.get(term, 0) for term in fresh)
            seen.update(fresh)

    def candidates(self, salience: float) -> Iterator[Candidate]:
        """The best path at each of several lengths."""
        start = self._start()
        if start is None:
            return
        lengths, width = set(), self.brief.settings.beam
        for path in beam_search([start], one_by_one(self._extend), width)[:width]:
            if (length := round(12 * path.width / self.room)) in lengths:
                continue
            lengths.add(length)
            left = [
                c.kept
                for n, c in enumerate(self.choices)
                if n not in path.taken and c.parent in path.taken
            ]
            yield Candidate(
                self._text(path.taken),
                self.reading.form,
                path.likelihood,
                len(self.choices),
                self.reading.verb,
                salience,
                self._edges(path.taken),
                max(left, default=0),
            )

    def _words(self, phrase: Phrase, choice: int) -> Iterator[tuple[int, Phrase]]:
        if not phrase.required:
            kept = 0.3 if phrase.token is None else float(self.brief.words.kept[phrase.token])
            self.choices.append(Choice(choice, min(max(kept, 0.01), 0.99)))
            choice = len(self.choices) - 1
        for part in phrase.before:
            yield from self._words(part, choice)
        if phrase.text:
            yield choice, phrase
        for part in phrase.after:
            yield from self._words(part, choice)

    def _runs(self, words: list[tuple[int, Phrase]]) -> list[Run]:
        tokens = self.brief.analysis.tokens
        runs: list[Run] = []
        for (_, previous), (choice, word) in pairwise([(0, Phrase("")), *words]):
            is_next = previous.token is not None and word.token == previous.token + 1
            closed_up = is_next and not tokens[previous.token or 0].spaced
            gap = "" if closed_up and word.text == tokens[word.token or 0].text else " "
            content = (
                [word.token] if word.token is not None and tokens[word.token].is_content else []
            )
            if runs and runs[-1].choice == choice:
                runs[-1] = Run(choice, runs[-1].text + gap + word.text, runs[-1].content + content)
            else:
                runs.append(Run(choice, word.text, content))
        return [
            run._replace(text=shorten(_LOOSE_MARK.sub("", run.text)) or run.text) for run in runs
        ]

    def _start(self) -> Path | None:
        """The core, with the editor's required words. It also settles the order of the choices."""
        steering = self.brief.steering
        banned = {term for word in steering.banned for term in terms(word)}
        missing = {term for word in steering.required for term in terms(word)}
        taken, barred = {0}, set()
        for run in self.runs:
            if not banned.isdisjoint(terms(run.text)):
                barred.add(run.choice)
            if not missing.isdisjoint(terms(run.text)):
                missing.difference_update(terms(run.text))
                choice = run.choice
                while choice not in taken:
                    taken.add(choice)
                    choice = self.choices[choice].parent
        chances = [1.0]
        for parent, kept in self.choices[1:]:
            chances.append(chances[parent] * kept)
        undecided = set(range(len(self.choices))) - taken - barred
        self.order = sorted(undecided, key=lambda choice: (-chances[choice], choice))[:MOST_CHOICES]
        width = sum(self.widths[choice] for choice in taken)
        if missing or taken & barred or width > self.room:
            return None
        return self._path(frozenset(taken), 0, 0, width, self._merit(frozenset(taken)))

    def _extend(self, path: Path) -> Iterator[Path]:
        number = self.order[path.decided]
        choice = self.choices[number]
        is_open = choice.parent in path.taken
        left = path.likelihood + (log(1 - choice.kept) if is_open else 0)
        yield self._path(path.taken, path.decided + 1, left, path.width, path.merit)
        if is_open and (width := path.width + self.widths[number]) <= self.room:
            taken = path.taken | {number}
            likelihood = path.likelihood + log(choice.kept)
            yield self._path(taken, path.decided + 1, likelihood, width, self._merit(taken))

    def _path(
        self, taken: frozenset[int], decided: int, likelihood: float, width: float, merit: float
    ) -> Path:
        return Path(
            likelihood + merit, decided == len(self.order), taken, decided, likelihood, width, merit
        )

    def _merit(self, taken: frozenset[int]) -> float:
        """Equation 5, and a reward for covering the wanted words, which its averages lack."""
        smooth = fluency(run.text for run in self.runs if run.choice in taken)
        gain = sum(self.gains[choice] for choice in taken)
        return (
            GAIN * gain
            + EDGES * self._edges(taken)
            + FLUENCY * self.brief.settings.fluency * smooth
        )

    def _edges(self, taken: frozenset[int]) -> float:
        vertex_of, edges = self.brief.graph.vertex_of, self.brief.graph.edges
        path = [
            vertex_of[w]
            for run in self.runs
            if run.choice in taken
            for w in run.content
            if w in vertex_of
        ]
        weights = [edges[min(pair), max(pair)] for pair in pairwise(path)] or [0]
        return sum(log(weight + WEAKEST_EDGE) for weight in weights) / len(weights)

    def _text(self, taken: frozenset[int]) -> str:
        text = " ".join(run.text for run in self.runs if run.choice in taken)
        return _STRAY_COMMA.sub("", _LOOSE_MARK.sub("", text))
