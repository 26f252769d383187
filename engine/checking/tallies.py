"""Does a statement keep the numbers of its own event?"""

from engine.checking.index import Index
from engine.checking.parties import differ
from engine.checking.telling import Telling
from engine.results import Problem


def miscounted(told: Telling, word: int, phrase: range, nouns: list[int]) -> Problem | None:
    """ "3 people injured", when the article's injured are 27."""
    line, index, analysis = told.line, told.index, told.index.analysis
    written = [n for n in range(phrase.start, word + 1) if line.is_count(n)]
    if not written:
        return None
    actual = [
        number
        for noun in [noun for noun in nouns if told.names(word, [noun])] or nouns
        for member in analysis.conjuncts(noun)
        for number in (member, *analysis.dependents(member, "nummod"))
        if number in index.amounts
    ]
    if not actual or any(number in line.matches[n] for n in written for number in actual):
        return None
    message = f"The article says this of “{index.naming(index.noun_of(actual[0]))}”."
    return line.problem("number", message, written[0], actual[0])


def misaged(told: Telling) -> Problem | None:
    """ "Boy, 4, arrested", when a boy of 11 was arrested for hurting one of 4."""
    line, index = told.line, told.index
    own = [
        age
        for party in told.expected[:1]
        if any(told.names(word, [party]) for word in told.subjects)
        for mention in index.same_as(party)
        for age in _ages(index, mention)
    ]
    if not own or any(map(line.uses, own)):
        return None
    others = {age for i in index.sentence_of(told.verb) for age in _ages(index, i)}
    for word in told.statement.subject:
        if not others.isdisjoint(line.matches[word]):
            message = f"The article gives this one's age as {told.tokens[own[0]].text}."
            return line.problem("number", message, word, own[0])
    return None


def _ages(index: Index, noun: int) -> list[int]:
    """The numbers in "a 4-year-old boy", "a four year-old boy" and "Ruiz, 47,"."""
    if index.noun_of(noun) != noun:
        return []
    return [
        i
        for i in (*index.analysis.phrase(noun), *index.analysis.dependents(noun, "appos"))
        if i in index.amounts
        and (i > noun or any(word.endswith("old") for word in index.lowers[i : min(i + 3, noun)]))
    ]


def lost_share(told: Telling) -> Problem | None:
    """ "Pupils meet standard", when a third of them do."""
    line, share = told.line, told.expected[:1]
    if not (share and told.subjects and told.index.has(share[0], "fractions")):
        return None
    if any(
        word in line.amounts or line.has(word, "shares") for word in told.statement.subject
    ) or not told.names(told.subjects[0], share):
        return None
    message = f"The article says this of “{told.index.naming(share[0])}” of them."
    return line.problem("number", message, told.subjects[0], share[0])


def borrowed_figure(told: Telling) -> Problem | None:
    """ "Sales rise 30%", when profit rose 30% and sales 4%."""
    line, index = told.line, told.index
    for word in told.statement.rest:
        if (own := _own_figure(told, word)) is not None:
            message = f"The article's figure for this is “{index.naming(own)}”."
            return line.problem("number", message, word, own)
        if word not in line.amounts or not (
            line.matches[word] and told.parties and index.scopes.is_finite(told.verb)
        ):
            continue
        owners = [_other_subject(told, index.verb_over(place)) for place in line.matches[word]]
        if (
            owners[0] is not None
            and None not in owners
            and _has_figure(told, line.amounts[word].unit)
        ):
            message = f"In the article this figure goes with “{index.naming(owners[0])}”."
            return line.problem("number", message, word, line.places[word])
    return None


def _own_figure(told: Telling, word: int) -> int | None:
    """The $2 of "fined $2 for stealing $9", where the headline has "fined $9"."""
    line, index = told.line, told.index
    if word not in line.amounts or line.amounts[word].unit in ("", "th") or told.is_reworded:
        return None
    verbs = {index.verb_over(place) for place in line.matches[word]}
    if not verbs or any(
        verb == told.verb or line.uses(verb) or told.tokens[verb].sentence != told.sentence
        for verb in verbs
    ):
        return None
    own = [
        i
        for i in index.sentence_of(told.verb)
        if i in index.amounts
        and index.amounts[i].unit == line.amounts[word].unit
        and index.verb_over(i) == told.verb
    ]
    return own[0] if own and not any(map(line.uses, own)) else None


def _other_subject(told: Telling, verb: int) -> int | None:
    """This verb's subject, if it heads another clause of the sentence about something else."""
    index, token = told.index, told.tokens[verb]
    if (
        verb == told.verb
        or token.dep == "relcl"
        or token.sentence != told.sentence
        or not index.scopes.is_finite(verb)
    ):
        return None
    subject = index.analysis.subject(verb)
    is_other = (
        subject is not None
        and told.tokens[subject].pos == "NOUN"
        and differ(index, subject, told.parties[0])
    )
    return subject if is_other else None


def _has_figure(told: Telling, unit: str) -> bool:
    index = told.index
    return unit == "$" or any(
        i in index.amounts and index.amounts[i].unit == unit and index.verb_over(i) == told.verb
        for i in index.sentence_of(told.verb)
    )
