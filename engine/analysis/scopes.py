"""What stands between a word and plain fact: negation, hedges, plans, conditions and sources.

Scopes flow down the parse tree. A word inherits its head's, as far as the link between them lets
them through, and gains those that its head imposes ("failed to") or its modifiers add ("may").
The parser often misreads a long lead, so those that word order alone gives are added.
"""

from collections.abc import Iterator

from engine.analysis.cues import FINITE, NEGATIVE, SOURCED, Kind, Scope, cues, listed, spelt_out
from engine.analysis.model import Parse
from engine.analysis.stretches import stretches

SUBJECTS = ("nsubj", "nsubjpass", "csubj")
CLAUSES = ("xcomp", "ccomp", "acl", "relcl", "advcl", "pcomp", "csubj")


class Scopes:
    """Worked out for a word when it is first asked for."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.tokens = parse.tokens
        self._known: dict[int, tuple[tuple[Scope, ...], tuple[Scope, ...]]] = {}
        self._answers: dict[int, tuple[Scope, ...]] = {}
        self._stretches: dict[int, list[tuple[Scope, range]]] = {}

    def over(self, index: int) -> tuple[Scope, ...]:
        """Outermost first."""
        if index not in self._answers:
            self._answers[index] = self._gather(index)
        return self._answers[index]

    def _gather(self, index: int) -> tuple[Scope, ...]:
        pending = [index]
        while pending[-1] not in self._known and self.tokens[pending[-1]].head != pending[-1]:
            pending.append(self.tokens[pending[-1]].head)
        for word in reversed(pending):
            if word not in self._known:
                self._known[word] = tuple(self._outer(word)), tuple(self._own(word))
        outer, own = self._known[index]
        ordered = list(self._by_order(index))
        conditions = [
            scope for scope in ordered if scope.kind in (Kind.CONDITION, Kind.SUPPOSITION)
        ]
        by_cue = {scope.cue: scope for scope in (*ordered, *outer, *own, *conditions)}
        return tuple(by_cue.values())

    def _by_order(self, index: int) -> Iterator[Scope]:
        sentence = self.tokens[index].sentence
        if sentence not in self._stretches:
            self._stretches[sentence] = list(stretches(self.parse, sentence))
        return (scope for scope, reach in self._stretches[sentence] if index in reach)

    def speaker(self, cue: int) -> int | None:
        """Whose word it is, given the "said" or "according"."""
        if self.tokens[cue].lower == "according":
            to = self.parse.dependent(cue, "prep")
            return None if to is None else self.parse.dependent(to, "pobj")
        if self.tokens[cue].lemma in ("per", "quote"):
            return self.parse.dependent(cue, "pobj", "dobj", "nsubjpass")
        if self.tokens[cue].lemma in listed("viewpoints") and self.tokens[cue].dep == "pobj":
            of = self.parse.dependent(cue, "prep")
            return self.parse.dependent(cue if of is None else of, "poss", "pobj")
        sentence = self.parse.sentences[self.tokens[cue].sentence].tokens
        comma = next(
            (i for i in range(cue - 2, sentence.start, -1) if self.tokens[i].lower == ","), cue
        )
        subject = self.parse.dependent(cue, "nsubj")
        if subject is not None and not any(
            self.tokens[i].tag == "WP" for i in range(comma, subject)
        ):
            return subject
        # Where the parse has lost the speaker, it is the first noun after the comma.
        nouns = (i for i in range(comma, cue) if self.tokens[i].pos in ("NOUN", "PROPN"))
        first = next(
            (i for i in nouns if self.tokens[i + 1].pos not in ("NOUN", "PROPN", "PART")), None
        )
        return (
            self.parse.roles(cue)[0]
            if first is None
            or (self.tokens[cue].dep == "conj" and self.tokens[first].dep != "nsubj")
            else first
        )

    def is_finite(self, verb: int) -> bool:
        group = [verb, *self.parse.dependents(verb, "aux", "auxpass")]
        return any(self.tokens[word].tag in FINITE for word in group)

    def is_predicate(self, link: int) -> bool:
        """Whether this preposition opens what is said of the subject: "was at fault"."""
        verb = self.tokens[link].head
        return (
            self.tokens[verb].lemma == "be"
            and verb < link
            and all(word.dep in ("neg", "advmod") for word in self.tokens[verb + 1 : link])
        )

    def _outer(self, index: int) -> Iterator[Scope]:
        token = self.tokens[index]
        if token.head == index:
            if token.quoted:
                yield Scope(Kind.CLAIM, index, "")
            return
        yield from self._inherited(index)
        if imposed := self._imposed(index):
            yield imposed

    def _inherited(self, index: int) -> Iterator[Scope]:
        token, head = self.tokens[index], self.tokens[self.tokens[index].head]
        outer, own = self._known[token.head]
        if token.dep == "conj":
            if (
                self.is_finite(index) and not self.is_finite(token.head) and token.tag != "VBD"
            ) or (token.tag in FINITE and head.tag == "VB" and head.dep != "ccomp"):
                outer = tuple(scope for scope in outer if scope.kind in SOURCED)
            yield from outer
            yield from (scope for scope in own if self._is_shared(scope, index))
            return
        stands_alone = self._stands_alone(index)
        for scope in outer + own:
            if scope.cue == index or scope.kind is Kind.PURPOSE:
                continue
            if scope.kind in SOURCED or not (
                stands_alone
                or (
                    token.dep == "advcl"
                    and (scope.kind in NEGATIVE or self._is_afterthought(index, scope))
                )
            ):
                yield scope

    def _stands_alone(self, index: int) -> bool:
        """Whether this part is asserted whatever becomes of its head."""
        token = self.tokens[index]
        if token.dep == "advcl":
            return self.is_finite(index) or self.parse.dependent(index, "mark") is not None
        if token.dep == "ccomp" and self.is_finite(index):
            head = self.tokens[token.head]
            follows_now = any(
                self.tokens[i - 1].lower in ("now", "so")
                for i in self.parse.dependents(index, "mark")
            )
            return follows_now or head.lemma in ("know", "realize", "realise", "regret")
        if token.dep == "prep":
            return token.lower in listed("background") and not (
                self.is_predicate(index) or self._governor(token.head, index)
            )
        if token.dep in ("relcl", "acl"):
            is_telling = cues("governors").get(token.lemma) in SOURCED and token.tag == "VBG"
            if is_telling and self.tokens[token.head].lemma in listed("accounts"):
                return False  # "Denied posts saying that"
            is_empty = any(
                self.tokens[i].lower == "no"
                for i in self.parse.dependents(token.head, "det", "neg")
            )
            return not (is_empty or self._is_infinitive(index) or self._has_that(index))
        return token.dep in ("appos", "parataxis", "amod", "poss")

    def _is_afterthought(self, index: int, scope: Scope) -> bool:
        """ "Urged him to quit, breaking with leaders": the breaking is not what was urged."""
        token = self.tokens[index]
        return (
            token.tag == "VBG"
            and self.tokens[index - 1].lower == ","
            and scope.kind is Kind.WISH
            and self.tokens[scope.cue].pos != "AUX"
        )

    def _is_shared(self, scope: Scope, conjunct: int) -> bool:
        """Whether "may close or move" and the like carry a modifier to the second verb."""
        token = self.tokens[conjunct]
        if scope.kind in SOURCED:
            return True
        links = {self.tokens[cc].lower for cc in self.parse.dependents(token.head, "cc")}
        if "but" in links or self.parse.dependent(conjunct, *SUBJECTS, "aux") is not None:
            return False
        if scope.kind is Kind.NEGATION:
            return bool(links & {"or", "nor"})
        return token.tag not in FINITE or self.tokens[scope.cue].pos != "AUX"

    def _governor(self, head: int, child: int) -> Kind | None:
        """The kind that `head` opens when it is followed by `child`."""
        lemma, governors = self.tokens[head].lemma, cues("governors")
        token = self.tokens[child]
        if token.dep == "prep":
            needs_verb = token.lower == "to" and self.tokens[head].pos == "VERB"
            if not needs_verb and (kind := governors.get(f"{lemma} {token.lower}")):
                return kind
            governs_verb = self.parse.dependent(child, "pcomp") is not None
            if (
                token.lower in listed("background") and not (token.lower == "at" and governs_verb)
            ) or not (governs_verb or token.lower in ("of", "for", "about", "into")):
                return None
        for link in self.parse.dependents(head, "prt", "prep", "advmod"):
            fits = self.tokens[link].dep != "prep" or token.dep in CLAUSES
            if fits and (kind := governors.get(f"{lemma} {self.tokens[link].lower}")):
                return None if self.tokens[link].lower == "to" and token.dep != "xcomp" else kind
        lemma = "going" if self.tokens[head].lower == "going" else lemma
        if self._is_infinitive(child) and (kind := governors.get(f"{lemma} to")):
            return kind
        if lemma in listed("verbs_only") and token.dep not in CLAUSES:
            return None
        if lemma == "face" and token.lemma in ("charge", "count", "accusation", "allegation"):
            return None
        if lemma in ("stop", "drop", "escape") and self._is_infinitive(child):
            return None
        return governors.get(lemma)

    def _imposed(self, index: int) -> Scope | None:
        token = self.tokens[index]
        head = token.head
        if token.dep in ("pobj", "pcomp") and self.tokens[head].lower == "without":
            return self._scope(Kind.NEGATION, head)
        if token.dep in ("ccomp", "xcomp", "csubj", "advcl") and self.tokens[head].lemma == "be":
            head = self.parse.dependent(head, "acomp", "attr") or head
        infinitive = self._is_infinitive(index)
        clause = token.dep in ("ccomp", "xcomp", "csubj") or (
            token.dep in ("acl", "relcl") and self._has_that(index)
        )
        if not (clause or infinitive or token.dep in ("dobj", "nsubjpass", "prep")):
            return None
        if clause and self._stands_alone(index):
            return None
        if token.dep == "nsubjpass" and self.parse.dependent(head, "xcomp") is not None:
            return None
        kind = self._governor(head, index)
        if kind in SOURCED and infinitive:
            kind = self._reported_infinitive(head)
        if kind is Kind.PLAN and clause and self.is_finite(index):
            kind = Kind.REPORT
        if kind is None and self.tokens[head].lemma not in listed("factives"):
            if infinitive:
                kind = Kind.PURPOSE
            elif clause and self._has_that(index):
                is_content = (
                    token.dep == "acl"
                    and self.tokens[head].lemma not in ("condition", "event")
                    and self.parse.dependent(index, *SUBJECTS) is not None
                )
                kind = (
                    Kind.REPORT
                    if self.tokens[head].pos == "VERB"
                    else Kind.CLAIM
                    if is_content
                    else None
                )
        return self._scope(kind, head, " to" * infinitive) if kind else None

    def _reported_infinitive(self, verb: int) -> Kind:
        """ "Is said to own", "told him to go", "claims to own", "announced plans to go"."""
        token = self.tokens[verb]
        if token.lemma in ("tell", "warn"):
            return Kind.WISH
        if token.lemma.startswith("announce"):
            return Kind.PLAN
        return Kind.HEDGE if token.tag == "VBN" else Kind.CLAIM

    def _own(self, index: int) -> Iterator[Scope]:
        token, modifiers = self.tokens[index], cues("modifiers")
        for child in self.parse.children[index]:
            word = self.tokens[child]
            if word.dep in ("aux", "neg", "advmod", "amod", "det", "mark", "preconj"):
                kind = modifiers.get(word.lower) or modifiers.get(word.lemma)
                following = self.tokens[min(child + 1, len(self.tokens) - 1)].lower
                if word.lower == "would" and token.dep == "relcl":
                    kind = Kind.WISH  # "A bill that would raise taxes"
                if word.lower in ("nearly", "almost") and token.pos == "VERB":
                    kind = Kind.NEGATION
                if word.lower == "longer" and self.tokens[child - 1].lower == "no":
                    yield Scope(Kind.NEGATION, child - 1, "no longer")
                if kind and word.lower != "instead" and following not in ("only", "just"):
                    yield self._scope(kind, child)
            elif word.dep in (*SUBJECTS, "dobj", "attr") and token.pos in ("VERB", "AUX"):
                for part in (child, *self.parse.dependents(child, "det", "preconj", "neg")):
                    if modifiers.get(self.tokens[part].lower) is Kind.NEGATION:
                        yield self._scope(Kind.NEGATION, part)
                first = self.parse.phrase(child)[0]
                if word.dep in SUBJECTS and self.tokens[first].text == "Few":
                    yield self._scope(Kind.NEGATION, first)
            elif word.dep == "npadvmod" and token.dep == "advcl" and self._is_due(index, child):
                yield Scope(Kind.PLAN, child, f"next {word.lower}")
            elif word.dep == "parataxis" and cues("governors").get(word.lemma) in SOURCED:
                yield self._scope(cues("governors")[word.lemma], child)

    def _is_due(self, verb: int, time: int) -> bool:
        """As in "when he is sentenced next week"."""
        group = (verb, *self.parse.dependents(verb, "auxpass"))
        is_next = self.tokens[time - 1].lower == "next" and self.tokens[time - 2].lower != "the"
        return (
            is_next
            and any(self.tokens[word].tag in ("VBZ", "VBP") for word in group)
            and self.tokens[verb].lemma not in cues("governors")
        )

    def _is_infinitive(self, index: int) -> bool:
        return any(self.tokens[aux].tag == "TO" for aux in self.parse.dependents(index, "aux"))

    def _has_that(self, index: int) -> bool:
        token = self.tokens[index]
        if token.dep in ("acl", "relcl") and self.tokens[token.head].lemma in listed("accounts"):
            return self.is_finite(index)
        marks = self.parse.dependents(index, "mark")
        return any(self.tokens[mark].lower == "that" for mark in marks)

    def _scope(self, kind: Kind, cue: int, suffix: str = "") -> Scope:
        return Scope(kind, cue, spelt_out(self.tokens[cue]) + suffix)
