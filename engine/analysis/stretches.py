"""Scopes that word order gives, whatever the parse: each with the stretch of words it covers."""

from collections.abc import Iterator
from functools import cache

from engine.analysis.cues import FINITE, SOURCED, Kind, Scope, cues, listed, spelt_out
from engine.analysis.model import Parse

Stretch = tuple[Scope, range]
PAUSES = (",", ";", ":", "—", "–", "--", "-", ".")


def stretches(parse: Parse, sentence: int) -> Iterator[Stretch]:
    reader = _Reader(parse, parse.sentences[sentence].tokens)
    for index in reader.words:
        yield from reader.opened_by(index)


@cache
def _condition_openers() -> frozenset[str]:
    return frozenset(mark.split()[0] for mark in listed("condition_marks"))


@cache
def _idiom_openers() -> frozenset[str]:
    return frozenset(phrase.split()[0] for phrase in cues("phrases"))


def _tag_kind(lemma: str) -> Kind | None:
    """What a closing ", police said" or ", experts believe" makes of the words before it."""
    kind = cues("governors").get(lemma)
    return kind if kind in SOURCED else Kind.CLAIM if lemma in listed("closing_verbs") else None


class _Reader:
    def __init__(self, parse: Parse, words: range) -> None:
        self.parse = parse
        self.tokens = parse.tokens
        self.words = words

    def opened_by(self, index: int) -> Iterator[Stretch]:
        token = self.tokens[index]
        if token.lower == "according":
            yield Scope(Kind.REPORT, index, "according to"), self.words
        elif token.lower == "per" and self._lower(index - 1) in ("", ","):
            yield Scope(Kind.REPORT, index, "per"), self.words
        elif token.lower in ("to", "of", "with", "for", "from", "on", "against", "over", "than"):
            yield from self._governed(index)
        elif (kind := _tag_kind(token.lemma)) and self._closes_a_statement(index):
            yield Scope(kind, index, token.lower), range(self.words.start, index)
        if token.pos in ("AUX", "ADV", "DET", "PART"):
            yield from self._modified(index)
        elif token.pos == "VERB" and self._lower(index + 1).endswith("ing"):
            kind = cues("governors").get(token.lemma)
            if (
                kind
                and kind not in SOURCED
                and self.tokens[index + 1].dep not in ("amod", "compound")
            ):
                yield Scope(kind, index, token.lower), range(index + 1, index + 2)
        if token.lower in _condition_openers():
            yield from self._condition(index)
        if token.lower in _idiom_openers():
            yield from self._idiom(index)
        if self._gives_a_viewpoint(index):
            yield Scope(Kind.CLAIM, index, token.lower), self.words
        if token.lemma in listed("accounts"):
            yield from self._denied(index)
        if token.lower in listed("superseded"):
            yield from self._superseded(index)

    def _lower(self, index: int) -> str:
        return self.tokens[index].lower if index in self.words else ""

    def _clause_from(self, start: int) -> range:
        """Up to the next pause, or the next clause that stands by itself."""
        end = start + 1
        while end < self.words.stop and not (
            self._lower(end) in PAUSES or self._lower(end) in listed("clause_openers")
        ):
            end += 1
        return range(start, end)

    def _idiom(self, start: int) -> Iterator[Stretch]:
        """What follows "by no means" or "in all likelihood"."""
        for end in range(start + 2, min(start + 5, self.words.stop - 1)):
            phrase = " ".join(map(self._lower, range(start, end)))
            if kind := cues("phrases").get(phrase):
                cue = max(range(start, end), key=lambda i: len(self._lower(i)))
                yield Scope(kind, cue, phrase), self._clause_from(end)

    def _gives_a_viewpoint(self, index: int) -> bool:
        """As in "in the view of critics", "by his account" or "as she tells it"."""
        token = self.tokens[index]
        if token.lemma in ("see", "tell") and self._lower(index + 1) == "it":
            before = map(self._lower, range(index - 7, index))
            return self._lower(index + 2) in PAUSES and not {"as", "hear", "way"}.isdisjoint(before)
        if token.lower == "believed" and self._lower(index - 2) == "to":
            return "if" in map(self._lower, range(index - 9, index))
        if token.lemma not in listed("viewpoints") or token.dep != "pobj":
            return False
        has_owner = self.parse.dependent(index, "poss") is not None or (
            (self._lower(index - 1), self._lower(index + 1)) == ("the", "of")
        )
        is_set_off = self._lower(token.head - 1) in ("", "but", "least", "going", *PAUSES)
        return has_owner and is_set_off and self._lower(token.head) in ("in", "by")

    def _modified(self, index: int) -> Iterator[Stretch]:
        """The verb in "will no longer offer" or "may well have been hacked"."""
        token = self.tokens[index]
        kind = cues("modifiers").get(token.lemma)
        if kind is None or self._lower(index + 1) in ("only", "just") or token.lower == "instead":
            return
        verb = index + 1
        while (
            verb in self.words
            and self.tokens[verb].pos in ("AUX", "ADV", "PART")
            and verb < index + 6
        ):
            verb += 1
        if (
            verb in self.words
            and self.tokens[verb].pos == "VERB"
            and self.tokens[verb].dep != "amod"
        ):
            wording = "no longer" if self._lower(index + 1) == "longer" else spelt_out(token)
            yield Scope(kind, index, wording), range(verb, verb + 1)

    def _governed(self, link: int) -> Iterator[Stretch]:
        """The verb in "yet to reach", "asked a judge to jail" or "acquitted her of poisoning"."""
        verb, word = link + 1, self._lower(link)
        is_gerund = self._lower(verb).endswith("ing")
        is_infinitive = word == "to" and self.tokens[link].dep == "aux"
        if not (is_gerund or is_infinitive):
            return
        for index in range(link - 1, max(self.words.start, link - 9) - 1, -1):
            token = self.tokens[index]
            kind = (
                cues("governors").get(f"{token.lemma} {word}")
                if is_gerund or index > link - 3
                else None
            )
            if (
                is_infinitive
                and cues("governors").get(token.lemma) is Kind.WISH
                and token.dep != "compound"
                and self._is_unclaimed(verb)
            ):
                kind = Kind.WISH
            if kind:
                clause = self._clause_from(verb)
                ends = (
                    i
                    for i in clause[1:]
                    if is_gerund or self.tokens[i].tag in FINITE or self._lower(i) == "and"
                )
                reach = range(verb, next(ends, clause.stop))
                yield Scope(kind, index, f"{token.lower} {word}"), reach
                return
            if (token.pos == "VERB" and token.dep != "amod") or token.lower in PAUSES:
                return

    def _is_unclaimed(self, verb: int) -> bool:
        """Whether the parse has made no noun or verb the owner of this infinitive."""
        return self.tokens[verb].dep not in ("xcomp", "acl", "relcl")

    def _closes_a_statement(self, verb: int) -> bool:
        """Whether this is the verb of ", police said" or ", said a spokesman"."""
        is_last = self._lower(verb + 1) == "." and self.tokens[verb].tag == "NNS"
        if (
            self.tokens[verb].tag not in ("VBD", "VBZ", "VBP", "VBN")
            and self._lower(verb) not in ("allege", "contend", "say")
            and not (is_last and self._names_a_source(verb))
        ):
            return False
        after = self.tokens[verb + 1 : self._clause_from(verb).stop]
        for word in after:
            if word.tag in ("WDT", "WP", "WRB", "IN") and word.lower != "that":
                break
            if word.tag in FINITE or word.lower in ("that", "to"):
                return False
        if self._lower(verb + 1) in (",", ":") and self._lower(verb + 2) == '"':
            return False
        for index in range(verb - 1, self.words.start + 2, -1):
            word = self.tokens[index]
            if word.lower == ",":
                return not self._is_main_verb(verb)
            if word.tag in ("WP", "WDT", "CC") or word.lower in listed("clause_openers"):
                return False
            if word.tag in FINITE and word.pos != "AUX" and not self._names_a_source(index):
                return False
        return False

    def _names_a_source(self, end: int) -> bool:
        """As ", a lawsuit filed Monday claims" does, though "filed" looks like its verb."""
        recent = [word.lemma for word in self.tokens[max(end - 6, self.words.start) : end]]
        return "," in recent and not listed("documents").isdisjoint(recent[recent.index(",") :])

    def _is_main_verb(self, verb: int) -> bool:
        """As in "Acme, a retailer, reported a loss"."""
        takes_object = (
            self.parse.dependent(verb, "dobj", "auxpass") is not None
            or self._lower(verb + 1) == "with"
        )
        if takes_object and self.tokens[verb].lemma not in ("tell", "warn"):
            return True
        earlier = self.tokens[self.words.start : verb]
        return self._lower(verb - 1) == "," and not any(
            word.tag in FINITE and self.tokens[word.head].dep != "relcl" and word.dep != "relcl"
            for word in earlier
        )

    def _condition(self, start: int) -> Iterator[Stretch]:
        phrases = (" ".join(map(self._lower, range(start, start + size))) for size in (1, 2, 3))
        phrase = next((phrase for phrase in phrases if phrase in listed("condition_marks")), "")
        clause = self._clause_from(start + phrase.count(" "))
        if not phrase or not self._sets_a_condition(phrase, start, clause):
            return
        if phrase != "without":
            yield Scope(Kind.SUPPOSITION, start, phrase), clause
        if phrase in ("until", "once"):
            return
        for index in self.words:
            is_to_come = self.tokens[index].tag == "MD" or (
                self._lower(index) == "to" and self.tokens[index].dep == "aux"
            )
            if is_to_come and index not in clause and index != start:
                if self._is_added_case(index, start):
                    continue
                end = self._clause_from(index).stop
                yield (
                    Scope(Kind.CONDITION, start, phrase),
                    range(index, min(end, start) if index < start else end),
                )

    def _is_added_case(self, modal: int, mark: int) -> bool:
        """In "will take a year, and longer if it rains", the year is not in doubt."""
        return any(
            self._lower(i) in ("and", "or") and self.tokens[i + 1].tag in ("JJR", "RBR")
            for i in range(max(modal, mark - 4), mark)
        )

    def _sets_a_condition(self, phrase: str, start: int, clause: range) -> bool:
        if self._lower(start - 1) in ("even", "as", "see", "ask", "asked", "be"):
            return False
        if phrase in listed("weak_condition_marks"):
            return self.tokens[start].dep != "acl" and any(
                self.tokens[index].tag in ("VBZ", "VBP") for index in clause[1:]
            )
        if phrase in ("should", "had", "were"):
            return self._inverts(start) and (phrase == "should" or start == self.words.start)
        if phrase == "without":
            return start == self.words.start
        return self.tokens[start].dep != "amod"

    def _inverts(self, should: int) -> bool:
        """As in "Should talks fail, ..." or "will close should talks fail"."""
        following = self.tokens[min(should + 1, self.words[-1])]
        return (
            following.pos in ("DET", "NOUN", "PROPN", "PRON", "ADJ")
            and self._lower(self.words[-1]) != "?"
        )

    def _denied(self, account: int) -> Iterator[Stretch]:
        """The claim in: called reports that he will quit "nonsense"."""
        for index in self.words:
            if index != account and (verdict := self._verdict(index)):
                scope = Scope(Kind.DENIAL, index, verdict)
                reach = self._clause_from(account)
                yield (
                    scope,
                    range(
                        account + 1, index if index in reach and index > account + 2 else reach.stop
                    ),
                )
                return

    def _verdict(self, index: int) -> str:
        """The "nonsense" or "no truth" that stands here, if any."""
        lemma = self.tokens[index].lemma
        if lemma in listed("truths"):
            before = map(spelt_out, self.tokens[max(index - 3, self.words.start) : index])
            negator = next((word for word in before if word in ("no", "not", "without")), "")
            return negator and f"{negator} {self._lower(index)}"
        return self._lower(index) if lemma in listed("verdicts") else ""

    def _superseded(self, marker: int) -> Iterator[Stretch]:
        """The first account in "police at first said X, but now believe Y"."""
        if self._lower(marker) not in ("initially", "originally"):
            nearby = self.tokens[marker + 1 : min(marker + 3, self.words.stop)]
            if not any(word.lemma in listed("first_accounts") for word in nearby):
                return
            last = min(self.tokens[marker].sentence + 1, len(self.parse.sentences) - 1)
            around = self.tokens[self.words.start : self.parse.sentences[last].tokens.stop]
            is_withdrawn = self._lower(marker - 1) == "had" and self._lower(marker) != "once"
            if not (is_withdrawn or any(word.lower in listed("corrections") for word in around)):
                return
        start = marker + (self._lower(marker + 1) == ",")
        yield Scope(Kind.SUPERSEDED, marker, self._lower(marker)), self._clause_from(start)
