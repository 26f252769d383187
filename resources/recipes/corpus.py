"""The one reader of a data folder: `train/`, `dev/` and `test/`, of gzipped JSON Lines and text."""

import argparse
import gzip
import json
import re
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from pathlib import Path

from engine.article import Article


def command_line(description: str | None) -> argparse.ArgumentParser:
    """A recipe's arguments, of which the first is the data folder."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder")
    return parser


def lines(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from filter(None, map(str.strip, file))


def articles(data: Path, name: str) -> Iterator[Article]:
    """The rows of one set, such as "dev/duc2003"."""
    for row in map(json.loads, lines(data / f"{name}.jsonl.gz")):
        yield Article(row["id"], row["text"], references=tuple(row["references"]))


def training_sets(data: Path) -> list[str]:
    """The names of the training sets of whole articles. The compressions are single sentences."""
    names = (path.name.removesuffix(".jsonl.gz") for path in data.glob("train/*.jsonl.gz"))
    return sorted(f"train/{name}" for name in names if name != "compressions")


def training_articles(data: Path, from_each: int | None = None) -> Iterator[Article]:
    for name in training_sets(data):
        yield from islice(articles(data, name), from_each)


def named(data: Path, ids: Container[str]) -> Iterator[Article]:
    """Those with these ids, among all the training rows, lone sentences too."""
    for path in sorted(data.glob("train/*.jsonl.gz")):
        name = f"train/{path.name.removesuffix('.jsonl.gz')}"
        yield from (article for article in articles(data, name) if article.id in ids)


def invented() -> list[Article]:
    """Model-written stories, most of which tempt a false headline."""
    return [Article(key, text) for key, [text] in notes("invented").items()]


def notes(name: str) -> dict[str, list[str]]:
    """A file kept beside the recipes: an article's id and its fields on each line, between tabs."""
    rows = (line.split("\t") for line in lines(Path(__file__).with_name(f"{name}.tsv.gz")))
    return {article: fields for article, *fields in rows}


def marks(article: Article, fields: Iterable[str]) -> dict[str, int]:
    """Each draft and its mark, from fields of `marks.tsv.gz` such as "3 #1 approves #7".

    A draft is mostly the publisher's words, so the file gives those only by their place.
    """
    words = re.findall(r"\w+", article.text)
    return {
        re.sub(r"#(\d+)", lambda n: words[int(n[1])], each[2:]): int(each[0]) for each in fields
    }


def training_headlines(data: Path) -> Iterator[str]:
    """The headlines that come without an article."""
    for path in sorted(data.glob("train/headlines-*.txt.gz")):
        yield from lines(path)
