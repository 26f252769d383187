"""Facts from other sentences, taken only through a shared event or referent."""

from collections.abc import Iterator, Sequence

from engine.analysis.model import Analysis, Event
from engine.drafting.grammar import listed
from engine.drafting.phrases import Phrase, Phraser
from engine.drafting.readings import Reading, clause


def borrow(phraser: Phraser, reading: Reading) -> None:
    """Add the age at death, or the place that a later telling of the same event gives."""
    analysis = phraser.analysis
    subject = analysis.subject(reading.verb)
    if subject is None or reading.form not in ("plain", "named", "apposed"):
        return
    said = {word.token for word in reading.clause.words() if word.token is not None}
    if analysis.tokens[reading.verb].lemma in listed("dying"):
        age = _age(analysis, subject)
        if age is not None:
            reading.clause.after[:] = [
                part for part in reading.clause.after if all(w.token != age for w in part.words())
            ]
            for word in reading.clause.words():
                word.after[:] = [part for part in word.after if part.token != age]
            reading.clause.after.insert(0, Phrase(analysis.tokens[age].text, age).opened_by("at"))
    elif not any(analysis.tokens[word].entity == "GPE" for word in said):
        link = _place(analysis, reading.verb)
        if link is not None and (place := phraser.phrase(link)):
            place.required = False
            reading.clause.after.append(place)


def joined(phraser: Phraser, first: int, others: Sequence[int]) -> Iterator[Reading]:
    """The top event and another about the same person or thing, as one headline."""
    analysis = phraser.analysis
    subject = analysis.subject(first)
    if subject is None:
        return
    parties = {analysis.referent(word) for word in analysis.roles(first) if word is not None}
    for second in others:
        other = analysis.subject(second)
        if other is None or analysis.tokens[second].sentence == analysis.tokens[first].sentence:
            continue
        if parties.isdisjoint(
            analysis.referent(w) for w in analysis.roles(second) if w is not None
        ):
            continue
        opening, close = clause(phraser, first, subject), clause(phraser, second, other)
        if opening and close:
            if analysis.referent(other) == analysis.referent(subject):
                close.before[0] = Phrase(",")
            else:
                close.opened_by(";")
            opening.after.append(close)
            yield Reading(opening, first, "joined")


def _age(analysis: Analysis, person: int) -> int | None:
    """From "Smith, 75,", "aged 75", "at the age of 75" or "He was 75"."""
    tokens = analysis.tokens
    sentence = tokens[person].sentence
    for nearby in analysis.sentences[sentence : sentence + 4]:
        for index in nearby.tokens:
            token = tokens[index]
            if not (token.text.isdecimal() and len(token.text) <= 3):
                continue
            before = [word.lower for word in tokens[max(index - 2, 0) : index]]
            if token.sentence == sentence and {"age", "aged"} & set(before):
                return index
            owner = token.head if token.dep == "appos" else analysis.subject(token.head)
            is_age = token.dep in ("appos", "attr", "acomp") and owner is not None
            if is_age and analysis.referent(owner or 0) == analysis.referent(person):
                return index
    return None


def _place(analysis: Analysis, verb: int) -> int | None:
    """The "in" of a place where another sentence sets the same event."""

    def signature(event: Event) -> tuple[int | None, ...]:
        item = analysis.sentences[event.sentence].item
        words = (event.subject, event.object)
        return (
            item,
            analysis.chain_of.get(event.predicate),
            *(w and analysis.referent(w) for w in words),
        )

    ours = {signature(event) for event in analysis.events if event.predicate == verb}
    for event in analysis.events:
        if event.predicate != verb and signature(event) in ours:
            for link in analysis.dependents(event.predicate, "prep"):
                place = analysis.dependent(link, "pobj")
                is_place = place is not None and analysis.tokens[place].entity == "GPE"
                if is_place and analysis.tokens[link].lower in ("in", "near"):
                    return link
    return None
