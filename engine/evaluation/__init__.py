"""Methods scored against references, with confidence intervals, paired tests and sweeps."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from engine.analysis import analyse
from engine.article import Article, InputError
from engine.batch import Fault, in_order
from engine.evaluation.rouge import DUC_2004, Protocol, Scores, score
from engine.evaluation.statistics import Estimate, estimate, paired_t_test
from engine.methods import draft
from engine.settings import Settings

SWEEPS: dict[str, tuple[Any, ...]] = {
    "beam": (1, 2, 4, 8, 16, 32, 64),
    "fluency": tuple(step / 10 for step in range(11)),
    "events": tuple(range(1, 16)),
}
"""The fields of Settings that Sun et al. vary in figures 6 to 8, and their values."""

Progress = Callable[[int, int], object]
"""Called with the articles done and their total. It may raise to cancel."""


@dataclass(frozen=True)
class Result:
    settings: Settings
    headlines: tuple[str, ...]
    """The first for each article that has references. Empty, and scoring 0, if there was none."""
    scores: tuple[Scores, ...]
    errors: tuple[str, ...] = ()
    """For the user: each article that could not be analysed, and why."""

    @property
    def method(self) -> str:
        return self.settings.method

    @property
    def articles(self) -> int:
        return len(self.headlines)

    @property
    def failed(self) -> int:
        return self.headlines.count("")

    @cached_property
    def rouge1(self) -> Estimate:
        return estimate([each.rouge1 for each in self.scores])

    @cached_property
    def rouge2(self) -> Estimate:
        return estimate([each.rouge2 for each in self.scores])

    @cached_property
    def rougeL(self) -> Estimate:
        return estimate([each.rougeL for each in self.scores])


def references(article: Article) -> tuple[str, ...]:
    """Its reference headlines, or else its own title."""
    given = tuple(filter(str.strip, article.references))
    return given or tuple(filter(str.strip, [article.title]))


def evaluate(
    articles: Iterable[Article],
    methods: Iterable[str],
    settings: Settings,
    protocol: Protocol = DUC_2004,
    progress: Progress | None = None,
    jobs: int | None = 1,
) -> list[Result]:
    """A result for each method. Articles without references or a title are left out."""
    variants = [replace(settings, method=method) for method in methods]
    return compare(articles, variants, protocol, progress, jobs)


def sweep(
    articles: Iterable[Article],
    method: str,
    settings: Settings,
    parameter: str,
    protocol: Protocol = DUC_2004,
    progress: Progress | None = None,
    jobs: int | None = 1,
) -> list[Result]:
    """A result for each of `SWEEPS[parameter]`."""
    variants = swept(replace(settings, method=method), parameter)
    return compare(articles, variants, protocol, progress, jobs)


def swept(settings: Settings, parameter: str) -> list[Settings]:
    return [replace(settings, **{parameter: value}) for value in SWEEPS[parameter]]


def compare(
    articles: Iterable[Article],
    variants: Sequence[Settings],
    protocol: Protocol = DUC_2004,
    progress: Progress | None = None,
    jobs: int | None = 1,
) -> list[Result]:
    """Each article is analysed once, and drafted under each of the settings."""
    usable = [article for article in articles if references(article)]
    if not usable:
        raise InputError("no article has references or a title to score against")
    rows, errors = [], []
    with closing(in_order(partial(_first_headlines, variants), usable, jobs)) as outcomes:
        for article, outcome in outcomes:
            if isinstance(outcome, Fault):
                errors.append(f"{article.place or article.id}: {outcome.message}")
                outcome = [""] * len(variants)
            rows.append(outcome)
            if progress:
                progress(len(rows), len(usable))
    return [
        replace(scored(settings, headlines, usable, protocol), errors=tuple(errors))
        for settings, headlines in zip(variants, zip(*rows, strict=True), strict=True)
    ]


def _first_headlines(variants: Sequence[Settings], article: Article) -> list[str]:
    analysis = analyse(article.text)
    drafts = (draft(analysis, replace(settings, count=1)) for settings in variants)
    return [each.headlines[0].text if each.headlines else "" for each in drafts]


def scored(
    settings: Settings, headlines: Sequence[str], articles: Sequence[Article], protocol: Protocol
) -> Result:
    pairs = zip(headlines, map(references, articles), strict=True)
    return Result(settings, tuple(headlines), tuple(score(*pair, protocol) for pair in pairs))


def paired_test(first: Result, second: Result, measure: str = "rouge1") -> float:
    """The p-value of the paired t-test, for two results on the same articles."""
    return paired_t_test(*([getattr(s, measure) for s in each.scores] for each in (first, second)))
