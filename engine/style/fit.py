"""Whether a headline fits its channel: characters, pixels or print units."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fit:
    limit: float = 70
    """The width of one line."""
    lines: int = 1
    unit: str = "characters"
    widths: Mapping[str, float] = field(default_factory=dict, compare=False)

    def width(self, text: str) -> float:
        return sum(self.widths.get(letter, 1) for letter in text) if self.widths else len(text)

    def holds(self, text: str) -> bool:
        return self.width(text) <= self.limit * self.lines

    @property
    def characters(self) -> int:
        """About how many characters of ordinary text fit."""
        return int(self.limit * self.lines)
