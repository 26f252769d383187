"""Topiary (Zajic et al. 2005): a trimmed sentence with topic words in front."""

from collections.abc import Iterator, Sequence

from engine.analysis.model import Analysis
from engine.drafting.graph import spelled
from engine.drafting.papers.trimmer import trim
from engine.ranking.phrases import topic_words
from engine.ranking.units import Unit
from engine.settings import Settings
from engine.style.fit import Fit

TOPICS = 10


def topiary(analysis: Analysis, units: Sequence[Unit], settings: Settings) -> Iterator[str]:
    weights = topic_words(analysis)
    nouns = {t.stem: t.text for t in reversed(analysis.tokens) if t.pos in ("NOUN", "PROPN")}
    topics = {stem: nouns[stem] for stem in sorted(nouns, key=lambda s: -weights[s])[:TOPICS]}
    return (_headline(analysis, unit, topics, settings.fit) for unit in units)


def _headline(analysis: Analysis, unit: Unit, topics: dict[str, str], fit: Fit) -> str:
    """Trim to make room for the best topic that the sentence lacks, then fill up with others."""

    def missing(words: list[int]) -> list[str]:
        present = {analysis.tokens[word].stem for word in words}
        return [text for stem, text in topics.items() if stem not in present]

    def joined(front: list[str], sentence: str) -> str:
        return f"{' '.join(front)}: {sentence}" if front else sentence

    best = missing(trim(analysis, unit, fit.holds))[:1]
    words = trim(analysis, unit, lambda text: fit.holds(joined(best, text)))
    sentence = spelled(analysis, words)
    front = missing(words)[:1]
    for topic in missing(words)[1:]:
        if fit.holds(joined([*front, topic], sentence)):
            front.append(topic)
    return joined(front, sentence)
