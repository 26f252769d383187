"""Rebuild models/wordnet.txt.gz from WordNet's own files, such as Debian's /usr/share/wordnet."""

import argparse
import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import resources
from engine.analysis.wordnet import TABLE

LICENCE = resources.FOLDER / "licences" / "WordNet.txt"
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
BROADER = ("@", "@i")
PARTS = ("%m", "%s", "%p")
DERIVED, PERTAINS, OPPOSITE, SIMILAR = "+", "\\", "!", "&"

Place = tuple[str, str]
"""A synset's part of speech and offset."""


class Pointer(NamedTuple):
    symbol: str
    target: Place
    from_word: int
    to_word: int
    """Counted from 1. Both are 0 when the pointer joins whole synsets."""


class Synset(NamedTuple):
    words: list[str]
    is_satellite: bool
    pointers: list[Pointer]


def _rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition(" | ")[0].split()


def _plain(word: str) -> str:
    return re.sub(r"\(\w+\)$", "", word).replace("_", " ").lower()


def read_synsets(folder: Path) -> dict[Place, Synset]:
    synsets = {}
    for pos, name in FILES.items():
        for offset, _, kind, size, *rest in _rows(folder / f"data.{name}"):
            end = 2 * int(size, 16)
            links = zip(*[iter(rest[end + 1 : end + 1 + 4 * int(rest[end])])] * 4, strict=True)
            pointers = [
                Pointer(symbol, (to_pos.replace("s", "a"), to), int(at[:2], 16), int(at[2:], 16))
                for symbol, to, to_pos, at in links
            ]
            synsets[pos, offset] = Synset(list(map(_plain, rest[:end:2])), kind == "s", pointers)
    return synsets


def word_links(synsets: dict[Place, Synset]) -> dict[tuple[str, str, str], set[str]]:
    """By symbol, word and part of speech. Pertaining counts as deriving, both ways."""
    links = defaultdict(set)
    for (pos, _), synset in synsets.items():
        for symbol, target, from_word, to_word in synset.pointers:
            if from_word and symbol in (DERIVED, PERTAINS, OPPOSITE):
                word, other = synset.words[from_word - 1], synsets[target].words[to_word - 1]
                links[symbol, word, pos].add(other)
                if symbol != OPPOSITE:
                    links[DERIVED, word, pos].add(other)
                    links[DERIVED, other, target[0]].add(word)
    return links


def table(folder: Path) -> str:
    synsets = read_synsets(folder)
    number = {place: str(index) for index, place in enumerate(synsets)}
    links = word_links(synsets)

    def targets(synset: Synset, symbols: tuple[str, ...]) -> str:
        return ",".join(number[p.target] for p in synset.pointers if p.symbol in symbols)

    entries = []
    for pos, name in FILES.items():
        for lemma, _, count, *rest in _rows(folder / f"index.{name}"):
            word = _plain(lemma)
            senses = ",".join(number[pos, offset] for offset in rest[-int(count) :])
            related = (",".join(sorted(links[s, word, pos])) for s in (DERIVED, PERTAINS, OPPOSITE))
            entries.append("\t".join([word, pos, senses, *related]))
    meanings = [
        "\t".join(
            [
                ",".join(dict.fromkeys(synset.words)),
                targets(synset, (SIMILAR,) if synset.is_satellite else BROADER),
                targets(synset, PARTS),
            ]
        )
        for synset in synsets.values()
    ]
    return "\n".join(sorted(entries)) + "\n\n" + "\n".join(meanings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    TABLE.write_bytes(gzip.compress(table(folder).encode(), mtime=0))
    notice = re.findall(r"(?m)^  \d+ (.*?) *$", (folder / "data.noun").read_text(encoding="utf-8"))
    LICENCE.write_text("\n".join(notice) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
