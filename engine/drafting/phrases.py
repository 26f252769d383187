"""Part of the parse as a tree of headline words, each marked as required or free to drop.

The search may cut the tree only at a word that is not required.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from engine.analysis.model import SUBJECTS, Analysis
from engine.article import Span
from engine.drafting.grammar import PLACES, Grammar, listed, spelling
from engine.drafting.verbs import headline_tense, is_plural

SHORT_QUOTATION = 4


@dataclass
class Phrase:
    text: str
    token: int | None = None
    required: bool = True
    before: list["Phrase"] = field(default_factory=list)
    after: list["Phrase"] = field(default_factory=list)

    def words(self) -> Iterator["Phrase"]:
        for phrase in self.before:
            yield from phrase.words()
        yield self
        for phrase in self.after:
            yield from phrase.words()

    def opened_by(self, text: str) -> "Phrase":
        self.before.insert(0, Phrase(text))
        return self


class Phraser:
    """Builds phrases of one article. None stands for one that no headline could carry."""

    def __init__(
        self, analysis: Analysis, kept: Sequence[float], ignored: Collection[Span]
    ) -> None:
        self.analysis = analysis
        self.tokens = analysis.tokens
        self.grammar = Grammar(analysis, kept)
        self.ignored = ignored
        self.wording: dict[int, str] = {}
        self.known: Collection[int] = ()
        """Referents that the headline names, so that a pronoun may stand for them."""
        self._standing_alone = {
            token.lower
            for before, token in zip(self.tokens, self.tokens[1:], strict=False)
            if token.pos == "PROPN"
            and token.dep != "compound"
            and (before.pos != "PROPN" or before.lower in listed("honorifics"))
        }

    def begin(self, verb: int) -> None:
        """Start on this verb's clause, with nothing left over from the last."""
        self.wording, self.known = {}, ()
        self.grammar.keep_scopes(verb)

    def phrase(self, index: int, without: Collection[int] = ()) -> Phrase | None:
        token = self.tokens[index]
        if token.span in self.ignored:
            return None
        if (
            token.lower in listed("pointing")
            and token.text != "US"
            and not self.grammar.is_time(token.head)
        ):
            return None
        if token.tag in ("PRP", "PRP$") and self.analysis.referent(index) not in self.known:
            referent = self.analysis.referent(index)
            if token.tag == "PRP" and referent != index:
                named = {self.tokens[word].tag for word in self.analysis.subtree(referent)}
                return None if "PRP" in named else self.mention(referent)
            if token.lower != "it" or token.dep not in SUBJECTS:
                return None
        phrase = Phrase(self._text(index), index)
        children = [child for child in self.grammar.dependents(index) if child not in without]
        for child in children:
            required = self.grammar.is_required(child)
            part = self._part(child)
            if part is None:
                if required:
                    return None
                continue
            part.required = required
            (phrase.before if child < index else phrase.after).append(part)
        if token.dep == "prep" and not phrase.after and self.analysis.children[index]:
            return None  # Its object was a date or an aside.
        if token.entity == "PERSON":
            self._group_name(phrase, index)
        self._quote(phrase, index)
        return phrase

    def mention(self, noun: int) -> Phrase | None:
        """A noun phrase lifted out of its own sentence."""
        if self.tokens[noun].pos == "PRON" or self.grammar.is_time(noun):
            return None
        apart = self.analysis.dependents(noun, "conj", "relcl", "acl", "appos")
        return self.phrase(noun, [word for word in apart if self.tokens[word - 1].text != "&"])

    def tensed(self, verb: int, subject: int, keep_past: bool = False) -> None:
        plural = is_plural(self.analysis, subject, verb)
        self.wording |= headline_tense(self.analysis, verb, plural, keep_past)
        for other in self.analysis.dependents(verb, "conj", "advcl"):
            marks = {
                self.tokens[mark].lower
                for mark in self.analysis.dependents(other, "mark", "advmod")
            }
            its_own = self.analysis.dependent(other, *SUBJECTS)
            joined = self.tokens[other].dep == "conj" and self.tokens[other].tag != "VB"
            if (
                its_own is not None
                and self.tokens[its_own].pos == "PRON"
                and self.analysis.is_passive(other)
            ):
                continue
            if self.tokens[other].pos == "VERB" and (
                joined or (its_own is not None and marks & listed("simultaneous"))
            ):
                self.tensed(other, subject if its_own is None else its_own, keep_past)

    def _text(self, index: int) -> str:
        return self.wording[index] if index in self.wording else spelling(self.analysis, index)

    def _part(self, index: int) -> Phrase | None:
        """A dependent with the punctuation or conjunction that joins it to its head."""
        token = self.tokens[index]
        part = self.phrase(index)
        if part is None:
            return None
        if token.dep == "conj":
            if self.grammar.only_tells(index):
                return None
            return part.opened_by(self._conjunction(index))
        if self.grammar.is_age(index):
            part.after.append(Phrase(","))
            return part.opened_by(",")
        is_participle = token.dep == "advcl" and token.tag in ("VBG", "VBN") and index > token.head
        bare = self.analysis.dependent(index, "mark", "advmod") is None
        if is_participle and bare and self.grammar.opener(index) == ",":
            return part.opened_by(",")
        return part

    def _conjunction(self, conjunct: int) -> str:
        token = self.tokens[conjunct]
        head = self.tokens[token.head]
        link = self.analysis.dependent(token.head, "cc")
        word = "," if link is None else self.tokens[link].lower
        if word == "&" or token.name == head.name != -1:
            return ""
        if word not in ("and", "as"):
            return word
        if self.analysis.dependent(conjunct, *SUBJECTS) is not None:
            return ";"
        is_list = head.dep in (*SUBJECTS, "conj", "ROOT", "dobj") and token.pos != "ADJ"
        return "," if is_list else "and"

    def _group_name(self, phrase: Phrase, surname: int) -> None:
        """Given names go or stay together, and so does a title with its "former"."""
        name = self.tokens[surname].name
        given: list[Phrase] = []
        title: list[Phrase] = []
        for part in phrase.before:
            in_name = part.token is not None and self.tokens[part.token].name == name
            (given if in_name else title).append(part)
        phrase.before = []
        if title:
            for part in title[:-1]:
                token = self.tokens[part.token or 0]
                part.required |= token.dep == "compound" and token.entity not in PLACES
            title[-1].before[:0] = title[:-1]
            title[-1].required = self.tokens[title[-1].token or 0].dep == "det"
            phrase.before.append(title[-1])
        if given:
            for word in (word for part in given for word in part.words()):
                word.required = True
            given[-1].before[:0] = given[:-1]
            given[-1].required = self.tokens[surname].lower not in self._standing_alone
            phrase.before.append(given[-1])

    def _quote(self, phrase: Phrase, index: int) -> None:
        """A few quoted words stay whole and in their quotation marks."""
        token = self.tokens[index]
        if not token.quoted or self.tokens[token.head].quoted:
            return
        first = last = index
        while first > 0 and self.tokens[first - 1].quoted:
            first -= 1
        while last + 1 < len(self.tokens) and self.tokens[last + 1].quoted:
            last += 1
        inside = [
            word for word in phrase.words() if first <= (word.token or -1) <= last and word.text
        ]
        said = [i for i in range(first, last + 1) if self.tokens[i].pos not in ("PUNCT", "DET")]
        if 0 < len(said) <= len(inside) <= SHORT_QUOTATION:
            for word in inside:
                word.required = True
            inside[0].text = "'" + inside[0].text
            inside[-1].text += "'"
