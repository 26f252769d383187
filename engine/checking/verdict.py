"""Puts every test to a headline, statement by statement."""

from collections.abc import Iterator
from heapq import nlargest

from engine.analysis.cues import Kind
from engine.analysis.model import Analysis
from engine.article import Span
from engine.checking.actors import actor_problem
from engine.checking.alignment import Alignment, align
from engine.checking.assertion import misstated, misstated_without_verb
from engine.checking.attribution import is_attributed, is_speech, lost_source, wrong_source
from engine.checking.clauses import read_clauses
from engine.checking.figures import figure_problems
from engine.checking.fusion import fused, patched
from engine.checking.garbling import garbled
from engine.checking.hedges import Hedges
from engine.checking.identity import mixed_names
from engine.checking.index import index_of
from engine.checking.links import changed_links
from engine.checking.omissions import omissions
from engine.checking.qualifiers import qualifier_problems
from engine.checking.records import widened_records
from engine.checking.second_reading import is_cleared, misreading
from engine.checking.statements import Clause, Statement
from engine.checking.telling import Telling
from engine.checking.timing import stale, stale_setting
from engine.checking.vocabulary import foreign_words
from engine.checking.words import PARAPHRASED, STEMMED
from engine.results import Headline, Problem

LONGEST = 500
"""Characters. Anything longer is not a headline."""
REWORDING = {"actor", "fragment", "fusion", "link", "number", "part", "pronoun", "unsupported"}
"""Where the strict check often mistakes a fair rewording, so that the reviewer may overrule it."""


def check(headline: str, analysis: Analysis) -> Headline:
    """The headline, with the source of each word and a warning for each fault."""
    if len(headline) > LONGEST:
        return _too_long(headline)
    line = align(headline, index_of(analysis))
    sources, warnings = line.sources(), _warnings(line)
    if sources and warnings and is_cleared(line, warnings):
        warnings = ()
    elif sources and not warnings:
        warnings = tuple(misreading(line))
    return Headline(headline, sources, warnings)


def check_rules(headline: str, analysis: Analysis, strict: bool = False) -> Headline:
    """The same without the reviewer, which reads drafts later and together.

    `strict` is for machine drafts, which get no benefit of the doubt: any rewording that the
    rules cannot confirm is a fault.
    """
    if len(headline) > LONGEST:
        return _too_long(headline)
    line = align(headline, index_of(analysis), strict)
    return Headline(headline, line.sources(), _warnings(line))


def _too_long(headline: str) -> Headline:
    message = f"Too long to check: a headline has at most {LONGEST} characters."
    return Headline(headline, (), (Problem("length", message, Span(LONGEST, len(headline))),))


def _warnings(line: Alignment) -> tuple[Problem, ...]:
    """One for each word, and each message once."""
    warnings: list[Problem] = []
    # A doubt that can be overruled must not hide one that cannot.
    for problem in sorted(_problems(line), key=lambda p: line.strict and p.kind in REWORDING):
        if all(
            problem.word != given.word and problem.message != given.message for given in warnings
        ):
            warnings.append(problem)
    return tuple(warnings)


def _problems(line: Alignment) -> Iterator[Problem]:
    clauses = read_clauses(line)
    statements = [statement for clause in clauses for statement in clause.statements]
    hedges = Hedges(line, is_attributed(line, clauses))
    yield from foreign_words(line)
    for statement in statements:
        if not is_speech(line, statement):
            yield from _best_reading(line, statement, hedges)
    for clause in clauses:
        if not clause.statements:
            yield from _verbless(line, clause, hedges)
    yield from wrong_source(line, clauses)
    yield from figure_problems(line)
    yield from qualifier_problems(line, statements, hedges.all)
    yield from widened_records(line)
    yield from mixed_names(line)
    yield from changed_links(line)
    yield from omissions(line, hedges)
    if line.strict:
        yield from garbled(line, statements)
        yield from stale_setting(line)
        if not statements:
            yield from patched(line)


def _best_reading(line: Alignment, statement: Statement, hedges: Hedges) -> list[Problem]:
    """An article tells its news more than once. One telling that bears it out is enough."""
    verb, found = line.places[statement.verb], line.matches[statement.verb]
    told = None if verb is None else Telling(line, statement, verb)
    if told is None or (not line.strict and _is_chance(told)):
        return list(misstated_without_verb(statement, hedges))
    problems = list(_faults(told, hedges))
    others = [i for i in found if i != verb and found[i] >= PARAPHRASED] if problems else []
    for other in nlargest(5, others, key=lambda i: (found[i], -i)):
        retold = Telling(line, statement, other)
        if _is_as_full(retold, told) and not any(_faults(retold, hedges)):
            return []
    return problems


def _held(told: Telling) -> tuple[int, int]:
    """How many of the words after the verb its sentence holds, and how many the article does."""
    line, statement = told.line, told.statement
    known = [word for word in range(statement.verb + 1, statement.clause.end) if line.matches[word]]
    return sum(line.is_in(word, told.sentence) for word in known), len(known)


def _is_chance(told: Telling) -> bool:
    """Whether the article has this verb only in a sentence about something else."""
    line, token, quality = told.line, told.tokens[told.verb], told.line.quality(told.statement.verb)
    is_early = told.sentence < 3 and quality >= (STEMMED if told.sentence else PARAPHRASED)
    if is_early and (token.pos == "VERB" or token.dep == "dobj"):
        return False
    if told.sentence != line.home and (quality < PARAPHRASED or token.pos != "VERB"):
        return True
    held, known = _held(told)
    if quality >= STEMMED and any(line.is_in(word, told.sentence) for word in told.subjects):
        return told.sentence > 2 and known > held * 2 + 1
    return known > held * 2


def _is_as_full(retold: Telling, told: Telling) -> bool:
    """Whether another verb of the article has the statement's subject, and as many of its words."""
    if not any(retold.names(word, retold.parties) for word in retold.subjects):
        return False
    held, needed = _held(retold)[0], _held(told)[0] - (not told.line.strict)
    return held >= max(needed, bool(told.statement.object))


def _faults(told: Telling, hedges: Hedges) -> Iterator[Problem]:
    yield from misstated(told, hedges)
    yield from filter(None, [actor_problem(told)])
    yield from fused(told)
    if told.is_copied or told.sentence <= (not told.is_reworded):
        yield from stale(told)
    is_charge = Kind.ALLEGATION in hedges.all and not told.statement.is_outright
    is_lead = not told.sentence and told.statement.is_outright and told.closeness >= 0.5
    if (told.is_copied or is_lead) and not (hedges.is_attributed or is_charge):
        yield from lost_source(told.line, told.statement.verb, told.verb)


def _verbless(line: Alignment, clause: Clause, hedges: Hedges) -> Iterator[Problem]:
    """ "Water safe to drink" and "Smith is next chief" state something with no full verb."""
    content = [word for word in clause.words if line.words[word].form.content]
    if not (line.strict or all(line.is_in(word, line.home) for word in content)):
        return
    is_whole = not clause.start and (
        line.strict or (clause.end == len(line.words) and not hedges.all)
    )
    is_claim = is_whole or any(line.has(word, "auxiliaries") for word in clause.words)
    for word in content:
        place, token = line.places[word], line.token(word)
        if (
            place is None
            or token is None
            or token.sentence != line.home
            or line.quality(word) < STEMMED
        ):
            continue
        is_verb = token.pos == "VERB" and token.dep != "amod"
        is_predicate = token.dep in ("acomp", "attr", "oprd") or (
            token.dep == "pobj"
            and line.index.scopes.is_predicate(token.head)
            and all(scope.kind is not Kind.PLAN for scope in line.index.scopes.over(place))
        )
        if is_verb or is_predicate or (is_claim and word == content[-1]):
            yield from hedges.lost(line.index.scopes.over(place), word, clause)
            if not hedges.is_attributed:
                yield from lost_source(line, word, place)
