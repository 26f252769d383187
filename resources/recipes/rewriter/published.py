"""Published headlines worth imitating: straight news that the opening supports."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from resources.recipes.rewriter.passages import (
    SMALL_WORDS,
    WORD,
    content_words,
    stems,
    straighten,
    unsupported,
)

_NOT_STRAIGHT = re.compile(
    r"""[?!|\[(<>/"—–]|\.\.\.| -+ |\. [A-Z]\w+ |^[^:]{0,22}:|^(?:the|an?|in|on|for|\w+ing)\s
    |\b(?:you|your|i|we|our|my|why|how|what|here|this|these|must|should)\b
    |\b(?:opinion|watch|video|live|update|exclusive|analysis|qtr|mln|dlrs?|pct|stg)\b""".replace(
        "\n    ", ""
    ),
    re.IGNORECASE,
)
_LIKELY_VERB = re.compile(r" (?:[a-z]+(?:s|ed)|to|will|may|could) ")
_HEDGES = r"may|might|could|alleged\w*|reportedly|accus\w+|consider\w*|expected|plans?|planning"
_HEDGE = re.compile(rf"\b(?:{_HEDGES}|likely|not|no|den(?:y|ies|ied))\b|n't")
_HEADLINE_HEDGE = re.compile(rf"{_HEDGE.pattern}|\b(?:to|says?|seen|mulls?|weighs|reports?)\b")
_WORD_WITHIN_SENTENCE = re.compile(rf"(?<=[a-z,] ){WORD.pattern}")


def spellings(texts: Iterable[str]) -> dict[str, str]:
    """Each word's commonest casing where it does not start a sentence."""
    counts = Counter(word for text in texts for word in _WORD_WITHIN_SENTENCE.findall(text))
    return {word.lower(): word for word, _ in reversed(counts.most_common())}


def usable(published: str, sentences: Sequence[str], usual: Mapping[str, str]) -> str | None:
    """The headline in the model's style, or None if it would teach the model a bad habit."""
    headline = straighten(published).strip().rstrip(".")
    if not 24 <= len(headline) <= 110 or _NOT_STRAIGHT.search(headline):
        return None
    headline = _sentence_case(headline, " ".join(sentences), usual)
    headline = re.sub(r"\bU\.([SKN])\b\.?", r"U\1", headline)
    missing = unsupported(headline, sentences)
    supported = (
        5 * len(missing) <= len(content_words(headline))
        and not any(word[0].isupper() for word in missing)
        and set(re.findall(r"\d+", headline)) <= stems(" ".join(sentences))
        and (_HEADLINE_HEDGE.search(headline) or not _HEDGE.search(sentences[0]))
    )
    return headline if supported and _LIKELY_VERB.search(headline) else None


def _sentence_case(headline: str, passage: str, usual: Mapping[str, str]) -> str:
    long_words = [word for word in WORD.findall(headline) if len(word) > 3]
    if 3 * sum(map(str.islower, long_words)) > len(long_words):
        return headline
    own = spellings([passage])

    def recase(found: re.Match[str]) -> str:
        word, lower = found[0], found[0].lower()
        if lower in SMALL_WORDS:
            return lower
        if word == "US":
            return word
        as_written = (form for form in (word, word.capitalize()) if form in passage)
        return own.get(lower) or usual.get(lower) or next(as_written, lower)

    recased = WORD.sub(recase, headline)
    return recased[0].upper() + recased[1:]
