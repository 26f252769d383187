"""Does the headline bring in a name, number, quotation or claim that the article lacks?"""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from engine.analysis import wordnet
from engine.analysis.cues import NEGATIVE
from engine.article import Span
from engine.checking.alignment import Alignment
from engine.checking.timing import YEAR
from engine.checking.words import DERIVED, PARAPHRASED, STEMMED, listed, opposites
from engine.results import Problem

QUOTATION = re.compile(r"""(?<!\w)['"‘“](?=\w)(.{1,200}?)['"’”](?!\w)""")
MOSTLY = 0.6


def foreign_words(line: Alignment) -> Iterator[Problem]:
    content = [number for number, word in enumerate(line.words) if word.form.content]
    scales = {
        number for start, amount in line.amounts.items() for number in range(start + 1, amount.end)
    }
    missing = [
        word
        for word in content
        if not (line.matches[word] or word in scales or line.has(word, "harmless"))
    ]
    found = [problem for word in missing if (problem := _foreign(line, word))]
    if not found and len(missing) > max(len(content) * MOSTLY, 1):
        found = [line.problem("unsupported", "Little of this is in the article.", missing[0])]
    yield from found
    for word in content:
        if 0 < line.quality(word) < PARAPHRASED and line.has(word, "grave"):
            yield _lacks(line, word)
        elif (verb := _contradicted(line, word)) is not None:
            yield line.differs("opposite", line.index.tokens[verb].text, word, verb)
    yield from _quotations(line)


def _contradicted(line: Alignment, word: int) -> int | None:
    """The "approved" that "rejects" contradicts, though it is loosely like a later "dispute"."""
    if not 0 < line.quality(word) <= PARAPHRASED or line.pos(word) != "NOUN":
        return None
    place = _opposite(line, word)
    return place if place is not None and line.index.tokens[place].dep == "ROOT" else None


def _foreign(line: Alignment, word: int) -> Problem | None:
    if word in line.amounts:
        return _foreign_number(line, word)
    if _is_name(line, word):
        return _foreign_name(line, word)
    if (place := _opposite(line, word)) is not None:
        return line.differs("opposite", line.index.tokens[place].text, word, place)
    if line.strict and not line.words[word].form.known:
        return line.problem("spelling", f"“{line.words[word].text}” is not a word.", word)
    is_figure = line.keys[word] == "dead" and bool(line.run_from(word + 1))  # "Dead zone"
    return (
        _lacks(line, word) if line.strict or (line.has(word, "grave") and not is_figure) else None
    )


def _foreign_number(line: Alignment, word: int) -> Problem | None:
    """An editor may count to two, or know this year's date, without the article's help."""
    index = line.index
    is_dated = any(
        YEAR.fullmatch(index.lowers[i])
        for home in index.analysis.sentences[line.home :][:1]
        for i in home.tokens
    )
    is_known = line.amounts[word].value <= 2 or (YEAR.fullmatch(line.keys[word]) and not is_dated)
    if is_known and not line.strict:
        return None
    return line.problem(
        "number", f"The number {line.words[word].text} is not in the article.", word
    )


def _foreign_name(line: Alignment, word: int) -> Problem:
    text, names = line.words[word].text, line.index.names
    for close in get_close_matches(
        text.title(), [name for name in names if name[0] == text[0].upper()][:200], 1, 0.75
    ):
        return line.problem("spelling", f"The article spells it {close}.", word, names[close])
    return line.problem("name", f"The name {text} is not in the article.", word)


def _opposite(line: Alignment, word: int) -> int | None:
    """ "Fell" where the headline has "rises". But "stays open" is fair for "will not close"."""
    index = line.index
    if any(line.has(other, "negators") for other in range(word)):
        return None

    beside = (line.token(n) for n in range(max(word - 1, 0), min(word + 2, len(line.words))))
    sentences = {line.home, *(token.sentence for token in beside if token)}
    for opposite in sorted(opposites(line.words[word].form)):
        for place in index.find(opposite):
            is_free = index.tokens[place].sentence in sentences and place not in line.places
            if is_free and not any(scope.kind in NEGATIVE for scope in index.scopes.over(place)):
                return place
    return None


def _lacks(line: Alignment, word: int) -> Problem:
    kind = "guilt" if line.has(word, "guilt") else "unsupported"
    return line.problem(kind, f"The article does not say “{line.words[word].text}”.", word)


def _is_name(line: Alignment, number: int) -> bool:
    """Capitals tell only in sentence case; otherwise a name is what the dictionary lacks."""
    word, has_capitals = line.words[number], not line.text.islower()
    if has_capitals and not word.text[0].isupper():
        return False
    is_sentence_case = has_capitals and any(
        other.text.islower() and other.form.content and len(other.key) > 4 for other in line.words
    )
    opens = (
        line.key(number - 1) in ("", ":", "-", "—", "–")
        or line.text[word.span.start - 1] in "'‘\"“"
    )
    if (is_sentence_case and not opens) or word.key in listed("also_names"):
        return True
    if (
        word.form.known
        or word.joined
        or len(word.key) < 3
        or word.key.endswith(("ing", "est", "ed"))
    ):
        return False
    return not any(
        wordnet.entry(lemma, pos).senses for lemma in word.form.lemmas for pos in ("VERB", "ADV")
    )


def _quotations(line: Alignment) -> Iterator[Problem]:
    for quotation in QUOTATION.finditer(line.text):
        span = Span(*quotation.span(1))
        inside = [
            n for n, word in enumerate(line.words) if word.span.overlaps(span) and word.form.content
        ]
        if inside and not _stand_together(line, inside, len(quotation[1].split())):
            yield Problem("quotation", "The article does not have these quoted words.", span)


def _stand_together(line: Alignment, words: list[int], length: int) -> bool:
    least, reach = (STEMMED, length + 1) if line.strict else (DERIVED, length + 6)
    return all(line.quality(word) >= least for word in words) and any(
        all(any(abs(place - start) <= reach for place in line.matches[word]) for word in words[1:])
        for start in line.matches[words[0]]
    )
