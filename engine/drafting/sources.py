"""Candidates from the word graph and from the rewriter."""

from collections.abc import Iterator

from engine.checking.passages import texts
from engine.drafting import fusion
from engine.drafting.candidates import Brief, Candidate, Drafter
from engine.drafting.compression import Compressor
from engine.drafting.phrases import Phraser
from engine.drafting.readings import main_verbs, readings
from engine.drafting.rewriter import rewrite

CLAUSES = 4
"""Cut from the parse at first. The rest of the top N are cut only if too few headlines pass."""
JOINED = 3
"""How many events after the first may be joined to it."""


def compressions(brief: Brief, later: bool = False) -> Iterator[Candidate]:
    """From the first few clauses that carry the top events or, `later`, from the rest."""
    analysis = brief.analysis
    phraser = Phraser(analysis, brief.words.kept.tolist(), brief.steering.ignored)
    salience: dict[int, float] = {}
    for event, unit in brief.top:
        for verb in main_verbs(phraser, event):
            salience.setdefault(verb, unit.salience)
    # At first only those that the reviewer reads anyway: any other makes it read the passage again.
    read = [verb for verb in salience if analysis.tokens[verb].sentence in brief.reading]
    first = read[: 1 if brief.steering.lead else CLAUSES]
    verbs = [verb for verb in salience if verb not in first] if later else first
    found = [reading for verb in verbs for reading in readings(phraser, verb)]
    for reading in found:
        fusion.borrow(phraser, reading)
    if read and not later:
        found += fusion.joined(phraser, read[0], read[1 : 1 + JOINED])
    for reading in found:
        yield from Compressor(brief, reading).candidates(salience[reading.verb])


def rewrites(brief: Brief) -> Iterator[Candidate]:
    settings, steering = brief.settings, brief.steering
    passage, limit = " ".join(texts(brief.analysis, brief.passage)), settings.fit.characters
    for each in rewrite(passage, limit, settings.beam, steering.required, steering.banned):
        yield Candidate(
            each.text, "rewritten", each.log_probability, each.pieces, drafter=Drafter.REWRITER
        )
