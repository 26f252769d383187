"""An article together with everything that the editor has done to it."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.article import Article, Ruling, Span
from engine.results import Headline, Problem
from engine.settings import Steering


@dataclass(frozen=True)
class Story:
    key: int
    article: Article
    steering: Steering = field(default_factory=Steering)
    rulings: tuple[Ruling, ...] = ()
    chosen: Mapping[str, str] = field(default_factory=dict)
    """The editor's headline for each fit preset, the first chosen first."""
    dismissed: tuple[str, ...] = ()
    done: bool = False
    revision: int = 0
    """Rises with each change that makes its draft out of date."""

    @property
    def label(self) -> str:
        """Its title, or else its opening, past any lines too short to be more than a byline."""
        opening = self.article.text[:1000]
        lead = re.search(r"^[^\n]{50}.*", opening, re.MULTILINE | re.DOTALL)
        return " ".join((self.article.title or (lead[0] if lead else opening)).split())[:160]

    def choosing(self, preset: str, headline: str) -> "Story":
        chosen = {**self.chosen, preset: headline}
        return replace(self, chosen={name: text for name, text in chosen.items() if text})

    def steered(self, steering: Steering) -> "Story":
        return replace(self, steering=steering, revision=self.revision + 1)

    def ruled(self, ruling: Ruling) -> "Story":
        kept = (old for old in self.rulings if not old.span.overlaps(ruling.span))
        return replace(self, rulings=(*kept, ruling), revision=self.revision + 1)

    def edited(self, text: str) -> "Story":
        """With new text. Steering and rulings follow their words, or go where those went."""
        moved = _Edit.between(self.article.text, text).moved
        steering = replace(
            self.steering,
            lead=moved(self.steering.lead),
            ignored=tuple(filter(None, map(moved, self.steering.ignored))),
            selection=moved(self.steering.selection),
        )
        rulings = tuple(
            Ruling(span, ruling.furniture)
            for ruling in self.rulings
            if (span := moved(ruling.span))
        )
        title = self.article.title
        start = self.article.text.find(title, 0, 2 * len(title))
        if title and start >= 0 and (span := moved(Span(start, start + len(title)))):
            title = " ".join(text[slice(*span)].split())
        article = replace(self.article, text=text, title=title)
        return replace(self.steered(steering), article=article, rulings=rulings)

    def dismissing(self, headline: Headline, problem: Problem) -> "Story":
        return replace(self, dismissed=(*self.dismissed, _identity(headline, problem)))

    def restoring(self, headline: Headline) -> "Story":
        """With this headline's dismissed warnings back."""
        own = {_identity(headline, problem) for problem in headline.warnings}
        return replace(self, dismissed=tuple(one for one in self.dismissed if one not in own))

    def standing(self, headline: Headline) -> Headline:
        """Without the warnings that the editor has dismissed."""
        warnings = (p for p in headline.warnings if _identity(headline, p) not in self.dismissed)
        return replace(headline, warnings=tuple(warnings))


def _identity(headline: Headline, problem: Problem) -> str:
    """The message is part of it, so a dismissed warning returns when the facts change again."""
    return f"{problem.kind}|{headline.text[slice(*problem.word)]}|{problem.message}".casefold()


def _shared(one: str, other: str) -> int:
    """How many characters the two open with in common."""
    lengths = range(1, min(len(one), len(other)) + 1)
    return bisect_left(lengths, True, key=lambda length: one[:length] != other[:length])


@dataclass(frozen=True)
class _Edit:
    """The text from `start` to `old_end` was replaced, and now ends at `new_end`."""

    start: int
    old_end: int
    new_end: int

    @classmethod
    def between(cls, old: str, new: str) -> "_Edit":
        start = _shared(old, new)
        tail = _shared(old[start:][::-1], new[start:][::-1])
        return cls(start, len(old) - tail, len(new) - tail)

    def moved(self, span: Span | None) -> Span | None:
        if span is None or span.end <= self.start:
            return span
        shift = self.new_end - self.old_end
        if span.start >= self.old_end:
            return Span(span.start + shift, span.end + shift)
        start = span.start if span.start <= self.start else self.new_end
        end = span.end + shift if span.end >= self.old_end else self.start
        replaced_whole = self.start <= span.start and span.end <= self.old_end
        return None if replaced_whole or start >= end else Span(start, end)
