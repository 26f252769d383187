"""Does the headline bring in a name, number, quotation or claim that the article lacks?"""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from engine.analysis import wordnet
from engine.analysis.mentions import listed as referent_words
from engine.analysis.parsing import stem
from engine.article import Span
from engine.checking.alignment import Alignment
from engine.checking.timing import YEAR
from engine.checking.words import DERIVED, EXACT, INFLECTED, PARAPHRASED, STEMMED, listed, opposites
from engine.results import Problem

QUOTATION = re.compile(r"""(?<!\w)['"‘“](?=\w)(.{1,200}?)['"’”](?!\w)""")


def foreign_words(line: Alignment, strict: bool) -> Iterator[Problem]:
    missing = [
        number
        for number, word in enumerate(line.words)
        if word.form.content
        and line.places[number] is None
        and not word.form.lemmas & listed("harmless")
        and not any(number < amount.end for start, amount in line.amounts.items() if start < number)
    ]
    found = [problem for word in missing if (problem := _foreign(line, word, strict))]
    content = sum(word.form.content for word in line.words)
    if not found and missing and len(missing) > max(content * 0.6, 1.5):
        found = [line.problem("unsupported", "Little of this is in the article.", missing[0])]
    yield from found
    for word, place in enumerate(line.places):
        if (
            place is not None
            and line.quality(word) < PARAPHRASED
            and line.words[word].form.lemmas & listed("grave")
        ):
            yield _lacks(line, word)
    yield from _quotations(line, strict)
    if strict:
        yield from _repeats(line)
        yield from _fragments(line)


def _foreign(line: Alignment, number: int, strict: bool) -> Problem | None:
    word, index = line.words[number], line.index
    if number in line.amounts:
        # An article seldom gives the current year.
        is_year = YEAR.fullmatch(word.key) and not any(
            YEAR.fullmatch(index.lowers[i]) for i in index.analysis.sentences[line.home].tokens
        )
        if not strict and (line.amounts[number].value <= 2 or is_year):
            return None
        return line.problem("number", f"The number {word.text} is not in the article.", number)
    if _is_name(line, number):
        names = {
            token.text: i for i, token in enumerate(index.tokens[:3000]) if token.pos == "PROPN"
        }
        for close in get_close_matches(
            word.text.title(), [name for name in names if name[0] == word.text[0].upper()], 1, 0.75
        ):
            return line.problem("spelling", f"The article spells it {close}.", number, names[close])
        return line.problem("name", f"The name {word.text} is not in the article.", number)
    sentences = {index.tokens[place].sentence for place in line.places if place is not None}
    for opposite in sorted(opposites(word.form)):
        for place in index.find(opposite):
            if (
                index.tokens[place].sentence in sentences
                and place not in line.places
                and not _is_negated(line, place)
            ):
                return line.problem(
                    "opposite", f"The article says “{index.tokens[place].text}”.", number, place
                )
    return _lacks(line, number) if strict or word.form.lemmas & listed("grave") else None


def _is_negated(line: Alignment, place: int) -> bool:
    """ "Stays open" is fair for "will not close", and "not open" for "closed"."""
    return bool(
        {"not", "no", "never"} & {lemma for word in line.words for lemma in word.form.lemmas}
    ) or any(scope.kind in ("negation", "denial") for scope in line.index.scopes.over(place))


def _lacks(line: Alignment, word: int) -> Problem:
    kind = "guilt" if line.words[word].form.lemmas & listed("guilt") else "unsupported"
    return line.problem(kind, f"The article does not say “{line.words[word].text}”.", word)


def _is_name(line: Alignment, number: int) -> bool:
    """Capitals tell only in sentence case; otherwise a name is what the dictionary lacks."""
    word = line.words[number]
    if not word.text[0].isupper() and not line.text.islower():
        return False
    has_case = (
        any(
            other.text.islower() and other.form.content and len(other.key) > 4
            for other in line.words
        )
        and not line.text.islower()
    )
    if (
        has_case
        and number
        and line.keys[number - 1] not in (":", "-", "—", "–")
        and line.text[word.span.start - 1] not in "'‘\"“"
    ):
        return True
    return word.key in listed("also_names") or not (
        word.form.known
        or word.joined
        or len(word.key) < 3
        or word.key.endswith(("ing", "est", "ed"))
        or any(
            wordnet.entry(lemma, pos).senses
            for lemma in word.form.lemmas
            for pos in ("VERB", "ADV")
        )
    )


def _quotations(line: Alignment, strict: bool) -> Iterator[Problem]:
    for quotation in QUOTATION.finditer(line.text):
        span = Span(*quotation.span(1))
        inside = [
            n for n, word in enumerate(line.words) if word.span.overlaps(span) and word.form.content
        ]
        places = [line.places[n] for n in inside]
        is_exact = all(line.quality(n) >= (STEMMED if strict else DERIVED) for n in inside)
        if is_exact and len(inside) > 1:
            reach = len(quotation[1].split()) + (1 if strict else 6)
            is_exact = any(
                all(
                    any(abs(other - start) <= reach for other in line.matches[n])
                    for n in inside[1:]
                )
                for start in line.matches[inside[0]]
            )
        if places and not is_exact:
            yield Problem("quotation", "The article does not have these quoted words.", span)


def _repeats(line: Alignment) -> Iterator[Problem]:
    """A word used twice, where the article's sentence has it once."""
    tokens, seen = line.index.tokens, set()
    for number, word in enumerate(line.words):
        if not word.form.content or word.joined:
            continue
        place = line.places[number]
        same = [
            i
            for i, quality in line.matches[number].items()
            if quality >= STEMMED
            and place is not None
            and tokens[i].sentence == tokens[place].sentence
        ]
        key = word.key if number in line.amounts else stem(word.key)
        if key in seen and len(same) < 2:
            yield line.problem("repeat", f"“{word.text}” is repeated.", number)
        seen.add(key)


def _fragments(line: Alignment) -> Iterator[Problem]:
    """A phrase that stops at what the article has only as a modifier: "after Irish tax"."""
    index, tokens = line.index, line.index.tokens
    for number, place in enumerate(line.places):
        if (
            place is None
            or line.quality(number) < EXACT
            or number in line.amounts
            or tokens[place].entity in ("GPE", "LOC", "DATE", "TIME")
        ):
            continue
        following = line.keys[number + 1] if number + 1 < len(line.keys) else ""
        ends = following in ("", ":", ";") or following in listed("prepositions") | listed(
            "openers"
        )
        only_modifies = all(
            tokens[i].dep in ("compound", "amod") and tokens[i].pos != "VERB" and tokens[i].head > i
            for i, quality in line.matches[number].items()
            if quality >= INFLECTED
        )
        noun = index.noun_of(place)
        if (
            ends
            and only_modifies
            and tokens[noun].lemma not in listed("stand_ins") | referent_words("suffixes")
            and not any(noun in found for found in line.matches)
        ):
            yield line.problem(
                "fragment", f"The article says “{index.naming(noun)}”.", number, noun
            )
