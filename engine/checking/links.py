"""Does the headline keep the article's prepositions: "before" or "after", "from" or "to"?"""

from collections.abc import Iterator

from engine.analysis.model import SUBJECTS
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.words import STEMMED, listed, pairs
from engine.results import Problem

PERIODS = ("hour", "day", "week", "month", "year", "decade")


def changed_links(line: Alignment) -> Iterator[Problem]:
    for word, key in enumerate(line.keys):
        is_link = key in listed("prepositions") or key in pairs("links")
        if is_link and word and not line.words[word].joined and line.keys[word - 1] != "up":
            noun = _noun_after(line, word)
            if noun is not None and (problem := _changed(line, word, noun)):
                yield problem
        if key in ("after", "before") and (link := _lost_duration(line, word - 1)) is not None:
            message = "The article gives this as how long it lasts, not as how long ago."
            yield line.problem("number", message, word - 1, link)


def _lost_duration(line: Alignment, period: int) -> int | None:
    """The "for" of "shut for 2 years after fire", without which the fire was two years ago."""
    place = line.places[period] if period > 0 and is_period(line.keys[period]) else None
    if place is None or "for" in line.keys[max(period - 4, 0) : period]:
        return None
    starts = range(max(place - 2, 0), place)
    return next((link for link in starts if line.index.lowers[link] == "for"), None)


def is_period(word: str) -> bool:
    return word.rstrip("s") in PERIODS


def _noun_after(line: Alignment, link: int) -> int | None:
    run = line.run_from(link + 1)
    if (
        not run
        or line.pos(run[0]) == "VERB"
        or (line.keys[link] == "to" and line.words[run[0]].form.verb)
    ):
        return None
    nouns = [n for n in run if line.pos(n) in ("NOUN", "PROPN") and line.quality(n) >= STEMMED]
    return nouns[-1] if nouns else None


def _link_of(index: Index, noun: int) -> tuple[int, int] | None:
    """The word that brings in this noun or its clause, and what that hangs on."""
    token = index.tokens[noun]
    governor = index.tokens[token.head].head
    if token.dep == "pobj":
        return token.head, governor
    mark = index.analysis.dependent(token.head, "mark") if token.dep in SUBJECTS else None
    return None if mark is None else (mark, governor)


def _changed(line: Alignment, word: int, noun: int) -> Problem | None:
    index, key = line.index, line.keys[word]
    found = _link_of(index, index.noun_of(line.places[noun] or 0))
    if found is None or index.lowers[found[0]] == key:
        return None
    link, governor = found
    actual = index.lowers[link]
    if (
        line.strict
        and actual == "of"
        and index.link_to(governor) == key
        and index.sort_of(governor) == "person"
        and not line.uses(governor)
    ):
        return line.problem(
            "part", f"The article says this of “{index.naming(governor)}”.", noun, governor
        )
    if line.strict and not {key, actual} <= listed("places") and _is_adrift(line, link, key):
        return line.problem(
            "link",
            f"In the article “{line.words[noun].text}” goes with something else.",
            noun,
            governor,
        )
    if is_period(index.lowers[line.places[noun] or 0]) and {key, actual} == {"for", "in"}:
        is_record = any(word == "first" or word.endswith("est") for word in line.keys)
        if not is_record:  # "First in 5 years" and "first for 5 years" are one.
            return line.problem("link", f"The article says “{actual}”, not “{key}”.", word, link)
    is_loose = (
        line.strict
        and actual in pairs("loose_links").get(key, ())
        and not any(key in index.lowers[max(i - 5, 0) : i] for i in line.matches[noun])
    )
    verbs = [n for n in range(word) if line.pos(n) == "VERB"]
    is_same_verb = (
        bool(verbs) and line.matches[verbs[-1]].get(index.verb_over(governor), 0) >= STEMMED
    )
    if is_same_verb and (is_loose or actual in pairs("links").get(key, ())):
        return line.problem("link", f"The article says “{actual}”, not “{key}”.", word, link)
    return None


def _is_adrift(line: Alignment, link: int, key: str) -> bool:
    """Whether the phrase hangs on a verb that the headline has left out."""
    tokens = line.index.tokens
    if tokens[link].dep == "mark":
        return False
    chain = list(line.index.analysis.ancestors(link))
    if key == "after" and tokens[tokens[link].head].lemma in ("aftermath", "wake"):
        return False
    if key in listed("topics") and any(
        tokens[i].lower in listed("topics") and line.uses(tokens[i].head) for i in chain
    ):
        return False  # "Row over ballots", for "row over how to get voters to ballots"
    for above in chain:
        if line.uses(above) or tokens[above].pos == "VERB":
            return not line.uses(above)
    return True
