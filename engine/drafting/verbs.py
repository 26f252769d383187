"""Headline tense: "has resigned" to "resigns", "will open" to "to open", "was held" to "held"."""

import re

import resources
from engine.analysis.model import Parse
from engine.analysis.parsing import YEAR


def is_plural(parse: Parse, noun: int, verb: int | None = None) -> bool:
    """The article's own verb knows best whether "Arsenal" or "the United States" is plural."""
    is_whole = verb is not None and parse.dependent(verb, "nsubj", "nsubjpass") == noun
    if verb is not None and parse.subject(verb) == noun:
        finite = parse.tokens[min([verb, *parse.dependents(verb, "aux", "auxpass")])]
        if finite.tag == "VBP" or finite.lower == "were":
            return True
        if finite.tag == "VBZ" or finite.lower == "was":
            return False
    token = parse.tokens[noun]
    if is_whole and any(parse.tokens[link].lower == "and" for link in parse.dependents(noun, "cc")):
        return True
    if token.tag == "NNPS":
        return token.entity != "GPE" and token.lower not in resources.words(
            "parse", "company_endings"
        )
    if token.pos == "NUM":
        return token.lower not in ("one", "1")
    return token.tag == "NNS" or token.lower in ("they", "police", "many", "some", "both", "most")


def present(lemma: str, plural: bool) -> str:
    if lemma == "be":
        return "are" if plural else "is"
    if plural:
        return lemma
    if lemma == "have":
        return "has"
    if re.search(r"[^aeiou]y$", lemma):
        return lemma[:-1] + "ies"
    return lemma + ("es" if re.search(r"(s|x|z|ch|sh|[^o]o)$", lemma) else "s")


def is_old(parse: Parse, verb: int) -> bool:
    """Whether the article dates this in another year, so that it is not today's news."""
    long_ago = resources.words("grammar", "long_ago")
    for child in parse.dependents(verb, "prep", "advmod", "npadvmod"):
        dated = parse.phrase(parse.dependent(child, "pobj") or child)
        words = {parse.tokens[word].lower for word in (child, *dated)}
        if words & long_ago or {"last", "year"} <= words:
            return True
        if words & {"in", "during"} and any(YEAR.fullmatch(word) for word in words):
            return True
    token = parse.tokens[verb]
    return token.dep == "conj" and is_old(parse, token.head)


def headline_tense(parse: Parse, verb: int, plural: bool, keep_past: bool) -> dict[int, str]:
    """New wording for a main verb and its auxiliaries. An empty one is dropped."""
    tokens = parse.tokens
    token = tokens[verb]
    auxiliaries = parse.dependents(verb, "aux", "auxpass")
    lemmas = [tokens[auxiliary].lemma for auxiliary in auxiliaries]
    negated = parse.dependent(verb, "neg") is not None
    bare = dict.fromkeys(auxiliaries, "")
    if auxiliaries and tokens[auxiliaries[0]].tag in ("MD", "TO"):
        if not _is_future(parse, verb, lemmas[0]):
            return {}
        return {auxiliaries[0]: "will" if negated or "have" in lemmas else "to"}
    if parse.is_passive(verb):
        lasting = lemmas == ["be"] and tokens[auxiliaries[0]].tag != "VBD" and not negated
        return {} if lasting and token.lemma in ("know", "call", "base", "make") else bare
    if "be" in lemmas and token.tag == "VBG":
        return bare if tokens[auxiliaries[0]].tag != "VBD" else {}
    if token.lemma == "be":
        if token.tag == "VBD" or auxiliaries:
            return {}
        return {verb: present("be", plural) if parse.dependents(verb, "attr", "ccomp") else ""}
    if negated or keep_past or is_old(parse, verb):
        return {}
    return bare | {verb: present(token.lemma, plural)}


def reported_tense(parse: Parse, verb: int) -> dict[int, str]:
    """After "says", "would" goes back to "will"."""
    auxiliary = parse.dependent(verb, "aux")
    if auxiliary is None:
        return {}
    token = parse.tokens[auxiliary]
    if _is_future(parse, verb, token.lemma):
        return {auxiliary: "will"}
    return {}


def _is_future(parse: Parse, verb: int, modal: str) -> bool:
    if modal != "would":
        return modal == "will"
    token = parse.tokens[verb]
    reported = token.dep == "ccomp" and token.head < verb and not token.quoted
    subject = parse.subject(verb)
    own_promise = subject is not None and parse.tokens[subject].pos == "PRON"
    return reported and own_promise and parse.tokens[token.head].tag == "VBD"
