"""Reads a headline from left to right into clauses. A parser would misread it."""

from itertools import zip_longest

from engine.analysis.cues import SOURCED, Kind, cues
from engine.checking.alignment import Alignment
from engine.checking.amounts import bound_on
from engine.checking.statements import JOINS, PAUSES, RELATIVES, Clause, Shape, Statement, heads
from engine.checking.verbs import Verbs
from engine.checking.words import listed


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


class _Reader:
    def __init__(self, line: Alignment, eager: bool) -> None:
        self.line = line
        self.keys = [*line.keys, "", ""]
        self.size = len(line.keys)
        self.verbs = Verbs(line, eager)
        self.clauses = [Clause(0, self.size)]

    def read(self) -> list[Clause]:
        for word in range(self.size):
            self._read(word, self.keys[word], self.clauses[-1])
        clauses = [clause for clause in self.clauses if clause.words]
        for clause, following in zip_longest(clauses, clauses[1:]):
            is_tail = (
                following and not following.statements and following.opener in listed("openers")
            )
            for statement in clause.statements:
                self._complete(statement, following.end if is_tail else clause.end)
        return clauses

    def _read(self, word: int, key: str, clause: Clause) -> None:
        if key in PAUSES or (key in listed("openers") and not self._is_preposition(word)):
            self._open(word, word + 1, key, clause if key in ("that", "whether") else None)
        elif key in JOINS and self._joins_clauses(word, clause):
            self._open(word, word + 1, key, clause.parent if key != "," else None)
        elif key in ("he", "she", "they") and word > clause.start:
            self._open(word, word, "that", clause)
        elif self._is_inside(clause) and (key in listed("auxiliaries") or key.endswith("n't")):
            self._open(word, word, ",", None)
        elif shape := self.verbs.shape(word, clause):
            self._add(word, shape, clause)
            if self._introduces(word):
                self._open(word + 1, word + 1, key, clause)
        elif self._is_inside(clause) and self.verbs.there[word] and key.endswith(("s", "ed")):
            subject = self.clauses[-2].words
            resumed = self._open(word, word, "and", None)
            self.verbs.found.add(word)
            shape = Shape.PRESENT if key.endswith("s") else Shape.PAST
            resumed.statements.append(Statement(word, shape, resumed, subject, True))

    def _open(self, end: int, start: int, opener: str, parent: Clause | None) -> Clause:
        last = self.clauses[-1]
        last.end = end
        self.clauses.append(Clause(start, self.size, opener, parent if last.words else last.parent))
        return self.clauses[-1]

    def _has_auxiliary(self, start: int, end: int) -> bool:
        return not listed("auxiliaries").isdisjoint(self.keys[start:end])

    def _is_preposition(self, word: int) -> bool:
        """The "as" of "as many as", "named as chief" or "posing as" opens nothing."""
        if self.keys[word] != "as":
            return False
        following = self.verbs.remainder(word + 1)
        has_verb = self._has_auxiliary(following.start, following.stop) or any(
            self.line.words[other].form.verb for other in following
        )
        follows_gerund = word - 1 in self.verbs.found and self.keys[word - 1].endswith("ing")
        return (
            follows_gerund
            or not has_verb
            or not listed("degrees").isdisjoint(self.keys[word - 1 : word + 2])
        )

    def _joins_clauses(self, join: int, clause: Clause) -> bool:
        """Rather than two subjects or objects."""
        is_complete = bool(clause.statements) or self._has_auxiliary(clause.start, join)
        if self.keys[join] != ",":
            return is_complete and any(self.verbs.there[join + 1 : join + 4])
        cites = (
            self.line.words[-1].form.verb in listed("sayers") and "," not in self.keys[join + 1 :]
        )
        return is_complete or (cites and join > clause.start + 2)

    def _is_inside(self, clause: Clause) -> bool:
        """Whether the main clause is still to go on, as after "Man who won lottery"."""
        return (
            clause.opener in RELATIVES
            and bool(clause.statements)
            and not self.clauses[-2].statements
        )

    def _introduces(self, verb: int) -> bool:
        """Whether a new clause follows, as after "says" or "denies"."""
        lemma = self.line.words[verb].form.verb
        if cues("governors").get(lemma) not in (*SOURCED, Kind.DENIAL) and lemma not in listed(
            "introducers"
        ):
            return False
        for word in range(verb + 1, self.size):
            key = self.keys[word]
            if key in PAUSES or key in listed("openers") or key in (",", "to"):
                return False
            if key in listed("auxiliaries") or key in listed("pronouns") or key.endswith("n't"):
                return True
            if word > verb + 1 and self.verbs.there[word] and not key.endswith("ing"):
                return True
        return False

    def _add(self, verb: int, shape: Shape, clause: Clause) -> None:
        self.verbs.found.add(verb)
        subject = range(clause.start, clause.statements[0].verb if clause.statements else verb)
        statement = Statement(verb, shape, clause, subject, self._leads(verb, shape, clause))
        if shape is Shape.PAST and clause.has_verb:
            statement.subject = self._phrase_to(verb)
        elif self.keys[clause.start] in listed("pronouns") or not heads(self.line, subject):
            self._borrow_subject(statement)
        clause.statements.append(statement)

    def _leads(self, verb: int, shape: Shape, clause: Clause) -> bool:
        if clause.has_verb or shape is Shape.PRESENT:
            return not clause.has_verb
        if shape is Shape.GERUND:
            before = self.verbs.before(verb, clause)
            follows_link = before is not None and self.keys[before] in listed("prepositions")
            return not (follows_link or self.verbs.has_another(verb))
        is_late = shape is Shape.INFINITIVE and (
            clause.opener in ("after", "before") or self._has_auxiliary(clause.start, verb - 2)
        )
        return not (is_late or self._describes(verb))

    def _describes(self, verb: int) -> bool:
        """As "killed" does in "Man killed in crash was pilot": the clause's verb is to come."""
        if self.keys[verb + 1] not in listed("prepositions") and self.keys[verb - 1] != "to":
            return False
        later = self.verbs.remainder(verb)[1:]
        return self._has_auxiliary(later.start, later.stop) or any(
            (token := self.line.token(word)) is not None
            and token.dep in ("ROOT", "ccomp")
            and self.verbs.there[word]
            and self.keys[word].endswith(("s", "ed"))
            and self.keys[word - 1] not in listed("prepositions")
            for word in later
        )

    def _borrow_subject(self, statement: Statement) -> None:
        clause, verb = statement.clause, statement.verb
        earlier = [s for other in self.clauses[:-1] for s in other.statements]
        subjects = [s.subject for s in earlier if s.leads] or [range(0)]
        if self.keys[clause.start] in listed("pronouns"):
            statement.subject = subjects[0] if clause.parent else range(0)
            return
        statement.leads &= clause.opener in (*JOINS, *RELATIVES, "but")
        statement.subject = (
            self._phrase_to(clause.start - 1) if clause.opener in RELATIVES else subjects[-1]
        )
        is_bare = self.keys[verb] == self.line.words[verb].form.verb
        if is_bare and clause.opener in JOINS and earlier and earlier[-1].shape is Shape.INFINITIVE:
            statement.shape, statement.leads = Shape.INFINITIVE, earlier[-1].leads

    def _phrase_to(self, end: int) -> range:
        start = end
        while (
            start and self.line.words[start - 1].form.content and start - 1 not in self.verbs.found
        ):
            start -= 1
        return range(start, end)

    def _phrase_from(self, start: int, clause: Clause) -> range:
        end = start
        for number, amount in self.line.amounts.items():
            bound = bound_on(self.line.keys, number, amount)[1]
            if number - len(bound.split()) in (start, start - 1):
                end = max(number, start)
        while end < clause.end and end not in self.verbs.found:
            key = self.keys[end]
            if key in listed("prepositions") and key != "of" and not self.line.words[end].joined:
                break
            if key in listed("auxiliaries"):
                return range(0)
            end += 1
        return range(start, end)

    def _complete(self, statement: Statement, end: int) -> None:
        verb, clause = statement.verb, statement.clause
        later = (s.verb for s in clause.statements if s.verb > verb and s.shape is not Shape.GERUND)
        statement.rest = range(verb + 1, min(later, default=end))
        place = self.line.places[verb]
        own = [] if place is None else self.line.index.analysis.dependents(place, "prt")
        has_particle = (
            self.keys[verb + 1] in listed("particles")
            or any(self.line.index.lowers[i] == self.keys[verb + 1] for i in own)
        ) and self.keys[verb + 2] != "to"
        statement.object = self._phrase_from(verb + 1 + has_particle, clause)
        before = self.verbs.before(verb, clause)
        is_marked = before is not None and self.keys[before] in listed("copulas")
        has_object = any(
            self.keys[word] not in listed("states") for word in heads(self.line, statement.object)
        )
        statement.passive = statement.shape is Shape.PAST and (is_marked or not has_object)
        if self.keys[verb - 2 : verb] == ["to", "be"]:
            statement.shape = Shape.INFINITIVE
        if statement.passive and "by" in self.keys[verb : clause.end]:
            statement.agent = self._phrase_from(self.keys.index("by", verb) + 1, clause)
