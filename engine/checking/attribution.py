"""Does the headline keep the source that a claim needs, and name the right one?"""

from collections.abc import Iterator

from engine.analysis.cues import SOURCED, Kind, Scope, cues
from engine.analysis.mentions import mention_at
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.parties import belonging_to, names, parties, standing_for
from engine.checking.statements import Clause, Statement, heads
from engine.checking.words import listed
from engine.results import Problem


def is_speech(line: Alignment, statement: Statement) -> bool:
    """Whether this is the "police say" that another clause hangs on."""
    lemma = line.words[statement.verb].form.verb
    return lemma in listed("sayers") and statement.verb + 1 == statement.clause.end


def is_attributed(line: Alignment, clauses: list[Clause]) -> bool:
    if ":" in line.keys and _label(line, clauses):
        return True
    return any(not word.form.lemmas.isdisjoint(listed("attributions")) for word in line.words)


def _label(line: Alignment, clauses: list[Clause]) -> range:
    """The "police" of "Man stole car: police" or of "Police: Man stole car"."""
    for number, clause in enumerate(clauses[1:], 1):
        if clause.opener == ":":
            for side in (clause, clauses[number - 1]):
                if not side.statements and len(side.words) <= 4:
                    return side.words
    return range(0)


def lost_source(line: Alignment, word: int, verb: int, strict: bool) -> Iterator[Problem]:
    index = line.index
    for scope in reversed(index.scopes.over(verb)):
        if scope.kind in SOURCED and _is_needed(index, scope, verb, strict):
            if any(scope.cue in found for found in line.matches) and scope.cue != verb:
                return
            speaker = index.scopes.speaker(scope.cue) if scope.wording else None
            who = "a speaker" if speaker is None else index.naming(index.analysis.referent(speaker))
            message = f"The article gives this only on the word of {who}. Keep the source."
            yield line.problem("attribution", message, word, scope.cue)
            return


def _is_needed(index: Index, scope: Scope, verb: int, strict: bool) -> bool:
    """A source may go only if it is routine, and tells an uncontested fact."""
    tokens = index.tokens
    if scope.kind is Kind.CLAIM:
        return bool(scope.wording) or strict
    speaker = index.scopes.speaker(scope.cue)
    same = set() if speaker is None else standing_for(index, speaker)
    about = same | (set() if speaker is None else belonging_to(index, speaker))
    sorts = {tokens[i].lemma for i in about}
    agents, patients = parties(index, verb)
    subject = (agents + patients)[:1]
    is_own = any(party in about or not same.isdisjoint(belonging_to(index, party)) for party in subject)
    clause = {tokens[i].lemma for i in (verb, *index.analysis.children[verb])}
    clause |= {tokens[j].lemma for i in patients for j in index.analysis.children[i]}
    if clause & listed("opinions") and not sorts & listed("neutral_sources"):
        return True
    if is_own or any(tokens[i].lower in ("we", "i") for i in agents):
        return bool(sorts & listed("partisans")) and strict
    culprit = mention_at(index.analysis, index.analysis.referent(agents[0])) if agents else None
    is_someone = culprit is not None and culprit.sort != "thing" or bool(agents) and tokens[agents[0]].lower in ("he", "she")
    is_authority = bool(agents) and tokens[agents[0]].lemma in listed("accusers")
    if clause & listed("wrongdoing") and (is_someone or tokens[verb].pos != "VERB" or tokens[verb].dep == "compound") and not is_authority:
        return True
    if sorts & listed("partisans"):
        return True
    if sorts & listed("accusers"):
        return is_someone and not is_authority and bool(patients) and tokens[verb].lemma not in listed("mishaps")
    if speaker is None or sorts & listed("neutral_sources"):
        return False
    teller = mention_at(index.analysis, index.analysis.referent(speaker))
    return strict and (tokens[verb].quoted or (teller is not None and teller.sort in ("person", "name")))


def wrong_source(line: Alignment, clauses: list[Clause], strict: bool) -> Iterator[Problem]:
    """The headline's source must be one that the article gives for what is said."""
    index = line.index
    statements = [statement for clause in clauses for statement in clause.statements]
    tellers = [word for s in statements if is_speech(line, s) for word in heads(line, s.subject)[-1:]]
    if strict and ":" in line.keys:
        tellers += heads(line, _label(line, clauses))[-1:]
    told = [place for s in statements if not is_speech(line, s) and (place := line.places[s.verb]) is not None]
    if not (tellers and told) or line.words[tellers[0]].form.lemmas & listed("the_article"):
        return
    word = tellers[0]
    given = [speaker for verb in told for scope in index.scopes.over(verb) if scope.wording and scope.kind in SOURCED and (speaker := index.scopes.speaker(scope.cue)) is not None]
    sentence = index.analysis.sentences[index.tokens[told[0]].sentence].tokens
    nearby = [i for i in sentence if index.tokens[i].dep in ("nsubj", "nsubjpass") and (index.tokens[i].head in index.analysis.ancestors(told[0]) or index.tokens[index.tokens[i].head].lemma in cues("governors"))]
    speakers = given or nearby
    phrase = [other for other in range(max(word - 2, 0), word + 1) if line.matches[other]]
    if names(line, word, speakers) or any(not belonging_to(index, speaker).isdisjoint(line.matches[word]) for speaker in speakers):
        return
    if not strict and (not given or not line.matches[word] or any(names(line, other, speakers) for other in phrase)):
        return
    if any(index.tokens[index.analysis.referent(s)].pos == "PRON" for s in speakers):
        return
    if not strict and any(index.tokens[s].lemma in listed("stand_ins") | listed("general_nouns") for s in given):
        return
    if not given and any(index.tokens[index.verb_over(i)].lemma in listed("sayers") and abs(index.tokens[i].sentence - index.tokens[told[0]].sentence) <= 1 for i in line.matches[word]):
        return
    who = f"to {index.naming(index.analysis.referent(given[0]))}" if given else "to nobody"
    message = f"The article attributes this {who}, not to {line.words[word].text}."
    yield line.problem("source", message, word, given[0] if given else None)
