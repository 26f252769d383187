"""Does the headline join what the article tells of two events?"""

from collections.abc import Iterator
from itertools import islice, takewhile

from engine.analysis.cues import SOURCED
from engine.analysis.mentions import is_person
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.parties import belonging_to, differ, parties, standing_for
from engine.checking.telling import Telling
from engine.checking.words import STEMMED, listed
from engine.results import Problem

TOPICAL = 3


def fused(told: Telling) -> Iterator[Problem]:
    """A noun of the statement that the verb's sentence lacks, and that another event has."""
    line, statement = told.line, told.statement
    if not (line.strict or (statement.leads and not told.is_reworded)):
        return
    for word in (*(statement.subject if statement.leads else ()), *statement.rest):
        token = line.token(word)
        if (
            token is None
            or token.pos not in ("NOUN", "PROPN", "NUM")
            or line.quality(word) < STEMMED
            or line.is_in(word, told.sentence)
        ):
            continue
        places = (place for place, quality in line.matches[word].items() if quality >= STEMMED)
        if all(_is_foreign(told, word, place) for place in islice(places, 6)):
            yield _borrowed(line, word)
            return


def patched(line: Alignment) -> Iterator[Problem]:
    """A draft with no verb to check it by must keep to the nouns of one sentence."""
    for word in range(len(line.words)):
        is_noun = line.pos(word) in ("NOUN", "PROPN", "NUM") and line.quality(word) >= STEMMED
        if is_noun and not (
            line.is_in(word, line.home) or _is_topic(line, word) or line.has(word, "the_article")
        ):
            yield _borrowed(line, word)
            return


def _borrowed(line: Alignment, word: int) -> Problem:
    message = f"In the article “{line.words[word].text}” belongs to another event."
    return line.problem("fusion", message, word, line.places[word])


def _is_foreign(told: Telling, word: int, place: int) -> bool:
    index, sentences = told.index, told.index.analysis.sentences
    away = told.tokens[place].sentence
    if sentences[told.sentence].item != sentences[away].item:
        return True
    if not told.line.strict and max(told.sentence, away) > 2:
        return False
    is_far = abs(told.sentence - away) > 1 or _is_tacked_on(told.line, word)
    if told.line.strict and is_far and not _is_topic(told.line, word):
        return True
    if any(_describes_twin(index, place, party) for party in told.parties):
        return True
    if word in told.statement.subject:
        return word not in told.subjects and _has_rival_name(told, word, place)
    is_apart = any(
        index.has(i, "elsewhere") for i in sentences[max(told.sentence, away)].tokens[:5]
    )
    if is_apart and not any(told.line.is_in(subject, away) for subject in told.subjects):
        return True
    return _is_of_like_event(told, place) or _displaces(told, word, index.noun_of(place))


def _is_topic(line: Alignment, word: int) -> bool:
    """Whether the article comes back to this word so often that it bears on all of it."""
    return sum(quality >= STEMMED for quality in line.matches[word].values()) >= TOPICAL


def _is_tacked_on(line: Alignment, word: int) -> bool:
    """Whether the noun ends a phrase such as "for winter", which says what the deed is about."""
    before = (line.keys[n] for n in range(word - 1, -1, -1) if not line.words[n].form.content)
    return next(before, "") in ("for", "on", "of") and not line.run_from(word + 1)


def _is_new(index: Index, one: int, other: int) -> bool:
    """Whether the next sentence brings in the later of these with "a", as something else."""
    is_next = abs(index.tokens[one].sentence - index.tokens[other].sentence) == 1
    return is_next and index.determiner(max(one, other)) in ("a", "an", "another")


def _describes_twin(index: Index, word: int, party: int) -> bool:
    """As "warehouse" does, when the story has a house fire and then a warehouse fire."""
    tokens = index.tokens
    above = takewhile(lambda i: not index.scopes.is_finite(i), index.analysis.ancestors(word))
    twin = next(
        (i for i in above if tokens[i].lemma == tokens[party].lemma and tokens[i].pos == "NOUN"),
        None,
    )
    is_marked = index.analysis.dependent(party, "compound", "acl", "prep") is not None
    return twin is not None and is_marked and _is_new(index, twin, party)


def _has_rival_name(told: Telling, word: int, place: int) -> bool:
    """ "Elmstead council", when the sentence is about the council in Crale."""
    line, index, tokens = told.line, told.index, told.tokens
    if not (told.parties and index.is_name(place)):
        return False
    noun = index.noun_of(place)
    if index.is_name(noun) and any(noun in line.matches[head] for head in told.subjects):
        return False
    same, near = standing_for(index, told.parties[0]), belonging_to(index, told.parties[0])
    rivals = [
        i
        for i in near - same
        if tokens[i].pos == "PROPN"
        and tokens[i].sentence == told.sentence
        and tokens[i].entity not in ("DATE", "TIME")
        and not is_person(tokens[i])
    ]
    return (
        bool(rivals)
        and (near | same).isdisjoint(line.matches[word])
        and not any(map(line.uses, rivals))
    )


def _is_of_like_event(told: Telling, place: int) -> bool:
    """Whether the word hangs on the same verb with other parties: another recall, another fine."""
    index, tokens = told.index, told.tokens
    if index.has(told.verb, "light_verbs") or index.has(told.verb, "sayers"):
        return False
    return any(
        differ(index, ours[0], theirs[0])
        or (_is_new(index, ours[0], theirs[0]) and tokens[ours[0]].lemma != tokens[theirs[0]].lemma)
        for twin in index.analysis.ancestors(place)
        if tokens[twin].lemma == tokens[told.verb].lemma
        for ours, theirs in zip((told.agents, told.patients), parties(index, twin), strict=True)
        if ours and theirs
    )


def _displaces(told: Telling, word: int, noun: int) -> bool:
    """Whether the noun comes from others' event, and stands where this one has its own."""
    line, index = told.line, told.index
    link, sentence = index.link_to(noun), index.sentence_of(told.verb)
    rivals = [
        i
        for i in sentence
        if index.noun_of(i) == i
        and told.tokens[i].pos != "PRON"
        and (
            index.link_to(i) == link
            or (index.is_name(i) and {link, index.link_to(i)} <= listed("places"))
        )
        and not line.uses(i)
    ]
    if link == "dobj" and index.is_name(noun) and any(map(index.is_name, rivals)):
        return True
    verb = index.verb_over(noun)
    named = [
        party
        for party in told.parties
        if any(told.names(subject, [party]) for subject in told.subjects)
    ]
    ours = named or told.parties
    theirs = [side[0] for side in parties(index, verb) if side and side[0] != noun]
    if not (ours and theirs and all(differ(index, ours[0], party) for party in theirs)):
        return False
    units = {index.amounts[i].unit for i in sentence if i in index.amounts}
    return (
        line.strict
        or (word in line.amounts and line.amounts[word].unit in units)
        or any(index.verb_over(rival) == told.verb for rival in rivals)
        or (not index.is_name(noun) and _is_parallel(told, verb, ours[0], theirs))
    )


def _is_parallel(told: Telling, verb: int, ours: int, theirs: list[int]) -> bool:
    """Whether the next sentence tells of someone else of the same sort, and is no mere comment."""
    index, tokens, away = told.index, told.tokens, told.tokens[verb].sentence
    own = (tokens[i] for subject in told.subjects for i in told.line.matches[subject])
    if abs(told.sentence - away) != 1 or any(
        token.sentence == away and token.dep != "poss" for token in own
    ):
        return False
    if index.has(verb, "sayers") or any(scope.kind in SOURCED for scope in index.scopes.over(verb)):
        return False
    return any(index.sort_of(party) == index.sort_of(ours) != "thing" for party in theirs) or (
        index.has(verb, "changes") and index.has(told.verb, "changes")
    )
