"""The window's calls into the engine, for worker threads. Importing this loads no model."""

import gc
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING

from engine.article import Furniture, Ruling, Span
from engine.desk.story import Story
from engine.results import Draft, GraphPicture, Headline, Problem
from engine.settings import Settings
from engine.style.case import recase, sentence_case
from engine.style.fit import Fit
from engine.style.lines import split_lines
from gui.errors import explain

if TYPE_CHECKING:
    from engine.analysis.model import Analysis

_parsing = Lock()


def warm_up(method: str) -> None:
    with _parsing:
        from engine import methods

        methods.warm_up("quick")
    methods.warm_up(method)
    gc.freeze()  # A collection that walked the models would stall the window.


def analysis_of(story: Story) -> "Analysis":
    """Drafting and checking ask at once after an edit; the second waits for the first's parse."""
    with _parsing:
        return _analyse(story.article.text, story.rulings)


@lru_cache(maxsize=3)
def _analyse(text: str, rulings: tuple[Ruling, ...]) -> "Analysis":
    from engine.analysis import analyse

    return analyse(text, rulings)


def draft(story: Story, settings: Settings) -> tuple[Draft, tuple[Furniture, ...]]:
    analysis = analysis_of(story)
    from engine import methods

    return methods.draft(analysis, settings, story.steering), analysis.furniture


def picture(story: Story, settings: Settings, headline: Headline | None) -> GraphPicture:
    analysis = analysis_of(story)
    from engine import methods

    return methods.picture(analysis, settings, story.steering, headline)


def check_all(story: Story, texts: list[str]) -> dict[str, Headline]:
    """A headline that cannot be checked gets a warning that says so, never a clean result."""
    try:
        analysis = analysis_of(story)
        from engine.checking import check

        return {text: check(text, analysis) for text in texts}
    except Exception as error:
        problem = Problem("unchecked", f"Not checked. {explain(error)}", Span(0, 0))
        return {text: Headline(text, warnings=(problem,)) for text in texts}


def lines(story: Story, text: str, fit: Fit) -> list[str]:
    return split_lines(text, fit, analysis_of(story))


def in_case(story: Story, text: str, case: str) -> str:
    return recase(sentence_case(text, analysis_of(story).tokens), case)
