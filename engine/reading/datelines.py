"""Datelines, bylines and timestamps: where, by whom and when a story was filed."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import resources
from engine.reading import lexicon

MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = rf"(?:{MONTH} {DAY}\b|{DAY} {MONTH})(?:,? ?\d{{4}})?"
NAME = r"[A-ZÀ-ÞĀ-Ž][\w'.-]{0,24}+"
PARTICLE = r"(?:de[lr]?|da|do|du|la|le|van|von|bin|al|el|es|of|on|upon|am|and|the|&)"
PLACE = rf"{NAME}(?:(?:[ /]| {PARTICLE} ){NAME}){{0,3}}"
REGION = rf"(?:, {PLACE}| \({PLACE}\))"
BYLINE = re.compile(
    rf"(?i:(?:(?:written|story|posted|reported|analysis) )?by:?) "
    rf"(?!{MONTH}(?! [A-Z])|\w+day\b){NAME}"
    rf"(?:(?:,| \||\ —)? (?:{NAME}|{PARTICLE}|for|in|\(?\S+@\S+|\d[\d:]*,?|[ap]\.?m\.?"
    r"|(?:staff|senior|chief|special|political|business|news)\b"
    r"|(?:[a-z]+ )?(?:writers?|reporters?|correspondents?|editor|columnist))){0,24}+"
)
STAMP_WORD = (
    rf"(?i:(?:first|last|published|updated|posted|modified|filed|date|on|at|ago|min|read"
    rf"|minutes?|hours?|[ap]\.?m|[a-z]{{3,6}}day|mon|tue|wed|thu|fri|sat|sun)\b|{MONTH}(?!\w))"
    r"|[A-Z]{1,3}T\b|UTC|\d++(?:st|nd|rd|th|T|Z)?"
)
TIMESTAMP = re.compile(rf"(?=.*\d)\W*+(?:(?:{STAMP_WORD})\W*+){{2,30}}+$")
PAIRED_DASH = re.compile(r"[^.!?—]{1,70} — ")
RUN_ON = re.compile(r"""(?:(?P<stop>[.!?]["']?)|[a-z)]) (?=[A-Z]{3}|[A-Z]{2}\.? [A-Z]{3})""")


class Dateline(NamedTuple):
    end: int
    firm: bool
    """It could be nothing else: "Oslo (AP) —" or "OSLO —", and not "Oslo —" or "OSLO:"."""


@cache
def _pattern() -> re.Pattern[str]:
    agencies = resources.table("furniture")["agencies"]
    return re.compile(
        rf"(?:\((?P<bracketed>[A-Z .'-]{{4,30}}{REGION}?)\)"
        rf"|(?!{DATE})(?P<place>{PLACE})(?:(?!, {DATE}){REGION}){{0,3}}?)??"
        rf"(?P<date>,? ?\(?(?:\w+day, )?{DATE}\)?)?,? ?"
        rf"(?:[(/](?P<agency>(?i:{agencies}))(?:[)/]|(?= —))|\((?P<station>{PLACE})\))?"
        r"(?P<mark> —(?: |$)|(?<=\))[-_] ?|: |(?<=\)) (?=[A-Z\"])|(?<=\))(?=[A-Z\"])|(?<=[A-Z.])- )"
        r"(?!\(\w+\) —)"
    )


def dateline(text: str) -> Dateline | None:
    """The dateline that opens a paragraph."""
    head = text[:120]
    match = _pattern().match(head) if "—" in head or re.search(r"[):]|- ", head) else None
    if not match:
        return None
    end, place, dashed = match.end(), match["place"] or "", "—" in match["mark"]
    if match["agency"]:
        # "The Associated Press (AP) Tuesday named ..." is a sentence about the agency.
        named = not dashed and place.startswith(("The ", "Associated", "Agence"))
        return None if named else Dateline(end, firm=True)
    if not (place or match["bracketed"]) or not (dashed or match["mark"] in (": ", "- ")):
        return None
    if match["bracketed"] or (match["date"] and (dashed or place.isupper())):
        return Dateline(end, firm=True)
    rest = text[end : end + 220]
    capitals = place[2:].isupper() and not rest.isupper()
    if rest[:1].islower() and rest.split()[0].islower() and not capitals:
        return None
    if not dashed:
        spoken = re.match(r"""["']|(?:I|We|My|Our|Well|Yes|No)\b""", rest)
        named = lexicon.is_acronym(place) or (lexicon.is_common(place) and "," not in match[0])
        return Dateline(end, firm=False) if capitals and not (spoken or named) else None
    if capitals and (len(place) > 3 or lexicon.count(place)) and not lexicon.is_acronym(place):
        return Dateline(end, firm=True)
    # What is left may be a sentence's subject: "Jo Smith — Harlow's mayor — resigned."
    words = place.lower().removeprefix("the ").split()
    if PAIRED_DASH.match(rest) or set(words) & resources.words("reading", "not_places"):
        return None
    if "," not in match[0] and (lexicon.is_common(place) or lexicon.is_acronym(place)):
        return None
    return Dateline(end, firm=False)


def later_datelines(text: str) -> Iterator[int]:
    """Where datelines begin in text whose paragraphs were run together."""
    if " — " not in text or text.isupper():
        return
    first = dateline(text)
    for gap in RUN_ON.finditer(text, first.end if first else 0):
        rest = text[gap.end() : gap.end() + 340]
        found = dateline(rest)
        if found and found.firm:
            credited = ")" in rest[: found.end]
            if lexicon.opens_sentence(text, gap.end()) if gap["stop"] else credited:
                yield gap.end()


def byline(text: str) -> int:
    """The length of the byline that opens a paragraph: all of it, or as far as a dateline."""
    match = BYLINE.match(text)
    if not match:
        return 0
    for word in re.finditer(r"(?<= )(?:\(|[A-Z]{2}(?!\w*@))", text[: match.end() + 2]):
        found = dateline(text[word.start() :])
        if found and found.firm and len(text) > word.start() + found.end + 30:
            return word.start()
    rest = text[match.end() :].strip(" .,|")
    if text.isupper() and (text.endswith(".") or len(text.split()) > 9):
        return 0  # In capitals any sentence looks like a row of names.
    is_label = len(rest.split()) < 6 and not text.endswith((".", "!", "?", '"', ":"))
    return len(text) if not rest or is_label or TIMESTAMP.match(rest) else 0
