"""Candidates from the word graph and from the rewriter."""

from collections.abc import Iterator

from engine.checking.passages import texts
from engine.drafting import fusion
from engine.drafting.candidates import Brief, Candidate, Drafter
from engine.drafting.compression import Compressor
from engine.drafting.phrases import Phraser
from engine.drafting.readings import main_verbs, readings
from engine.drafting.rewriter import rewrite

JOINED = 3
"""How many events after the first may be joined to it."""


def compressions(brief: Brief, first: int, last: int) -> Iterator[Candidate]:
    """From the clauses that carry the top events: those ranked from `first` to before `last`."""
    analysis = brief.analysis
    phraser = Phraser(analysis, brief.words.kept.tolist(), brief.steering.ignored)
    salience: dict[int, float] = {}
    for event, unit in brief.top:
        for verb in main_verbs(phraser, event):
            salience.setdefault(verb, unit.salience)
    # Those that the reviewer reads anyway go first: any other makes it read the passage again.
    verbs = sorted(salience, key=lambda verb: analysis.tokens[verb].sentence not in brief.reading)
    found = [reading for verb in verbs[first:last] for reading in readings(phraser, verb)]
    for reading in found:
        fusion.borrow(phraser, reading)
    if first == 0 and verbs:
        found += fusion.joined(phraser, verbs[0], verbs[1 : 1 + JOINED])
    for reading in found:
        yield from Compressor(brief, reading).candidates(salience[reading.verb])


def rewrites(brief: Brief) -> Iterator[Candidate]:
    settings, steering = brief.settings, brief.steering
    passage, limit = " ".join(texts(brief.analysis, brief.passage)), settings.fit.characters
    for each in rewrite(passage, limit, settings.beam, steering.required, steering.banned):
        yield Candidate(
            each.text, "rewritten", each.log_probability, each.pieces, drafter=Drafter.REWRITER
        )
