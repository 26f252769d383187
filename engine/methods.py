"""The table that composes the steps into named methods."""

from engine.analysis.model import Analysis
from engine.results import Draft, GraphPicture, Headline
from engine.settings import Settings, Steering

METHODS = {"full": None, "quick": None}


def draft(analysis: Analysis, settings: Settings, steering: Steering = Steering()) -> Draft:
    return Draft((Headline(analysis.wording(analysis.sentences[0].tokens[:8])),), ())


def picture(
    analysis: Analysis, settings: Settings, steering: Steering, headline: Headline | None
) -> GraphPicture:
    return GraphPicture((), (), ())


def warm_up(method: str) -> None:
    """Load the models that this method needs."""
