"""Puts every test to a headline, statement by statement."""

from collections.abc import Iterator
from heapq import nlargest

from engine.analysis.cues import Kind
from engine.analysis.model import Analysis
from engine.checking.actors import Actors
from engine.checking.alignment import Alignment, align
from engine.checking.assertion import Assertion
from engine.checking.attribution import is_attributed, is_speech, lost_source, wrong_source
from engine.checking.figures import figure_problems
from engine.checking.fusion import changed_links, fused, mixed_names
from engine.checking.index import index_of
from engine.checking.parties import names, parties
from engine.checking.qualifiers import qualifier_problems
from engine.checking.statements import Clause, Statement, heads, read_clauses
from engine.checking.timing import stale
from engine.checking.vocabulary import foreign_words
from engine.checking.words import DERIVED, PARAPHRASED, STEMMED, listed
from engine.results import Headline, Problem


def check(headline: str, analysis: Analysis, strict: bool = False) -> Headline:
    """The headline, with the source of each word and a warning for each fault.

    `strict` is for machine drafts, which get no benefit of the doubt: any rewording that the
    check cannot confirm is a fault.
    """
    line = align(headline, index_of(analysis))
    problems: dict[object, Problem] = {}
    for problem in _Check(line, strict).problems():
        if problem.word not in problems and all(
            problem.message != p.message for p in problems.values()
        ):
            problems[problem.word] = problem
    return Headline(headline, line.sources(), tuple(problems.values()))


class _Check:
    def __init__(self, line: Alignment, strict: bool) -> None:
        self.line = line
        self.strict = strict
        self.clauses = read_clauses(line)
        self.is_attributed = is_attributed(line, self.clauses)
        self.assertion = Assertion(line, self.is_attributed, strict)

    def problems(self) -> Iterator[Problem]:
        line = self.line
        yield from foreign_words(line, self.strict)
        for clause in self.clauses:
            for statement in clause.statements:
                if not is_speech(line, statement):
                    yield from self._best_reading(statement)
            if not clause.statements:
                yield from self._verbless(clause)
        yield from wrong_source(line, self.clauses, self.strict)
        yield from figure_problems(line, self.strict)
        yield from qualifier_problems(
            line, [s for clause in self.clauses for s in clause.statements], self.assertion.cues
        )
        yield from mixed_names(line)
        yield from changed_links(line, self.strict)

    def _best_reading(self, statement: Statement) -> list[Problem]:
        """An article tells its news more than once. One telling that bears it out is enough."""
        line = self.line
        verb = line.places[statement.verb]
        if verb is not None and not self.strict and self._is_stray(statement, verb):
            verb = None
        problems = self._reading(statement, verb)
        if problems and verb is not None:
            found = line.matches[statement.verb]
            others = [i for i in found if i != verb and found[i] >= PARAPHRASED]
            for other in nlargest(5, others, key=lambda i: (found[i], -i)):
                if self._tells(statement, other, verb) and not self._reading(statement, other):
                    return []
        return problems

    def _is_stray(self, statement: Statement, verb: int) -> bool:
        """Whether the article has this verb only by chance, in a sentence about something else."""
        line, sentence = self.line, self.line.index.tokens[verb].sentence
        quality = line.quality(statement.verb)
        if (
            sentence < 3
            and quality >= (STEMMED if sentence else DERIVED)
            and not (
                line.index.tokens[verb].pos != "VERB" and line.index.tokens[verb].dep != "dobj"
            )
        ):
            return False
        is_verb = line.index.tokens[verb].pos == "VERB"
        if (quality < PARAPHRASED or not is_verb) and sentence != line.home:
            return True
        rest = [
            word for word in range(statement.verb + 1, statement.clause.end) if line.matches[word]
        ]
        held = sum(line.is_in(word, sentence) for word in rest)
        has_subject = any(line.is_in(word, sentence) for word in heads(line, statement.subject))
        if has_subject and quality >= STEMMED:
            return sentence > 2 and len(rest) > held * 2 + 1
        return len(rest) > held * 2

    def _tells(self, statement: Statement, verb: int, aligned: int) -> bool:
        """Whether this verb of the article has the statement's parties, and as many of its words."""
        line, tokens = self.line, self.line.index.tokens
        agents, patients = parties(line.index, verb)
        if not any(names(line, word, agents + patients) for word in heads(line, statement.subject)):
            return False

        def held(sentence: int) -> int:
            rest = range(statement.verb + 1, statement.clause.end)
            return sum(
                any(tokens[i].sentence == sentence for i in line.matches[word]) for word in rest
            )

        return held(tokens[verb].sentence) >= held(tokens[aligned].sentence) - (
            not self.strict
        ) and (not statement.object or held(tokens[verb].sentence) > 0)

    def _reading(self, statement: Statement, verb: int | None) -> list[Problem]:
        line, strict = self.line, self.strict
        problems = [*self.assertion.problems(statement, verb)]
        if verb is not None:
            problems += filter(None, [Actors(line, statement, verb, strict).problem()])
            problems += stale(line, statement, verb, strict)
            problems += fused(line, statement, verb, strict)
            is_charge = not statement.is_outright and any(
                Kind.ALLEGATION in kinds for kinds in self.assertion.cues
            )
            if not (self.is_attributed or is_charge):
                problems += lost_source(line, statement.verb, verb, strict)
        return problems

    def _verbless(self, clause: Clause) -> Iterator[Problem]:
        """ "Water safe to drink" and "Smith next chief" state something, though with no verb."""
        line, tokens = self.line, self.line.index.tokens
        for word in clause.words:
            place = line.places[word]
            if (
                place is not None
                and line.quality(word) >= STEMMED
                and tokens[place].sentence == line.home
                and (
                    (
                        word == clause.end - 1
                        and not listed("auxiliaries").isdisjoint(line.keys[clause.start : word])
                    )
                    or tokens[place].dep in ("acomp", "attr", "oprd")
                    or (tokens[place].pos == "VERB" and tokens[place].dep != "amod")
                )
            ):
                yield from self.assertion.lost(line.index.scopes.over(place), word, clause)
                if not self.is_attributed:
                    yield from lost_source(line, word, place, self.strict)
