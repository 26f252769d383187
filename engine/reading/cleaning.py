"""Text however it was typed or saved to one plain form, with the way back."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.article import Span
from engine.reading import lexicon

INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
LOOKALIKES = {
    **dict.fromkeys(("“", "”", "„", "‟", "″", "«", "»", "``", "''", "‘‘", "’’"), '"'),
    **dict.fromkeys("‘’‚‛′ʼ´`", "'"),
    **dict.fromkeys("‐‑‒–−", "-"),
    "'''": "'\"",
}
# The look-ahead lets the search skip plain words and single spaces quickly.
UNTIDY = re.compile(
    rf"""(?=[^a-zA-Z0-9,. ]|[ ][^a-zA-Z0-9])(?:
      (?P<dash>\s*+(?:[—―]++|--++)\s*+ | (?:(?<!\d)\s++[-–_]\s++|\s++[-–_]\s++(?!\d)))
    | (?P<broken>(?<=\w)[-‐][ \t]*+[\r\n]\s*+(?!(?:and|or|to)\s)(?=\w))
    | (?P<nothing>\xad\s*\n\s*|[{INVISIBLE}\x00-\x08\x0e-\x1b\x7f\ud800-\udfff®™]+|\*\*+)
    | (?P<space>[\s{INVISIBLE}]{{2,}}|[^\S ])
    | (?P<accent>[\u0300-\u036f]+)
    | (?P<other>'''|``|''|‘‘|’’|[“”„‟″«»‘’‚‛′ʼ´`‐‑‒–−…\ufb00-\ufb06\uff01-\uff5e])
    )""",
    re.VERBOSE,
)
SINGLY_QUOTED = re.compile(r"(?<![^ (])'(?=[A-Za-z])((?:[^']|(?<=\w)'){1,600}?[,.!?])'(?!\w)")


@dataclass(frozen=True)
class Paragraph:
    text: str
    """One line, single-spaced, with straight quotes and " — " for a dash."""
    offsets: Sequence[int]
    """Where each character of `text` stands in the article's text."""
    item: int = 0
    """Which of a round-up's unrelated items this belongs to."""

    def part(self, start: int, end: int | None = None) -> "Paragraph":
        """A slice, less the spaces at its ends."""
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        text = text.strip()
        return Paragraph(text, self.offsets[start : start + len(text)], self.item)

    @property
    def span(self) -> Span:
        return Span(self.offsets[0], self.offsets[-1] + 1)

    def without(self, spans: Iterable[Span]) -> "Paragraph":
        """Less these parts of the article's text, which are in order."""
        text, start = [], 0
        offsets: list[int] = []
        for span in spans:
            first, last = (bisect_left(self.offsets, offset) for offset in span)
            if first > start and self.text[first - 1] == " " and self.text[last:][:1] in " ,.;:'":
                first -= 1
            text.append(self.text[start:first])
            offsets += self.offsets[start:first]
            start = max(start, last)
        text.append(self.text[start:])
        offsets += self.offsets[start:]
        return Paragraph("".join(text), offsets, self.item).part(0)


def clean(text: str, span: Span) -> Paragraph:
    parts: list[str] = []
    offsets: list[int] = []
    start = span.start
    for match in UNTIDY.finditer(text, *span):
        if match.start() > start:
            parts.append(text[start : match.start()])
            offsets += range(start, match.start())
        start = match.end()
        if match.lastgroup == "accent" and parts:
            letter = unicodedata.normalize("NFC", parts[-1][-1] + match.group())[0]
            parts[-1] = parts[-1][:-1] + letter
            continue
        tidy = _tidy(match)
        if parts and parts[-1].endswith(" "):
            tidy = tidy.lstrip()
        if tidy:
            parts.append(tidy)
            # A mark of two characters is placed at its outer one: the first of ``, the last of ''.
            found = match.group().rstrip()
            place = 0 if found[:1] in "`‘" else len(found) - 1
            offsets += [match.start() + place] * len(tidy)
        if text[start : start + 1] == " " and parts and parts[-1].endswith(" "):
            start += 1
    parts.append(text[start : span.end])
    offsets += range(start, span.end)
    plain = "".join(parts)
    if "'" in plain and '"' not in plain:
        plain = SINGLY_QUOTED.sub(r'"\1"', plain)
    return Paragraph(plain, offsets).part(0)


def _tidy(match: re.Match[str]) -> str:
    found = match.group()
    match match.lastgroup:
        case "dash":
            return " — "
        case "space":
            return " "
        case "broken":
            return "" if _is_one_word(match) else "-"
        case "other":
            return LOOKALIKES.get(found) or unicodedata.normalize("NFKC", found)
    return ""


def _is_one_word(hyphen: re.Match[str]) -> bool:
    """A typesetter's "govern-ment" across two lines, and not a writer's "long-term"."""
    text, (start, end) = hyphen.string, hyphen.span()
    before = re.split(r"[\W\d_]", text[max(start - 30, 0) : start])[-1]
    after = re.split(r"[\W\d_]", text[end : end + 30])[0]
    if not (before and after.islower()):
        return False
    if joined := lexicon.count(before + after):
        return joined > 3 * lexicon.count(f"{before}-{after}")
    if not lexicon.count(before):
        return lexicon.count(after) < 1000
    return len(after) < 5 and not lexicon.count(after)
