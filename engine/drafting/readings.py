"""The ways in which an event can be told: bare or with its source, active or passive."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.analysis.model import LONGEST_SENTENCE, SUBJECTS, Event
from engine.analysis.scopes import SOURCED, cues
from engine.drafting.grammar import listed
from engine.drafting.phrases import Phrase, Phraser
from engine.drafting.verbs import is_plural, present, reported_tense


class Reading(NamedTuple):
    clause: Phrase
    verb: int
    form: str


def main_verbs(phraser: Phraser, event: Event) -> Iterator[int]:
    """The verbs whose clause could carry the event, from its own outwards."""
    for verb in (event.predicate, *phraser.analysis.ancestors(event.predicate)):
        if _can_stand_alone(phraser, verb):
            yield verb


def readings(phraser: Phraser, verb: int) -> Iterator[Reading]:
    analysis, token = phraser.analysis, phraser.tokens[verb]
    subject = analysis.subject(verb)
    if subject is None:
        return
    found = {"plain": clause(phraser, verb, subject), "turned": _turned(phraser, verb, subject)}
    name = analysis.referent(subject)
    # A person whom the story first describes and only later names is a private one.
    is_private = name > subject and phraser.tokens[name].entity == "PERSON"
    if phraser.tokens[subject].pos == "NOUN" and name != subject and not is_private:
        found["named"] = clause(phraser, verb, name)
    if (other_name := _apposition(phraser, subject)) is not None:
        found["apposed"] = clause(phraser, verb, other_name)
    if source := _source(phraser, verb):
        found["sourced"] = _sourced(phraser, verb, subject, *source)
        if token.dep == "ccomp" and token.head < verb:
            found["reported"] = _reported(phraser, verb, *source)
    yield from (Reading(phrase, verb, form) for form, phrase in found.items() if phrase)


def _can_stand_alone(phraser: Phraser, verb: int) -> bool:
    """A finite clause that is asserted, or a participle that tells the outcome: ", killing 12"."""
    analysis, tokens = phraser.analysis, phraser.tokens
    token = tokens[verb]
    sentence = analysis.sentences[token.sentence].tokens
    if len(sentence) > LONGEST_SENTENCE or tokens[sentence[-1]].text == "?":
        return False
    if token.pos not in ("VERB", "AUX") or phraser.grammar.only_tells(verb):
        return False
    if any(
        tokens[mark].lower not in listed("asserting") for mark in analysis.dependents(verb, "mark")
    ):
        return False
    is_when = any(tokens[word].lower == "when" for word in analysis.dependents(verb, "advmod"))
    if is_when and token.tag in ("VBP", "VBZ"):
        return False  # "When directors meet" is still to come.
    if phraser.grammar.scopes.is_finite(verb):
        return True
    if token.dep == "conj":
        return token.tag == "VBN" and _can_stand_alone(phraser, token.head)
    is_outcome = token.dep == "advcl" and token.tag == "VBG" and tokens[verb - 1].text == ","
    # What is only agreed or planned has had no outcome yet.
    is_pending = analysis.dependent(token.head, "xcomp") is not None
    return is_outcome and not is_pending and _can_stand_alone(phraser, token.head)


def clause(phraser: Phraser, verb: int, subject: int, keep_past: bool = False) -> Phrase | None:
    """A verb as the main one of a headline, with this noun as its subject."""
    analysis = phraser.analysis
    if phraser.tokens[subject].pos == "PRON" and subject in analysis.referents:
        subject = analysis.referent(subject)
    own = analysis.dependent(verb, *SUBJECTS) == subject
    phraser.begin(verb)
    if (
        phraser.tokens[subject].tag in ("PRP", "WP", "WDT", "EX", "DT")
        and not analysis.children[subject]
    ):
        return None
    actor = phraser.phrase(subject) if own else phraser.mention(subject)
    phraser.known = {
        analysis.referent(word)
        for word in (subject, *analysis.dependents(verb, "dobj"))
        if phraser.tokens[word].pos != "PRON"
    }
    phraser.tensed(verb, subject, keep_past)
    for told in analysis.dependents(verb, "ccomp"):
        phraser.wording |= reported_tense(analysis, told)
    predicate = _predicate(phraser, verb)
    if actor is None or predicate is None:
        return None
    predicate.before.insert(0, actor)
    return predicate


def _predicate(phraser: Phraser, verb: int, *without: int) -> Phrase | None:
    """The verb and what follows. A phrase from before it moves to the end, where it may."""
    analysis, tokens = phraser.analysis, phraser.tokens
    start = analysis.dependent(verb, *SUBJECTS)
    earlier = [child for child in analysis.children[verb] if child < verb]
    fronted = [child for child in earlier if tokens[child].dep in ("prep", "advcl")]
    skipped = [
        child
        for child in earlier
        if tokens[child].dep not in ("aux", "auxpass", "neg", "advmod")
        or tokens[child].tag == "WRB"
        or (start is not None and child < start and tokens[child].dep == "advmod")
    ]
    if any(tokens[child].dep in ("dobj", "attr", "acomp") for child in skipped):
        return None
    sources = [child for child in analysis.children[verb] if tokens[child].lower == "according"]
    predicate = phraser.phrase(verb, {*skipped, *sources, *without})
    if predicate is None:
        return None
    for child in fronted:
        moves = tokens[child].dep == "prep" or analysis.dependent(child, "mark") is not None
        if (
            moves
            and child not in sources
            and (phraser.grammar.kept[child] > 0.2 or child in phraser.grammar.scoping)
            and (moved := phraser.phrase(child))
        ):
            moved.required = child in phraser.grammar.scoping
            predicate.after.append(moved)
    return predicate


def _apposition(phraser: Phraser, noun: int) -> int | None:
    other = phraser.analysis.dependent(noun, "appos")
    return other if other is not None and phraser.tokens[other].pos in ("NOUN", "PROPN") else None


def _turned(phraser: Phraser, verb: int, subject: int) -> Phrase | None:
    """The other voice: "Man arrested" for "Police arrested a man", or the agent put first."""
    analysis, token = phraser.analysis, phraser.tokens[verb]
    auxiliaries = analysis.dependents(verb, "aux", "auxpass")
    if any(phraser.tokens[aux].lemma not in ("be", "have") for aux in auxiliaries):
        return None
    actor, target = analysis.roles(verb)
    if actor is None or target is None or analysis.dependent(verb, "neg") is not None:
        return None
    phraser.begin(verb)
    phraser.wording = dict.fromkeys(auxiliaries, "")
    used = analysis.dependents(verb, "agent", "dobj", "conj")
    if analysis.is_passive(verb):
        phraser.wording[verb] = present(token.lemma, is_plural(analysis, actor))
        first, second = phraser.phrase(actor), phraser.phrase(target)
    elif phraser.tokens[subject].lemma in listed("routine_agents") and token.lower.endswith("ed"):
        first, second = phraser.mention(target), Phrase("")
    else:
        return None
    predicate = _predicate(phraser, verb, *used)
    if not (first and second and predicate):
        return None
    predicate.before.insert(0, first)
    predicate.after.insert(0, second)
    return predicate


def _source(phraser: Phraser, verb: int) -> tuple[int, int | None] | None:
    """Who says so, and the verb of their saying it, if there is one."""
    analysis, tokens = phraser.analysis, phraser.tokens
    while tokens[verb].dep in ("conj", "advcl"):
        verb = tokens[verb].head
    tellings = analysis.dependents(verb, "parataxis")
    if tokens[verb].dep == "ccomp":
        tellings.append(tokens[verb].head)
    for telling in tellings:
        speaker = analysis.subject(telling)
        is_telling = cues("governors").get(tokens[telling].lemma) in SOURCED
        if speaker is not None and (is_telling or phraser.grammar.only_tells(telling)):
            return speaker, telling
    for word in analysis.sentences[tokens[verb].sentence].tokens:
        if tokens[word].lower == "to" and tokens[word - 1].lower == "according":
            speaker = analysis.dependent(word, "pobj")
            return None if speaker is None else (speaker, None)
    return None


def _telling(phraser: Phraser, speaker: int, telling: int | None) -> Phrase | None:
    """The "police say" of a headline."""
    lemma = "say" if telling is None else phraser.tokens[telling].lemma
    lemma = "say" if lemma in listed("needs_hearer") else lemma
    if phraser.tokens[speaker].pos == "PRON":
        speaker = phraser.analysis.referent(speaker)
    phraser.known = ()
    who = phraser.mention(speaker)
    verb = present(lemma, is_plural(phraser.analysis, speaker))
    return who and Phrase(verb, telling, before=[who])


def _sourced(
    phraser: Phraser, verb: int, subject: int, speaker: int, telling: int | None
) -> Phrase | None:
    analysis = phraser.analysis
    if analysis.referent(subject) == analysis.referent(speaker):
        return None
    simple_past = phraser.tokens[verb].tag == "VBD"
    claim = clause(phraser, verb, subject, keep_past=simple_past)
    source = _telling(phraser, speaker, telling)
    if claim is None or source is None:
        return None
    claim.after.append(source.opened_by(","))
    return claim


def _reported(phraser: Phraser, verb: int, speaker: int, telling: int | None) -> Phrase | None:
    phraser.begin(verb)
    source = _telling(phraser, speaker, telling)
    phraser.wording = reported_tense(phraser.analysis, verb)
    phraser.known = {phraser.analysis.referent(speaker)}
    claim = phraser.phrase(verb)
    if claim is None or source is None:
        return None
    source.after.append(claim)
    return source
