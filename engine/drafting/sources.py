"""The two drafters of checked headlines: the word graph and the rewriter."""

from collections.abc import Iterator

from engine.drafting import fusion
from engine.drafting.candidates import Brief, Candidate
from engine.drafting.compression import Compressor
from engine.drafting.phrases import Phraser
from engine.drafting.readings import main_verbs, readings
from engine.drafting.rewriter import rewrite

PASSAGE_WORDS = 80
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
    verbs = list(salience)
    found = [reading for verb in verbs[first:last] for reading in readings(phraser, verb)]
    for reading in found:
        fusion.borrow(phraser, reading)
    if first == 0 and verbs:
        found += fusion.joined(phraser, verbs[0], verbs[1 : 1 + JOINED])
    for reading in found:
        yield from Compressor(brief, reading).candidates(salience[reading.verb])


def passage(brief: Brief) -> str:
    """The sentences of the top events, in the article's order."""
    analysis = brief.analysis
    ranked = dict.fromkeys(event.sentence for event, _ in brief.top)
    chosen: list[int] = []
    words = 0
    for sentence in ranked:
        words += len(analysis.sentences[sentence].tokens)
        if chosen and (words > PASSAGE_WORDS or brief.steering.lead):
            break
        chosen.append(sentence)
    return " ".join(analysis.sentence_texts[number] for number in sorted(chosen))


def rewrites(brief: Brief) -> Iterator[Candidate]:
    analysis, settings, steering = brief.analysis, brief.settings, brief.steering
    core = analysis.sentence_texts[brief.top[0][0].sentence]
    limit = settings.fit.characters
    for each in rewrite(
        passage(brief), limit, settings.beam, steering.required, steering.banned, core
    ):
        yield Candidate(
            each.text,
            "rewritten",
            each.log_probability,
            each.pieces,
            salience=1,
            answers=each.answers,
        )
