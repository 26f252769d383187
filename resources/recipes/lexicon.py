"""Rebuild models/lexicon.txt.gz: how often each word is written, and when with a capital."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from engine.article import Span
from engine.reading.cleaning import clean
from engine.reading.lexicon import EVERY_WORD, FILE, TOKEN, key_of, opens_sentence, rare_key
from resources.recipes import corpus

ARTICLES_FROM_EACH_SET = 4000
RARE = 4
"""A word seen less often than this is counted only by its ending."""
HYPHENATED = re.compile(r"\b[a-z]+-[a-z]+\b")


def running_text(text: str) -> Iterator[str]:
    """Paragraphs of whole sentences, less datelines, whose capitals would mislead."""
    for line in text.split("\n"):
        plain = re.sub(r"^.{0,60}? — ", "", clean(line, Span(0, len(line))).text)
        if plain.endswith((".", '"')) and not plain.isupper():
            yield plain


class Counts:
    def __init__(self) -> None:
        self.rows: dict[str, list[int]] = defaultdict(lambda: [0] * 8)
        self.forms: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, text: str) -> None:
        tokens = []
        for token in TOKEN.finditer(text):
            word = token.group()
            capital = word != word.lower()
            forced = capital and not text[token.start() - 2 : token.start() - 1].isalpha()
            forced = forced and word.istitle() and opens_sentence(text, token.start())
            tokens.append((word, None if forced else int(capital)))
        for (previous, old), (word, new) in pairwise(tokens):
            if old is not None and new is not None:
                self.rows[key_of(word)][2 * old + new] += 1
                self.rows[key_of(previous)][4 + 2 * old + new] += 1
                if new:
                    self.forms[key_of(word)][word] += 1
        for compound in HYPHENATED.findall(text):
            self.rows[compound][0] += 1

    def lines(self) -> Iterator[str]:
        kept: dict[str, list[int]] = defaultdict(lambda: [0] * 8)
        for key, row in self.rows.items():
            frequent = sum(row[:4]) >= RARE
            if key.isalpha() or "-" not in key[1:]:
                names = [EVERY_WORD, key if frequent else rare_key(key)]
            else:
                names = [key] * frequent
            for name in names:
                kept[name] = [old + new for old, new in zip(kept[name], row, strict=True)]
        for key, row in sorted(kept.items()):
            if sum(row[:4]) >= RARE:
                form = self.forms[key].most_common(1)[0][0] if self.forms[key] else key.capitalize()
                yield "\t".join([form if form.lower() == key else key, *map(str, row)])


def main() -> None:
    data = corpus.command_line(__doc__).parse_args().data
    counts = Counts()
    for article in corpus.training_articles(data, ARTICLES_FROM_EACH_SET):
        for text in running_text(article.text):
            counts.add(text)
    FILE.write_bytes(gzip.compress("\n".join(counts.lines()).encode(), mtime=0))


if __name__ == "__main__":
    main()
