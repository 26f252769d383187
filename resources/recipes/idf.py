"""Rebuild models/idf.json.gz: in how many training articles each stem stands."""

import gzip
import json
import re
from collections import Counter
from functools import cache

from lemminflect import getAllLemmas

from engine.analysis.parsing import stem
from engine.ranking.idf import TABLE
from resources.recipes import corpus

FROM_EACH_SET = 3000
"""So that the largest set's subjects do not pass for common words."""

WORD = re.compile(r"(?:[a-z]\.){2,}|\d+(?:[.,]\d+)+|\w+(?:-\w+)*|'s|\S")


@cache
def stems(word: str) -> set[str]:
    """Tokens are stemmed from their lemma, so "said" counts for "say" as well."""
    lemmas = (lemma for found in getAllLemmas(word).values() for lemma in found)
    return set(map(stem, (word, *lemmas)))


def main() -> None:
    data = corpus.command_line(__doc__).parse_args().data
    counts: Counter[str] = Counter()
    texts = [article.text for article in corpus.training_articles(data, FROM_EACH_SET)]
    for text in texts:
        counts.update(set().union(*map(stems, set(WORD.findall(text.lower().replace("’", "'"))))))
    table = {"articles": len(texts), "stems": {key: n for key, n in counts.items() if n > 1}}
    TABLE.write_bytes(gzip.compress(json.dumps(table, sort_keys=True).encode(), mtime=0))


if __name__ == "__main__":
    main()
