"""Does the headline state things as firmly as the article does, and no more?"""

from collections.abc import Iterator
from functools import lru_cache

from engine.analysis.cues import NEGATIVE, SOURCED, Kind, Scope, cues
from engine.checking.alignment import Alignment
from engine.checking.statements import Clause, Shape, Statement, heads
from engine.checking.words import STEMMED, Form, listed
from engine.results import Problem

DOUBTS = {Kind.HEDGE, Kind.WISH}
EXCUSED_BY = {
    Kind.NEGATION: NEGATIVE,
    Kind.DENIAL: NEGATIVE,
    Kind.HEDGE: {Kind.HEDGE, Kind.SUPPOSITION},
    Kind.WISH: {*DOUBTS, Kind.SUPPOSITION},
    Kind.PLAN: {*DOUBTS, Kind.PLAN, Kind.PURPOSE, Kind.SUPPOSITION},
    Kind.PURPOSE: {*DOUBTS, *NEGATIVE, Kind.PLAN, Kind.PURPOSE, Kind.SUPPOSITION, Kind.ALLEGATION},
    Kind.SUPPOSITION: {*DOUBTS, Kind.SUPPOSITION},
    Kind.CONDITION: {*DOUBTS, Kind.SUPPOSITION},
    Kind.ALLEGATION: {Kind.ALLEGATION, Kind.HEDGE, Kind.DENIAL, *SOURCED},
    Kind.SUPERSEDED: {Kind.SUPERSEDED, *NEGATIVE},
}
MESSAGES = {
    Kind.NEGATION: ("negation", "The article says “{cue}”: this did not happen."),
    Kind.DENIAL: ("denial", "The article rejects this (“{cue}”)."),
    Kind.HEDGE: ("hedge", "The article is less sure: it says “{cue}”."),
    Kind.WISH: ("plan", "This is not settled: the article says “{cue}”."),
    Kind.PLAN: ("plan", "This has not happened yet: the article says “{cue}”."),
    Kind.PURPOSE: ("plan", "The article gives this as an aim, not as done."),
    Kind.SUPPOSITION: ("condition", "The article only supposes this (“{cue}”)."),
    Kind.CONDITION: ("condition", "The article sets a condition (“{cue}”)."),
    Kind.ALLEGATION: ("allegation", "This is only an accusation: the article says “{cue}”."),
    Kind.SUPERSEDED: ("superseded", "This is an earlier account: the article says “{cue}”."),
}


@lru_cache(maxsize=20_000)
def _kinds_of(form: Form, following: tuple[str, ...]) -> frozenset[Kind]:
    found = set()
    for lemma in form.lemmas:
        found.add(cues("modifiers").get(lemma))
        found.update(cues("governors").get(f"{lemma} {link}".strip()) for link in ("", *following))
        found.update(kind for kind in EXCUSED_BY if lemma in listed(f"signs_of_{kind}"))
    return frozenset(kind for kind in found if kind)


def cues_in(line: Alignment) -> list[frozenset[Kind]]:
    """The scopes that each word of the headline could open."""
    links = listed("prepositions") | listed("particles")
    return [
        _kinds_of(word.form, tuple(key for key in line.keys[n + 1 : n + 5] if key in links))
        for n, word in enumerate(line.words)
    ]


class Assertion:
    """The article's scopes over a token, set against the headline's over the word that tells it."""

    def __init__(self, line: Alignment, is_attributed: bool, strict: bool) -> None:
        self.is_attributed = is_attributed
        self.line = line
        self.strict = strict
        self.cues = cues_in(line)

    def problems(self, statement: Statement, verb: int | None) -> Iterator[Problem]:
        line, word = self.line, statement.verb
        over = () if verb is None else line.index.scopes.over(verb)
        if verb is not None and self._is_aside(statement):
            near = [s for s in over if s.kind in NEGATIVE and 0 < verb - s.cue < 4]
            accused = [
                s
                for s in over
                if s.kind in (Kind.ALLEGATION, Kind.DENIAL) and statement.shape is Shape.GERUND
            ]
            yield from self.lost(near + accused, word, statement.clause, statement)
            return
        if verb is not None:
            yield from self.lost(over, word, statement.clause, statement)
            yield from self._added(over, statement, verb)
        for noun in heads(line, statement.subject)[:1]:
            if verb is None and (place := line.places[noun]) is not None:
                denials = [s for s in line.index.scopes.over(place) if s.kind is Kind.DENIAL]
                yield from self.lost(denials, noun, statement.clause)
        for noun in heads(line, statement.object)[:1]:
            # "Gets 10 years" for "faces 10 years": the cue stood between the verb and its object.
            if (
                (place := line.places[noun]) is not None
                and line.quality(noun) >= STEMMED
                and not self._is_qualified(noun)
            ):
                skipped = [
                    scope
                    for scope in line.index.scopes.over(place)
                    if scope not in over
                    and line.index.tokens[place].sentence == line.home
                    and (verb is None or verb < scope.cue < place or scope.kind is Kind.DENIAL)
                ]
                if (
                    verb is not None
                    or line.words[word].form.verb in listed("light_verbs")
                    or self.strict
                ):
                    yield from self.lost(skipped, noun, statement.clause, statement)

    def _is_qualified(self, noun: int) -> bool:
        place = self.line.places[noun] or 0
        return self.line.index.tokens[place].dep in ("nsubj", "poss", "compound")

    def _is_aside(self, statement: Statement) -> bool:
        """Whether the verb only gives an aim or a topic: "deal to buy", "split on arming"."""
        if statement.leads or statement.shape not in (Shape.INFINITIVE, Shape.GERUND):
            return False
        if statement.shape is Shape.GERUND:
            return self.line.keys[statement.verb - 1] in listed("prepositions") and not (
                self.strict and self.line.keys[statement.verb - 1] in ("for", "by")
            )
        return all(other.verb != statement.verb - 2 for other in statement.clause.statements)

    def lost(
        self,
        over: "tuple[Scope, ...] | list[Scope]",
        word: int,
        clause: Clause,
        statement: Statement | None = None,
    ) -> Iterator[Problem]:
        if any(
            scope.kind is Kind.DENIAL and self._is_kept(scope, word, clause, statement)
            for scope in over
        ):
            return
        for scope in over:
            if scope.kind in EXCUSED_BY and not self._is_kept(scope, word, clause, statement):
                kind, message = MESSAGES[scope.kind]
                yield self.line.problem(kind, message.format(cue=scope.wording), word, scope.cue)
                return

    def _reach(self, word: int, clause: Clause) -> list[int]:
        """The words of the headline that can govern this one."""
        reach = [other for other in clause.words if other != word]
        if (
            clause.opener
            in ("and", "or", "nor", ",", "if", "unless", "until", "after", "as", "before")
            and clause.start
        ):
            shares = all(statement.subject.start < clause.start for statement in clause.statements)
            is_bare = (
                clause.opener == "," and self.line.keys[word] == self.line.words[word].form.verb
            )
            if shares and (is_bare or clause.opener in ("or", "nor", "and")):
                reach += range(clause.start)
            reach.append(clause.start - 1)
        while clause.parent:
            reach += range(clause.parent.start, clause.start)
            clause = clause.parent
        return reach

    def _is_kept(
        self, scope: Scope, word: int, clause: Clause, statement: Statement | None
    ) -> bool:
        line = self.line
        excuses = EXCUSED_BY[scope.kind]
        if (
            Kind.PURPOSE in excuses
            and statement
            and statement.shape in (Shape.INFINITIVE, Shape.GERUND)
        ):
            return True
        if scope.wording == "will" and line.words[word].form.verb in listed("lasting"):
            return True
        if scope.wording in ("reportedly", "apparently") and self.is_attributed:
            return True
        if "?" in line.keys and scope.kind is not Kind.SUPERSEDED:
            return True
        everywhere = [other for other in range(len(line.words)) if other != word]
        reach = self._reach(word, clause)
        if statement and statement.leads:
            reach = [
                other
                for other in reach
                if other < word
                or (line.keys[other] in cues("modifiers") and other < word + 3)
                or (other == clause.end - 1 and line.keys[other].endswith(("ed", "ly", "ble")))
            ]
        is_local = scope.kind in (Kind.NEGATION, Kind.SUPPOSITION, Kind.ALLEGATION) and (
            scope.kind is not Kind.ALLEGATION or bool(statement and statement.is_outright)
        )
        if any(
            line.places[other] == scope.cue or line.matches[other].get(scope.cue, 0) >= STEMMED
            for other in (*(reach if is_local else everywhere), word)
        ):
            return True
        if scope.kind is Kind.ALLEGATION and statement and statement.is_outright:
            hedges = [
                other
                for other in reach
                if other < word
                and self.cues[other] & excuses
                and not line.words[other].form.lemmas & listed("signs_of_allegation")
            ]
            return bool(hedges) or self.is_attributed
        if scope.kind is Kind.CONDITION:
            doubts = (
                other
                for other in reach
                if other < word
                and self._is_free(other, scope)
                and not line.words[other].form.lemmas & listed("signs_of_wish")
            )
            return any(self.cues[other] & DOUBTS for other in doubts) or any(
                Kind.SUPPOSITION in self.cues[other] for other in everywhere
            )
        if scope.kind in (Kind.ALLEGATION, Kind.SUPERSEDED):
            return any(
                self.cues[other] & excuses
                and (scope.kind is Kind.ALLEGATION or self._is_free(other, scope))
                for other in everywhere
            )
        if line.quality(word) < STEMMED:
            reach.append(word)
        return any(self.cues[other] & excuses and self._is_free(other, scope) for other in reach)

    def _is_free(self, word: int, scope: Scope) -> bool:
        """Whether a cue can be the headline's way of keeping this scope.

        Not so the "plan" of "Parking plan hurts shops", which has its own job in the sentence.
        """
        line, place = self.line, self.line.places[word]
        if line.keys[word] == "would" and scope.kind is Kind.HEDGE:
            return False
        if place is None or line.quality(word) < STEMMED or line.keys[word] in cues("modifiers"):
            return True
        tokens = line.index.tokens
        return (
            tokens[place].sentence != tokens[scope.cue].sentence
            or line.keys[word + 1 : word + 2] in (["for"], ["of"])
            or "to" in line.keys[word + 1 : word + 3]
            or (tokens[place].pos == "VERB" and tokens[place].lemma in cues("governors"))
        )

    def _added(self, over: tuple[Scope, ...], statement: Statement, verb: int) -> Iterator[Problem]:
        line, word, tokens = self.line, statement.verb, self.line.index.tokens
        kinds = {scope.kind for scope in over}
        if line.matches[word][verb] < STEMMED and not self.strict:
            return
        sentence = line.index.analysis.sentences[tokens[verb].sentence].tokens
        for other in self._governing(statement):
            if (
                not self.cues[other] & NEGATIVE
                or kinds & NEGATIVE
                or (
                    Kind.WISH in kinds and not self.strict and line.words[other].form.verb == "fail"
                )
            ):
                continue
            lemmas = line.words[other].form.lemmas
            if any(
                tokens[i].lemma in lemmas
                for i in range(max(verb - (4 if self.strict else 20), sentence.start), verb)
            ):
                continue
            if lemmas & listed("negators"):
                message = f"The article does not say “{line.words[other].text}” of this."
                yield line.problem("negation", message, other, verb)
        is_done = tokens[verb].tag == "VBD" or (
            tokens[verb].tag == "VBN"
            and any(
                tokens[i].tag == "VBD" or tokens[i].lemma == "have"
                for i in line.index.analysis.dependents(verb, "aux", "auxpass")
            )
        )
        if is_done and kinds <= SOURCED and statement.leads and line.matches[word][verb] >= STEMMED:
            before = set(line.keys[max(word - 2, 0) : word])
            if (
                statement.shape is Shape.INFINITIVE
                and len(statement.clause.statements) == 1
                and not any(self.cues[i] for i in statement.subject if line.keys[i] != "to")
            ) or before & {"will", "may", "might", "could"}:
                yield line.problem(
                    "plan", "The article says this has already happened.", word, verb
                )

    def _governing(self, statement: Statement) -> range:
        """The words just before a verb, and its subject's "no"."""
        start = statement.verb
        while start > statement.clause.start and statement.verb - start < 4:
            start -= 1
            if self.line.words[start].form.content and self.line.keys[start] not in listed(
                "adverbs"
            ):
                break
        if self.line.keys[statement.clause.start] in ("no", "none") and statement.leads:
            return range(statement.clause.start, statement.clause.start + 1)
        return range(start, statement.verb)
