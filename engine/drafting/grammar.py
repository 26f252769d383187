"""What a headline must keep of a sentence, and what it always leaves out."""

from collections.abc import Iterator, Sequence

import resources
from engine.analysis import wordnet
from engine.analysis.cues import cues
from engine.analysis.model import SUBJECTS, Parse
from engine.analysis.scopes import SOURCED, Scopes
from engine.checking.records import narrowed_records
from engine.reading import lexicon

PLACES = ("GPE", "NORP", "LOC")
INDISPENSABLE = 0.97
"""A dependent that headlines keep this often is required."""
COMPLETING = 0.5
"""The same, for the phrase that follows a verb with no object."""


def listed(key: str) -> frozenset[str]:
    return resources.words("grammar", key)


def spelling(parse: Parse, index: int) -> str:
    """A word as it is written inside a headline: in full, and with a capital only if a name."""
    token = parse.tokens[index]
    if token.pos in ("AUX", "ADV"):
        if token.lower == "'s":
            return "is"
        if full := resources.table("grammar")["full_forms"].get(token.lower):
            return full
    opens = index == parse.sentences[token.sentence].tokens.start or (
        parse.tokens[index - 1].text == '"' and token.pos not in ("NOUN", "ADJ")
    )
    if not (opens and token.text[1:].islower()) or token.entity in (*PLACES, "PERSON", "ORG"):
        return token.text
    # The tagger takes an unfamiliar name for a common word when it opens a sentence.
    is_common = token.pos != "PROPN" and lexicon.is_common(token.lower.split("-")[0])
    return token.lower if is_common else token.text


class Grammar:
    def __init__(self, parse: Parse, kept: Sequence[float]) -> None:
        self.parse = parse
        self.tokens = parse.tokens
        self.kept = kept
        self.scopes = Scopes(parse)
        self.scoping: set[int] = set()

    def keep_scopes(self, verb: int) -> None:
        """Require every negation, hedge and condition that stands over this verb."""
        cues = [scope.cue for scope in self.scopes.over(verb) if scope.kind not in SOURCED]
        self.scoping = {word for cue in cues for word in (cue, *self.parse.ancestors(cue))}

    def dependents(self, index: int) -> Iterator[int]:
        """What may appear under a word. A dropped date hands up what the parser hung on it."""
        for child in self.parse.children[index]:
            if self._only_dates(child):
                for holder in (child, *self.parse.dependents(child, "pobj")):
                    for stray in self.parse.dependents(holder, "prep", "advcl"):
                        if stray > index and not self._only_dates(stray):
                            yield stray
            elif not self._is_dropped(child):
                yield child

    def is_required(self, index: int) -> bool:
        token = self.tokens[index]
        if self.is_age(index):
            return False
        return (
            token.dep in listed("required_links")
            or index in self.scoping
            or token.lower in listed("meaningful")
            or token.tag in ("WRB", "JJS", "JJR", "RBS")
            or self.kept[index] > INDISPENSABLE
            or self._is_part_of_name(index)
            or self._is_bound(index)
            or bool(narrowed_records(self.parse, index))
            or self._is_needed_conjunct(index)
            or self._is_complement(index)
        )

    def only_tells(self, verb: int) -> bool:
        """As in "..., the judge ruled": what was said came first, and is an event of its own."""
        later = [self.tokens[child] for child in self.parse.children[verb] if child > verb]
        if (
            self.tokens[verb].pos != "VERB"
            or self.parse.is_passive(verb)
            or any(
                each.dep in ("ccomp", "dobj", "xcomp", "attr", "acomp")
                or each.lower in ("of", "about", "against")
                for each in later
            )
        ):
            return False
        is_telling = cues("governors").get(self.tokens[verb].lemma) in SOURCED
        return is_telling or self.parse.dependent(verb, "ccomp") is not None

    def is_time(self, index: int) -> bool:
        token = self.tokens[index]
        return token.lower in listed("days") or (
            token.lower in listed("recent_periods")
            and self.parse.dependent(index, "nummod") is None
            and self.tokens[index - 1].lower != "next"
        )

    def is_age(self, index: int) -> bool:
        token = self.tokens[index]
        is_aside = token.dep in ("appos", "amod") and self.tokens[index - 1].text == ","
        return is_aside and token.text.isdigit() and len(token.text) < 4

    def opener(self, index: int) -> str:
        """The mark or word just before a phrase."""
        while (children := self.parse.children[index]) and children[0] < index:
            if self.tokens[children[0]].text in (",", "(", "—"):
                return self.tokens[children[0]].text
            index = children[0]
        return self.tokens[index - 1].text if index else ""

    def _only_dates(self, index: int) -> bool:
        token = self.tokens[index]
        if token.dep == "prep" and token.lower in ("on", "at", "in", "over", "during", "for"):
            noun = self.parse.dependent(index, "pobj")
            return noun is not None and self.is_time(noun)
        is_name = token.dep == "compound" and token.entity not in ("DATE", "TIME")
        return token.dep not in ("pobj", *SUBJECTS) and not is_name and self.is_time(index)

    def _is_dropped(self, index: int) -> bool:
        token = self.tokens[index]
        head = self.tokens[token.head]
        if token.text == "&" or (token.dep == "cc" and token.name == head.name != -1):
            return False
        if token.dep in listed("dropped_links") or token.pos == "PUNCT":
            return True
        if token.lower in listed("articles"):
            fixed = head.lower in listed("with_article") and token.head == index + 1
            return not (fixed and head.dep != "poss") and head.dep != "npadvmod"
        if token.lower in listed("honorifics"):
            return True
        if token.dep == "mark":
            return token.lower == "that" and head.dep == "ccomp"
        if token.dep == "advmod" and token.lower in listed("idle"):
            return head.pos in ("VERB", "AUX") and not self.parse.children[index]
        return self._is_aside(index)

    def _is_aside(self, index: int) -> bool:
        token, opener = self.tokens[index], self.opener(index)
        if opener == "," and index > token.head and not self.is_age(index):
            return token.dep in ("relcl", "acl", "appos", "npadvmod", "dobj", "amod", "advmod")
        return opener in ("(", "—") and token.dep not in ("pobj", *SUBJECTS)

    def _is_part_of_name(self, index: int) -> bool:
        """Of a name or an amount. A person's given names and title are grouped apart."""
        token = self.tokens[index]
        head = self.tokens[token.head]
        if token.dep == "cc" or (head.pos in ("NUM", "SYM") and index < token.head):
            return True
        if head.entity in ("PERSON", "DATE"):
            return False
        if token.dep in ("compound", "nmod") and token.pos == head.pos == "PROPN":
            return token.lower not in ("u.s.", "us", "uk") or token.name == head.name
        return token.name == head.name != -1

    def _is_bound(self, index: int) -> bool:
        """Whether this and its head are written as one or are a set phrase: "second thoughts"."""
        head = self.tokens[index].head
        first, second = self.tokens[min(index, head)], self.tokens[max(index, head)]
        if abs(index - head) != 1:
            return False
        words = f"{first.lower} {second.lemma}" if index < head else f"{first.lemma} {second.lower}"
        return not first.spaced or bool(wordnet.entry(words, self.tokens[head].pos).senses)

    def _is_needed_conjunct(self, index: int) -> bool:
        token = self.tokens[index]
        if token.dep != "conj":
            return False
        head = self.tokens[token.head]
        links = {self.tokens[cc].lower for cc in self.parse.dependents(token.head, "cc")}
        joint = head.dep in (*SUBJECTS, "conj", "amod", "compound", "nmod") and head.pos != "VERB"
        return joint or bool(links & {"or", "nor"}) or self.tokens[head.head].lower == "between"

    def _is_complement(self, index: int) -> bool:
        token = self.tokens[index]
        head = self.tokens[token.head]
        if token.tag == "VBG" and self.tokens[index - 1].pos == "ADP":
            return True  # "of ousting chairman", which the parser may take for an adjective.
        if token.dep == "prep":
            relative = self.tokens[min(index + 1, len(self.tokens) - 1)].tag in ("WDT", "WP")
            if relative or token.lower == "than" or head.pos == "ADP":
                return True
            if f"{head.lemma} {token.lower}" in listed("governing"):
                return True
            if token.lower == "of" and head.pos != "PROPN":
                return head.pos != "NOUN" or head.lemma in listed("partitives")
        if head.pos not in ("VERB", "AUX") or index < token.head:
            return False
        following = [child for child in self.parse.children[token.head] if child > token.head]
        if any(self.tokens[child].dep in ("dobj", "attr", "acomp") for child in following):
            return False
        first = next(
            (c for c in following if self.tokens[c].dep != "advmod" and not self._only_dates(c)),
            None,
        )
        return index == first and (
            head.lemma == "be" or head.tag == "VBG" or self.kept[index] > COMPLETING
        )
