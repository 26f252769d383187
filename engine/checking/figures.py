"""Does each number keep its bound, and count what it counts in the article?"""

from collections.abc import Iterator

from engine.checking.alignment import Alignment
from engine.checking.amounts import bound_on
from engine.checking.parties import belonging_to, standing_for
from engine.checking.words import EXACT, PARAPHRASED, listed
from engine.results import Problem

FAIR_BOUNDS = {("nearly", "about"), ("nearly", "under"), ("only", ""), ("", "about")}
"""The article's bound, and another that a headline may put for it."""


def figure_problems(line: Alignment, strict: bool) -> Iterator[Problem]:
    for word in line.amounts:
        place = line.places[word]
        if place is None or place not in line.index.amounts:
            continue
        faults = [_fault(line, word, place, strict)]
        if faults[0]:
            others = [i for i in line.matches[word] if i != place and i in line.index.amounts]
            if all(_fault(line, word, other, strict) or not _is_alike(line, place, other) for other in others[:4]):
                yield faults[0]


def _is_alike(line: Alignment, place: int, other: int) -> bool:
    """Whether the article gives the same figure again, rather than the same number by chance."""
    index = line.index
    return index.amounts[place].value > 12 or index.lowers[place + 1 : place + 2] == index.lowers[other + 1 : other + 2]


def _fault(line: Alignment, word: int, place: int, strict: bool) -> Problem | None:
    return _bound(line, word, place) or _direction(line, word, place) or _counted(line, word, place, strict)


def _bound(line: Alignment, word: int, place: int) -> Problem | None:
    index = line.index
    written, actual = line.amounts[word], index.amounts[place]
    own, _ = bound_on(line.keys, word, written)
    kind, wording = bound_on(index.lowers, place, actual)
    if own == kind or (kind, own) in FAIR_BOUNDS or (written.value != actual.value and own):
        return None
    if not kind and line.keys[word - 1] in ("over", "under", "just", "only", "around", "some", "to"):
        return None
    if kind and line.keys[word - 1] == index.lowers[place - 1] and word:
        return None
    if kind == "over" and not own and "+" in line.text:
        return None
    figure = index.analysis.wording(range(place - (index.lowers[place - 1] in "$£€"), actual.end))
    if wording.startswith("or "):
        figure, wording = wording, figure
    message = f"The article says “{f'{wording} {figure}'.strip()}”."
    return line.problem("bound", message, word, place)


def _link_before(words: list[str], number: int) -> str:
    """The "to" of "to about $4"."""
    for key in words[max(number - 4, 0) : number][::-1]:
        if key not in listed("bound_words") and key not in "$£€" or key == "to":
            return key
    return ""


def _direction(line: Alignment, word: int, place: int) -> Problem | None:
    """ "Rose to 5%" is not "rises 5%", nor "from $6" "to $6"."""
    index = line.index
    own, actual = _link_before(line.keys, word), _link_before(index.lowers, place)
    if bound_on(index.lowers, place, index.amounts[place])[1].endswith(" to") or bound_on(line.keys, word, line.amounts[word])[1].endswith(" to"):
        return None
    changes = listed("changes")
    moves = [other for other in range(word) if line.words[other].form.lemmas & changes]
    if not moves or own == actual:
        return None
    links = ("to", "from")
    is_step = own == "by" or moves[-1] == word - 1 or (own not in listed("prepositions") and line.amounts[word].unit == "%" and not any(line.words[i].form.content for i in range(word + 1, min(word + 2, len(line.words)))))
    was_step = actual == "by" or index.tokens[place - 1].lemma in changes or index.tokens[place - 2].lemma in changes and index.lowers[place - 1] in "$£€"
    if (own in links and (actual in links or was_step)) or (actual in links and is_step):
        figure = index.analysis.wording(range(place - (index.lowers[place - 1] in "$£€"), index.amounts[place].end))
        return line.problem("number", f"The article says “{actual} {figure}”.", word, place)
    return None


def _counted(line: Alignment, word: int, place: int, strict: bool) -> Problem | None:
    index, tokens = line.index, line.index.tokens
    written = line.amounts[word]
    run = []
    for other in range(written.end, len(line.words)):
        if not line.words[other].form.content or other in line.amounts or len(run) == 4:
            break
        run.append(other)
    head = index.noun_of(place)
    if tokens[place].lower.endswith("-old"):
        if run and "year" in line.words[run[0]].form.lemmas and "old" not in line.keys:
            return line.problem("number", f"In the article this is an age: {tokens[place].text}.", word, place)
        return None
    nouns = [other for other in run if (at := line.places[other]) is not None and tokens[at].pos in ("NOUN", "PROPN") and line.quality(other) >= PARAPHRASED]
    if not nouns or written.unit == "th" or tokens[place].entity == "DATE" and written.value > 1000:
        return None
    counted = standing_for(index, head) | belonging_to(index, head) | {*range(place, index.amounts[place].end + 2)}
    if tokens[head].dep == "pobj" and tokens[tokens[head].head].lower == "of":
        whole = tokens[tokens[head].head].head
        # "16 of the 3,000 marchers": a verb that takes the part does not take the whole.
        if whole in index.amounts and word and index.verb_over(whole) in _verbs_before(line, word) and not any(whole in found for found in line.matches):
            return line.problem("number", f"The article says this of {tokens[whole].text} of them.", word, whole)
    if any(not counted.isdisjoint(line.matches[other]) for other in run):
        if head == place and tokens[place].pos == "NUM":
            return _part_for_whole(line, word, place, run)
        return None
    for noun in nouns:
        rival = next((i for i in index.analysis.dependents(line.places[noun] or 0, "nummod") if i in index.amounts), None)
        has_own = tokens[head].pos == "NOUN" and head != place and not written.unit
        if (rival is not None and not written.unit) or (has_own and (strict or line.quality(noun) == EXACT and tokens[line.places[noun] or 0].tag == "NNS" and tokens[head].lemma not in listed("general_nouns") and not line.words[noun].form.lemmas & listed("general_nouns"))):
            if head == place and line.words[noun].form.lemmas & listed("general_nouns"):
                continue
            message = f"In the article this number belongs elsewhere: “{index.naming(head)}”."
            return line.problem("number", message, word, place)
    return None


def _verbs_before(line: Alignment, word: int) -> set[int | None]:
    return set(line.places[max(word - 3, 0) : word + 4])


def _part_for_whole(line: Alignment, word: int, place: int, run: list[int]) -> Problem | None:
    """ "16 march", when 16 of the 3,000 who marched were arrested."""
    index = line.index
    wholes = [noun for link in index.analysis.dependents(place, "prep") for noun in index.analysis.dependents(link, "pobj") if index.analysis.dependent(noun, "nummod") is not None]
    for other in run:
        verb = line.places[other]
        if verb is not None and index.tokens[verb].pos == "VERB" and index.tokens[verb].head in wholes:
            return line.problem("number", f"The article says this of {index.naming(index.tokens[verb].head)}.", word, place)
    return None
