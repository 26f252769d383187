"""Does the headline give each deed to the one who did it?"""

from collections.abc import Iterator

from engine.analysis.coreference import rivals
from engine.analysis.mentions import is_person
from engine.checking.alignment import Alignment
from engine.checking.parties import belonging_to, could_describe, names, parties, standing_for
from engine.checking.statements import Shape, Statement, heads
from engine.checking.words import PARAPHRASED, STEMMED, groups, listed, pairs
from engine.results import Problem


def actor_problems(line: Alignment, statement: Statement, verb: int, strict: bool) -> Iterator[Problem]:
    """Faults in the statement, taking the article's `verb` as what it tells."""
    index = line.index
    agents, patients = parties(index, verb)
    subjects, objects = heads(line, statement.subject), heads(line, statement.object)
    lemma, own = index.tokens[verb].lemma, line.words[statement.verb].form.verb
    if lemma in pairs("converses").get(own, ()):
        yield from _converse(line, statement, verb, agents)
        return
    is_loose = line.matches[statement.verb][verb] < STEMMED
    if statement.shape in (Shape.GERUND, Shape.INFINITIVE) and not statement.leads:
        subjects = []
    if statement.passive:
        expected = patients or agents
        if patients and not statement.agent and lemma in listed("objects_optional"):
            expected = patients + agents
        for word in heads(line, statement.agent)[:1]:
            if names(line, word, patients) and not names(line, word, agents):
                yield _wrong(line, word, verb, agents, patients)
    elif objects:
        takes_two = index.analysis.is_passive(verb) and (statement.shape is Shape.PAST or is_loose)
        expected = agents + patients * (takes_two and (len(patients) > 1 or is_loose))
    else:
        expected = agents + patients * (not agents or is_loose or lemma in listed("ergatives"))
    if is_loose and not (objects and names(line, objects[0], agents)) and not strict:
        expected = agents + patients
    others = [party for party in agents + patients if party not in expected]
    for word in subjects:
        if problem := _misplaced(line, word, statement.subject, verb, expected, others, strict, is_loose):
            if len(subjects) == 1 or strict or not any(names(line, s, expected) for s in subjects):
                yield problem
                return
    if objects and not statement.passive and not is_loose:
        yield from _object_problems(line, statement, verb, agents, patients, strict)


def _misplaced(line: Alignment, word: int, phrase: range, verb: int, expected: list[int], others: list[int], strict: bool, is_loose: bool) -> Problem | None:
    index = line.index
    agents, patients = parties(index, verb)
    if not line.matches[word]:
        return None
    if names(line, word, expected):
        return _shared_name(line, word, phrase, expected)
    for party in expected:
        if index.tokens[party].pos == "PRON" and party not in index.analysis.referents:
            return _pronoun(line, word, party, strict)
    if names(line, word, others):
        return _wrong(line, word, verb, agents, patients)
    if not expected:
        return None
    party = expected[0]
    if any(could_describe(line, word, noun) for noun in expected) and not _is_someone_else(line, word, verb):
        return None
    for noun in expected:
        if not belonging_to(index, noun).isdisjoint(line.matches[word]):
            return _part(line, word, phrase, noun, strict)
    if any(names(line, other, expected) for other in phrase if line.matches[other] and other != word):
        return None
    if not strict and (is_loose or not _is_someone_else(line, word, verb) or _is_vague(line, party)):
        return None
    return _wrong(line, word, verb, agents, patients)


def _is_vague(line: Alignment, party: int) -> bool:
    """Whether the article's subject may well be another way of saying the headline's."""
    token = line.index.tokens[line.index.analysis.referent(party)]
    return token.pos == "PRON" or token.lemma in listed("stand_ins") | listed("general_nouns")


def _is_someone_else(line: Alignment, word: int, verb: int) -> bool:
    """Whether the word is a party of its own in the article, rather than a loose rewording."""
    index, place = line.index, line.places[word]
    if place is None or line.quality(word) < STEMMED:
        return False
    return index.tokens[place].pos in ("NOUN", "PROPN", "NUM")


def _shared_name(line: Alignment, word: int, phrase: range, expected: list[int]) -> Problem | None:
    """ "Novelist Croy dies", when it is her husband, Bertram Croy."""
    index, tokens = line.index, line.index.tokens
    if word == phrase.start or not line.matches[word - 1]:
        return None
    same = set().union(*(standing_for(index, noun) for noun in expected))
    if not same.isdisjoint(line.matches[word - 1]):
        return None
    for place in line.matches[word - 1]:
        other = index.noun_of(place)
        if other != place and other in line.matches[word] and other not in same:
            if tokens[other].pos == "PROPN" and (tokens[other].entity == "PERSON" or is_person(tokens[place].lemma)):
                party = index.analysis.referent(expected[0])
                message = f"The article says this of {index.naming(party)}, not {index.naming(other)}."
                return line.problem("actor", message, word, expected[0])
    return None


def _pronoun(line: Alignment, word: int, pronoun: int, strict: bool) -> Problem | None:
    index = line.index
    candidates = rivals(index.analysis, pronoun)
    if not candidates:
        return None
    if not strict and names(line, word, _likeliest(line, pronoun, candidates)):
        return None
    either = " or ".join(index.naming(noun) for noun in candidates[:3])
    message = f"The article's “{index.lowers[pronoun]}” could be {either}."
    return line.problem("pronoun", message, word, pronoun)


def _likeliest(line: Alignment, pronoun: int, candidates: list[int]) -> list[int]:
    """The candidates that the next sentence goes on about, or else all of them."""
    index = line.index
    following = index.tokens[pronoun].sentence + 1
    if following < len(index.analysis.sentences):
        for word in index.analysis.sentences[following].tokens:
            if index.tokens[word].dep in ("nsubj", "nsubjpass") and index.tokens[word].pos != "PRON":
                topic = {index.tokens[i].lemma for i in standing_for(index, word)}
                found = [noun for noun in candidates if topic & {index.tokens[i].lemma for i in standing_for(index, noun)}]
                return found or candidates
    return candidates


def _part(line: Alignment, word: int, phrase: range, noun: int, strict: bool) -> Problem | None:
    """ "Mayor" for "the mayor's son" is wrong; "Acme" for "Acme's board" is not."""
    index = line.index
    kinds = {index.tokens[mention].lemma for mention in index.same_as(noun) if index.tokens[mention].pos == "NOUN"} or {index.tokens[noun].lemma}
    same = standing_for(index, noun)
    if any(not same.isdisjoint(line.matches[other]) for other in phrase):
        return None
    if not kinds & listed("relations"):
        place = line.places[word]
        is_owner = place is not None and index.tokens[place].dep in ("poss", "pobj")
        if kinds & listed("stand_ins") or not (is_owner and (strict or index.tokens[place or 0].dep == "poss" or any(map(is_person, kinds)))):
            return None
    message = f"The article says this of the {index.lowers[noun]}, not of {line.words[word].text}."
    return line.problem("part", message, word, noun)


def _object_problems(line: Alignment, statement: Statement, verb: int, agents: list[int], patients: list[int], strict: bool) -> Iterator[Problem]:
    index = line.index
    word = heads(line, statement.object)[0]
    place = line.places[word]
    if place is None or not patients or line.quality(word) < PARAPHRASED:
        return
    if names(line, word, patients):
        if problem := _shared_name(line, word, statement.object, patients):
            yield problem
        return
    if any(names(line, other, patients) for other in statement.object if line.matches[other] and index.tokens[line.places[other] or 0].dep != "poss"):
        return
    if names(line, word, agents):
        yield _wrong(line, word, verb, agents, patients)
    elif not belonging_to(index, patients[0]).isdisjoint(line.matches[word]):
        if index.tokens[patients[0]].lemma in listed("relations") and (problem := _part(line, word, statement.object, patients[0], strict)):
            yield problem
    elif index.tokens[patients[0]].pos != "PRON" and not could_describe(line, word, patients[0]):
        under = any(index.verb_over(other) == verb for other in line.matches[word])
        is_party = index.tokens[place].dep in ("nsubj", "nsubjpass", "dobj")
        is_near = index.tokens[place].sentence == index.tokens[verb].sentence
        if not under and (strict or (is_party and is_near and line.quality(word) >= STEMMED)):
            yield _wrong(line, word, verb, agents, patients)


def _converse(line: Alignment, statement: Statement, verb: int, agents: list[int]) -> Iterator[Problem]:
    """ "A lost to B" supports "B beats A", and not "A beats B"."""
    for word in heads(line, statement.subject)[:1]:
        if not statement.passive and names(line, word, agents):
            yield _wrong(line, word, verb, *parties(line.index, verb))


def _wrong(line: Alignment, word: int, verb: int, agents: list[int], patients: list[int]) -> Problem:
    index = line.index
    said = [index.naming(index.analysis.referent(party)) for party in agents[:1] + patients[:1]]
    action = index.tokens[verb].text
    if agents and not index.analysis.is_passive(verb):
        account = " ".join([said[0], action, *said[1:]])
    else:
        account = f"{said[-1]} {action}" + (f" by {said[0]}" if len(said) > 1 else "")
    return line.problem("actor", f"Check who did what. The article has: {account}.", word, verb)
