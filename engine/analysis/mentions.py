"""The noun phrases of an article, with what a pronoun needs to know of them."""

from typing import NamedTuple

import resources
from engine.analysis.model import Parse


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


def is_person(lemma: str) -> bool:
    return bool(_gender(lemma)) or (
        lemma in listed("people") or lemma.endswith(tuple(listed("person_endings")))
    )


def _gender(lemma: str) -> str:
    return "he" if lemma in listed("male") else "she" if lemma in listed("female") else ""


def mention_at(parse: Parse, index: int) -> Mention | None:
    token = parse.tokens[index]
    if token.pos not in ("NOUN", "PROPN") or token.entity in ("DATE", "TIME", "PERCENT", "MONEY"):
        return None
    if token.dep in ("compound", "npadvmod", "nmod", "amod"):
        return None
    plural = token.tag in ("NNS", "NNPS")
    if token.pos == "NOUN":
        is_body = token.lemma in listed("businesses") or token.lemma in listed("bodies")
        sort = "body" if is_body else "person" if is_person(token.lemma) else "thing"
        return Mention(index, (), sort, _gender(token.lemma), plural)
    start = index
    while start and parse.tokens[start - 1].dep == "compound" and index - start < 8:
        start -= 1
    words = parse.tokens[start : index + 1]
    titles = [n for n, word in enumerate(words[:-1]) if is_person(word.lemma)]
    if token.entity in ("GPE", "LOC", "FAC"):
        sort = "place"
    elif token.lower in listed("suffixes") | listed("bodies") | listed("businesses"):
        sort = "person" if token.lower.startswith(("jr", "sr")) else "body"
    elif titles or token.entity == "PERSON":
        sort = "person"
    else:
        sort = "body" if token.entity == "ORG" else "name"
    titled = bool(titles) and sort == "person"
    name = tuple(
        word.lower
        for word in words[titles[-1] + 1 if titled else 0 :]
        if word.pos == "PROPN" and word.lower not in listed("suffixes")
    )
    gender = _gender(words[titles[-1]].lemma) if titled else ""
    return Mention(index, name or (token.lower,), sort, gender, plural)
