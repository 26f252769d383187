"""Does the headline keep the source that a claim needs, and name the right one?"""

from collections.abc import Iterator
from itertools import pairwise

from engine.analysis.cues import SOURCED, Kind, Scope, cues
from engine.analysis.mentions import mention_at
from engine.analysis.model import SUBJECTS
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.parties import (
    are_distinct,
    belonging_to,
    names,
    parties,
    standing_for,
)
from engine.checking.statements import Clause, Statement, heads
from engine.checking.words import listed
from engine.results import Problem


def is_speech(line: Alignment, statement: Statement) -> bool:
    """Whether this is the "police say" that another clause hangs on."""
    verb, token = statement.verb, line.token(statement.verb)
    is_noun = token is not None and token.lower == line.keys[verb] and token.dep in SUBJECTS
    return line.has(verb, "sayers") and verb + 1 == statement.clause.end and not is_noun


def is_attributed(line: Alignment, clauses: list[Clause]) -> bool:
    """Whether the headline shows that it passes on somebody's word."""
    return (
        bool(_label(clauses))
        or any(is_speech(line, s) for clause in clauses for s in clause.statements)
        or any(line.has(word, "attributions") for word in range(len(line.words)))
    )


def _label(clauses: list[Clause]) -> range:
    """The "police" of "Man stole car: police" or of "Police: Man stole car"."""
    sides = (
        side
        for before, after in pairwise(clauses)
        if after.opener == ":"
        for side in (after, before)
    )
    return next(
        (side.words for side in sides if not side.statements and len(side.words) <= 4), range(0)
    )


def lost_source(line: Alignment, word: int, verb: int) -> Iterator[Problem]:
    index = line.index
    if any(scope.kind is Kind.DENIAL for scope in index.scopes.over(verb)):
        return  # The headline must deny it too, and then owes nothing to those who claimed it.
    for scope in reversed(index.scopes.over(verb)):
        if scope.kind not in SOURCED:
            continue
        speaker = index.scopes.speaker(scope.cue) if scope.wording else None
        if _is_needed(line, scope, speaker, word, verb):
            is_own_deed = speaker is not None and any(
                index.lowers[i] in ("i", "we") for i in parties(index, verb)[0]
            )
            if not (is_own_deed or (line.uses(scope.cue) and scope.cue != verb)):
                who = (
                    "a speaker"
                    if speaker is None
                    else index.naming(index.analysis.referent(speaker))
                )
                message = f"The article gives this only on the word of {who}. Keep the source."
                yield line.problem("attribution", message, word, scope.cue)
            return


def _is_needed(line: Alignment, scope: Scope, speaker: int | None, word: int, verb: int) -> bool:
    """A source may go only if it is routine, and tells an uncontested fact."""
    index, tokens = line.index, line.index.tokens
    if not scope.wording:
        return line.strict
    same = frozenset() if speaker is None else standing_for(index, speaker)
    about = same if speaker is None else same | belonging_to(index, speaker)
    labels = same if speaker is None else same | {*index.analysis.phrase(speaker)}
    sorts = {tokens[i].lemma for i in about}
    said = {lemma for other in line.words[word : word + 4] for lemma in other.form.lemmas}
    is_neutral = (
        any(index.has(i, "neutral_sources") for i in (labels if line.strict else about))
        and "union" not in sorts
    )
    is_claim = scope.kind is Kind.CLAIM and not (
        is_neutral and tokens[scope.cue].lemma in ("warn", "caution")
    )
    is_opinion = bool(said & listed("opinions")) and not is_neutral
    if (
        is_claim
        or is_opinion
        or any(index.has(i, "partisans") for i in labels)
        or _is_disputed(index, verb)
    ):
        return True
    agents, patients = parties(index, verb)
    if any(
        party in about or same & belonging_to(index, party) for party in (agents + patients)[:1]
    ):
        return line.strict and _is_denial_of_a_deed(index, verb)
    has_culprit = _can_be_accused(index, agents[0]) if agents else tokens[verb].dep == "compound"
    if has_culprit and said & listed("wrongdoing"):
        return True
    if sorts & listed("accusers"):
        return has_culprit and bool(patients) and not index.has(verb, "mishaps")
    if speaker is None or is_neutral or not line.strict:
        return False
    teller = mention_at(index.analysis, index.analysis.referent(speaker))
    is_someone = teller is not None and teller.sort in ("person", "name") and not teller.plural
    return tokens[verb].quoted or (is_someone and tokens[scope.cue].lemma != "report")


def _is_denial_of_a_deed(index: Index, verb: int) -> bool:
    """As in "says he has never doped", and not "says it will not close"."""
    helpers = {index.tokens[i].lemma for i in index.analysis.dependents(verb, "aux")}
    is_past = index.tokens[verb].tag == "VBD" or helpers in ({"have"}, {"do"})
    return is_past and index.analysis.dependent(verb, "neg") is not None


def _is_disputed(index: Index, verb: int) -> bool:
    """Whether somebody denies it, in its sentence or the next."""
    number = index.tokens[verb].sentence
    sentences = index.analysis.sentences[number : number + 2]
    words = range(sentences[0].tokens.start, sentences[-1].tokens.stop)
    return any(index.lowers[word] in listed("disputes") and word != verb for word in words)


def _can_be_accused(index: Index, noun: int) -> bool:
    if index.tokens[index.analysis.referent(noun)].pos == "PRON":
        return index.lowers[noun] in ("he", "she")
    return (
        index.sort_of(noun) not in ("thing", "place") or index.has(noun, "culprits")
    ) and not index.has(noun, "accusers")


def wrong_source(line: Alignment, clauses: list[Clause]) -> Iterator[Problem]:
    """The headline's source must be one that the article gives for what is said."""
    index = line.index
    statements = [statement for clause in clauses for statement in clause.statements]
    tellers = [
        word
        for s in statements
        if is_speech(line, s)
        for word in heads(line, s.subject)[-1:]
        if s.subject.start >= s.clause.start
    ]
    tellers += heads(line, _label(clauses))[-1:] if line.strict else []
    told = [
        verb
        for s in statements
        if not is_speech(line, s) and (verb := line.places[s.verb]) is not None
    ]
    if tellers and line.strict and not _cites_anyone(index, line.home):
        yield line.problem("source", "The article gives no source for this.", tellers[0])
    if not (tellers and told) or line.has(tellers[0], "the_article"):
        return
    sources = (
        scope
        for verb in told
        for scope in index.scopes.over(verb)
        if scope.kind in SOURCED and scope.wording
    )
    given = [
        speaker for scope in sources if (speaker := index.scopes.speaker(scope.cue)) is not None
    ]
    if not _may_have_said(line, tellers[0], told[0], given):
        who = index.naming(index.analysis.referent(given[0])) if given else "nobody"
        message = f"The article attributes this to {who}, not to {line.words[tellers[0]].text}."
        yield line.problem("source", message, tellers[0], given[0] if given else None)


def _cites_anyone(index: Index, sentence: int) -> bool:
    return any(
        index.has(word, "sayers")
        or index.tokens[word].quoted
        or any(scope.kind in SOURCED for scope in index.scopes.over(word))
        for word in index.analysis.sentences[sentence].tokens
    )


def _may_have_said(line: Alignment, word: int, verb: int, given: list[int]) -> bool:
    index, tokens, found = line.index, line.index.tokens, line.matches[word]
    speakers = given + [
        i
        for i in index.sentence_of(verb)
        if tokens[i].dep in SUBJECTS and _may_introduce(index, tokens[i].head, verb, bool(given))
    ]
    if names(line, word, speakers) or any(
        tokens[index.analysis.referent(speaker)].pos == "PRON"
        or not belonging_to(index, speaker).isdisjoint(found)
        for speaker in speakers
    ):
        return True
    if not given:
        return not line.strict or any(
            index.has(index.verb_over(i), "sayers")
            and abs(tokens[i].sentence - tokens[verb].sentence) <= 1
            for i in found
        )
    is_distinct = any(are_distinct(line, word, speaker) for speaker in given)
    if line.strict:
        return not is_distinct and line.has(word, "general_nouns")
    is_described = line.index.is_name(line.places[word] or 0) and not any(
        index.is_name(index.analysis.referent(s)) for s in given
    )
    return (
        is_described
        or not is_distinct
        or any(names(line, other, speakers) for other in range(max(word - 2, 0), word))
    )


def _may_introduce(index: Index, governor: int, verb: int, has_source: bool) -> bool:
    if has_source:
        return index.has(governor, "sayers")
    return index.tokens[governor].lemma in cues(
        "governors"
    ) or governor in index.analysis.ancestors(verb)
