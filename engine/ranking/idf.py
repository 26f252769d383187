"""How rare a word is in news."""

import gzip
import json
from functools import cache
from math import log

import resources

TABLE = resources.MODELS / "idf.json.gz"


@cache
def load() -> tuple[dict[str, float], float]:
    """The value of each known stem, and that of any other."""
    table = json.loads(gzip.decompress(TABLE.read_bytes()))
    total = table["articles"]
    return {stem: log(total / count) for stem, count in table["stems"].items()}, log(total)


def idf(stem: str) -> float:
    """ln(articles / articles with this `Token.stem`): 0 for "the", about 10 for an unknown word."""
    known, unknown = load()
    return known.get(stem, unknown)
