"""What a headline states: its clauses, and the verbs in them with their subjects and objects.

A parser misreads headlines, so this goes by word order and by what each word is in the article.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import zip_longest

from engine.analysis.cues import SOURCED, Kind, cues
from engine.checking.alignment import Alignment
from engine.checking.amounts import bound_on
from engine.checking.words import EXACT, INFLECTED, listed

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
    end: int = 0
    """Its clause's end, or that of a verbless phrase after it: "because of listeria"."""

    @property
    def is_outright(self) -> bool:
        """Whether it says in so many words that its subject did this."""
        return self.leads and not self.passive and self.shape in (Shape.PRESENT, Shape.PAST)


def read_clauses(line: Alignment) -> list[Clause]:
    clauses = _Reader(line, eager=False).read()
    first = next((s for clause in clauses for s in clause.statements if s.leads), None)
    if first and (
        first.shape is not Shape.INFINITIVE
        or listed("unchanged_pasts").isdisjoint(line.keys[: first.verb - 1])
    ):
        return clauses
    # The parser may have taken the article's verb for a noun: "battery charges in minutes".
    return _Reader(line, eager=True).read()


def heads(line: Alignment, phrase: range) -> list[int]:
    """The last word of each noun phrase in a list, short of any preposition."""
    found: list[int] = []
    is_open = False
    for word in phrase:
        key = line.keys[word]
        if key in listed("prepositions") and found and not line.words[word].joined:
            if key != "of" or not (
                found[-1] in line.amounts or line.keys[found[-1]] in listed("measures")
            ):
                break
        elif key in listed("auxiliaries") and found:
            break
        elif key in JOINS:
            is_open = False
        elif line.words[word].form.content and not _is_adverb(line, word):
            if is_open:
                found[-1] = word
            elif not (found and word in line.amounts):
                found.append(word)
                is_open = True
    return found


def _is_adverb(line: Alignment, word: int) -> bool:
    key, place = line.keys[word], line.places[word]
    if not key.endswith("ly"):
        return key in listed("adverbs")
    return (
        not line.words[word].form.nominal
        if place is None
        else line.index.tokens[place].pos == "ADV"
    )


def is_plural(line: Alignment, subject: range) -> bool:
    found = heads(line, subject)
    if len(found) != 1:
        return True
    key, place = line.keys[found[0]], line.places[found[0]]
    if place is not None and line.index.tokens[place].tag == "NNP":
        return False
    return key.endswith("s") or key in listed("plurals") or found[0] in line.amounts


class _Reader:
    def __init__(self, line: Alignment, eager: bool) -> None:
        self.eager = eager
        self.line = line
        self.keys = [*line.keys, ""]
        self.size = len(line.keys)
        self.clauses = [Clause(0, self.size)]
        self.verbs: set[int] = set()

    def read(self) -> list[Clause]:
        for word, key in enumerate(self.line.keys):
            clause = self.clauses[-1]
            if key in PAUSES or (key in listed("openers") and not self._is_bound(word)):
                self._open(word, clause if key in ("that", "whether") else None)
            elif key in JOINS and self._is_complete(clause, word) and self._verb_follows(word):
                self._open(word, clause.parent if key != "," else None)
            elif key in ("he", "she", "they") and word > clause.start:
                clause.end = word
                self.clauses.append(Clause(word, self.size, "that", clause))
            elif shape := self._shape(word, clause):
                self._add(word, shape, clause)
                if self._introduces(word):
                    self._open(word, clause)
            elif self._resumes(word):
                outer = self.clauses[-2]
                clause.end = word
                self.clauses.append(resumed := Clause(word, self.size, "and"))
                self.verbs.add(word)
                shape = Shape.PRESENT if key.endswith("s") else Shape.PAST
                resumed.statements.append(Statement(word, shape, resumed, outer.words, True))
        clauses = [clause for clause in self.clauses if clause.words]
        for clause, following in zip_longest(clauses, clauses[1:]):
            is_tail = (
                following and not following.statements and following.opener in listed("openers")
            )
            for statement in clause.statements:
                self._complete(statement)
                statement.end = following.end if following and is_tail else clause.end
        return clauses

    def _resumes(self, word: int) -> bool:
        """Whether the main clause goes on here, as at "dies" in "Man who won lottery dies"."""
        clause = self.clauses[-1]
        is_inside = (
            clause.opener in RELATIVES and clause.statements and not self.clauses[-2].statements
        )
        return (
            bool(is_inside) and self._is_verb_there(word) and self.keys[word].endswith(("s", "ed"))
        )

    def _open(self, word: int, parent: Clause | None) -> None:
        last = self.clauses[-1]
        last.end = word + (word in self.verbs)
        if not last.words:
            parent = last.parent
        self.clauses.append(Clause(word + 1, self.size, self.keys[word], parent))

    def _is_bound(self, word: int) -> bool:
        """The "as" of "as many as" or "named as chief" opens nothing."""
        if self.keys[word] != "as":
            return False
        around = {self.keys[word - 1], self.keys[word + 1]}
        following = range(word + 2, self._clause_end(word + 1))
        has_verb = any(
            self.line.words[other].form.verb or self.keys[other] in listed("auxiliaries")
            for other in following
        )
        return (
            word - 1 in self.verbs
            and self.keys[word - 1].endswith("ing")
            or not has_verb
            or not around.isdisjoint(listed("degrees"))
        )

    def _is_complete(self, clause: Clause, join: int) -> bool:
        """Whether the words before a comma or "and" are a clause, rather than part of a subject."""
        cites = (
            self.keys[join] == ","
            and self.line.words[-1].form.verb in listed("sayers")
            and "," not in self.keys[join + 1 :]
            and join > clause.start + 2
        )
        return (
            bool(clause.statements)
            or cites
            or not listed("auxiliaries").isdisjoint(self.keys[clause.start : join])
        )

    def _verb_follows(self, join: int) -> bool:
        return self.keys[join] == "," or any(
            self._is_verb_there(word) for word in range(join + 1, min(join + 4, self.size))
        )

    def _is_verb_there(self, word: int) -> bool:
        place = self.line.places[word]
        if place is None:
            return False
        token = self.line.index.tokens[place]
        is_modifier = token.dep in ("amod", "compound") and token.lower == self.keys[word]
        return token.pos == "VERB" and not is_modifier

    def _introduces(self, verb: int) -> bool:
        """Whether a new clause follows, as after "says" or "denies"."""
        lemma = self.line.words[verb].form.verb
        kind = cues("governors").get(lemma)
        if kind not in (*SOURCED, Kind.DENIAL) and lemma not in listed("introducers"):
            return False
        for word in range(verb + 1, self.size):
            key = self.keys[word]
            if key in PAUSES or key in listed("openers") or key in (",", "to"):
                return False
            if (
                key in listed("auxiliaries")
                or key.endswith("n't")
                or key in ("he", "she", "it", "they")
            ):
                return True
            if word > verb + 1 and self._is_verb_there(word) and not key.endswith("ing"):
                return True
        return False

    def _before(self, word: int, clause: Clause) -> int | None:
        """The word before, passing over adverbs."""
        earlier = range(word - 1, clause.start - 1, -1)
        return next((other for other in earlier if not _is_adverb(self.line, other)), None)

    def _shape(self, word: int, clause: Clause) -> Shape | None:
        """What form of verb this word is, if it is one."""
        line, key = self.line, self.keys[word]
        form, place = line.words[word].form, line.places[word]
        token = None if place is None else line.index.tokens[place]
        there = self._is_verb_there(word)
        if not form.content or line.words[word].joined or word in line.amounts:
            return None
        if key in listed("states") and token and word > clause.start and not clause.statements:
            is_predicate = token.pos == "VERB" or token.dep in ("acomp", "oprd")
            return (
                Shape.PAST
                if is_predicate and not (word + 1 < self.size and line.words[word + 1].form.content)
                else None
            )
        if not (form.verb or (there and (not form.known or line.quality(word) >= INFLECTED))) or (
            token
            and token.pos == "PROPN"
            and not token.text.islower()
            and line.quality(word) == EXACT
        ):
            return None
        copied_noun = token is not None and not there and line.quality(word) == EXACT
        governs = form.verb in listed("sayers") and self.keys[word + 1] == "to"
        likely = there or governs or not form.nominal
        before = self._before(word, clause)
        previous = "" if before is None else self.keys[before]
        is_base = key == form.verb or not (form.verb or key.endswith(("s", "ed", "ing")))
        if previous == "to" and is_base:
            return (
                Shape.INFINITIVE
                if likely or not copied_noun or (self.eager and not clause.statements)
                else None
            )
        if previous in listed("auxiliaries") or previous.endswith("n't"):
            if key.endswith("ing"):
                return Shape.PRESENT if there or not copied_noun else None
            return (
                Shape.PRESENT
                if is_base and not copied_noun and previous not in listed("copulas")
                else Shape.PAST
                if not key.endswith("s") and likely
                else None
            )
        follows_noun = (
            before is not None
            and before not in self.verbs
            and (
                line.words[before].form.content or previous in listed("pronouns") or previous == ","
            )
        )
        shares = (
            before is None and len(self.clauses) > 1 and clause.opener in (*listed("sharers"), ",")
        )
        precedes_noun = word + 1 < self.size and line.words[word + 1].form.content
        if key.endswith("ing") and not is_base:
            return (
                Shape.GERUND
                if (there or (likely and not copied_noun))
                and (word or not precedes_noun)
                and previous != "'s"
                and not (before in self.verbs and precedes_noun and copied_noun)
                else None
            )
        has_verb = any(statement.leads for statement in clause.statements)
        if not is_base and not key.endswith("s"):
            if before in self.verbs:
                return Shape.PAST if likely and not precedes_noun else None
            if precedes_noun and (has_verb or before in line.amounts) and not self._acts(word):
                return None
            return Shape.PAST if (follows_noun or shares) and (likely or not copied_noun) else None
        if has_verb or not (follows_noun or shares):
            return None
        if not is_base:
            is_last_hope = self.eager or not any(
                map(self._is_verb_there, range(word + 1, self._clause_end(word)))
            )
            if likely or (
                is_last_hope and not shares and (not copied_noun or self._parse_failed(word))
            ):
                return Shape.PRESENT
            return None
        if key in listed("unchanged_pasts") and (there or (token and self._parse_failed(word))):
            return Shape.PAST if not self._another_verb(word) else None
        if shares or previous.endswith("s") or is_plural(line, range(clause.start, word)):
            return (
                Shape.PRESENT
                if likely
                or not ((copied_noun and not self._parse_failed(word)) or self._another_verb(word))
                else None
            )
        return None

    def _acts(self, word: int) -> bool:
        """Whether the article has this past form as a verb of the word before it."""
        place, previous = self.line.places[word], self.line.places[word - 1]
        if place is None or previous is None or not self._is_verb_there(word):
            return False
        return self.line.index.analysis.subject(place) == previous or (
            word - 1 not in self.line.amounts and previous < place
        )

    def _parse_failed(self, word: int) -> bool:
        """Whether to read as a verb what the article's parse has as a noun."""
        following = self.keys[word + 1]
        return self.eager and following not in ("", "to", "of") and following not in PAUSES | JOINS

    def _clause_end(self, word: int) -> int:
        for other in range(word + 1, self.size):
            key = self.keys[other]
            if key in PAUSES or key in JOINS or key in listed("openers") or key == "to":
                return other
        return self.size

    def _another_verb(self, word: int) -> bool:
        return any(
            self.keys[other] in listed("auxiliaries")
            or (self._is_verb_there(other) and not self.keys[other].endswith("ing"))
            for other in range(word + 1, self._clause_end(word))
        )

    def _add(self, verb: int, shape: Shape, clause: Clause) -> None:
        self.verbs.add(verb)
        before = self._before(verb, clause)
        leads = not any(statement.leads for statement in clause.statements)
        if shape is Shape.GERUND:
            follows_link = before is not None and self.keys[before] in listed("prepositions")
            leads = leads and not follows_link and not self._another_verb(verb)
        elif shape is not Shape.PRESENT and leads:
            leads = not self._describes(verb) and not (
                shape is Shape.INFINITIVE
                and not listed("auxiliaries").isdisjoint(self.keys[clause.start : verb - 2])
            )
        subject = range(clause.start, clause.statements[0].verb if clause.statements else verb)
        earlier = [s for other in self.clauses[:-1] for s in other.statements]
        if not leads and shape is Shape.PAST and any(s.leads for s in clause.statements):
            subject = range(self._phrase_start(verb), verb)
        elif self.keys[clause.start] in listed("pronouns"):
            speakers = [s.subject for s in earlier if s.leads and clause.parent]
            subject = speakers[0] if speakers else range(0)
        elif not heads(self.line, subject):
            leads = leads and clause.opener in (*JOINS, *RELATIVES, "but")
            subject = next((s.subject for s in reversed(earlier) if s.leads), range(0))
            if clause.opener in RELATIVES:
                subject = range(self._phrase_start(clause.start - 1), clause.start - 1)
            elif (
                earlier
                and earlier[-1].shape is Shape.INFINITIVE
                and clause.opener in JOINS
                and self.keys[verb] == self.line.words[verb].form.verb
            ):
                shape, leads = Shape.INFINITIVE, earlier[-1].leads
        clause.statements.append(Statement(verb, shape, clause, subject, leads))

    def _describes(self, verb: int) -> bool:
        """As "killed" does in "Man killed in crash was pilot": the clause's verb is to come."""
        if self.keys[verb + 1] not in listed("prepositions") and self.keys[verb - 1] != "to":
            return False
        return any(
            self.keys[other] in listed("auxiliaries")
            or (
                self._is_verb_there(other)
                and self.keys[other].endswith(("s", "ed"))
                and self.keys[other - 1] not in listed("prepositions")
                and self.line.index.tokens[self.line.places[other] or 0].dep in ("ROOT", "ccomp")
            )
            for other in range(verb + 2, self._clause_end(verb))
        )

    def _phrase_start(self, end: int) -> int:
        start = end
        while start and self.line.words[start - 1].form.content and start - 1 not in self.verbs:
            start -= 1
        return start

    def _phrase_from(self, start: int, clause: Clause) -> range:
        end = start
        for number, amount in self.line.amounts.items():
            if number - len(bound_on(self.line.keys, number, amount)[1].split()) in (
                start,
                start - 1,
            ):
                end = max(number, start)
        while end < clause.end and end not in self.verbs:
            key = self.keys[end]
            if key in listed("prepositions") and key != "of" and not self.line.words[end].joined:
                break
            if key in listed("auxiliaries"):
                return range(0)
            end += 1
        return range(start, end)

    def _complete(self, statement: Statement) -> None:
        verb, clause = statement.verb, statement.clause
        start = (
            verb + 1 + (self.keys[verb + 1] in listed("particles") and self.keys[verb + 2] != "to")
        )
        statement.object = self._phrase_from(start, clause)
        before = self._before(verb, clause)
        is_marked = before is not None and self.keys[before] in listed("copulas")
        has_object = any(
            self.keys[word] not in listed("states") for word in heads(self.line, statement.object)
        )
        statement.passive = statement.shape is Shape.PAST and (is_marked or not has_object)
        if is_marked and self.keys[verb - 2 : verb] == ["to", "be"]:
            statement.shape = Shape.INFINITIVE
        if statement.passive and "by" in self.keys[verb : clause.end]:
            statement.agent = self._phrase_from(self.keys.index("by", verb) + 1, clause)
