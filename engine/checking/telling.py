"""One statement of a headline, beside the verb of the article that it tells."""

from functools import cached_property

from engine.checking.alignment import Alignment
from engine.checking.parties import is_agentive, names, parties
from engine.checking.statements import Shape, Statement, heads
from engine.checking.words import DERIVED, STEMMED, listed
from engine.results import Problem

CLOSE = 0.75


class Telling:
    def __init__(self, line: Alignment, statement: Statement, verb: int) -> None:
        self.line, self.index, self.tokens = line, line.index, line.index.tokens
        self.statement, self.verb = statement, verb
        self.sentence = self.tokens[verb].sentence
        self.agents, self.patients = parties(line.index, verb)
        self.parties = self.agents + self.patients
        self.is_reworded = line.matches[statement.verb][verb] < STEMMED
        self.subjects = heads(line, statement.subject)
        self.objects = [
            word for word in heads(line, statement.object) if not self._is_adverbial(word)
        ]

    def _is_adverbial(self, word: int) -> bool:
        token = self.line.token(word)
        return token is not None and (token.dep == "npadvmod" or token.pos in ("ADV", "ADJ"))

    def names(self, word: int, nouns: list[int]) -> bool:
        return names(self.line, word, nouns)

    def is_only(self, word: int, side: list[int], other_side: list[int]) -> bool:
        return self.names(word, side) and not self.names(word, other_side)

    @cached_property
    def closeness(self) -> float:
        """The share of its clause's words that the verb's sentence has too."""
        line, statement = self.line, self.statement
        words = [
            word
            for word in {*statement.subject, *statement.clause.words}
            if line.words[word].form.content
        ]
        held = sum(
            line.quality(word) >= DERIVED and line.is_in(word, self.sentence) for word in words
        )
        return held / len(words)

    @property
    def is_copied(self) -> bool:
        """Whether the statement follows the sentence so closely that any change to it is a fault.

        The further an editor strays from the lead and its words, the less the check can tell.
        """
        is_main = self.statement.leads and not self.statement.clause.start
        needed = CLOSE if self.sentence < 2 and is_main else 1
        return self.line.strict or (
            self.closeness >= needed and not (self.is_reworded and self.sentence)
        )

    @cached_property
    def expected(self) -> list[int]:
        """The parties that may stand before the verb, in the voice that the headline uses."""
        statement = self.statement
        if self.objects and self.is_only(self.objects[0], self.agents, self.patients):
            return self.agents
        if self.is_reworded:
            return self.parties
        if statement.passive:
            return self.parties if self._may_be_active() else self.patients or self.agents
        if statement.shape is Shape.PAST and self.index.analysis.is_passive(self.verb):
            return self.parties
        may_turn = self.tokens[self.verb].lemma in listed("ergatives") or not self.line.strict
        return self.parties if may_turn and not self.objects else self.agents

    def _may_be_active(self) -> bool:
        """ "Dentist billed for fillings" may be active; "Holm defeated" is not."""
        statement = self.statement
        has_victim = any(
            is_agentive(self.index, noun) and self.tokens[noun].tag != "NNS"
            for noun in self.patients
        )
        return not statement.agent and (
            self.tokens[self.verb].lemma in listed("objects_optional")
            or statement.clause.opener in ("that", "which")
            or not statement.leads
            or not (self.line.strict or has_victim)
        )

    def wrong(self, word: int) -> Problem:
        index = self.index
        said = [
            index.naming(index.analysis.referent(party))
            for party in self.agents[:1] + self.patients[:1]
        ]
        action = self.tokens[self.verb].text
        if self.agents and not index.analysis.is_passive(self.verb):
            account = " ".join([said[0], action, *said[1:]])
        else:
            account = f"{said[-1]} {action}" + (f" by {said[0]}" if len(said) > 1 else "")
        return self.line.problem(
            "actor", f"Check who did what. The article has “{account}”.", word, self.verb
        )
