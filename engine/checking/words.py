"""A headline's words, and the forms under which an article may hold each."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import resources
from engine.analysis import wordnet
from engine.analysis.parsing import stem
from engine.article import Span
from engine.style.shorten import short_forms

WORD = re.compile(
    r"""[$£€¥]?\w+(?:(?:[-–/&.$]|,(?=\d{3})|['’](?!(?:s|ll|re|ve|d)\b))\w+)*%?"""
    r"""|(?<=[\w.])['’](?:s|ll|re|ve|d)\b|[,;:?&—–|]|(?<= )-+(?= )""",
    re.IGNORECASE,
)
PARTS_OF_SPEECH = ("NOUN", "VERB", "ADJ")
PART = re.compile(r"[^-–/]+")

EXACT, INFLECTED, STEMMED, DERIVED, PARAPHRASED, SYNONYMOUS = 1.0, 0.95, 0.85, 0.75, 0.6, 0.45
"""How well a word of the article stands for a word of the headline."""


class Form(NamedTuple):
    """What a dictionary knows of a word, whatever its case."""

    key: str
    lemmas: frozenset[str]
    verb: str
    """Its lemma as a verb, or empty."""
    nominal: bool
    """Whether it can be a noun or an adjective."""
    known: bool
    content: bool


class Word(NamedTuple):
    text: str
    span: Span
    form: Form
    joined: bool = False
    """Part of a hyphenated word."""

    @property
    def key(self) -> str:
        return self.form.key

    def parts(self) -> list["Word"]:
        start = self.span.start
        return [
            Word(part[0], Span(start + part.start(), start + part.end()), form_of(part[0]), True)
            for part in PART.finditer(self.text)
        ]


@cache
def listed(key: str) -> frozenset[str]:
    return resources.words("checking", key)


def split(headline: str) -> list[Word]:
    return [Word(word[0], Span(*word.span()), form_of(word[0])) for word in WORD.finditer(headline)]


def key_of(text: str) -> str:
    """Without case, accents or an abbreviation's stops."""
    text = text.lower()
    if not text.isascii():
        plain = unicodedata.normalize("NFKD", text.replace("’", "'").replace("–", "-"))
        text = "".join(letter for letter in plain if not unicodedata.combining(letter))
    return text.replace(".", "") if "." in text and text[0].isalpha() else text


@lru_cache(maxsize=20_000)
def form_of(text: str) -> Form:
    from lemminflect import getAllLemmas

    key = key_of(text)
    found = getAllLemmas(key)
    lemmas = {key, *(lemma for options in found.values() for lemma in options)}
    if key.endswith("n't"):
        lemmas = {"not", "will"} if key == "won't" else {"not"}
    elif key.endswith("s") and (
        not found or (len(lemmas) == 1 and not key.endswith(("ss", "ws", "us")) and len(key) > 3)
    ):
        lemmas.add(key[:-1])
    elif not found and key.endswith("ed"):
        lemmas |= {key[:-1], key[:-2]}
    verbs = sorted(
        found.get("VERB", ()), key=lambda lemma: (lemma == key) == (key in listed("pasts"))
    )
    is_function = key in listed("function_words") or "not" in lemmas
    return Form(
        key,
        frozenset(lemmas),
        verbs[0] if verbs else "",
        "NOUN" in found or "ADJ" in found or not found,
        bool(found),
        not is_function and any(letter.isalnum() for letter in key),
    )


@cache
def groups(key: str) -> dict[str, frozenset[str]]:
    """For each word in a table's list of groups, the words that share a group with it."""
    found: dict[str, frozenset[str]] = {}
    entries = [group.split(",") for group in resources.table("paraphrases")[key]]
    if key == "same":
        house = short_forms()
        entries += [list(pair) for part in ("phrases", "titles") for pair in house[part].items()]
    for entry in entries:
        members = frozenset(key_of(member.strip()) for member in entry)
        for member in members:
            found[member] = found.get(member, frozenset()) | members
    return found


@cache
def pairs(key: str) -> dict[str, frozenset[str]]:
    """For each word on one side of an "a, b / c, d" entry, the words on the other."""
    found: dict[str, frozenset[str]] = {}
    for entry in resources.table("paraphrases")[key]:
        left, right = (frozenset(map(str.strip, side.split(","))) for side in entry.split("/"))
        for side, other in ((left, right), (right, left)):
            for member in side:
                found[member] = found.get(member, frozenset()) | other
    return found


@lru_cache(maxsize=20_000)
def opposites(form: Form) -> frozenset[str]:
    found: set[str] = set()
    for lemma in form.lemmas:
        found |= pairs("opposites").get(lemma, frozenset())
        found |= wordnet.antonyms(lemma, "VERB") | wordnet.antonyms(lemma, "ADJ")
    return frozenset(found) - pairs("converses").get(form.verb, frozenset())


@lru_cache(maxsize=20_000)
def relatives(form: Form) -> tuple[tuple[str, float], ...]:
    """The words and phrases that may stand for this one, the closest first. A stem ends in "-"."""
    lemmas = form.lemmas
    tiers: list[tuple[Iterable[str], float]] = [
        ([form.key], EXACT),
        (lemmas, INFLECTED),
        ([form.key + "s"] if form.key.endswith("an") else [], STEMMED),  # "Ukrainians"
        ([stem(lemma) + "-" for lemma in lemmas if form.known], STEMMED),
        *((groups("same").get(lemma, ()), DERIVED) for lemma in lemmas),
        *((wordnet.derived(lemma, pos), DERIVED) for lemma in lemmas for pos in PARTS_OF_SPEECH),
        *((groups("close").get(lemma, ()), PARAPHRASED) for lemma in lemmas),
        *((pairs("converses").get(lemma, ()), PARAPHRASED) for lemma in lemmas),
    ]
    best = {key_of(word): quality for words, quality in reversed(tiers) for word in words}
    return tuple(sorted(best.items(), key=lambda pair: (-pair[1], pair[0])))


@lru_cache(maxsize=20_000)
def synonyms(form: Form) -> tuple[str, ...]:
    found = {
        key_of(word)
        for lemma in form.lemmas
        for pos in PARTS_OF_SPEECH
        for word in wordnet.synonyms(lemma, pos, senses=2)
    }
    return tuple(sorted(found - opposites(form)))


@lru_cache(maxsize=20_000)
def phrase_relatives(first: Form, second: str) -> tuple[tuple[str, float], ...]:
    """What may stand for two words together: "resign" for "steps down"."""
    return tuple(
        (other, quality)
        for table, quality in (("same", DERIVED), ("close", PARAPHRASED))
        for lemma in sorted(first.lemmas)
        for other in sorted(groups(table).get(f"{lemma} {second}", ()))
    )
