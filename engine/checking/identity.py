"""Does the headline take one person or thing for another that is close to it?"""

from collections.abc import Iterator
from itertools import pairwise

from engine.analysis.coreference import rivals
from engine.analysis.mentions import is_person, is_title
from engine.analysis.model import SUBJECTS
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.parties import (
    CORE,
    belonging_to,
    could_describe,
    names,
    standing_for,
)
from engine.checking.telling import Telling
from engine.checking.words import EXACT, listed
from engine.results import Problem


def namesake(told: Telling, word: int, nouns: list[int]) -> Problem | None:
    """ "Novelist Croy dies", when it is her husband, Bertram Croy."""
    line, index, tokens = told.line, told.index, told.tokens
    party = index.analysis.referent(nouns[0])
    if (
        not word
        or tokens[party].pos != "PROPN"
        or len(index.analysis.phrase(party)) == 1
        or told.names(word - 1, nouns)
    ):
        return None
    for place in line.matches[word - 1]:
        other = index.noun_of(place)
        shares_name = other != place and tokens[other].text == tokens[party].text
        is_telling = tokens[place].pos == "PROPN" or is_person(tokens[place])
        if (
            shares_name
            and is_telling
            and all(other not in standing_for(index, noun) for noun in nouns)
        ):
            message = f"The article says this of {index.naming(party)}, not {index.naming(other)}."
            return line.problem("actor", message, word, nouns[0])
    return None


def mixed_names(line: Alignment) -> Iterator[Problem]:
    """A first name or title from one person, and a surname from another."""
    index, tokens = line.index, line.index.tokens
    for word, (first, second) in enumerate(pairwise(line.places), 1):
        if first is None or second is None or first + 1 == second or line.words[word].joined:
            continue
        if tokens[first].dep != "compound" or tokens[second].entity != "PERSON":
            continue
        found = line.matches[word - 1]
        owners = [index.noun_of(place) for place in found]
        are_others = all(
            tokens[owner].entity == "PERSON" and owner not in found for owner in owners
        )
        if (
            are_others
            and line.quality(word - 1) == line.quality(word) == EXACT
            and not names(line, word, owners)
        ):
            both = " and ".join(index.naming(index.noun_of(place)) for place in (first, second))
            yield line.problem("name", f"The article has {both}.", word, second)


def mistaken_pronoun(told: Telling, word: int, pronoun: int) -> Problem | None:
    """A subject put for a pronoun that the article leaves open."""
    line, index = told.line, told.index
    candidates = rivals(index.analysis, pronoun)
    if told.tokens[pronoun].tag == "WDT" and any(
        0 < pronoun - place < 6 and told.tokens[place].dep in CORE for place in line.matches[word]
    ):
        return None  # "Filed a bill on Monday that would"
    if not candidates:
        return told.wrong(word) if line.strict and not may_be(told, word, pronoun) else None
    if not (line.strict or told.is_only(word, candidates, _likeliest(index, pronoun, candidates))):
        return None
    either = " or ".join(index.naming(noun) for noun in candidates[:3])
    return line.problem(
        "pronoun", f"The article's “{index.lowers[pronoun]}” could be {either}.", word, pronoun
    )


def _likeliest(index: Index, pronoun: int, candidates: list[int]) -> list[int]:
    """The candidate that the next sentence turns to first, or else all of them."""
    tokens, number = index.tokens, index.tokens[pronoun].sentence
    known = {
        noun: {tokens[i].lemma for i in standing_for(index, noun) if tokens[i].is_content}
        for noun in candidates
    }
    for sentence in index.analysis.sentences[number + 1 : number + 2]:
        for word in sentence.tokens[:5]:
            if found := [noun for noun in candidates if tokens[word].lemma in known[noun]]:
                return found
    return candidates


def may_be(told: Telling, word: int, party: int) -> bool:
    """Whether the party could be the story's subject under another description."""
    tokens, sentence = told.tokens, told.tokens[party].sentence
    return could_describe(told.line, word, party) or any(
        tokens[told.index.noun_of(place)].dep in SUBJECTS
        and tokens[place].sentence in (0, sentence - 1, sentence + 1)
        for place in told.line.matches[word]
    )


def mistaken_part(told: Telling, word: int, noun: int) -> Problem | None:
    """ "Mayor" for "the mayor's son" is wrong; "Acme" for "Acme's board" is not."""
    if could_describe(told.line, word, noun) and told.line.pos(word) == "ADJ":
        return None  # "Teen" for "teenage son"
    if any(told.names(other, [noun]) for other in told.statement.clause.words if other != word):
        return None
    said, written = told.index.naming(noun), told.line.words[word].text
    message = f"The article says this of “{said}”, not of {written}."
    return (
        told.line.problem("part", message, word, noun)
        if _is_not_its_owner(told, word, noun)
        else None
    )


def _is_not_its_owner(told: Telling, word: int, noun: int) -> bool:
    line, index, tokens = told.line, told.index, told.tokens
    same, fullest = standing_for(index, noun), index.analysis.referent(noun)
    kinds = {tokens[i].lemma for i in same if tokens[i].pos == "NOUN"} or {tokens[noun].lemma}
    owners = sorted(i for i in belonging_to(index, noun) if i in line.matches[word])
    links = {"compound" if index.noun_of(i) in same else index.link_to(i) for i in owners}
    is_owned = links <= {"poss", "of"}
    if kinds & listed("relations") or (
        is_owned and index.is_name(fullest) and index.sort_of(fullest) == index.sort_of(owners[0])
    ):
        return True
    if kinds & listed("holdings") and any(tokens[i].dep == "poss" for i in owners):
        return word in told.subjects
    if kinds & listed("stand_ins"):
        return False
    if is_owned:
        is_someone = any(map(is_title, kinds)) and tokens[noun].tag != "NNS"
        return word in told.subjects and (line.strict or is_someone)
    if links == {"compound"}:  # "Custody" for "custody flap"
        is_named = any(index.is_name(i) or tokens[i].entity == "NORP" for i in owners)
        return line.strict and tokens[noun].pos == "NOUN" and not is_named
    return links <= listed("nearby") and noun in told.patients
