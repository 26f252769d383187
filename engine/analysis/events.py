"""Events: who did what to whom, and how firmly the article says so (Sun et al., section 3.1.1)."""

from collections.abc import Iterator

from engine.analysis.cues import NEGATIVE, SOURCED, Kind, Scope, cues, listed
from engine.analysis.model import Event, Parse
from engine.analysis.scopes import Scopes

NOT_EVENTS = ("aux", "auxpass", "amod", "compound", "prep", "pobj", "dobj", "nsubj", "case")
SIMPLE_FUTURE = ("will", "shall", "wo", "'ll", "going to")


def extract_events(parse: Parse) -> tuple[Event, ...]:
    scopes = Scopes(parse)
    return tuple(
        event
        for index, token in enumerate(parse.tokens)
        if token.pos in ("VERB", "AUX")
        and token.dep not in NOT_EVENTS
        and not _only_reports(parse, index)
        for event in _events(parse, scopes, index)
    )


def _only_reports(parse: Parse, verb: int) -> bool:
    """In "police said X fled", the event is "X fled"."""
    token = parse.tokens[verb]
    return cues("governors").get(token.lemma) in SOURCED and (
        token.dep == "parataxis" or parse.dependent(verb, "ccomp") is not None
    )


def _events(parse: Parse, scopes: Scopes, verb: int) -> Iterator[Event]:
    """One for each of several subjects or objects."""
    subject, target = parse.roles(verb)
    particles = parse.dependents(verb, "prt")
    if target is None:
        for preposition in parse.dependents(verb, "prep"):
            noun = parse.dependent(preposition, "pobj")
            if noun is not None and preposition > verb and _is_argument(parse, preposition, noun):
                target = noun
                particles.append(preposition)
                break
    if subject is None and target is None:
        return
    over = scopes.over(verb)
    sources = [scope for scope in over if scope.kind in SOURCED and scope.wording]
    doubts = [
        scope.wording
        for scope in over
        if scope.kind not in NEGATIVE | SOURCED and scope.wording not in SIMPLE_FUTURE
    ]
    event = Event(
        verb,
        subject,
        target,
        tuple(particles),
        parse.tokens[verb].sentence,
        parse.is_passive(verb),
        sum(scope.kind in NEGATIVE for scope in over) % 2 == 1,
        doubts[0] if doubts else "",
        _tense(parse, verb, over),
        scopes.speaker(sources[-1].cue) if sources else None,
    )
    yield event
    yield from (event._replace(subject=other) for other in _fellows(parse, subject))
    yield from (event._replace(object=other) for other in _fellows(parse, target))


def _fellows(parse: Parse, party: int | None) -> Iterator[int]:
    """The parties joined to this one. A name such as "Orchard & Vale" is a single party."""
    for other in [] if party is None else parse.conjuncts(party)[1:]:
        first = parse.phrase(other)[0]
        if not (parse.tokens[first - 1].text == "&" and parse.tokens[other].pos == "PROPN"):
            yield other


def _is_argument(parse: Parse, preposition: int, noun: int) -> bool:
    is_time = parse.tokens[noun].entity in ("DATE", "TIME")
    link = parse.tokens[preposition].lower
    return not is_time and (link in ("in", "at") or link not in listed("background"))


def _tense(parse: Parse, verb: int, over: tuple[Scope, ...]) -> str:
    if any(scope.kind is Kind.PLAN for scope in over):
        return "future"
    for word in (verb, *parse.ancestors(verb)):
        group = [parse.tokens[i] for i in (*parse.dependents(word, "aux", "auxpass"), word)]
        if group[0].tag == "VBD" or (len(group) > 1 and group[0].lemma == "have"):
            return "past"
        if group[0].tag in ("VBZ", "VBP", "MD"):
            return "present"
    return "past"
