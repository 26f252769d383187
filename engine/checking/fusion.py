"""Does the headline join things that the article keeps apart?"""

from collections.abc import Iterator
from itertools import takewhile

from engine.analysis.cues import SOURCED
from engine.analysis.mentions import is_person
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.parties import belonging_to, differ, names, parties, standing_for
from engine.checking.statements import Shape, Statement, heads
from engine.checking.words import STEMMED, listed, pairs
from engine.results import Problem


def fused(line: Alignment, statement: Statement, verb: int, strict: bool) -> Iterator[Problem]:
    """Words of this statement that come from the account of another event."""
    tokens = line.index.tokens
    home = tokens[verb].sentence
    later = [
        s.verb
        for s in statement.clause.statements
        if s.verb > statement.verb and s.shape is not Shape.GERUND
    ]
    subjects = heads(line, statement.subject) if statement.leads else []
    for word in (
        *statement.subject[: len(statement.subject) * statement.leads],
        *range(statement.verb + 1, min(later, default=statement.end)),
    ):
        place = line.places[word]
        if (
            place is None
            or line.quality(word) < STEMMED
            or tokens[place].pos not in ("NOUN", "PROPN", "NUM")
        ):
            continue
        if line.is_in(word, home):
            continue
        if all(
            _is_other_event(line, statement, verb, word, other, subjects, strict)
            for other in list(line.matches[word])[:6]
            if line.matches[word][other] >= STEMMED
        ):
            message = f"In the article “{line.words[word].text}” belongs to another event."
            yield line.problem("fusion", message, word, place)
            return


def _is_other_event(
    line: Alignment,
    statement: Statement,
    verb: int,
    word: int,
    place: int,
    subjects: list[int],
    strict: bool,
) -> bool:
    index, tokens = line.index, line.index.tokens
    sentences = index.analysis.sentences
    home, away = tokens[verb].sentence, tokens[place].sentence
    if sentences[home].item != sentences[away].item:
        return True
    own = [party for side in parties(index, verb) for party in side]
    if any(_describes_twin(index, place, party) for party in own):
        return True
    if word in statement.subject:
        is_own_name = any(
            index.noun_of(place) in line.matches[head] and index.is_name(index.noun_of(place))
            for head in subjects
        )
        return (
            word not in subjects
            and bool(own)
            and not is_own_name
            and _has_rival_name(line, word, place, own[0], home)
        )
    other, head = index.verb_over(place), index.noun_of(place)
    if any(
        _has_other_party(index, verb, twin)
        for twin in (other, *index.analysis.ancestors(other))
        if tokens[twin].lemma == tokens[verb].lemma
        and tokens[verb].lemma not in listed("light_verbs") | listed("sayers")
    ):
        return True
    link = index.link_to(head)
    rivals = [
        i
        for i in sentences[home].tokens
        if index.noun_of(i) == i
        and tokens[i].pos != "PRON"
        and index.link_to(i) == link
        and not any(i in found for found in line.matches)
    ]
    if index.is_name(head) and link == "dobj" and any(map(index.is_name, rivals)):
        return True
    ours = [
        party for party in own if any(names(line, subject, [party]) for subject in subjects)
    ] or own[:1]
    theirs = [party for side in parties(index, other) for party in side[:1] if party != head]
    if _is_apart(index, home, away) and not any(line.is_in(subject, away) for subject in subjects):
        return True
    if not (ours and theirs and all(differ(index, ours[0], party) for party in theirs)):
        return False
    is_figure = word in line.amounts and any(
        i in index.amounts and index.amounts[i].unit == line.amounts[word].unit
        for i in sentences[home].tokens
    )
    is_parallel = (
        not index.is_name(head)
        and not any(
            line.is_in(subject, away)
            and link != "poss"
            and any(
                tokens[i].dep != "poss" and tokens[i].sentence == away
                for i in line.matches[subject]
            )
            for subject in subjects
        )
        and abs(home - away) == 1
        and (
            any(index.sort_of(party) == index.sort_of(ours[0]) != "thing" for party in theirs)
            or {tokens[verb].lemma, tokens[other].lemma} <= listed("changes")
        )
        and tokens[other].lemma not in listed("sayers") - {"announce"}
        and not any(
            scope.kind in SOURCED and scope.wording != "announced"
            for scope in index.scopes.over(other)
        )
    )
    return strict or is_figure or is_parallel or any(index.verb_over(i) == verb for i in rivals)


def _describes_twin(index: Index, word: int, party: int) -> bool:
    """As "warehouse" does, when the story has a house fire and then a warehouse fire."""
    tokens = index.tokens
    for twin in takewhile(lambda i: not index.scopes.is_finite(i), index.analysis.ancestors(word)):
        if tokens[twin].lemma == tokens[party].lemma and tokens[twin].pos == "NOUN":
            is_new = index.determiner(max(twin, party)) in ("a", "an", "another")
            is_marked = index.analysis.dependent(party, "compound", "acl", "prep") is not None
            return is_new and is_marked and abs(tokens[twin].sentence - tokens[party].sentence) == 1
    return False


def _has_other_party(index: Index, verb: int, twin: int) -> bool:
    sides = zip(parties(index, verb), parties(index, twin), strict=True)
    return any(
        differ(index, ours[0], theirs[0])
        or (
            abs(index.tokens[verb].sentence - index.tokens[twin].sentence) == 1
            and index.determiner(max(ours[0], theirs[0])) in ("a", "an")
            and index.tokens[ours[0]].lemma != index.tokens[theirs[0]].lemma
        )
        for ours, theirs in sides
        if ours and theirs
    )


def _is_apart(index: Index, one: int, other: int) -> bool:
    """Whether the later sentence opens with "separately" or "in another case"."""
    opening = index.analysis.sentences[max(one, other)].tokens[:5]
    return any(index.lowers[word] in listed("elsewhere") for word in opening)


def _has_rival_name(line: Alignment, word: int, place: int, party: int, home: int) -> bool:
    """ "Elmstead council", when the sentence is about the council in Crale."""
    index, tokens = line.index, line.index.tokens
    near = belonging_to(index, party)
    if not index.is_name(place):
        return False
    if not (near | standing_for(index, party)).isdisjoint(line.matches[word]):
        return False

    rivals = [
        i
        for i in near - standing_for(index, party)
        if tokens[i].pos == "PROPN"
        and tokens[i].entity not in ("DATE", "TIME")
        and tokens[i].sentence == home
        and not is_person(tokens[i])
    ]
    return bool(rivals) and not any(i in found for i in rivals for found in line.matches)


def mixed_names(line: Alignment) -> Iterator[Problem]:
    """A first name or title from one person, and a surname from another."""
    index, tokens = line.index, line.index.tokens
    for word in range(1, len(line.words)):
        first, second = line.places[word - 1], line.places[word]
        if (
            first is None
            or second is None
            or first + 1 == second
            or line.quality(word) < 1
            or line.quality(word - 1) < 1
        ):
            continue
        if (
            tokens[second].entity != "PERSON"
            or tokens[first].dep != "compound"
            or line.words[word].joined
        ):
            continue
        owners = {index.noun_of(place) for place in line.matches[word - 1]}
        if all(
            tokens[owner].entity == "PERSON" and owner not in line.matches[word - 1]
            for owner in owners
        ):
            if (
                not any(names(line, word, [owner]) for owner in owners)
                and line.text[line.words[word - 1].span.end] == " "
            ):
                message = f"The article has {index.naming(index.noun_of(first))} and {index.naming(index.noun_of(second))}."
                yield line.problem("name", message, word, second)


def changed_links(line: Alignment, strict: bool) -> Iterator[Problem]:
    """ "Before" for "after", "from" for "to"."""
    index, tokens = line.index, line.index.tokens
    for word, key in enumerate(line.keys[:-1]):
        if (
            not word
            or line.words[word].joined
            or (key not in listed("prepositions") and key not in pairs("links"))
        ):
            continue
        run = list(takewhile(lambda n: line.words[n].form.content, range(word + 1, len(line.keys))))
        nouns = [
            n
            for n in run
            if line.quality(n) >= STEMMED and tokens[line.places[n] or 0].pos in ("NOUN", "PROPN")
        ]
        if (
            line.keys[word - 1] == "up"
            or not nouns
            or tokens[line.places[run[0]] or 0].pos == "VERB"
            or line.words[run[0]].form.verb
            and key == "to"
        ):
            continue
        place = line.places[nouns[-1]] or 0
        head = index.noun_of(place)
        if any(
            key in index.lowers[max(i - 5, 0) : i] and index.link_to(i) != "of"
            for i in line.matches[nouns[-1]]
        ) and index.link_to(head) not in pairs("links").get(key, ()):
            continue
        link = (
            index.analysis.dependent(tokens[head].head, "mark")
            if tokens[head].dep in ("nsubj", "nsubjpass")
            else tokens[head].head
            if tokens[head].dep == "pobj"
            else None
        )
        if link is None or index.lowers[link] == key:
            continue
        governor = (
            tokens[tokens[link].head].head if tokens[link].dep == "mark" else tokens[link].head
        )
        if (
            strict
            and index.lowers[link] == "of"
            and index.link_to(governor) == key
            and index.sort_of(governor) == "person"
            and governor not in line.places
        ):
            yield line.problem(
                "part", f"The article says this of “{index.naming(governor)}”.", nouns[-1], governor
            )
        verbs = [
            n
            for n in range(word)
            if line.places[n] is not None and tokens[line.places[n] or 0].pos == "VERB"
        ]
        is_same_verb = (
            bool(verbs) and line.matches[verbs[-1]].get(index.verb_over(governor), 0) >= STEMMED
        )
        is_opposed = index.lowers[link] in pairs("links").get(key, ()) or (
            strict and index.lowers[link] in pairs("loose_links").get(key, ())
        )
        if is_same_verb and is_opposed:
            yield line.problem(
                "link", f"The article says “{index.lowers[link]}”, not “{key}”.", word, link
            )
