"""Does the headline give each deed to the one who did it?"""

from engine.analysis.cues import cues
from engine.analysis.mentions import is_person
from engine.analysis.model import SUBJECTS
from engine.checking.identity import may_be, mistaken_part, mistaken_pronoun, namesake
from engine.checking.parties import (
    CORE,
    are_distinct,
    belonging_to,
    could_describe,
    is_agentive,
    standing_for,
)
from engine.checking.statements import Shape, heads
from engine.checking.tallies import borrowed_figure, lost_share, misaged, miscounted
from engine.checking.telling import Telling
from engine.checking.words import EXACT, PARAPHRASED, STEMMED, pairs
from engine.results import Problem


def actor_problem(told: Telling) -> Problem | None:
    line, statement, lemma = told.line, told.statement, told.tokens[told.verb].lemma
    if lemma in pairs("converses").get(line.words[statement.verb].form.verb, ()):
        # "A lost to B" supports "B beats A", and not "A beats B".
        same = [word for word in told.subjects if told.names(word, told.agents)]
        return told.wrong(same[0]) if same and not statement.passive else None
    for word in heads(line, statement.agent)[:1]:
        if told.is_only(word, told.patients, told.agents):
            return told.wrong(word)
    if (
        lemma in cues("governors")
        and statement.shape is Shape.PAST
        and line.key(statement.verb + 1) == "to"
    ):
        return None  # "Expected to" has no parties of its own.
    return (
        _subject_problem(told)
        or _object_problem(told)
        or misaged(told)
        or lost_share(told)
        or borrowed_figure(told)
    )


def _subject_problem(told: Telling) -> Problem | None:
    statement = told.statement
    if told.subjects and statement.leads and _is_anothers_noun(told):
        noun = told.index.naming(told.verb)
        return told.line.differs("actor", noun, told.subjects[0], told.verb)
    if told.subjects and not told.expected and statement.leads and told.is_copied:
        # "College awards prize", when it was awarded one.
        is_turned = told.index.analysis.is_passive(told.verb) and told.names(
            told.subjects[0], told.patients[:1]
        )
        return (
            told.wrong(told.subjects[0])
            if is_turned and not told.index.has(told.verb, "ergatives")
            else None
        )
    if not (
        told.expected and (statement.leads or (statement.shape is Shape.PAST and told.is_copied))
    ):
        return None
    faults = [_misplaced(told, word) for word in told.subjects if told.line.matches[word]]
    is_faulty = any(faults) if told.line.strict and statement.leads else all(faults)
    return next(filter(None, faults), None) if is_faulty else None


def _is_anothers_noun(told: Telling) -> bool:
    """Whether a draft makes a verb of a noun, and gives it a subject that has no part in it."""
    line, index, word = told.line, told.index, told.subjects[0]
    if not line.strict or told.parties or told.tokens[told.verb].pos != "NOUN":
        return False
    subject = index.analysis.subject(index.verb_over(told.verb))
    return (
        STEMMED <= line.matches[told.statement.verb][told.verb] < EXACT
        and belonging_to(index, told.verb).isdisjoint(line.matches[word])
        and (subject is None or not told.names(word, [subject]))
    )


def _misplaced(told: Telling, word: int) -> Problem | None:
    line, expected, phrase = told.line, told.expected, told.statement.subject
    is_pronoun = told.tokens[expected[0]].tag in ("PRP", "WDT", "WP", "DT")
    if (
        is_pronoun
        and expected[0] not in told.index.analysis.referents
        and not told.names(word, expected[:1])
    ):
        return mistaken_pronoun(told, word, expected[0])
    if told.names(word, expected):
        if line.strict and _is_guess(told, word):
            return told.wrong(word)
        return namesake(told, word, expected) or miscounted(told, word, phrase, expected)
    if told.names(word, told.parties):
        return told.wrong(word) if line.strict or told.sentence < 3 or told.is_copied else None
    for party in expected:
        if owners := sorted(belonging_to(told.index, party) & line.matches[word].keys()):
            return namesake(told, word, owners[:1]) or mistaken_part(told, word, party)
    if problem := miscounted(told, word, phrase, expected):
        return problem
    return told.wrong(word) if _changes_sides(told, word) or _is_stranger(told, word) else None


def _is_guess(told: Telling, word: int) -> bool:
    """Whether the subject is a weekday, a far thing called "it", or one of two before an "and"."""
    analysis, party = told.index.analysis, told.expected[0]
    is_far = told.tokens[analysis.referent(party)].sentence != told.tokens[party].sentence
    if is_far and told.tokens[party].lower == "it" and told.index.sort_of(party) == "thing":
        return True
    side = told.patients if analysis.is_passive(told.verb) else told.agents
    subjects = {analysis.referent(noun) for noun in side if told.tokens[noun].dep in SUBJECTS}
    return (told.tokens[told.verb].dep == "conj" and len(subjects) > 1) or told.line.has(
        word, "recent"
    )


def _changes_sides(told: Telling, word: int) -> bool:
    """ "Estoria summons", when Valland's ministry summoned Estoria's envoy."""
    index = told.index
    theirs = (
        i
        for party in told.parties
        if party not in told.expected
        for i in index.analysis.phrase(party)
    )
    return any(
        i in told.line.matches[word] and (index.is_name(i) or told.tokens[i].entity == "NORP")
        for i in theirs
    ) and any(index.is_name(i) for party in told.expected for i in belonging_to(index, party))


def _is_stranger(told: Telling, word: int) -> bool:
    """Whether a subject that the verb does not have is more than a rewording of the one it has."""
    line, expected = told.line, told.expected
    others = [other for other in told.statement.subject if other not in told.subjects]
    if _holds_party(told, others, expected) or (told.is_reworded and not line.strict):
        return False
    is_general = (
        any(could_describe(line, word, party) for party in expected)
        and not _is_core(told, word)
        and line.is_in(word, told.sentence)
        and not any(place in told.index.analysis.referents for place in line.matches[word])
    )
    if not (line.strict or (_is_beyond_doubt(told) and not is_general)):
        return False
    if all(are_distinct(line, word, party) and _competes(told, word, party) for party in expected):
        return True
    return line.strict and not any(may_be(told, word, party) for party in expected)


def _is_beyond_doubt(told: Telling) -> bool:
    """Whether the article states the verb's subject, rather than leaving it to the parser."""
    analysis, token = told.index.analysis, told.tokens[told.verb]
    is_stated = (
        analysis.dependent(told.verb, *SUBJECTS, "agent") is not None
        or token.dep in ("relcl", "amod", "dobj", "acomp")
        or token.tag == "VBN"
        or (token.dep == "conj" and token.tag == "VBD")
    )
    is_dateline = any(
        told.tokens[party].text.isupper() and len(told.tokens[party].text) > 5
        for party in told.expected
    )
    is_main = told.statement.leads and (told.sentence < 3 or told.closeness == 1)
    return (is_stated or told.closeness == 1) and is_main and not is_dateline


def _holds_party(told: Telling, words: list[int] | range, nouns: list[int]) -> bool:
    """Whether these words name the party, and not just as the "mayor" of "mayor's son"."""
    line = told.line
    return not any(line.has(head, "relations") for head in told.subjects) and any(
        line.key(word + 1) != "'s" and told.names(word, nouns) for word in words
    )


def _competes(told: Telling, word: int, party: int) -> bool:
    """Whether one could be taken for the other. "Scientists" for "their study" misleads nobody."""
    line, index, place = told.line, told.index, told.line.places[word]
    if line.strict or place is None or word in line.amounts:
        return True
    named = [index.is_name(index.analysis.referent(noun)) for noun in (place, party)]
    if all(named):
        return True
    if any(named):  # "The singer" may be Swift, unless the sentence has them as two.
        is_new = (
            index.determiner(place if named[1] else party) in ("a", "an")
            and index.sort_of(party) == "person"
        )
        has_title = (
            named[0]
            and is_person(told.tokens[party])
            and any(
                is_person(told.tokens[i]) and told.tokens[i].lemma == told.tokens[party].lemma
                for i in standing_for(index, index.noun_of(place))
            )
        )
        return (
            is_new
            or has_title
            or (
                is_agentive(index, party)
                and _is_core(told, word)
                and not index.has(party, "stand_ins")
            )
        )
    if is_agentive(index, place):
        return is_agentive(index, party)
    return told.tokens[index.noun_of(place)].dep in CORE and index.scopes.is_finite(told.verb)


def _is_core(told: Telling, word: int) -> bool:
    """Whether the word is itself a subject or object in the verb's sentence."""
    nouns = (told.tokens[told.index.noun_of(place)] for place in told.line.matches[word])
    return any(noun.dep in CORE and noun.sentence == told.sentence for noun in nouns)


def _object_problem(told: Telling) -> Problem | None:
    if not told.objects or not (told.statement.leads or told.line.strict):
        return None
    line, index, word, phrase = told.line, told.index, told.objects[0], told.statement.object
    if line.strict and told.tokens[told.verb].pos == "NOUN" and not told.patients:
        modifiers = index.analysis.dependents(told.verb, "amod", "poss")
        if not line.matches[word].keys().isdisjoint(modifiers):  # "Terrorist attacks"
            return line.differs("actor", index.naming(told.verb), word, told.verb)
    if told.is_reworded:
        return miscounted(told, word, phrase, told.patients or told.agents)
    if told.statement.passive or not told.patients or line.quality(word) < PARAPHRASED:
        return None
    if told.names(word, told.patients):
        return namesake(told, word, told.patients) or miscounted(told, word, phrase, told.patients)
    if problem := miscounted(told, word, phrase, told.patients):
        return problem
    if _holds_party(told, phrase, told.patients):
        return None
    if told.names(word, told.agents):
        return told.wrong(word)
    if not belonging_to(index, told.patients[0]).isdisjoint(line.matches[word]):
        return mistaken_part(told, word, told.patients[0]) if told.is_copied else None
    return told.wrong(word) if _is_anothers_object(told, word) else None


def _is_anothers_object(told: Telling, word: int) -> bool:
    line, index, tokens = told.line, told.index, told.tokens
    place, patient = line.places[word], told.patients[0]
    if place is None or tokens[patient].pos == "PRON" or could_describe(line, word, patient):
        return False
    if any(index.verb_over(other) == told.verb for other in line.matches[word]):
        return False
    if _is_next_events(told, place, patient):
        return True
    pair = tokens[place], tokens[index.analysis.referent(patient)]
    is_alike = {token.pos for token in pair} in ({"NUM"}, {"PROPN"}) or (
        is_person(tokens[place]) and is_person(tokens[patient])
    )
    is_beside = (
        tokens[place].dep in CORE
        and tokens[place].sentence == told.sentence
        and told.verb not in index.analysis.ancestors(place)
    )
    return (line.strict or is_alike or (is_beside and told.is_copied)) and are_distinct(
        line, word, patient
    )


def _is_next_events(told: Telling, noun: int, patient: int) -> bool:
    """ "Approved a tower. It rejected a quarry": each verb brings in an object of its own."""
    index, token = told.index, told.tokens[noun]
    are_new = {index.determiner(noun), index.determiner(patient)} <= {"a", "an"}
    is_next = (
        abs(token.sentence - told.sentence) == 1
        and token.dep == "dobj"
        and told.tokens[token.head].dep == "ROOT"
    )
    return (
        are_new
        and is_next
        and token.head not in told.line.matches[told.statement.verb]
        and not index.has(token.head, "light_verbs")
    )
