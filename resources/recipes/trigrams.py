"""Rebuild models/trigrams.klm from the training headlines and leads.

KenLM's `lmplz` and `build_binary` must be on the PATH. Its source archive builds them with CMake.
"""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from engine.article import InputError
from engine.drafting.fluency import MODEL, terms
from engine.reading.prose import find_prose
from resources.recipes import corpus

OPENING_CHARACTERS = 700
LEAD_SENTENCES = 2
SENTENCE = re.compile(r"""\S.*?[a-z0-9]{3}[.!?]["']?(?= ["']?[A-Z]|$)""")


def texts(data: Path) -> Iterator[str]:
    yield from corpus.training_headlines(data)
    for article in corpus.training_articles(data):
        yield from article.references
        with suppress(InputError):
            paragraphs = find_prose(article.text[:OPENING_CHARACTERS]).paragraphs
            yield from [s for p in paragraphs for s in SENTENCE.findall(p.text)][:LEAD_SENTENCES]


def main() -> None:
    data = corpus.command_line(__doc__).parse_args().data
    lines = sorted({" ".join(terms(text)) for text in texts(data)} - {""})
    with tempfile.TemporaryDirectory() as folder:
        arpa = Path(folder, "trigrams.arpa")
        subprocess.run(
            ["lmplz", "-o", "3", "-S", "1G", "--prune", "0", "1", "1", "--arpa", arpa],
            input="\n".join(lines).encode() + b"\n",
            check=True,
        )
        quantised = ["-q", "8", "-b", "8", "-a", "255", "trie"]
        subprocess.run(["build_binary", *quantised, arpa, MODEL], check=True)


if __name__ == "__main__":
    main()
