"""Does the headline state things as firmly as the article does, no more and no less?"""

from collections.abc import Iterator

from engine.analysis.cues import NEGATIVE, SOURCED, Kind, Scope
from engine.checking.hedges import Hedges
from engine.checking.statements import Shape, Statement, heads
from engine.checking.telling import Telling
from engine.checking.words import PARAPHRASED, STEMMED, listed
from engine.results import Problem


def misstated(told: Telling, hedges: Hedges) -> Iterator[Problem]:
    statement, verb = told.statement, told.verb
    over = [scope for scope in told.index.scopes.over(verb) if _is_certain(told, scope)]
    if _is_aside(told):
        accusations = (Kind.ALLEGATION, Kind.DENIAL) if statement.shape is Shape.GERUND else ()
        firm = [
            s
            for s in over
            if s.kind in accusations or (s.kind in NEGATIVE and 0 < verb - s.cue < 4)
        ]
        yield from hedges.lost(firm, statement.verb, statement)
        return
    yield from hedges.lost(over, statement.verb, statement)
    if told.is_copied and not hedges.kinds[statement.verb] & NEGATIVE:
        yield from _skipped(hedges, statement, verb)
    if told.tokens[verb].pos == "NOUN":
        yield from _denied_party(statement, hedges)
    kinds = {scope.kind for scope in told.index.scopes.over(verb)}
    if not kinds & NEGATIVE and (told.line.strict or not told.is_reworded):
        yield from _added_negation(told, Kind.WISH in kinds)
    if kinds <= SOURCED and statement.leads and not told.is_reworded and _is_put_off(told, hedges):
        yield told.line.problem(
            "plan", "The article says this has already happened.", statement.verb, verb
        )


def _is_certain(told: Telling, scope: Scope) -> bool:
    """Whether the scope surely bears on what the headline says, however freely that is worded."""
    if scope.kind is Kind.PURPOSE:
        return told.line.strict or (
            told.closeness == 1 and not told.sentence and told.statement.is_outright
        )
    is_plain = told.statement.leads and told.tokens[told.verb].pos == "VERB" and told.sentence < 2
    is_firm = abs(told.verb - scope.cue) <= 4 or scope.kind in (
        Kind.DENIAL,
        Kind.ALLEGATION,
        Kind.CONDITION,
    )
    is_synonym = told.line.matches[told.statement.verb][told.verb] < PARAPHRASED
    if (
        scope.kind is Kind.NEGATION
        and is_plain
        and not told.is_reworded
        and 0 < told.verb - scope.cue < 3
    ):
        return True
    return told.is_copied or (is_plain and is_firm and told.closeness >= 0.4 and not is_synonym)


def misstated_without_verb(statement: Statement, hedges: Hedges) -> Iterator[Problem]:
    """Where the article lacks the verb, its scopes over the subject and object still count."""
    yield from _denied_party(statement, hedges)
    if hedges.line.strict or hedges.line.has(statement.verb, "light_verbs"):
        yield from _skipped(hedges, statement, None)


def _denied_party(statement: Statement, hedges: Hedges) -> Iterator[Problem]:
    """ "Sabotage caused crash", when sabotage was ruled out."""
    line = hedges.line
    for noun in (*heads(line, statement.subject)[:1], *heads(line, statement.object)[:1]):
        if (place := line.places[noun]) is not None and line.pos(noun) == "NOUN":
            denials = [s for s in line.index.scopes.over(place) if s.kind is Kind.DENIAL]
            yield from hedges.lost(denials, noun, statement.clause)


def _is_aside(told: Telling) -> bool:
    """Whether the verb only gives an aim or a topic: "deal to buy", "split on arming"."""
    statement, link = told.statement, told.line.keys[told.statement.verb - 1]
    if statement.leads or statement.shape in (Shape.PRESENT, Shape.PAST):
        return False
    if statement.shape is Shape.GERUND:
        return link in listed("prepositions") and not (told.line.strict and link in ("for", "by"))
    is_future = any(
        told.tokens[i].tag == "MD" for i in told.index.analysis.dependents(told.verb, "aux")
    )
    if is_future and told.line.strict and told.tokens[told.verb].dep in ("ROOT", "ccomp"):
        return False  # "Teen who painted wall to avoid jail" tells the article's own "will avoid".
    return all(other.verb != statement.verb - 2 for other in statement.clause.statements)


def _skipped(hedges: Hedges, statement: Statement, verb: int | None) -> Iterator[Problem]:
    """ "Gets 10 years" for "faces 10 years": a cue that stood between the verb and its object."""
    line, scopes = hedges.line, hedges.line.index.scopes
    for noun in heads(line, statement.object)[:1]:
        place, token = line.places[noun], line.token(noun)
        if place is None or token is None or line.quality(noun) < STEMMED:
            return
        is_joined = line.index.tokens[line.index.verb_over(place)].dep == "conj"
        if (
            token.sentence == line.home
            and not is_joined
            and token.dep not in ("nsubj", "poss", "compound")
        ):
            between = [
                scope
                for scope in scopes.over(place)
                if not (scope.kind is Kind.DENIAL and token.pos == "PROPN")  # "Denied Elvis a hit"
                if verb is None
                or (
                    scope not in scopes.over(verb)
                    and (verb < scope.cue < place or scope.kind is Kind.DENIAL)
                )
            ]
            yield from hedges.lost(between, noun, statement)


def _added_negation(told: Telling, is_attempt: bool) -> Iterator[Problem]:
    line, statement = told.line, told.statement
    start = max(told.verb - (4 if line.strict else 20), told.index.sentence_of(told.verb).start)
    said = {token.lemma for token in told.tokens[start : told.verb]}
    if is_attempt and not line.strict:
        said.add("fail")
    for word in _governing(told):
        if line.has(word, "negators") and said.isdisjoint(line.words[word].form.lemmas):
            message = f"The article does not say “{line.words[word].text}” of this."
            yield line.problem("negation", message, word, told.verb)
        if (
            word != statement.clause.start
            and line.words[word].form.content
            and not line.has(word, "adverbs")
        ):
            return


def _governing(told: Telling) -> range:
    """The subject's "no", or else the words before the verb, nearest first."""
    verb, start = told.statement.verb, told.statement.clause.start
    if told.statement.leads and told.line.keys[start] in ("no", "none"):
        return range(start, start + 1)
    return range(verb - 1, max(verb - 4, start) - 1, -1)


def _is_put_off(told: Telling, hedges: Hedges) -> bool:
    """Whether the headline has "to" or "may" for what the article has as done."""
    line, statement, token = told.line, told.statement, told.tokens[told.verb]
    helpers = [told.tokens[i] for i in told.index.analysis.dependents(told.verb, "aux", "auxpass")]
    is_perfect = token.tag == "VBN" and any(
        word.tag == "VBD" or word.lemma == "have" for word in helpers
    )
    if token.tag != "VBD" and not is_perfect:
        return False
    if {"will", "may", "might", "could"} & {
        line.key(statement.verb - 1),
        line.key(statement.verb - 2),
    }:
        return True
    is_governed = len(statement.clause.statements) > 1 or any(
        hedges.kinds[n] for n in statement.subject
    )
    return statement.shape is Shape.INFINITIVE and not is_governed
