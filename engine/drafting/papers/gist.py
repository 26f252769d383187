"""The ten-word gist of Doran et al. 2004: a decision tree picks words, which grow into phrases."""

import json
from collections import Counter
from functools import cache
from typing import Any

import numpy as np

import resources
from engine.analysis import wordnet
from engine.analysis.chains import cohesion
from engine.analysis.model import Parse, Token
from engine.analysis.scopes import Kind, cues
from engine.ranking.idf import idf
from engine.ranking.units import Weights

TREE = resources.MODELS / "gist-tree.json"
GIST_WORDS = 10
FEATURES = ("tf", "idf", "position", "noun", "verb", "adjective", "phrase", "name", "cohesion")


@cache
def load() -> Any:
    """A class, or [feature, threshold, tree for values up to it, tree for values above]."""
    return json.loads(TREE.read_text(encoding="utf-8"))


def describe(parse: Parse) -> tuple[list[int], Weights]:
    """The content words, and a row of FEATURES for each."""
    tokens = parse.tokens
    words = [index for index, token in enumerate(tokens) if token.is_content]
    repeats = Counter(tokens[word].stem for word in words)
    heads = {w: tokens[w].head for w in words if tokens[w].dep in ("compound", "amod")}
    in_phrase = {*heads, *heads.values()}
    scores = cohesion(parse)
    rows = [
        (
            repeats[token.stem],
            idf(token.stem),
            word,
            token.pos in ("NOUN", "PROPN"),
            token.pos == "VERB",
            token.pos == "ADJ",
            word in in_phrase,
            token.pos == "PROPN",
            scores[word],
        )
        for word in words
        for token in [tokens[word]]
    ]
    return words, np.array(rows, dtype=float).reshape(-1, len(FEATURES))


def classify(rows: Weights) -> list[int]:
    """In how many of four reference summaries each word is expected."""
    classes = []
    for row in rows.tolist():
        node = load()
        while isinstance(node, list):
            feature, threshold, low, high = node
            node = low if row[feature] <= threshold else high
        classes.append(node)
    return classes


def aggregate_weights(rows: Weights) -> Weights:
    """The paper gives no formula. Of those tried, this product did best."""
    tf, rarity, position, *_ = rows.T
    return tf * rarity / np.sqrt(10 + position)


def keywords(parse: Parse) -> tuple[str, ...]:
    """Phrases of ten words at most in all, by class and then by aggregate weight."""
    words, rows = describe(parse)
    said: set[str] = set()
    phrases = []
    for place in np.lexsort((-aggregate_weights(rows), -np.array(classify(rows)))).tolist():
        word = words[place]
        if len(said) == GIST_WORDS:
            break
        if parse.tokens[word].stem in said or not _makes_a_tag(parse.tokens[word]):
            continue
        phrase = _pruned_phrase(parse, word)
        stems = {parse.tokens[member].stem for member in phrase}
        if len(said | stems) != len(said) + len(phrase) or len(said | stems) > GIST_WORDS:
            phrase, stems = [word], {parse.tokens[word].stem}
        said |= stems
        phrases.append(parse.wording(phrase))
    return tuple(phrases)


def _makes_a_tag(token: Token) -> bool:
    only_reports = token.pos == "VERB" and cues("governors").get(token.lemma) is Kind.REPORT
    return not only_reports and token.entity not in ("DATE", "TIME")


def _pruned_phrase(parse: Parse, word: int) -> list[int]:
    """The noun compound around a word: "magnetic field", but of "large field" only "field"."""
    tokens = parse.tokens

    def joins_next(index: int) -> bool:
        token = tokens[index]
        modifies = token.dep in ("compound", "amod", "nmod") and token.head > index
        return modifies and _names_a_thing(token) and _names_a_thing(tokens[index + 1])

    first = last = word
    while first and joins_next(first - 1):
        first -= 1
    while joins_next(last):
        last += 1
    return list(range(first, last + 1))


def _names_a_thing(token: Token) -> bool:
    if token.pos == "ADJ":
        return bool(wordnet.entry(token.lemma, "ADJ").pertainyms)
    return token.pos in ("NOUN", "PROPN") and _makes_a_tag(token)
