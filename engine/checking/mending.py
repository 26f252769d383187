"""Puts back the hedge, source, qualifier or bound that a headline lost."""

from itertools import islice, product
from typing import NamedTuple

from engine.analysis.cues import Kind, cues
from engine.analysis.model import Analysis
from engine.checking.alignment import Alignment, align
from engine.checking.amounts import bound_on
from engine.checking.clauses import read_clauses
from engine.checking.index import index_of
from engine.checking.statements import Shape, Statement, is_plural
from engine.checking.words import listed
from engine.results import Headline, Problem

MOST = 4


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def mend(checked: Headline, analysis: Analysis) -> list[str]:
    """Versions of a sentence-case headline with every fault repaired, or none. Check them again."""
    if not checked.warnings or any(fault.kind not in _REPAIRS for fault in checked.warnings):
        return []
    line = align(checked.text, index_of(analysis))
    choices = [_repairs(line, fault) for fault in checked.warnings]
    return list(dict.fromkeys(_apply(line, edits) for edits in islice(product(*choices), MOST)))


def _repairs(line: Alignment, fault: Problem) -> list[Edit]:
    word = next((n for n, word in enumerate(line.words) if word.span == fault.word), None)
    cue = None if fault.source is None else line.index.token_at(fault.source)
    return [] if word is None or cue is None else _REPAIRS[fault.kind](line, word, cue)


def _apply(line: Alignment, edits: tuple[Edit, ...]) -> str:
    text, first = line.text, line.places[0]
    is_name = first is None or line.index.tokens[first].pos == "PROPN" or text[1:2].isupper()
    if not is_name:
        text = text[0].lower() + text[1:]
    for edit in sorted(set(edits), reverse=True):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text if is_name and text[0] == line.text[0] else text[0].upper() + text[1:]


def load() -> None:
    """Read the table of inflections, which takes as long as a draft."""
    _inflect("be", "VBZ")


def _inflect(lemma: str, tag: str) -> str:
    from lemminflect import getAllInflections

    return getAllInflections(lemma, "VERB").get(tag, (lemma,))[0]


def _before(line: Alignment, word: int, text: str) -> Edit:
    start = line.words[word].span.start
    return Edit(start, start, text + " ")


def _hedge(line: Alignment, word: int, cue: int) -> list[Edit]:
    told = (s for clause in read_clauses(line) for s in clause.statements if s.verb == word)
    statement, lemma = next(told, None), line.words[word].form.verb
    if statement is None or not (statement.leads and lemma and word):
        return []
    first = word - (statement.shape is Shape.INFINITIVE or line.keys[word - 1] == "will")
    if line.keys[first - 1] in listed("auxiliaries"):
        return []
    span = line.words[first].span.start, line.words[word].span.end
    return [Edit(*span, text) for text in _hedged(line, statement, lemma, cue)]


def _hedged(line: Alignment, statement: Statement, lemma: str, cue: int) -> list[str]:
    """The verb under the article's own cue: "may close", "plans to close", "accused of closing"."""
    index, token = line.index, line.index.tokens[cue]
    verb = line.places[statement.verb] or 0
    is_passive = statement.passive and index.analysis.is_passive(verb)
    written = line.words[statement.verb].text
    bare = f"be {written}" if is_passive else lemma
    if "have" in index.lowers[cue:verb]:
        bare = f"have {'been ' * is_passive}{_inflect(lemma, 'VBN')}"
    is_to_come = statement.shape is Shape.INFINITIVE
    if any(scope.cue == cue and scope.kind is Kind.CONDITION for scope in index.scopes.over(verb)):
        return [f"could {bare}"] if is_to_come or "will" in line.keys else []
    if token.lemma == "will":
        return [f"to {bare}"]
    if token.tag == "MD":
        return [] if token.lower == "should" else [f"{token.lower} {bare}"]
    if token.pos == "ADV" and token.lower.endswith("ly"):
        past = _inflect(lemma, "VBD") if index.tokens[verb].tag == "VBD" else written
        return [f"{token.lower} to {bare}" if is_to_come else f"{token.lower} {past}"]
    if token.lemma in ("accuse", "charge", "allege") and not is_passive:
        accused = [] if statement.clause.start else [f"accused of {_inflect(lemma, 'VBG')}"]
        return [*accused, f"allegedly {_inflect(lemma, 'VBD')}"]
    is_same_subject = index.analysis.subject(cue) == index.analysis.subject(verb)
    if index.tokens[verb].head != cue or token.pos not in ("VERB", "ADJ") or not is_same_subject:
        return []
    governor = token.lower
    if token.pos == "VERB" and not index.analysis.is_passive(cue):
        governor = (
            token.lemma if is_plural(line, statement.subject) else _inflect(token.lemma, "VBZ")
        )
    if index.tokens[verb].tag == "VBG":
        return [f"{governor} {index.lowers[verb]}"]
    return [f"{governor} to {bare}"] if "to" in index.lowers[cue:verb] else []


def _source(line: Alignment, word: int, cue: int) -> list[Edit]:
    index = line.index
    speaker = index.scopes.speaker(cue)
    if speaker is None:
        return []
    speaker = index.analysis.referent(speaker)
    token = index.tokens[speaker]
    if token.pos not in ("NOUN", "PROPN"):
        return []
    name = token.lower if token.pos == "NOUN" else token.text
    if token.pos == "PROPN" and token.entity != "PERSON":
        name = index.analysis.wording(
            sorted([speaker, *index.analysis.dependents(speaker, "compound")])
        )
    is_many = token.tag == "NNS" or token.lower in listed("plurals")
    lemma = index.tokens[cue].lemma
    verb = (
        lemma if cues("governors").get(lemma) is Kind.CLAIM and lemma in listed("sayers") else "say"
    )
    end = len(line.text)
    return [
        Edit(end, end, f", {name} {verb if is_many else _inflect(verb, 'VBZ')}"),
        Edit(end, end, f": {name}"),
    ]


def _qualifier(line: Alignment, word: int, cue: int) -> list[Edit]:
    noun = line.places[word] or 0
    while word and cue < (line.places[word - 1] or 0) < noun:
        word -= 1
    text = line.index.tokens[cue].text
    while (
        text.lower() not in listed("qualifiers_adjacent") and word and line.pos(word - 1) == "PROPN"
    ):
        word -= 1  # "Former Dellacourt chief"
    if cue == noun or text.lower().startswith("ex-"):
        return []
    return [_before(line, word, text if line.index.tokens[cue].pos == "PROPN" else text.lower())]


def _bound(line: Alignment, word: int, cue: int) -> list[Edit]:
    if bound_on(line.keys, word, line.amounts[word])[0]:
        return []
    wording = bound_on(line.index.lowers, cue, line.index.amounts[cue])[1]
    is_trailing = wording.startswith("or ")
    return [] if is_trailing else [_before(line, word, _SHORTER.get(wording, wording))]


_SHORTER = {
    "as many as": "up to",
    "as much as": "up to",
    "approximately": "about",
    "estimated": "about",
    "some": "about",
    "close to": "nearly",
}
_REPAIRS = {
    "hedge": _hedge,
    "plan": _hedge,
    "condition": _hedge,
    "allegation": _hedge,
    "attribution": _source,
    "qualifier": _qualifier,
    "bound": _bound,
}
