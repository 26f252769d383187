"""The reviewer's second opinion on a headline, after the rules have had their say."""

from collections.abc import Sequence

from engine.article import Span
from engine.checking.alignment import Alignment
from engine.checking.passages import evidence, excerpt, opening, texts
from engine.checking.reviewer import Mark, review
from engine.results import Problem
from engine.style.case import sentence_case

CLEARED, CONDEMNED = 0.01, 0.99
"""Chances of being false. Below the first a warning is withdrawn; above the second one is added."""
FALLIBLE = {"actor", "fusion", "link", "opposite", "plan", "source"}
"""Warnings that a misparse often causes. Of the others, the rules are the better judge."""
SEEN = 0.7
"""The share of a headline's words that the passage must hold, for the reviewer to condemn it."""


def is_cleared(line: Alignment, warnings: Sequence[Problem]) -> bool:
    is_fallible = all(warning.kind in FALLIBLE for warning in warnings)
    return is_fallible and _falsity(line, _passage(line)) < CLEARED


def misreading(line: Alignment) -> list[Problem]:
    """A warning if the reviewer is sure of a fault that no rule can name."""
    analysis, read = line.index.analysis, _passage(line)
    content = [number for number, word in enumerate(line.words) if word.form.content]
    seen = sum(any(line.is_in(word, sentence) for sentence in read) for word in content)
    if seen <= SEEN * len(content) or _falsity(line, read) < CONDEMNED:
        return []
    home = excerpt(analysis, line.home)
    message = "This does not seem to be what the article says. Compare it with the source."
    return [Problem("meaning", message, Span(0, len(line.text)), analysis.span(home[0], home[-1]))]


def _passage(line: Alignment) -> list[int]:
    analysis = line.index.analysis
    sources = {analysis.tokens[place].sentence for place in line.places if place is not None}
    return evidence(analysis, opening(analysis, line.home), sources, [line.text])


def _falsity(line: Alignment, read: list[int]) -> float:
    analysis = line.index.analysis
    words = (analysis.tokens[index] for sentence in read for index in excerpt(analysis, sentence))
    # By way of capitals, so that the editor's case makes no difference.
    plain = sentence_case(line.text.upper(), words)
    return review(texts(analysis, read), (plain,))[0, Mark.FALSE]
