"""The story within an article's text, cleaned for the parser, with the way back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.article import Furniture, Ruling, Span


@dataclass(frozen=True)
class Paragraph:
    text: str
    """One line, single-spaced, with straight quotes and "—" for a dash."""
    offsets: Sequence[int]
    """Where each character of `text` stands in the article's text."""
    item: int = 0
    """Which of a round-up's unrelated items this belongs to."""


@dataclass(frozen=True)
class Prose:
    paragraphs: tuple[Paragraph, ...]
    furniture: tuple[Furniture, ...]


def find_prose(text: str, rulings: Sequence[Ruling] = ()) -> Prose:
    """Separate news from furniture. Raises InputError for text that cannot be headlined."""
    dateline = re.match(r"[^\n]{0,60}?(\) ?(--|_|—|-)|[A-Z.a-z0-9] (--|—)) ", text)
    start = dateline.end() if dateline else 0
    plain = text.translate(str.maketrans("“”‘’", "\"\"''"))
    plain = plain.replace("``", ' "').replace("''", '" ').replace(" _ ", " — ")
    paragraphs = []
    for line in re.compile(r"\S[^\n]*").finditer(plain, start):
        kept = [i for i in range(*line.span()) if plain[i - 1 : i + 1] != "  "]
        paragraphs.append(Paragraph("".join(plain[i] for i in kept).rstrip(), kept))
    furniture = (Furniture(Span(0, start), "dateline"),) if start else ()
    return Prose(tuple(paragraphs), furniture)


def find_title(text: str) -> str:
    """The story's existing headline, or ""."""
    first, _, rest = text.strip().partition("\n")
    return first.strip() if rest and len(first) < 150 and first.strip()[-1] not in '."' else ""
