"""Whether a headline fits its channel: characters, pixels or print units."""

import math
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

from engine.article import InputError
from engine.files import house_table

UNITS = ("characters", "pixels", "units")
ORDINARY_TEXT = "Mayor announces plan to close two Durham schools as budget gap widens"


@dataclass(frozen=True)
class Fit:
    limit: float = 70
    """The width of one line."""
    lines: int = 1
    unit: str = "characters"

    def width(self, text: str) -> float:
        """Of the text set on one line."""
        return len(text) if self.unit == "characters" else _width(text, self.unit)

    def holds(self, text: str) -> bool:
        """Whether the text can be set within the lines, breaking only at spaces."""
        return self.width(text) <= self.limit or self.cut(text) == len(text)

    def cut(self, text: str) -> int:
        """How many of the text's characters are shown, in whole words, before room runs out."""
        lines, line_start, shown, start = 1, 0, 0, 0
        space, used = self.width(" "), 0.0
        for word in text.split(" "):
            width = self.width(word)
            used += width + (space if start > line_start else 0)
            if used > self.limit:
                lines, line_start, used = lines + 1, start, width
                if lines > self.lines or width > self.limit:
                    break
            shown = start + len(word)
            start = shown + 1
        return shown

    @property
    def characters(self) -> int:
        """About how many characters of ordinary text fit."""
        line = self.limit * len(ORDINARY_TEXT) / self.width(ORDINARY_TEXT)
        # Lines break at words, so each but the last falls a little short.
        return int(line * self.lines) - 2 * (self.lines - 1)


@lru_cache(maxsize=8192)
def _width(text: str, unit: str) -> float:
    widths = _letter_widths(unit)
    letters = (
        each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each)
    )
    widest = widths["W"]  # For a letter not in the table: never promise room that is not there.
    return math.fsum(widths.get(letter, widest) for letter in letters)


@cache
def _letter_widths(unit: str) -> dict[str, float]:
    try:
        by_width = house_table("widths")[unit].items()
        return {
            letter: float(width) * (20 / 2048 if unit == "pixels" else 1)
            for letters, width in by_width
            for letter in letters
        }
    except ValueError as error:
        raise InputError(f"widths.toml: a width is not a number ({error}).") from error
