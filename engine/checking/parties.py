"""Who takes part in one of the article's events, and which words may stand for them."""

from engine.analysis.coreference import rivals
from engine.analysis.mentions import is_person, mention_at
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.words import listed

NOUNS = ("NOUN", "PROPN", "NUM", "PRON")


def parties(index: Index, verb: int) -> tuple[list[int], list[int]]:
    """Who acts and who is acted on. Word order stands in where the parse has lost the verb."""
    analysis, token = index.analysis, index.tokens[verb]
    sentence = analysis.sentences[token.sentence].tokens
    following = range(verb + 1, min(verb + 12, sentence.stop))
    if token.dep in ("amod", "compound", "pobj", "dobj", "nsubj") or token.pos not in ("VERB", "AUX"):
        return [], []
    agent, patient = analysis.roles(verb)
    agents = [] if agent is None else [agent]
    patients = [] if patient is None else [patient]
    patients += analysis.dependents(verb, "dative", "dobj", "oprd")
    patients += [i for clause in analysis.dependents(verb, "ccomp") for i in analysis.dependents(clause, "nsubj") if not index.scopes.is_finite(clause)]
    if not agents and analysis.is_passive(verb):
        links = [i for i in following if index.lowers[i] == "by" and index.verb_over(i) == verb]
        agents = [noun for link in links for noun in analysis.dependents(link, "pobj")]
    if token.dep == "conj" and analysis.dependent(verb, "nsubj", "nsubjpass") is None:
        # The parser often joins a verb to the wrong clause, so the nearest subject also counts.
        earlier = (i for i in range(verb - 1, sentence.start, -1) if index.tokens[i].dep in ("nsubj", "nsubjpass") and index.tokens[i].tag not in ("WP", "WDT"))
        if (nearest := next(earlier, None)) is not None:
            side = patients if analysis.is_passive(verb) else agents
            side[:] = [nearest] if rivals(analysis, nearest) else [*side, nearest]
    return agents, patients


def standing_for(index: Index, noun: int) -> set[int]:
    """The tokens that name the same thing: "Smith", "Mayor", "she", "three" of "three men"."""
    analysis, tokens = index.analysis, index.tokens
    found, pending = {noun}, [noun]
    for word in pending:
        token = tokens[word]
        linked = [*index.same_as(word), *analysis.dependents(word, "appos", "nummod")]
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
    return found


def _name_of(index: Index, head: int) -> list[int]:
    """The words of a name, with its title: "senator Garrick Holm" but not "Texas" before it."""
    words = []
    for word in range(head - 1, max(head - 7, -1), -1):
        token = index.tokens[word]
        if token.dep not in ("compound", "amod", "nmod", "quantmod") or index.noun_of(word) != index.noun_of(head):
            break
        words.append(word)
        if token.pos == "NOUN" or is_person(token.lemma):
            break
    return words


def belonging_to(index: Index, noun: int) -> set[int]:
    """The tokens that say whose or which this thing is: "mayor" of "the mayor's son"."""
    analysis = index.analysis
    found: set[int] = set()
    for mention in index.same_as(noun)[:8]:
        pending = analysis.dependents(mention, "compound", "amod", "poss", "nmod", "prep", "appos")
        for word in pending:
            pending += analysis.dependents(word, "compound", "amod", "poss", "nmod", "pobj", "prep", "appos", "conj")
        found.update(pending)
        for word in pending:
            if index.tokens[word].dep in ("poss", "pobj") and word in analysis.referents:
                found.update(standing_for(index, word))
    return found


def names(line: Alignment, word: int, nouns: list[int]) -> bool:
    """Whether this word of the headline is one of these things in the article."""
    found = line.matches[word]
    return any(noun in found for noun in nouns) or any(
        not standing_for(line.index, noun).isdisjoint(found) for noun in nouns
    )


def could_describe(line: Alignment, word: int, noun: int) -> bool:
    """Whether a general word, such as "man" or "firm", suits this thing."""
    index, lemmas = line.index, line.words[word].form.lemmas
    mention = mention_at(index.analysis, index.analysis.referent(noun))
    if not lemmas & listed("general_nouns"):
        return False
    if mention is None:
        return True
    if any(map(is_person, lemmas)) or lemmas & {"people"}:
        gender = "he" if lemmas & {"man", "boy"} else "she" if lemmas & {"woman", "girl"} else ""
        return mention.sort in ("person", "name") and (not gender or mention.gender in ("", gender))
    return mention.sort != "person"
