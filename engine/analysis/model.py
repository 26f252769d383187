"""An analysed article, as plain data. Tokens, sentences and events refer to each other by index."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import NamedTuple, TypeVar

from engine.article import Furniture, Span

SUBJECTS = ("nsubj", "nsubjpass")
LONGEST_SENTENCE = 120
"""Tokens. A longer one is a list or a table, and its parse is not to be trusted."""


class Token(NamedTuple):
    text: str
    """Cleaned text. A hyphenated word is one token."""
    lower: str
    lemma: str
    """In lower case."""
    stem: str
    pos: str
    """Universal part of speech: NOUN, VERB..."""
    tag: str
    """Penn tag: NNS, VBD..."""
    dep: str
    """spaCy's English dependency label: nsubj, dobj, prep, pobj..."""
    head: int
    """A sentence's root is its own head."""
    sentence: int
    entity: str
    """PERSON, ORG, GPE, DATE, MONEY..., or empty."""
    name: int
    """The first token of the entity that this is part of, or -1."""
    spaced: bool
    """Whether a space follows."""
    quoted: bool
    span: Span
    """In the article's own text."""

    @property
    def is_content(self) -> bool:
        return self.pos in ("NOUN", "PROPN", "VERB", "ADJ")


class Sentence(NamedTuple):
    tokens: range
    root: int
    paragraph: int
    item: int
    """Items of a round-up are unrelated and must never be fused."""


@dataclass(frozen=True)
class Parse:
    text: str
    tokens: tuple[Token, ...]
    sentences: tuple[Sentence, ...]
    furniture: tuple[Furniture, ...]

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.tokens]
        for index, token in enumerate(self.tokens):
            if token.head != index:
                children[token.head].append(index)
        return children

    def dependents(self, index: int, *labels: str) -> list[int]:
        return [child for child in self.children[index] if self.tokens[child].dep in labels]

    def dependent(self, index: int, *labels: str) -> int | None:
        for child in self.children[index]:
            if self.tokens[child].dep in labels:
                return child
        return None

    def ancestors(self, index: int) -> Iterator[int]:
        while (head := self.tokens[index].head) != index:
            yield (index := head)

    def subtree(self, index: int) -> list[int]:
        found = [index]
        for member in found:
            found.extend(self.children[member])
        return sorted(found)

    def is_passive(self, verb: int) -> bool:
        token = self.tokens[verb]
        if self.dependent(verb, "auxpass", "nsubjpass", "agent") is not None:
            return True
        if token.tag not in ("VBN", "VBD") or self.dependent(verb, "aux", "dobj") is not None:
            return False
        subject = self.dependent(verb, "nsubj")
        if token.dep == "conj":  # "Ten were killed and 40 injured"
            is_bare = token.tag == "VBN" if subject is None else self.tokens[subject].pos == "NUM"
            return is_bare and self.dependent(token.head, "auxpass") is not None
        return token.tag == "VBN" and token.dep != "ROOT" and subject is None

    def subject(self, verb: int) -> int | None:
        """The grammatical subject, even where it is shared, implied or a relative pronoun."""
        while True:
            token = self.tokens[verb]
            own = self.dependent(verb, *SUBJECTS)
            for helper in self.dependents(verb, "auxpass") if own is None else ():
                own = self.dependent(helper, "nsubj")  # A slip of the parser's.
            if own is not None:
                return self._antecedent(own, verb)
            if token.dep in ("acl", "relcl", "amod"):
                return token.head
            if token.dep not in ("conj", "xcomp", "advcl", "pcomp", "prep", "acomp", "oprd"):
                return None
            controller = self.dependent(token.head, "dobj")
            if controller is not None and (
                token.dep in ("xcomp", "oprd") or token.lower in ("of", "for", "with", "from")
            ):
                return controller
            if token.dep == "prep" and token.lower in ("of", "for", "with"):
                # "Accused him in a filing of lying": the phrase may hang on a later noun.
                above = (i for i in self.ancestors(verb) if self.tokens[i].pos in ("VERB", "AUX"))
                governor = next(above, None)
                if governor is not None and self.tokens[token.head].dep == "pobj":
                    return self.dependent(governor, "dobj", "nsubjpass")
            verb = token.head

    def roles(self, verb: int) -> tuple[int | None, int | None]:
        """Who acts and who is acted on, whatever the voice."""
        subject = self.subject(verb)
        if self.is_passive(verb):
            by = self.dependent(verb, "agent")
            return None if by is None else self.dependent(by, "pobj"), subject
        target = self.dependent(verb, "dobj", "attr", "acomp", "oprd")
        return subject, None if target is None else self._antecedent(target, verb)

    def _antecedent(self, word: int, verb: int) -> int:
        relative = self.tokens[word].tag in ("WP", "WDT") or self.tokens[word].lower == "that"
        return self.tokens[verb].head if relative and self.tokens[verb].dep == "relcl" else word

    def conjuncts(self, index: int) -> list[int]:
        """This word and those joined after it by "and" or "or"."""
        found = [index]
        for member in found:
            found += self.dependents(member, "conj")
        return found

    def phrase(self, index: int) -> list[int]:
        """A noun with the words that name or count it: "three former bank directors"."""
        found = [index]
        for member in found:
            found += self.dependents(member, "compound", "amod", "nummod", "nmod", "quantmod")
            for partner in self.dependents(member, "conj"):
                if self.tokens[partner - 1].text == "&":
                    found += [partner - 1, partner]
            for owner in self.dependents(member, "poss"):
                found += [owner, *self.dependents(owner, "case")]
        return sorted(found)

    def wording(self, indices: list[int] | range) -> str:
        """These tokens as text, spaced as in the article."""
        pieces = []
        previous = None
        for index in indices:
            if previous is not None and (self.tokens[previous].spaced or index != previous + 1):
                pieces.append(" ")
            pieces.append(self.tokens[index].text)
            previous = index
        return "".join(pieces)

    @cached_property
    def sentence_texts(self) -> list[str]:
        return [self.wording(sentence.tokens) for sentence in self.sentences]

    def span(self, first: int, last: int) -> Span:
        return Span(self.tokens[first].span.start, self.tokens[last].span.end)


class Event(NamedTuple):
    """Who did what to whom. A passive is turned round: its agent is the subject."""

    predicate: int
    subject: int | None
    object: int | None
    particles: tuple[int, ...]
    """The rest of a phrasal or prepositional verb: "up" in "give up", "on" in "agree on"."""
    sentence: int
    passive: bool
    negated: bool
    modality: str
    """What keeps it from being plain fact ("may", "plans to", "if", "allegedly"), or empty."""
    tense: str
    """"past", "present" or "future"."""
    speaker: int | None

    @property
    def words(self) -> list[int]:
        return [word for word in (self.subject, self.predicate, self.object) if word is not None]


@dataclass(frozen=True)
class Analysis(Parse):
    referents: Mapping[int, int]
    """From a pronoun, short name or description to the head of its fullest mention."""
    events: tuple[Event, ...]
    chains: tuple[tuple[int, ...], ...]
    """Lexical chains, each its tokens in order. Every content word is in exactly one."""

    @cached_property
    def chain_of(self) -> dict[int, int]:
        return {token: number for number, chain in enumerate(self.chains) for token in chain}

    def referent(self, index: int) -> int:
        return self.referents.get(index, index)


Parsed = TypeVar("Parsed", bound=Parse)
Result = TypeVar("Result")


def per_article(work: Callable[[Parsed], Result]) -> Callable[[Parsed], Result]:
    """Keeps the result for the last two articles. They go by identity, since hashing is slow."""
    recent: deque[tuple[Parsed, Result]] = deque(maxlen=2)

    @wraps(work)
    def recall(parse: Parsed) -> Result:
        for known, result in tuple(recent):
            if known is parse:
                return result
        recent.append((parse, result := work(parse)))
        return result

    return recall
