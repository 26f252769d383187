"""Does a "largest" or a "first" keep the words that narrow it?"""

from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

from engine.analysis.model import Parse, Token
from engine.checking.alignment import Alignment
from engine.checking.index import Index
from engine.checking.links import is_period
from engine.checking.words import listed
from engine.results import Problem

REACH = 9
"""Tokens, as in "first murder on the Appalachian Trail since"."""


def widened_records(line: Alignment) -> Iterator[Problem]:
    """Of an editor's headline, only "for first time" is faulted."""
    index, analysis = line.index, line.index.analysis
    for word, place in enumerate(line.places):
        if place is None or not _claims_a_record(index.tokens[place]):
            continue
        lost = [
            other
            for other in (analysis.subtree(index.tokens[place].head) if line.strict else ())
            if place in narrowed_records(analysis, other)
            and not any(map(line.uses, (analysis.referent(other), *analysis.subtree(other))))
        ]
        is_bounded = not {"since", "in"}.isdisjoint(line.keys[word:])
        if not is_bounded and (line.strict or line.key(word + 1) == "time"):
            lost += _bounds_in_time(index, place)
        for other in lost:
            message = f"The article narrows this with “{index.tokens[other].text}”."
            yield line.problem("superlative", message, word, other)


def narrowed_records(parse: Parse, index: int) -> list[int]:
    """The largest maker of frozen meals in the state is not the largest maker of meals.

    Only an adjective surely narrows a "first": the first female director, but the first of May.
    """
    tokens, token = parse.tokens, parse.tokens[index]
    if token.dep == "pobj" or not _is_restrictive(token):
        return []
    if any(
        tokens[i].lower in listed("no_narrower") for i in (index, *parse.dependents(index, "pobj"))
    ):
        return []
    line = [index, *islice(parse.ancestors(index), 3)]
    links = takewhile(lambda link: _is_restrictive(tokens[link[0]]), pairwise(line))
    return [
        modifier
        for _, noun in links
        for modifier in parse.dependents(noun, "amod")
        if _claims_a_record(tokens[modifier])
        and (tokens[modifier].tag == "JJS" or (token.dep == "amod" and modifier < index < noun))
    ]


def _claims_a_record(token: Token) -> bool:
    if token.lower in listed("records"):
        return token.dep == "amod" and token.entity != "DATE"  # "First quarter"
    return token.tag == "JJS" and token.lower not in listed("no_record")


def _is_restrictive(token: Token) -> bool:
    return token.dep in ("poss", "amod", "compound", "pobj") or token.lower in ("of", "in")


def _bounds_in_time(index: Index, record: int) -> list[int]:
    """The "since" or "in" of "first since 1996" or "worst in ten years", wherever it is parsed."""
    following = range(record + 1, min(record + REACH, index.sentence_of(record).stop))
    return [
        link
        for link in takewhile(lambda i: index.tokens[i].pos != "PUNCT", following)
        if index.lowers[link] == "since"
        or (index.lowers[link] == "in" and _opens_a_period(index, link + 1))
    ]


def _opens_a_period(index: Index, start: int) -> bool:
    ahead = (index.lower(i) for i in range(start, start + 4))
    return index.lower(start) not in ("the", "this") and any(map(is_period, ahead))
