"""Does the headline keep the source that a claim needs, and name the right one?"""

from collections.abc import Iterator

from engine.analysis.cues import SOURCED, Kind, Scope, cues
from engine.analysis.mentions import mention_at
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.parties import are_distinct, belonging_to, names, parties, standing_for
from engine.checking.statements import Clause, Statement, heads
from engine.checking.words import listed
from engine.results import Problem


def is_speech(line: Alignment, statement: Statement) -> bool:
    """Whether this is the "police say" that another clause hangs on."""
    lemma = line.words[statement.verb].form.verb
    return lemma in listed("sayers") and statement.verb + 1 == statement.clause.end


def is_attributed(line: Alignment, clauses: list[Clause]) -> bool:
    """Whether the headline shows that it passes on somebody's word."""
    if ":" in line.keys and _label(line, clauses):
        return True
    return any(is_speech(line, s) for clause in clauses for s in clause.statements) or any(
        not word.form.lemmas.isdisjoint(listed("attributions")) for word in line.words
    )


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
        if scope.kind in SOURCED and _is_needed(line, scope, word, verb, strict):
            speaker = index.scopes.speaker(scope.cue) if scope.wording else None
            if any(scope.cue in found for found in line.matches) and scope.cue != verb:
                return
            if (
                speaker is not None
                and index.tokens[verb].lemma not in listed("opinions")
                and any(index.lowers[i] in ("i", "we") for i in parties(index, verb)[0])
            ):
                return
            who = "a speaker" if speaker is None else index.naming(index.analysis.referent(speaker))
            message = f"The article gives this only on the word of {who}. Keep the source."
            yield line.problem("attribution", message, word, scope.cue)
            return


def _is_needed(line: Alignment, scope: Scope, word: int, verb: int, strict: bool) -> bool:
    """A source may go only if it is routine, and tells an uncontested fact."""
    index, tokens = line.index, line.index.tokens
    if not scope.wording:
        return strict
    speaker = index.scopes.speaker(scope.cue)
    same = set() if speaker is None else standing_for(index, speaker)
    about = same | (set() if speaker is None else belonging_to(index, speaker))
    sorts = {tokens[i].lemma for i in about}
    is_neutral = bool(sorts & listed("neutral_sources")) and not sorts & listed("partisans")
    if scope.kind is Kind.CLAIM and not (
        is_neutral and tokens[scope.cue].lemma in ("warn", "caution")
    ):
        return True
    agents, patients = parties(index, verb)
    said = {lemma for other in line.words[word : word + 4] for lemma in other.form.lemmas}
    if said & listed("opinions") and not is_neutral:
        return True
    if sorts & listed("partisans") or _is_disputed(index, verb):
        return True
    subject = (agents + patients)[:1]
    if any(party in about or not same.isdisjoint(belonging_to(index, party)) for party in subject):
        return False
    is_someone = _is_someone(index, agents[0]) if agents else tokens[verb].dep == "compound"
    if is_someone and said & listed("wrongdoing"):
        return True
    if sorts & listed("accusers"):
        return is_someone and bool(patients) and tokens[verb].lemma not in listed("mishaps")
    if speaker is None or is_neutral:
        return False
    teller = mention_at(index.analysis, index.analysis.referent(speaker))
    return strict and (
        tokens[verb].quoted
        or (teller is not None and teller.sort in ("person", "name") and not teller.plural)
    )


def _is_disputed(index: Index, verb: int) -> bool:
    """Whether somebody denies it, in its sentence or the next."""
    number = index.tokens[verb].sentence
    return any(
        index.lowers[word] in listed("disputes") and word != verb
        for sentence in index.analysis.sentences[number : number + 2]
        for word in sentence.tokens
    )


def _is_someone(index: Index, noun: int) -> bool:
    """Whether this is a person or body that could be accused, and not the accuser."""
    token = index.tokens[noun]
    mention = mention_at(index.analysis, index.analysis.referent(noun))
    if mention is None:
        return token.lower in ("he", "she")
    is_agentive = token.lemma.endswith(("er", "or"))
    return (mention.sort != "thing" or is_agentive) and token.lemma not in listed("accusers")


def wrong_source(line: Alignment, clauses: list[Clause], strict: bool) -> Iterator[Problem]:
    """The headline's source must be one that the article gives for what is said."""
    index = line.index
    statements = [statement for clause in clauses for statement in clause.statements]
    tellers = [
        word for s in statements if is_speech(line, s) for word in heads(line, s.subject)[-1:]
    ]
    if strict and ":" in line.keys:
        tellers += heads(line, _label(line, clauses))[-1:]
    told = [
        place
        for s in statements
        if not is_speech(line, s) and (place := line.places[s.verb]) is not None
    ]
    if not (tellers and told) or line.words[tellers[0]].form.lemmas & listed("the_article"):
        return
    word = tellers[0]
    given = [
        speaker
        for verb in told
        for scope in index.scopes.over(verb)
        if scope.wording
        and scope.kind in SOURCED
        and (speaker := index.scopes.speaker(scope.cue)) is not None
    ]
    sentence = index.analysis.sentences[index.tokens[told[0]].sentence].tokens
    nearby = [
        i
        for i in sentence
        if index.tokens[i].dep in ("nsubj", "nsubjpass")
        and (
            index.tokens[i].head in index.analysis.ancestors(told[0])
            or index.tokens[index.tokens[i].head].lemma in cues("governors")
        )
    ]
    speakers = given + [
        i
        for i in nearby
        if not given or index.tokens[index.tokens[i].head].lemma in listed("sayers")
    ]
    phrase = [other for other in range(max(word - 2, 0), word + 1) if line.matches[other]]
    if names(line, word, speakers) or any(
        not belonging_to(index, speaker).isdisjoint(line.matches[word]) for speaker in speakers
    ):
        return
    if not strict and (
        not given or not line.matches[word] or any(names(line, other, speakers) for other in phrase)
    ):
        return
    if any(index.tokens[index.analysis.referent(s)].pos == "PRON" for s in speakers):
        return
    if (
        given
        and not any(are_distinct(line, word, speaker) for speaker in given)
        and (not strict or line.words[word].form.lemmas & listed("general_nouns"))
    ):
        return
    if not given and any(
        index.tokens[index.verb_over(i)].lemma in listed("sayers")
        and abs(index.tokens[i].sentence - index.tokens[told[0]].sentence) <= 1
        for i in line.matches[word]
    ):
        return
    who = f"to {index.naming(index.analysis.referent(given[0]))}" if given else "to nobody"
    message = f"The article attributes this {who}, not to {line.words[word].text}."
    yield line.problem("source", message, word, given[0] if given else None)
