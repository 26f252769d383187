"""What the user chooses: settings for every article, and steering for one."""

from dataclasses import dataclass, field

from engine.article import Span
from engine.style.fit import Fit

BEAM_RANGE = (1, 64)
FLUENCY_RANGE = (0.0, 1.0)
EVENTS_RANGE = (1, 15)


@dataclass(frozen=True)
class Settings:
    method: str = "full"
    beam: int = 8
    """B, the width of the search."""
    fluency: float = 0.4
    """λ, the weight of fluency against salience."""
    events: int = 10
    """N, how many of the top events are drafted from."""
    count: int = 5
    fit: Fit = field(default_factory=Fit)
    case: str = "sentence"
    """"sentence", "ap", "chicago" or "upper"."""


@dataclass(frozen=True)
class Steering:
    """An event is named by the span of its predicate in the article's text."""

    lead: Span | None = None
    ignored: tuple[Span, ...] = ()
    required: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()
    selection: Span | None = None
    """Draft only from the sentences that this touches."""
