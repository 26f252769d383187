"""Rebuild models/gist-tree.json from train/duc2003, whose articles have four references each."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np

from engine.analysis import analyse
from engine.analysis.model import Parse
from engine.drafting.papers.gist import TREE, describe
from engine.evaluation.rouge import Protocol, words_of
from resources.recipes import corpus

LEAF_WORDS = 80
"""The fewest training words in a leaf. This stands in for C5.0's pruning."""


def examples(parse: Parse, references: Iterable[str]) -> tuple[np.ndarray, list[int]]:
    """The features of each content word, and the number of references that hold it."""
    whole = Protocol(byte_limit=None)
    summaries = [set(words_of(reference, whole)) for reference in references]
    words, rows = describe(parse)
    spellings = (set(words_of(parse.tokens[word].text, whole)) for word in words)
    return rows, [sum(bool(word) and word <= each for each in summaries) for word in spellings]


def nested(model: Any, node: int = 0) -> Any:
    tree = model.tree_
    if tree.children_left[node] < 0:
        return int(model.classes_[tree.value[node].argmax()])
    low, high = nested(model, tree.children_left[node]), nested(model, tree.children_right[node])
    split = [int(tree.feature[node]), round(tree.threshold[node], 4), low, high]
    return low if low == high else split


def main() -> None:
    from sklearn.tree import DecisionTreeClassifier

    data = corpus.command_line(__doc__).parse_args().data
    found = [
        examples(analyse(article.text), article.references)
        for article in corpus.articles(data, "train/duc2003")
    ]
    rows, classes = map(np.concatenate, zip(*found, strict=True))
    model = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=LEAF_WORDS, random_state=0)
    TREE.write_text(json.dumps(nested(model.fit(rows, classes))) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
