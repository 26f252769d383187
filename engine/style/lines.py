"""Where to break a headline of several lines."""

from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from engine.style.fit import Fit
from resources import words

if TYPE_CHECKING:
    from engine.analysis.model import Parse

MODIFIERS = ("amod", "compound", "nummod", "nmod", "quantmod", "poss")


def split_lines(text: str, fit: Fit, parse: "Parse | None" = None) -> list[str]:
    """The lines that keep phrases whole and are most even. The article's parse shows more phrases.

    A headline that does not fit is split so that it runs over as little as it can.
    """
    pieces = text.split()
    lines = min(fit.lines, len(pieces))
    if lines < 2:
        return [text]
    joined = _joined_in(parse) if parse else set()
    titled = sum(piece[0].islower() for piece in pieces) < len(pieces) / 3
    harms = [_harm(left, right, joined, titled) for left, right in pairwise(pieces)] + [0.0]

    @cache
    def best(start: int, left: int) -> tuple[float, float, tuple[str, ...]]:
        """The overflow, harm and lines of the best setting of the words from `start` on."""
        options = []
        for end in range(start + 1, len(pieces) - left + 2) if left > 1 else [len(pieces)]:
            line = " ".join(pieces[start:end])
            spare = (fit.limit - fit.width(line)) / fit.limit
            over, harm, rest = best(end, left - 1) if left > 1 else (0.0, 0.0, ())
            options.append(
                (over + min(spare, 0) ** 2, harm + harms[end - 1] + spare**2, (line, *rest))
            )
        return min(options)

    return list(best(0, lines)[2])


def _harm(left: str, right: str, joined: set[tuple[str, str]], titled: bool) -> float:
    """How badly a break between these two words reads."""
    if left[-1] in ",;:":
        return -0.1
    pair = left.lower().strip("'\""), right.lower().strip("'\",;:").removesuffix("'s")
    if not titled and left[0].isupper() and right[0].isupper():
        return 1.5
    leans = pair[0] in words("style", "leaning") or left.endswith(("'s", "’s", "."))
    counts = left[-1].isdigit() and pair[1] not in words("style", "leaning")
    return float(leans or counts or pair in joined or pair[1] in words("style", "particles"))


def _joined_in(parse: "Parse") -> set[tuple[str, str]]:
    """Each modifier with the words that follow it, up to its noun."""
    return {
        (token.lower, later.lower)
        for index, token in enumerate(parse.tokens)
        if token.dep in MODIFIERS
        for later in parse.tokens[index + 1 : token.head + 1]
    }
