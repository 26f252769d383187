"""Does the headline give each deed to the one who did it?"""

from engine.analysis.coreference import rivals
from engine.analysis.cues import cues
from engine.analysis.mentions import is_person, is_title
from engine.checking.alignment import Alignment
from engine.checking.parties import (
    are_distinct,
    belonging_to,
    could_describe,
    differ,
    names,
    parties,
    standing_for,
)
from engine.checking.statements import Shape, Statement, heads
from engine.checking.words import PARAPHRASED, STEMMED, listed, pairs
from engine.results import Problem


class Actors:
    """A statement's subject and object, set against the parties to the article's verb."""

    def __init__(self, line: Alignment, statement: Statement, verb: int, strict: bool) -> None:
        self.line, self.index, self.tokens = line, line.index, line.index.tokens
        self.statement, self.verb, self.strict = statement, verb, strict
        self.agents, self.patients = parties(line.index, verb)
        self.is_reworded = line.matches[statement.verb][verb] < STEMMED
        self.subjects = heads(line, statement.subject)
        self.objects = [
            word for word in heads(line, statement.object) if not self._is_circumstance(word)
        ]

    def problem(self) -> Problem | None:
        line, statement = self.line, self.statement
        if self.tokens[self.verb].lemma in pairs("converses").get(
            line.words[statement.verb].form.verb, ()
        ):
            # "A lost to B" supports "B beats A", and not "A beats B".
            same = [word for word in self.subjects if names(line, word, self.agents)]
            return self._wrong(same[0]) if same and not statement.passive else None
        for word in heads(line, statement.agent)[:1]:
            if names(line, word, self.patients) and not names(line, word, self.agents):
                return self._wrong(word)
        if (
            self.tokens[self.verb].lemma in cues("governors")
            and line.keys[statement.verb + 1 :][:1] == ["to"]
            and statement.shape is Shape.PAST
        ):
            return None  # "Expected to" has no parties of its own.
        return (
            self._subject_problem()
            or self._object_problem()
            or self._share_problem()
            or self._figure_problem()
        )

    def _is_circumstance(self, word: int) -> bool:
        place = self.line.places[word]
        return place is not None and (
            self.tokens[place].dep == "npadvmod" or self.tokens[place].pos in ("ADV", "ADJ")
        )

    def _expected(self) -> list[int]:
        """The parties that may stand before the verb, in the voice that the headline uses."""
        statement, both = self.statement, self.agents + self.patients
        lemma = self.tokens[self.verb].lemma
        if any(
            names(self.line, word, self.agents) and not names(self.line, word, self.patients)
            for word in self.objects[:1]
        ):
            return self.agents
        if self.is_reworded:
            return both
        if statement.passive:
            may_be_active = (
                lemma in listed("objects_optional")
                or statement.clause.opener in ("that", "which")
                or not statement.leads
                or not (
                    self.strict
                    or any(
                        self._is_agentive(noun) and self.tokens[noun].tag != "NNS"
                        for noun in self.patients
                    )
                )
            )
            return both if may_be_active and not statement.agent else self.patients or self.agents
        if statement.shape is Shape.PAST and self.index.analysis.is_passive(self.verb):
            return both
        if not self.objects and (lemma in listed("ergatives") or not self.strict):
            return both
        return self.agents

    def _subject_problem(self) -> Problem | None:
        if not self.statement.leads and self.statement.shape is not Shape.PAST:
            return None
        expected = self._expected()
        faults = [
            self._misplaced(word, self.statement.subject, expected)
            for word in self.subjects
            if self.line.matches[word]
        ]
        is_faulty = any(faults) if self.strict and self.statement.leads else all(faults)
        return next(filter(None, faults), None) if is_faulty else None

    def _misplaced(self, word: int, phrase: range, expected: list[int]) -> Problem | None:
        line, index = self.line, self.index
        for party in expected[:1]:
            if (
                self.tokens[party].tag in ("PRP", "WDT", "WP", "DT")
                and party not in index.analysis.referents
                and not names(line, word, [party])
            ):
                return self._pronoun(word, party)
        if names(line, word, expected):
            if self.strict and self._is_guess(word, expected):
                return self._wrong(word)
            return self._namesake(word, phrase, expected) or self._miscounted(
                word, phrase, expected
            )
        if names(line, word, self.agents + self.patients):
            return self._wrong(word)
        for party in expected:
            if not belonging_to(index, party).isdisjoint(line.matches[word]):
                return self._part(word, party)
        if problem := self._miscounted(word, phrase, expected):
            return problem
        if self._changes_sides(word, expected):
            return self._wrong(word)
        if not expected or any(
            names(line, other, expected)
            for other in phrase
            if other not in self.subjects and self._is_own_noun(other)
        ):
            return None
        if self.is_reworded and not self.strict:
            return None
        if all(
            are_distinct(line, word, party) and self._competes(word, party) for party in expected
        ):
            return self._wrong(word)
        is_unconfirmed = self.strict and not any(self._may_be(word, party) for party in expected)
        return self._wrong(word) if is_unconfirmed else None

    def _changes_sides(self, word: int, expected: list[int]) -> bool:
        """ "Estoria summons", when Valland's ministry summoned Estoria's envoy."""
        index = self.index
        others = [party for party in self.agents + self.patients if party not in expected]
        return any(
            index.is_name(i) for party in expected for i in belonging_to(index, party)
        ) and any(
            index.is_name(i) or self.tokens[i].entity == "NORP"
            for party in others
            for i in index.analysis.phrase(party)
            if i in self.line.matches[word]
        )

    def _is_guess(self, word: int, expected: list[int]) -> bool:
        """Whether the subject is a date, an "it" traced to a far thing, or one of two that share an "and"."""
        index, token = self.index, self.tokens[expected[0]]
        meant = self.tokens[index.analysis.referent(expected[0])]
        is_traced = (
            token.lower == "it"
            and meant.sentence != token.sentence
            and index.sort_of(expected[0]) == "thing"
        )
        subjects = self.patients if index.analysis.is_passive(self.verb) else self.agents
        is_torn = (
            self.tokens[self.verb].dep == "conj"
            and len(
                {
                    index.analysis.referent(i)
                    for i in subjects
                    if self.tokens[i].dep.startswith("nsubj")
                }
            )
            > 1
        )
        return is_traced or is_torn or self.line.keys[word] in listed("recent")

    def _miscounted(self, word: int, phrase: range, parties: list[int]) -> Problem | None:
        """ "3 people injured", when the article's injured are 27."""
        line, index = self.line, self.index
        written = [
            other
            for other in phrase
            if other in line.amounts
            and other <= word
            and not line.words[other].joined
            and line.places[other] is not None
        ]
        named = [party for party in parties if names(line, word, [party])] or parties
        actual = [
            i
            for party in named
            for member in index.analysis.conjuncts(party)
            for i in (member, *index.analysis.dependents(member, "nummod"))
            if i in index.amounts
        ]
        if (
            not (written and actual)
            or any(i in line.matches[other] for other in written for i in actual)
            or line.amounts[written[0]].unit
            or line.amounts[written[0]].value > 1500
            and self.tokens[line.places[written[0]] or 0].entity == "DATE"
        ):
            return None
        return line.problem(
            "number",
            f"The article says this of “{index.naming(index.noun_of(actual[0]))}”.",
            written[0],
            actual[0],
        )

    def _competes(self, word: int, party: int) -> bool:
        """Whether one could be taken for the other. "Scientists" for "their study" is only a figure of speech."""
        index, place = self.index, self.line.places[word]
        if self.strict or place is None or word in self.line.amounts:
            return True
        if index.is_name(place) and index.is_name(index.analysis.referent(party)):
            return True
        ours, theirs = (self._is_agentive(noun) for noun in (place, party))
        if ours and theirs:
            return True
        is_party = self.tokens[index.noun_of(place)].dep in ("nsubj", "nsubjpass", "dobj")
        return not ours and is_party and index.scopes.is_finite(self.verb)

    def _is_agentive(self, noun: int) -> bool:
        lemma = self.tokens[noun].lemma
        return (
            self.index.sort_of(noun) not in ("thing", "place")
            or lemma in listed("relations")
            or lemma.endswith(("er", "or"))
        )

    def _is_own_noun(self, word: int) -> bool:
        """Not so the "mayor" of "mayor's son" or "son of mayor"."""
        keys = self.line.keys
        return (
            bool(self.line.matches[word])
            and keys[word + 1 : word + 2] != ["'s"]
            and not any(
                self.line.words[head].form.lemmas & listed("relations") for head in self.subjects
            )
        )

    def _may_be(self, word: int, party: int) -> bool:
        """Whether the party could be the story's subject under another description."""
        line, index = self.line, self.index
        if could_describe(line, word, party):
            return True
        sentence = self.tokens[party].sentence
        is_topic = any(
            self.tokens[index.noun_of(place)].dep in ("nsubj", "nsubjpass")
            and self.tokens[place].sentence in (0, sentence - 1, sentence + 1)
            for place in line.matches[word]
        )
        return is_topic

    def _namesake(self, word: int, phrase: range, expected: list[int]) -> Problem | None:
        """ "Novelist Croy dies", when it is her husband, Bertram Croy."""
        line, index, tokens = self.line, self.index, self.tokens
        if word == phrase.start or not line.matches[word - 1]:
            return None
        same = set().union(*(standing_for(index, noun) for noun in expected))
        party = index.analysis.referent(expected[0])
        if (
            not same.isdisjoint(line.matches[word - 1])
            or len(index.analysis.phrase(party)) == 1
            or tokens[party].pos != "PROPN"
        ):
            return None
        for place in line.matches[word - 1]:
            other = index.noun_of(place)
            is_named = (
                tokens[other].pos == "PROPN"
                and (tokens[place].pos == "PROPN" or is_person(tokens[place]))
                and tokens[other].lower == tokens[party].lower
            )
            if is_named and other != place and other in line.matches[word] and other not in same:
                message = (
                    f"The article says this of {index.naming(party)}, not {index.naming(other)}."
                )
                return line.problem("actor", message, word, expected[0])
        return None

    def _pronoun(self, word: int, pronoun: int) -> Problem | None:
        index = self.index
        candidates = rivals(index.analysis, pronoun)
        if not candidates:
            return self._wrong(word) if self.strict and not self._may_be(word, pronoun) else None
        likeliest = self._likeliest(pronoun, candidates)
        is_unlikely = names(self.line, word, candidates) and not names(self.line, word, likeliest)
        if not (self.strict or is_unlikely):
            return None
        either = " or ".join(index.naming(noun) for noun in candidates[:3])
        message = f"The article's “{index.lowers[pronoun]}” could be {either}."
        return self.line.problem("pronoun", message, word, pronoun)

    def _likeliest(self, pronoun: int, candidates: list[int]) -> list[int]:
        """The candidate that the next sentence turns to first, or else all of them."""
        index, tokens = self.index, self.tokens
        following = index.analysis.sentences[tokens[pronoun].sentence + 1 :][:1]
        known = {
            noun: {tokens[i].lemma for i in standing_for(index, noun) if tokens[i].is_content}
            for noun in candidates
        }
        for word in (word for sentence in following for word in sentence.tokens[:5]):
            if found := [noun for noun in candidates if tokens[word].lemma in known[noun]]:
                return found
        return candidates

    def _part(self, word: int, noun: int) -> Problem | None:
        """ "Mayor" for "the mayor's son" is wrong; "Acme" for "Acme's board" is not."""
        line, index, tokens = self.line, self.index, self.tokens
        same = standing_for(index, noun)
        if any(
            not same.isdisjoint(line.matches[other])
            for other in self.statement.clause.words
            if other != word
        ):
            return None
        kinds = {tokens[i].lemma for i in same if tokens[i].pos == "NOUN"} or {tokens[noun].lemma}
        places = [i for i in belonging_to(index, noun) if i in line.matches[word]]
        links = {
            "compound" if index.noun_of(place) in same else index.link_to(place) for place in places
        }
        fullest = index.analysis.referent(noun)
        is_other = bool(kinds & listed("relations")) or (
            index.is_name(fullest)
            and links <= {"poss", "of"}
            and index.sort_of(fullest) == index.sort_of(places[0])
        )
        if not is_other and not kinds & listed("stand_ins"):
            is_person_ = any(map(is_title, kinds))
            is_nearby = links <= listed("nearby") and noun in self.patients
            is_owner = (
                links <= {"poss", "of"}
                and word in self.subjects
                and (self.strict or is_person_ and tokens[noun].tag != "NNS")
            )
            is_fragment = (
                self.strict
                and links == {"compound"}
                and not any(map(index.is_name, places))
                and tokens[places[0]].entity != "NORP"
                and tokens[noun].pos == "NOUN"
            )
            is_other = is_nearby or is_owner or is_fragment
        message = (
            f"The article says this of “{index.naming(noun)}”, not of {line.words[word].text}."
        )
        return line.problem("part", message, word, noun) if is_other else None

    def _object_problem(self) -> Problem | None:
        line, index, phrase = self.line, self.index, self.statement.object
        if (
            self.strict
            and self.objects
            and self.tokens[self.verb].pos == "NOUN"
            and not self.patients
        ):
            # "Attack terrorists" for "terrorist attacks"
            modifiers = index.analysis.dependents(self.verb, "amod", "poss")
            if not line.matches[self.objects[0]].keys().isdisjoint(modifiers):
                return line.problem(
                    "actor",
                    f"The article says “{index.naming(self.verb)}”.",
                    self.objects[0],
                    self.verb,
                )
        if self.is_reworded and self.objects:
            return self._miscounted(self.objects[0], phrase, self.patients or self.agents)
        if self.statement.passive or not (self.objects and self.patients):
            return None
        word, patient = self.objects[0], self.patients[0]
        place = line.places[word]
        if place is None or line.quality(word) < PARAPHRASED:
            return None
        if names(line, word, self.patients):
            return self._namesake(word, phrase, self.patients) or self._miscounted(
                word, phrase, self.patients
            )
        if any(names(line, other, self.patients) for other in phrase if self._is_own_noun(other)):
            return None
        if names(line, word, self.agents):
            return self._wrong(word)
        if not belonging_to(index, patient).isdisjoint(line.matches[word]):
            return self._part(word, patient)
        if self.tokens[patient].pos == "PRON" or could_describe(line, word, patient):
            return None
        if any(index.verb_over(other) == self.verb for other in line.matches[word]):
            return None
        is_party = self.tokens[place].dep in (
            "nsubj",
            "nsubjpass",
            "dobj",
        ) and self.verb not in index.analysis.ancestors(place)
        is_near = self.tokens[place].sentence == self.tokens[self.verb].sentence
        kinds = {self.tokens[i].pos for i in (place, index.analysis.referent(patient))}
        is_like = kinds in ({"NUM"}, {"PROPN"}) or all(
            is_person(self.tokens[i]) for i in (place, patient)
        )
        is_other = (self.strict or is_like or (is_party and is_near)) and are_distinct(
            line, word, patient
        )
        return self._wrong(word) if is_other else None

    def _share_problem(self) -> Problem | None:
        """ "Pupils meet standard", when a third of them do."""
        line, subject = self.line, self.statement.subject
        has_share = any(
            word in line.amounts or line.keys[word] in listed("shares") for word in subject
        )
        for party in self._expected()[:1]:
            if (
                self.tokens[party].lemma in listed("fractions")
                and self.subjects
                and not has_share
                and names(line, self.subjects[0], [party])
            ):
                message = f"The article says this of “{self.index.naming(party)}” of them."
                return line.problem("number", message, self.subjects[0], party)
        return None

    def _figure_problem(self) -> Problem | None:
        """ "Sales rise 30%", when profit rose 30% and sales 4%."""
        line, index = self.line, self.index
        own = (self.agents + self.patients)[:1]
        later = [s.verb for s in self.statement.clause.statements if s.verb > self.statement.verb]
        for word in range(self.statement.verb + 1, min(later, default=self.statement.clause.end)):
            if word not in line.amounts or line.places[word] is None or not own:
                continue
            verbs = {index.verb_over(place) for place in line.matches[word]}
            has_own = (
                any(
                    index.verb_over(i) == self.verb
                    and index.amounts[i].unit == line.amounts[word].unit
                    for i in index.analysis.sentences[self.tokens[self.verb].sentence].tokens
                    if i in index.amounts
                )
                or line.amounts[word].unit == "$"
            )
            if self.verb in verbs or not has_own:
                continue
            theirs = [
                index.analysis.subject(verb)
                for verb in verbs
                if self.tokens[verb].dep != "relcl"
                and self.tokens[verb].sentence == self.tokens[self.verb].sentence
            ]
            if (
                len(theirs) == len(verbs)
                and all(map(index.scopes.is_finite, verbs))
                and self.index.scopes.is_finite(self.verb)
                and all(
                    other is not None
                    and differ(index, other, own[0])
                    and self.tokens[other].pos == "NOUN"
                    for other in theirs
                )
            ):
                message = f"In the article this figure goes with “{index.naming(theirs[0] or 0)}”."
                return line.problem("number", message, word, line.places[word])
        return None

    def _wrong(self, word: int) -> Problem:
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
