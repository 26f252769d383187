"""The noun phrases of an article, with what a pronoun needs to know of them."""

from functools import lru_cache
from typing import NamedTuple

import resources
from engine.analysis import wordnet
from engine.analysis.model import Parse, Token

SORTS = {"PERSON": "person", "ORG": "body", "GPE": "place", "LOC": "place"}


class Mention(NamedTuple):
    head: int
    name: tuple[str, ...]
    """Its proper words in lower case, without titles. Empty for a description."""
    sort: str
    """"person", "body", "place", "thing", or "name" for a name of unknown sort."""
    gender: str
    """"he", "she" or empty."""
    plural: bool


def listed(key: str) -> frozenset[str]:
    return resources.words("referents", key)


@lru_cache(maxsize=20_000)
def is_title(lemma: str) -> bool:
    """Whether this word for a person can stand before a name."""
    return bool(_gender(lemma)) or (
        lemma in listed("people") or lemma.endswith(tuple(listed("person_endings")))
    )


def is_person(token: Token) -> bool:
    """Whether this word describes a person. Baker and Cook, with their capitals, are only names."""
    return is_title(token.lemma) or (token.pos == "NOUN" and _is_kind_of_person(token.lemma))


@lru_cache(maxsize=20_000)
def _is_kind_of_person(lemma: str) -> bool:
    is_also_thing = "artifact" in wordnet.hypernyms(lemma, "NOUN", senses=2, depth=10)  # "trawler"
    return "person" in wordnet.hypernyms(lemma, "NOUN", senses=1, depth=8) and not is_also_thing


def is_body(lemma: str) -> bool:
    return lemma in listed("businesses") or lemma in listed("bodies")


def _gender(lemma: str) -> str:
    return "he" if lemma in listed("male") else "she" if lemma in listed("female") else ""


def mention_at(parse: Parse, index: int) -> Mention | None:
    token = parse.tokens[index]
    if token.pos not in ("NOUN", "PROPN") or token.entity in ("DATE", "TIME", "PERCENT", "MONEY"):
        return None
    if token.dep in ("compound", "nmod", "amod") or (
        token.dep == "npadvmod" and token.pos == "NOUN" and not is_person(token)
    ):
        return None
    plural = token.tag in ("NNS", "NNPS")
    is_office = is_title(token.lemma) and parse.dependent(index, "det") == index - 1  # "the Mayor"
    if token.pos == "NOUN" or token.text.islower() or is_office:
        sort = "body" if is_body(token.lemma) else "person" if is_person(token) else "thing"
        return Mention(index, (), sort, _gender(token.lemma), plural)
    start = index
    while start and parse.tokens[start - 1].dep == "compound" and index - start < 8:
        start -= 1
    words = parse.tokens[start : index + 1]
    titles = [n for n, word in enumerate(words[:-1]) if is_person(word)]
    labels = [word.lemma for word in words if word.pos == "NOUN"]
    if (
        token.lower in listed("suffixes")
        or is_body(token.lower)
        or (labels and is_body(labels[-1]))
    ):
        sort = "person" if token.lower.startswith(("jr", "sr")) else "body"
    elif titles or _has_age(parse, index):
        sort = "person"
    else:
        # The recogniser often mistakes a name of one word.
        sort = SORTS.get(token.entity, "name")
        sort = "name" if sort != "place" and len(words) == 1 and not token.text.isupper() else sort
    titled = bool(titles) and sort == "person"
    name = tuple(
        word.lower
        for word in words[titles[-1] + 1 if titled else 0 :]
        if word.pos == "PROPN" and word.lower not in listed("suffixes")
    )
    gender = _gender(words[titles[-1]].lemma) if titled else ""
    return Mention(index, name or (token.lower,), sort, gender, plural and sort != "person")


def opening_place(parse: Parse, index: int) -> list[int]:
    """The "Crale" of "In Crale, the council met", which tells whose council it is."""
    start = parse.sentences[parse.tokens[index].sentence].tokens.start
    opening = range(start, min(index, start + 7))
    links = [i for i in opening if parse.tokens[i].lower in ("in", "at")]
    if not links or any(parse.tokens[i].pos in ("VERB", "NOUN") for i in range(start, links[0])):
        return []
    return [
        i
        for i in opening
        if parse.tokens[i].pos == "PROPN"
        and parse.tokens[i].dep == "pobj"
        and parse.tokens[i].entity != "DATE"
    ]


def _has_age(parse: Parse, index: int) -> bool:
    following = [token.text for token in parse.tokens[index + 1 : index + 4]]
    return following[::2] == [",", ","] and following[1].isdigit() and len(following[1]) < 3
