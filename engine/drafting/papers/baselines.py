"""The baselines of Doran et al. 2004: ten content words, chosen in three naive ways."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from engine.analysis.model import Parse, Token
from engine.drafting.papers.gist import GIST_WORDS


def most_frequent(parse: Parse) -> tuple[str, ...]:
    repeats = Counter(token.stem for token in parse.tokens)
    return _ten(sorted(parse.tokens, key=lambda token: -repeats[token.stem]))


def leading(parse: Parse) -> tuple[str, ...]:
    return _ten(token for token in parse.tokens if token.sentence < 2)


def at_random(parse: Parse) -> tuple[str, ...]:
    """Seeded by the article's words, so that it always gives the same."""
    seed = " ".join(token.text for token in parse.tokens)
    return _ten(Random(seed).sample(parse.tokens, len(parse.tokens)))


def _ten(tokens: Iterable[Token]) -> tuple[str, ...]:
    words: dict[str, str] = {}
    for token in tokens:
        if token.is_content:
            words.setdefault(token.stem, token.text)
    return tuple(words.values())[:GIST_WORDS]
