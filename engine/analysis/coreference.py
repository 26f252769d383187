"""Which words stand for the same thing: a deterministic resolver that reads the article once."""

from collections import deque
from itertools import groupby, islice

from engine.analysis.cues import SOURCED, cues
from engine.analysis.mentions import Mention, listed, mention_at, opening_place
from engine.analysis.model import SUBJECTS, Parse

PRONOUNS = {
    form: forms[0]
    for forms in (
        ("he", "him", "his", "himself"),
        ("she", "her", "hers", "herself"),
        ("it", "its", "itself"),
        ("they", "them", "their", "themselves"),
    )
    for form in forms
}
ANYONE = ("man", "woman", "boy", "girl", "suspect", "teen", "teenager")
REMEMBERED = 40
"""How many mentions back a pronoun or description may reach."""


def resolve(parse: Parse) -> dict[int, int]:
    """From each pronoun, short name or description to the fullest mention that it stands for."""
    referents: dict[int, int] = {}
    for _, sentences in groupby(parse.sentences, key=lambda sentence: sentence.item):
        story = _Story(parse)
        for sentence in sentences:
            for index in sentence.tokens:
                story.read(index)
        referents |= {index: story.fullest(index) for index in story.links}
    return referents


def rivals(parse: Parse, pronoun: int) -> list[int]:
    """Both parties, where a pronoun could mean either: "A chased B before he fell"."""
    token = parse.tokens[pronoun]
    if token.lower not in PRONOUNS or token.dep not in SUBJECTS:
        return []
    clause = parse.tokens[token.head]
    hearers = [i for i in parse.dependents(clause.head, "dobj") if parse.tokens[i].entity != "DATE"]
    if clause.dep == "ccomp" and not hearers:
        teller = parse.dependent(clause.head, *SUBJECTS)
        if teller is not None and teller < pronoun and parse.tokens[teller].lower == token.lower:
            return rivals(parse, teller)
        if teller is not None and teller < pronoun:
            return []
    start = parse.sentences[token.sentence].tokens.start
    opens = start == pronoun and token.lower in ("he", "she")
    if opens and token.sentence:
        start = parse.sentences[token.sentence - 1].tokens.start
    before = range(max(start, pronoun - 40), pronoun)
    parties = [
        mention
        for index in before
        if _is_party(parse, index)
        and (mention := mention_at(parse, index))
        and _agrees(PRONOUNS[token.lower], mention)
    ]
    if opens:  # A new sentence goes on about the last one's subject, if the story has named it.
        parties = [party for party in parties if not party.name]
    if parties and parties[0].sort != "thing":
        parties = [party for party in parties if party.sort not in ("thing", "place")]
    return [party.head for party in parties] if len(parties) > 1 else []


def _is_party(parse: Parse, index: int) -> bool:
    """Whether this noun takes part in its clause, rather than saying where or when."""
    token = parse.tokens[index]
    if any(parse.tokens[above].dep == "relcl" for above in islice(parse.ancestors(index), 2)):
        return False
    if token.dep == "pobj":
        return parse.tokens[token.head].lower in listed("party_prepositions")
    return token.dep in (*SUBJECTS, "dobj", "dative", "ROOT")


def _agrees(pronoun: str, mention: Mention) -> bool:
    if pronoun == "they":
        return mention.plural or mention.sort == "body"
    if pronoun == "it":
        return mention.sort != "person" and (not mention.plural or bool(mention.name))
    return (
        mention.sort in ("person", "name")
        and not mention.plural
        and mention.gender in ("", pronoun)
    )


class _Story:
    """One item of the article, and what has been mentioned in it so far."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.tokens = parse.tokens
        self.links: dict[int, int] = {}
        self.mentions: dict[int, Mention] = {}
        self.recent: deque[int] = deque(maxlen=REMEMBERED)
        self.named: dict[str, deque[Mention]] = {}
        self.unnamed: Mention | None = None
        """The lead's subject, while it is a person whom the story has yet to name."""

    def fullest(self, index: int) -> int:
        while index in self.links:
            index = self.links[index]
        return index

    def read(self, index: int) -> None:
        token = self.tokens[index]
        if token.lower in PRONOUNS and token.pos == "PRON":
            antecedent = self._antecedent(index)
            if antecedent is not None:
                self._link(index, antecedent)
                self.recent.append(index)
                if PRONOUNS[token.lower] in ("he", "she"):
                    known = self._entity(index)
                    gender = PRONOUNS[token.lower]
                    self.mentions[known.head] = known._replace(sort="person", gender=gender)
        elif mention := mention_at(self.parse, index):
            self.mentions[index] = mention
            earlier = self._same_name(mention) if mention.name else self._described(mention)
            if earlier is not None:
                self._link(index, earlier)
            elif mention.name:
                self._introduce(mention)
            self._appose(mention)
            if not self.recent or all(self.tokens[i].dep not in SUBJECTS for i in self.recent):
                is_someone = mention.sort == "person" and not (mention.name or mention.plural)
                if is_someone and token.dep in SUBJECTS:
                    self.unnamed = mention
            self.recent.append(index)

    def _entity(self, index: int) -> Mention:
        return self.mentions[self.fullest(index)]

    def _link(self, index: int, target: int) -> None:
        index, target = self.fullest(index), self.fullest(target)
        if index == target:
            return
        self.links[index] = target
        part, whole = self.mentions.get(index), self.mentions[target]
        if part:
            sort = part.sort if whole.sort == "name" and part.sort != "thing" else whole.sort
            self.mentions[target] = whole._replace(sort=sort, gender=whole.gender or part.gender)

    def _introduce(self, mention: Mention) -> None:
        initials = "".join(word[0] for word in mention.name)
        keys = {mention.name[0], mention.name[-1], initials if len(initials) > 1 else ""}
        for key in keys - {""}:
            self.named.setdefault(key, deque(maxlen=8)).append(mention)
        if self._names_the_unnamed(mention) and self.unnamed:
            self._link(self.unnamed.head, mention.head)

    def _names_the_unnamed(self, mention: Mention) -> bool:
        """A lead says "a treasurer"; the next sentence begins "Hollis Brandreth, 47,"."""
        token, unnamed = self.tokens[mention.head], self.unnamed
        if not unnamed or self._entity(unnamed.head).name or mention.sort != "person":
            return False
        return (
            token.dep in SUBJECTS
            and token.sentence == self.tokens[unnamed.head].sentence + 1
            and len(self.parse.phrase(mention.head)) == len(mention.name) > 1
            and cues("governors").get(self.tokens[token.head].lemma) not in SOURCED
            and all(
                self.tokens[i].pos == "NUM" for i in self.parse.dependents(mention.head, "appos")
            )
        )

    def _same_name(self, mention: Mention) -> int | None:
        """The one earlier name that this shortens. A surname that two people share has none."""
        name, token = mention.name, self.tokens[mention.head]
        found = []
        for full in self.named.get(name[-1].replace(".", ""), ()) or self.named.get(name[0], ()):
            if full.name == name:
                return full.head
            known = self._entity(full.head)
            if mention.gender and known.gender not in ("", mention.gender):
                continue
            surname = known.sort in ("person", "name") and name[-1] == full.name[-1]
            brand = known.sort in ("body", "name") and full.name[: len(name)] == name
            acronym = token.text.isupper() and len(name) == 1 and name[0] not in full.name
            if acronym or (
                set(name) <= set(full.name) and (surname or (brand and mention.sort != "place"))
            ):
                found.append(full.head)
        return found[0] if len(found) == 1 else None

    def _appose(self, mention: Mention) -> None:
        token = self.tokens[mention.head]
        other = self.mentions.get(token.head) if token.dep == "appos" else None
        before = self.mentions.get(mention.head - len(mention.name))
        if mention.name and before and before.sort == "person":
            other = before  # The parser has split "captain Luis Ortega".
        if other is None or other.plural != mention.plural:
            return
        if {mention.sort, other.sort} in (
            {"person", "body"},
            {"person", "thing"},
            {"place", "person"},
        ):
            return
        if mention.name and not other.name:
            if not self._entity(other.head).name:
                self._link(other.head, mention.head)
        elif other.name and (not mention.name or token.text.isupper()):
            self._link(mention.head, other.head)

    def _described(self, mention: Mention) -> int | None:
        """What "the bridge", "the company" or "the woman" goes back to."""
        token = self.tokens[mention.head]
        article = self.parse.dependent(mention.head, "det")
        if article is None or self.tokens[article].lower != "the" or token.dep == "appos":
            return None
        own = self._words(mention.head)
        if self.parse.dependent(mention.head, "appos") is not None and token.dep not in SUBJECTS:
            return None
        if token.head > mention.head or self.parse.dependent(mention.head, "prep") is None:
            same = [i for i in self.recent if self._is_a(i, token.lemma) and own <= self._words(i)]
            if same and not opening_place(self.parse, mention.head):
                return same[-1] if len({self.fullest(i) for i in same}) == 1 else None
        if mention.plural or self.parse.dependent(mention.head, "prep") is not None:
            return None
        if token.lemma in listed("businesses"):
            names = [i for i in self.recent if self._is_business(i)]
            subjects = [i for i in names if self.tokens[i].dep in SUBJECTS] or [
                i for i in names if self._entity(i).sort == "body"
            ]
            if len({self.fullest(i) for i in subjects}) == 1:
                return subjects[0]
        if token.lemma in ANYONE and self.unnamed and token.dep in SUBJECTS:
            people = {self.fullest(i) for i in self.recent if self._entity(i).sort == "person"}
            if len(people) == 1 and self.unnamed.gender in ("", mention.gender):
                return self.unnamed.head
        return None

    def _is_a(self, index: int, lemma: str) -> bool:
        titles = self.parse.dependents(index, "compound") if self._entity(index).name else []
        return any(self.tokens[word].lemma == lemma for word in (index, *titles))

    def _is_business(self, index: int) -> bool:
        entity = self._entity(index)
        is_named = bool(entity.name) and entity.name[-1] not in listed("bodies") - {"group"}
        return is_named and entity.sort in ("body", "name")

    def _words(self, index: int) -> set[str]:
        return {self.tokens[i].lemma for i in self.parse.phrase(index)}

    def _antecedent(self, pronoun: int) -> int | None:
        token = self.tokens[pronoun]
        form = PRONOUNS[token.lower]
        if token.dep == "appos" or self._is_impersonal(pronoun) or rivals(self.parse, pronoun):
            return None
        fitting = [
            index
            for index in self.recent
            if token.sentence - self.tokens[index].sentence <= 2
            and _agrees(form, self._entity(index))
        ]
        # An object is not its own clause's subject: "Smith thanked him".
        if token.dep in ("dobj", "pobj", "dative") and "sel" not in token.lower:
            verb = self.tokens[token.head].head if token.dep == "pobj" else token.head
            if (actor := self.parse.subject(verb)) is not None:
                fitting = [i for i in fitting if self.fullest(i) != self.fullest(actor)]
        for clause in self.parse.ancestors(pronoun):
            subject = self.parse.subject(clause)
            if subject is not None and subject in fitting and not token.quoted:
                return subject
        for back in range(3):
            near = [i for i in fitting if token.sentence - self.tokens[i].sentence == back]
            subjects = [i for i in near if self.tokens[i].dep in SUBJECTS]
            main = [i for i in subjects if self.tokens[self.tokens[i].head].dep == "ROOT"]
            if form in ("he", "she"):
                choices = main or subjects or near
            elif cues("governors").get(self.tokens[token.head].lemma) and token.dep == "nsubj":
                choices = [i for i in subjects if self._entity(i).sort != "thing"]
            else:
                choices = [] if token.quoted else subjects or (near if back else [])
            if choices:
                return choices[0] if len({self.fullest(i) for i in choices}) == 1 else None
        return None

    def _is_impersonal(self, pronoun: int) -> bool:
        token = self.tokens[pronoun]
        verb = token.head
        if token.lower != "it" or self.tokens[verb].lemma not in listed("impersonal"):
            return False
        return self.parse.dependent(verb, "ccomp", "xcomp") is not None or token.quoted
