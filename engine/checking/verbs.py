"""Which words of a headline are verbs, by their form, their place and their source."""

from engine.checking.alignment import Alignment
from engine.checking.statements import JOINS, PAUSES, Clause, Shape, is_adverb, is_plural
from engine.checking.words import EXACT, INFLECTED, listed


class Verbs:
    def __init__(self, line: Alignment, eager: bool) -> None:
        self.line = line
        self.eager = eager
        """Whether to take for a verb what the article's parse has as a noun."""
        self.found: set[int] = set()
        self.there = [self._is_verb_there(word) for word in range(len(line.words))]
        """Whether each word is a verb in the article."""

    def _is_verb_there(self, word: int) -> bool:
        token = self.line.token(word)
        if token is None or token.pos != "VERB":
            return False
        return not (token.dep in ("amod", "compound") and token.lower == self.line.keys[word])

    def before(self, word: int, clause: Clause) -> int | None:
        """The word before, passing over adverbs."""
        earlier = range(word - 1, clause.start - 1, -1)
        return next((other for other in earlier if not is_adverb(self.line, other)), None)

    def remainder(self, word: int) -> range:
        """The words after this one that must be of its clause."""
        keys = self.line.keys
        stops = (
            n
            for n in range(word + 1, len(keys))
            if keys[n] in PAUSES
            or keys[n] in JOINS
            or keys[n] in listed("openers")
            or keys[n] == "to"
        )
        return range(word + 1, next(stops, len(keys)))

    def has_another(self, word: int) -> bool:
        keys = self.line.keys
        return any(
            keys[n] in listed("auxiliaries") or (self.there[n] and not keys[n].endswith("ing"))
            for n in self.remainder(word)
        )

    def shape(self, word: int, clause: Clause) -> Shape | None:
        """What form of verb this word is, if it is one."""
        line, key, form = self.line, self.line.keys[word], self.line.words[word].form
        if not form.content or line.words[word].joined or word in line.amounts:
            return None
        if key in listed("states") and word > clause.start and not clause.statements:
            return Shape.PAST if self._is_state(word) else None
        if not self._can_be_verb(word):
            return None
        before = self.before(word, clause)
        previous = "" if before is None else line.keys[before]
        is_base = key == form.verb or not (form.verb or key.endswith(("s", "ed", "ing")))
        if previous == "to" and is_base:
            return (
                Shape.INFINITIVE
                if self._is_possible(word) or (self.eager and not clause.statements)
                else None
            )
        if previous in listed("auxiliaries") or previous.endswith("n't"):
            return self._after_auxiliary(word, is_base and previous not in listed("copulas"))
        if not is_base and key.endswith("ing"):
            return Shape.GERUND if previous != "'s" and self._is_gerund(word) else None
        if not is_base and not key.endswith("s"):
            return Shape.PAST if self._is_past(word, before, clause) else None
        if clause.has_verb or not self._has_subject(before, clause):
            return None
        if not is_base:
            return Shape.PRESENT if self._is_singular(word, before) else None
        return self._bare(word, before, clause)

    def _can_be_verb(self, word: int) -> bool:
        form, token, quality = (
            self.line.words[word].form,
            self.line.token(word),
            self.line.quality(word),
        )
        if token and token.pos == "PROPN" and quality == EXACT and not token.text.islower():
            return False
        if self.line.has(word, "the_article") and self.line.key(word + 1) in ("say", "says"):
            return False
        if self.line.key(word + 1) in ("will", "would") and self._is_copied_noun(word):
            return False  # "New rules will"
        return bool(form.verb) or (self.there[word] and (not form.known or quality >= INFLECTED))

    def _is_copied_noun(self, word: int) -> bool:
        return self.line.quality(word) == EXACT and not self.there[word]

    def _is_likely(self, word: int) -> bool:
        line, form = self.line, self.line.words[word].form
        return (
            self.there[word]
            or not form.nominal
            or (form.verb in listed("sayers") and line.key(word + 1) == "to")
        )

    def _is_possible(self, word: int) -> bool:
        return self._is_likely(word) or not self._is_copied_noun(word)

    def _may_be_mistagged(self, word: int) -> bool:
        following = self.line.key(word + 1)
        return self.eager and following not in ("", "to", "of", *PAUSES, *JOINS)

    def _precedes_noun(self, word: int) -> bool:
        return bool(self.line.run_from(word + 1))

    def _has_subject(self, before: int | None, clause: Clause) -> bool:
        if before is None:
            return clause.opener == "," or clause.opener in listed("sharers")
        key = self.line.keys[before]
        if key == "'s" and before and (place := self.line.places[before - 1]) is not None:
            index = self.line.index  # A name such as "Macy's" owns nothing.
            return index.lower(place + 1) == "'s" and index.tokens[place].dep.startswith("nsubj")
        return before not in self.found and (
            self.line.words[before].form.content or key == "," or key in listed("pronouns")
        )

    def _is_state(self, word: int) -> bool:
        """As in "Six dead"."""
        token = self.line.token(word)
        is_predicate = token is not None and (token.pos == "VERB" or token.dep in ("acomp", "oprd"))
        return is_predicate and not self._precedes_noun(word)

    def _after_auxiliary(self, word: int, is_bare: bool) -> Shape | None:
        key = self.line.keys[word]
        if (is_bare or key.endswith("ing")) and not self._is_copied_noun(word):
            return Shape.PRESENT
        return Shape.PAST if self._is_likely(word) and not key.endswith(("s", "ing")) else None

    def _is_gerund(self, word: int) -> bool:
        is_modifier = word == 0 and self._precedes_noun(word)
        return self._is_likely(word) and not (self._is_copied_noun(word) or is_modifier)

    def _is_past(self, word: int, before: int | None, clause: Clause) -> bool:
        if before in self.found:
            return self._is_likely(word) and not self._precedes_noun(word)
        may_modify = self._precedes_noun(word) and (clause.has_verb or before in self.line.amounts)
        if may_modify and not self._acts(word):
            return False
        return self._has_subject(before, clause) and self._is_possible(word)

    def _acts(self, word: int) -> bool:
        """Whether the article has this past form as a verb of the word before it."""
        place, previous = self.line.places[word], self.line.places[word - 1]
        if place is None or previous is None or not self.there[word]:
            return False
        return self.line.index.analysis.subject(place) == previous or (
            word - 1 not in self.line.amounts and previous < place
        )

    def _is_singular(self, word: int, before: int | None) -> bool:
        """Whether "cuts" is a verb rather than a plural."""
        if self._is_likely(word):
            return True
        is_last_hope = self.eager or not any(self.there[other] for other in self.remainder(word))
        return (
            is_last_hope
            and before is not None
            and (not self._is_copied_noun(word) or self._may_be_mistagged(word))
        )

    def _bare(self, word: int, before: int | None, clause: Clause) -> Shape | None:
        """A base form is a verb only after a plural, unless it is its own past, as "cut" is."""
        line = self.line
        is_mistagged = bool(line.matches[word]) and self._may_be_mistagged(word)
        if line.keys[word] in listed("unchanged_pasts") and (self.there[word] or is_mistagged):
            return None if self.has_another(word) else Shape.PAST
        if not (
            before is None
            or line.keys[before].endswith("s")
            or is_plural(line, range(clause.start, word))
        ):
            return None
        is_noun = (self._is_copied_noun(word) and not is_mistagged) or self.has_another(word)
        return Shape.PRESENT if self._is_likely(word) or not is_noun else None
