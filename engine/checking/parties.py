"""Who takes part in one of the article's events, and which words may stand for them."""

from engine.analysis.coreference import rivals
from engine.analysis.mentions import is_body, is_person, is_title, mention_at, opening_place
from engine.analysis.model import SUBJECTS
from engine.checking.alignment import Alignment
from engine.checking.index import Index, remembered
from engine.checking.words import STEMMED, listed

CORE = (*SUBJECTS, "dobj")
NOMINAL = ("amod", "compound", "pobj", "dobj", "nsubj")
NOUNS = ("NOUN", "PROPN", "NUM", "PRON")


@remembered
def parties(index: Index, verb: int) -> tuple[list[int], list[int]]:
    """Who acts and who is acted on."""
    token = index.tokens[verb]
    is_verb = token.pos in ("VERB", "AUX") and token.dep not in NOMINAL
    has_subject = index.analysis.dependent(verb, "nsubj") is not None
    return _of_verb(index, verb) if is_verb or has_subject else _of_noun(index, verb)


def _of_noun(index: Index, word: int) -> tuple[list[int], list[int]]:
    """As in "was asleep", or "Acme announced a recall of its cars"."""
    analysis, token = index.analysis, index.tokens[word]
    if (
        token.tag in ("VBD", "VBN")
        and token.dep == "amod"
        and index.tokens[analysis.sentences[token.sentence].root].pos in NOUNS
    ):
        # With no verb at its root, the parse has taken "Dunmore sacked manager Reese" for one noun.
        start = analysis.sentences[token.sentence].tokens.start
        nouns = [
            i
            for i in range(start, word)
            if index.tokens[i].pos in NOUNS
            and index.tokens[i + 1].pos not in NOUNS
            and index.tokens[i].dep != "pobj"
        ]
        return nouns[-1:], [index.noun_of(word)]
    subject = analysis.subject(word if token.dep in ("acomp", "oprd") else token.head)
    if subject is not None and token.dep in ("acomp", "oprd"):
        return [], [subject]
    if (
        subject is None
        or token.dep != "dobj"
        or index.tokens[token.head].lemma not in listed("doings")
    ):
        return [], []
    links = [link for link in analysis.dependents(word, "prep") if index.lowers[link] == "of"]
    return [subject], [noun for link in links for noun in analysis.dependents(link, "pobj")]


def _of_verb(index: Index, verb: int) -> tuple[list[int], list[int]]:
    analysis, tokens = index.analysis, index.tokens
    sentence = analysis.sentences[tokens[verb].sentence].tokens
    agents, patients = ([] if party is None else [party] for party in analysis.roles(verb))
    patients += [
        i for i in analysis.dependents(verb, "dative", "dobj", "oprd") if i not in patients
    ]
    for clause in analysis.dependents(verb, "ccomp"):
        patients += [] if index.scopes.is_finite(clause) else analysis.dependents(clause, "nsubj")
    patients = [i for i in patients if tokens[i].dep != "acomp"]
    is_passive = analysis.is_passive(verb)
    if is_passive and not agents:
        following = range(verb + 1, min(verb + 12, sentence.stop))
        links = [i for i in following if index.lowers[i] == "by" and index.verb_over(i) == verb]
        agents = [noun for link in links for noun in analysis.dependents(link, "pobj")]
    subjects = patients if is_passive else agents
    if tokens[verb].dep == "conj" and analysis.dependent(verb, *SUBJECTS) is None:
        # The parser often joins a verb to the wrong clause, so the nearest subject also counts.
        for word in range(verb - 1, sentence.start, -1):
            if tokens[word].dep in SUBJECTS and tokens[word].tag not in ("WP", "WDT"):
                subjects[:] = [word] if rivals(analysis, word) else [*subjects, word]
                break
    elif not index.scopes.is_finite(verb) and _is_loosely_attached(index, verb):
        for above in analysis.ancestors(verb):
            if tokens[above].pos in ("VERB", "AUX"):
                subjects += [] if (subject := analysis.subject(above)) is None else [subject]
                if index.scopes.is_finite(above):
                    break
    return agents, patients


def _is_loosely_attached(index: Index, verb: int) -> bool:
    """Whether the main clause's subject may be this verb's too: "signed a letter urging"."""
    token = index.tokens[verb]
    subject = index.analysis.subject(verb)
    is_thing = subject is None or (
        index.tokens[subject].pos == "NOUN" and not is_person(index.tokens[subject])
    )
    return (token.dep == "advcl" and index.analysis.dependent(verb, "nsubj") is None) or (
        is_thing and token.tag != "VBN"
    )


def are_distinct(line: Alignment, word: int, party: int) -> bool:
    """Whether the article shows the headline's word and this party to be two things."""
    own = [
        place
        for place, quality in line.matches[word].items()
        if quality >= STEMMED and line.index.tokens[place].pos in NOUNS
    ]
    return bool(own) and (
        word in line.amounts or any(differ(line.index, place, party) for place in own[:4])
    )


def differ(index: Index, one: int, other: int) -> bool:
    """ "Whitman" may be "the governor". Two names are two things, as are two nouns of one sentence,
    and a thing brought in as new is not an earlier one."""
    analysis, tokens = index.analysis, index.tokens
    if tokens[index.noun_of(one)].pos == "PROPN":
        one = index.noun_of(one)
    fullest = analysis.referent(one), analysis.referent(other)
    if fullest[0] == fullest[1] or any(tokens[i].pos == "PRON" for i in fullest):
        return False
    named = [index.is_name(i) for i in fullest]
    if all(named):
        return tokens[fullest[0]].lower != tokens[fullest[1]].lower
    is_label = index.determiner(other) == "the" and (
        is_body(tokens[other].lemma) or tokens[other].pos == "PROPN"
    )
    if named[0] and is_label:
        return False
    first, second = sorted(min(index.same_as(i)) for i in fullest)
    if _is_other_party(index, first, second):
        return True
    if (
        (
            index.determiner(second) in ("a", "an", "another")
            or (
                len(analysis.phrase(second)) == 1
                and tokens[second].tag == "NNS"
                and not index.determiner(second)
                and tokens[first].tag != "NNS"
                and index.sort_of(first) == "person"
            )
        )
        and tokens[second].dep not in ("appos", "attr")
        and tokens[first].stem != tokens[second].stem
        and (is_person(tokens[second]) or tokens[first].sentence == tokens[second].sentence)
    ):
        return True
    sentences = {
        tokens[i].sentence for i in (*index.same_as(other), *index.find(tokens[other].lemma)[:8])
    }
    return tokens[one].lemma != tokens[other].lemma and any(
        tokens[i].sentence in sentences
        and tokens[i].dep not in ("compound", "appos", "attr", "poss", "nmod")
        for i in index.same_as(one)[:6]
    )


def _is_other_party(index: Index, first: int, second: int) -> bool:
    """Whether the later subject turns to others: "Teachers signed. Bus drivers struck"."""
    one, other = index.tokens[first], index.tokens[second]
    if one.lemma == other.lemma or one.dep not in SUBJECTS or other.dep not in SUBJECTS:
        return False
    if any(index.has(i, "elsewhere") for i in index.sentence_of(second)):
        return one.sentence < other.sentence and one.pos == other.pos == "NOUN"
    return (
        other.sentence == one.sentence + 1
        and all(noun.tag == "NNS" and is_person(noun) for noun in (one, other))
        and not (index.has(first, "general_nouns") or index.has(second, "stand_ins"))
        and index.analysis.dependent(second, "compound") is not None
    )


@remembered
def standing_for(index: Index, noun: int) -> frozenset[int]:
    """The tokens that name the same thing: "Smith", "Mayor", "she", "three" of "three men"."""
    analysis, tokens = index.analysis, index.tokens
    found, pending = {noun}, [noun]
    for word in pending:
        token = tokens[word]
        linked = [*index.same_as(word), *analysis.dependents(word, "appos", "nummod")]
        linked += _split_names(index, word)
        if word == noun or token.dep in ("conj", "pobj"):
            linked += analysis.dependents(word, "conj")
        if token.dep == "appos":
            linked.append(token.head)
        if token.dep == "nsubj" and tokens[token.head].lemma == "be":
            linked += analysis.dependents(token.head, "attr")
        if token.pos in ("NUM", "PRON", "DET", "ADJ") or token.lemma in listed("measures"):
            for link in analysis.dependents(word, "prep"):
                linked += analysis.dependents(link, "pobj") if tokens[link].lower == "of" else []
        if token.pos in ("PROPN", "NUM"):
            found.update(_name_of(index, word))
        pending += [other for other in linked if other not in pending and len(pending) < 80]
        found.update(linked)
    return frozenset(found)


def _split_names(index: Index, noun: int) -> list[int]:
    """The name that the parse holds apart from this description: "a firm called Acme"."""
    analysis, tokens = index.analysis, index.tokens
    found = analysis.dependents(noun, "npadvmod")
    for verb in analysis.dependents(noun, "acl"):
        found += analysis.dependents(verb, "oprd")
    if tokens[noun].dep in SUBJECTS and analysis.dependent(noun, "prep") is None:
        # "Co-founder Ana Ruiz", read as two subjects
        found += [i for i in analysis.dependents(tokens[noun].head, *SUBJECTS) if i > noun]
    return [i for i in found if index.is_name(i) and tokens[i].entity not in ("DATE", "TIME")]


def _name_of(index: Index, head: int) -> list[int]:
    """The words of a name, with its title: "senator Garrick Holm" but not "Texas" before it."""
    words = []
    for word in range(head - 1, max(head - 7, -1), -1):
        token = index.tokens[word]
        if token.dep not in ("compound", "amod", "nmod", "quantmod") or index.noun_of(
            word
        ) != index.noun_of(head):
            break
        words.append(word)
        if token.pos == "NOUN" or is_person(token):
            break
    return words


@remembered
def belonging_to(index: Index, noun: int) -> frozenset[int]:
    """The tokens that say whose or which this thing is: "mayor" of "the mayor's son"."""
    analysis = index.analysis
    found = set(opening_place(analysis, noun))
    for mention in index.same_as(noun)[:8]:
        pending = analysis.dependents(mention, "compound", "amod", "poss", "nmod", "prep", "appos")
        for word in pending:
            pending += analysis.dependents(
                word, "compound", "amod", "poss", "nmod", "pobj", "prep", "appos", "conj"
            )
        found.update(pending)
        for word in pending:
            if index.tokens[word].dep in ("poss", "pobj") and word in analysis.referents:
                found.update(standing_for(index, word))
    return frozenset(found)


def names(line: Alignment, word: int, nouns: list[int]) -> bool:
    """Whether this word of the headline is one of these things in the article."""
    found = line.matches[word]
    return any(noun in found for noun in nouns) or any(
        not standing_for(line.index, noun).isdisjoint(found) for noun in nouns
    )


def is_agentive(index: Index, noun: int) -> bool:
    """Whether this is someone, rather than something."""
    is_doer = index.has(noun, "relations") or index.tokens[noun].lemma.endswith(("er", "or"))
    return is_doer or index.sort_of(noun) not in ("thing", "place")


def could_describe(line: Alignment, word: int, noun: int) -> bool:
    """Whether a general word, such as "man" or "firm", suits this thing."""
    index, lemmas = line.index, line.words[word].form.lemmas
    mention = mention_at(index.analysis, index.analysis.referent(noun))
    if not lemmas & listed("general_nouns"):
        return False
    if mention is None:
        return True
    if any(map(is_title, lemmas)) or lemmas & {"people"}:
        gender = "he" if lemmas & {"man", "boy"} else "she" if lemmas & {"woman", "girl"} else ""
        return mention.sort in ("person", "name") and (not gender or mention.gender in ("", gender))
    return mention.sort != "person"
