"""What a headline states: clauses, and the verbs in them with their subjects and objects."""

from dataclasses import dataclass, field
from enum import Enum, auto

from engine.checking.alignment import Alignment
from engine.checking.words import listed

PAUSES = frozenset({";", ":", "—", "–", "-", "--", "|", "?"})
RELATIVES = frozenset({"who", "that", "which"})
JOINS = frozenset({",", "and", "&", "or", "nor", "then"})


class Shape(Enum):
    PRESENT = auto()
    PAST = auto()
    """Or a passive that has lost its "is": a headline does not show which."""
    INFINITIVE = auto()
    GERUND = auto()


@dataclass
class Clause:
    start: int
    end: int
    opener: str = ""
    """The word or mark before it."""
    parent: "Clause | None" = None
    """The clause whose verb introduces it: "police say"."""
    statements: list["Statement"] = field(default_factory=list)

    @property
    def words(self) -> range:
        return range(self.start, self.end)

    @property
    def has_verb(self) -> bool:
        return any(statement.leads for statement in self.statements)


@dataclass
class Statement:
    verb: int
    shape: Shape
    clause: Clause
    subject: range
    """The whole phrase, or nothing."""
    leads: bool
    """Whether it is its clause's own verb, so that its subject is certain."""
    object: range = range(0)
    passive: bool = False
    agent: range = range(0)
    rest: range = range(0)
    """All that follows it up to the next verb, even past a "because of"."""

    @property
    def is_outright(self) -> bool:
        """Whether it says in so many words that its subject did this."""
        return self.leads and not self.passive and self.shape in (Shape.PRESENT, Shape.PAST)


def heads(line: Alignment, phrase: range) -> list[int]:
    """The last word of each noun phrase in a list, short of any preposition."""
    found: list[int] = []
    is_open = False
    for word in phrase:
        key = line.keys[word]
        if line.words[word].form.content:
            if is_adverb(line, word):
                continue
            if is_open:
                is_label = word in line.amounts and not line.amounts[word].unit  # "Euro 2004"
                found[-1] = found[-1] if is_label else word
            elif not (found and word in line.amounts):  # An age, between commas.
                found.append(word)
                is_open = True
        elif key in JOINS:
            is_open = False
        elif found and _ends_phrase(line, word, found[-1]):
            break
    return found


def _ends_phrase(line: Alignment, word: int, noun: int) -> bool:
    key = line.keys[word]
    if key == "of" and (noun in line.amounts or line.has(noun, "measures")):
        return False
    return key in listed("auxiliaries") or (
        key in listed("prepositions") and not line.words[word].joined
    )


def is_adverb(line: Alignment, word: int) -> bool:
    key = line.keys[word]
    if not key.endswith("ly"):
        return key in listed("adverbs")
    return line.pos(word) == "ADV" if line.pos(word) else not line.words[word].form.nominal


def is_plural(line: Alignment, subject: range) -> bool:
    found = heads(line, subject)
    if len(found) != 1:
        return True
    key, token = line.keys[found[0]], line.token(found[0])
    if token and token.tag == "NNP":
        return False
    return key.endswith("s") or key in listed("plurals") or found[0] in line.amounts
