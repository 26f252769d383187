"""Tells a column or review from a news report."""

from engine.analysis.model import Parse
from engine.checking.words import listed

SHARE = 0.12
"""The share of sentences in which a columnist speaks in person."""


def is_opinion(parse: Parse) -> bool:
    """Whether the writer speaks in the first person, outside quotations and reported speech."""
    sentences = parse.sentences[:40]
    personal = 0
    for sentence in sentences:
        words = [
            word
            for word in parse.tokens[sentence.tokens.start : sentence.tokens.stop]
            if not word.quoted
        ]
        is_reported = any(word.lemma in ("say", "tell", "write", "add") for word in words)
        personal += not is_reported and any(
            word.lower in listed("first_person") and word.pos == "PRON" and word.text != "US"
            for word in words
        )
    return personal >= max(SHARE * len(sentences), min(2, len(sentences) / 2), 1)
