"""The scopes that a headline opens, and whether they answer to the article's."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from engine.analysis.cues import NEGATIVE, SOURCED, Kind, Scope, cues
from engine.checking.alignment import Alignment
from engine.checking.statements import Clause, Shape, Statement
from engine.checking.words import STEMMED, Form, listed
from engine.results import Problem

DOUBTS = frozenset({Kind.HEDGE, Kind.WISH})
UNSETTLED = DOUBTS | {Kind.SUPPOSITION}
KEPT_BY = {
    Kind.NEGATION: NEGATIVE,
    Kind.DENIAL: NEGATIVE,
    Kind.HEDGE: {Kind.HEDGE, Kind.SUPPOSITION},
    Kind.WISH: UNSETTLED,
    Kind.PLAN: UNSETTLED | {Kind.PLAN},
    Kind.PURPOSE: UNSETTLED | NEGATIVE | {Kind.PLAN, Kind.ALLEGATION},
    Kind.SUPPOSITION: UNSETTLED,
    Kind.CONDITION: DOUBTS,
    Kind.ALLEGATION: SOURCED | {Kind.ALLEGATION, Kind.HEDGE, Kind.DENIAL},
    Kind.SUPERSEDED: NEGATIVE | {Kind.SUPERSEDED},
}
"""For each scope of the article, those that a headline may put for it."""
MESSAGES = {
    Kind.NEGATION: ("negation", "This did not happen: the article says “{cue}”."),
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
def _kinds_of(form: Form, links: tuple[str, ...]) -> frozenset[Kind]:
    found = {kind for kind in KEPT_BY if form.lemmas & _signs(kind)}
    for lemma in form.lemmas:
        phrases = (lemma, *(f"{lemma} {link}" for link in links))
        found.update(
            filter(None, (cues("modifiers").get(lemma), *map(cues("governors").get, phrases)))
        )
    return frozenset(found)


def _signs(kind: Kind) -> frozenset[str]:
    return frozenset() if kind in (Kind.PURPOSE, Kind.CONDITION) else listed(f"signs_of_{kind}")


class Hedges:
    def __init__(self, line: Alignment, is_attributed: bool) -> None:
        self.line = line
        self.is_attributed = is_attributed
        links = [
            key if key in listed("prepositions") or key in listed("particles") else ""
            for key in line.keys
        ]
        self.kinds = [
            _kinds_of(word.form, tuple(filter(None, links[n + 1 : n + 5])))
            for n, word in enumerate(line.words)
        ]
        """The scopes that each word could open."""
        self.all = frozenset().union(*self.kinds)

    def lost(
        self, over: Sequence[Scope], word: int, place: Statement | Clause
    ) -> Iterator[Problem]:
        """The first of these scopes that the headline does not put over this word."""
        scopes = [scope for scope in over if scope.kind in KEPT_BY]
        missing = [scope for scope in scopes if not self._keeps(scope, word, place)]
        is_denied = any(scope.kind is Kind.DENIAL and scope not in missing for scope in scopes)
        if missing and not is_denied:
            kind, message = MESSAGES[missing[0].kind]
            yield self.line.problem(
                kind, message.format(cue=missing[0].wording), word, missing[0].cue
            )

    def _keeps(self, scope: Scope, word: int, place: Statement | Clause) -> bool:
        line, kinds = self.line, KEPT_BY[scope.kind]
        statement = place if isinstance(place, Statement) else None
        if self._goes_without_saying(scope, word, statement):
            return True
        reach, everywhere = self._reach(word, place), range(len(line.words))
        is_charge = (
            scope.kind is Kind.ALLEGATION and statement is not None and statement.is_outright
        )
        is_local = is_charge or scope.kind in (Kind.NEGATION, Kind.SUPPOSITION)
        if any(
            line.places[n] == scope.cue or line.matches[n].get(scope.cue, 0) >= STEMMED
            for n in ((*reach, word) if is_local else everywhere)
        ):
            return True
        if is_charge or scope.kind is Kind.CONDITION:
            # "Arrested" does not hedge "man who killed", nor "tells" a condition.
            weak = _signs(Kind.ALLEGATION if is_charge else Kind.WISH)
            reach = [n for n in reach if n < word and not line.words[n].form.lemmas & weak]
            is_sourced = self.is_attributed and not scope.wording.startswith("suspected")
            if is_sourced if is_charge else Kind.SUPPOSITION in self.all:
                return True
        elif scope.kind in (Kind.ALLEGATION, Kind.SUPERSEDED):
            reach = [n for n in everywhere if n != word]
        elif line.quality(word) < STEMMED:
            reach.append(word)
        return any(self.kinds[n] & kinds and self._is_free(n, scope) for n in reach)

    def _goes_without_saying(self, scope: Scope, word: int, statement: Statement | None) -> bool:
        if (
            scope.kind in (Kind.PLAN, Kind.PURPOSE)
            and statement
            and statement.shape in (Shape.INFINITIVE, Shape.GERUND)
        ):
            return True
        keys = self.line.keys
        is_due = {("to", "be"), ("to", "have")} & {*pairwise(keys[:word])}
        if scope.kind is Kind.PLAN and is_due and statement is None:
            return True
        return (
            (scope.wording == "will" and self.line.has(word, "lasting"))
            or (scope.wording == "could" and self.line.key(word - 1) in ("can't", "cannot"))
            or (scope.wording in listed("sourced_doubts") and self.is_attributed)
            or ("?" in keys and scope.kind is not Kind.SUPERSEDED)
        )

    def _reach(self, word: int, place: Statement | Clause) -> list[int]:
        """The words of the headline that can govern this one."""
        line = self.line
        clause = place.clause if isinstance(place, Statement) else place
        reach = [*range(max(clause.start - 1, 0), word)]
        for later in range(word + 1, clause.end):
            key = line.keys[later]
            follows = (later < word + 3 and key in cues("modifiers")) or (
                later == clause.end - 1 and key.endswith(("ed", "ly", "ble"))
            )
            if follows or not (isinstance(place, Statement) and place.leads):
                reach.append(later)
        is_joined = clause.opener in ("and", "or", "nor") or (
            clause.opener == "," and line.keys[word] == line.words[word].form.verb
        )
        if is_joined and all(
            statement.subject.start < clause.start for statement in clause.statements
        ):
            reach += range(clause.start)
        while clause.parent:
            reach += range(clause.parent.start, clause.start)
            clause = clause.parent
        return reach

    def _is_free(self, word: int, scope: Scope) -> bool:
        """Whether a cue can be the headline's way of keeping this scope.

        Not so the "plan" of "Parking plan hurts shops", which has its own job in the sentence.
        """
        line, token = self.line, self.line.token(word)
        if line.keys[word] == "would" and scope.kind is Kind.HEDGE:
            return scope.wording in ("could", "might")
        if (
            token is None
            or scope.kind is Kind.ALLEGATION
            or line.quality(word) < STEMMED
            or line.keys[word] in cues("modifiers")
        ):
            return True
        return (
            token.sentence != line.index.tokens[scope.cue].sentence
            or line.key(word + 1) in ("for", "of")
            or (
                "to" in line.keys[word + 1 : word + 3]
                and (scope.kind is not Kind.HEDGE or token.pos != "NOUN")
            )
            or (token.pos == "VERB" and token.dep != "amod" and token.lemma in cues("governors"))
        )
