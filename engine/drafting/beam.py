"""The one beam search, shared by every method that searches a word graph."""

from collections.abc import Callable, Iterable
from heapq import nlargest
from typing import Protocol, TypeVar


class Hypothesis(Protocol):
    @property
    def score(self) -> float: ...

    @property
    def finished(self) -> bool: ...


Path = TypeVar("Path", bound=Hypothesis)


def beam_search(
    starts: Iterable[Path], extend: Callable[[list[Path]], Iterable[Path]], width: int
) -> list[Path]:
    """Sun et al. 2015, figure 5, returning every finished path that it met, the best first.

    Finished paths are set aside instead of holding places in the beam, so that a narrow search
    still gives alternatives. The beam is extended all at once, which suits a network.
    """
    finished: list[Path] = []
    paths = list(starts)
    while paths:
        finished += (path for path in paths if path.finished)
        beam = nlargest(width, (path for path in paths if not path.finished), key=_score)
        paths = list(extend(beam)) if beam else []
    return sorted(finished, key=_score, reverse=True)


def one_by_one(
    extend: Callable[[Path], Iterable[Path]],
) -> Callable[[list[Path]], Iterable[Path]]:
    return lambda beam: (longer for path in beam for longer in extend(path))


def _score(path: Hypothesis) -> float:
    return path.score
