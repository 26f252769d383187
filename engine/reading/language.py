"""Whether a text is English."""

import re

import resources
from engine.reading import lexicon

WORD = re.compile(r"[^\W\d_]+")
LATIN = re.compile(r"[a-zA-Z\xc0-\u024f\u1e00-\u1eff]")
WITHIN_NAME = re.compile(r"(?<=[a-z]) (?:de|de la|del|di|da|du|van|van de[rn]|von|al|el) (?=[A-Z])")
SAMPLE = 1500


def is_english(text: str) -> bool:
    """Names count for nothing, so a short or name-heavy story gets the benefit of the doubt."""
    words = WORD.findall(text[:SAMPLE])
    english, foreign = (resources.words("reading", key) for key in ("english", "foreign"))
    plainly_english = sum(word.lower() in english for word in words)
    if plainly_english * 8 >= len(words):
        return True
    letters = "".join(words)
    if len(LATIN.findall(letters)) * 2 < len(letters):
        return False
    words = WORD.findall(WITHIN_NAME.sub(" ", text[:SAMPLE]))
    judged = [word.lower() for word in words if len(word) > 1 and not word.istitle()]
    plainly_foreign = sum(word in foreign for word in judged)
    known = sum(word not in foreign and lexicon.is_common(word) for word in judged)
    if text.isupper() and not plainly_foreign:  # Capitals hide which words are names.
        return len(judged) < 12 or known * 4 >= len(judged)
    return len(judged) < 3 or (known + plainly_english) * 2 >= len(judged) + (plainly_foreign > 2)
