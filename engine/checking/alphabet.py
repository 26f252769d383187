"""T5 knows few characters beyond ASCII; names such as Łódź must still pass through it unchanged."""

import re
import unicodedata

from anyascii import anyascii

_CURRENCIES = "$£€"
_WORD_OR_SIGN = re.compile(r"[^\W\d_]+|\S")
_PUNCTUATION = str.maketrans(
    dict.fromkeys("“”", '"')
    | dict.fromkeys("‘’`", "'")
    | dict.fromkeys([*"{}<>\\^~\x7f", *map(chr, range(32))], " ")  # Not in T5's vocabulary.
    | {"—": " - ", "–": "-"}
)


class Alphabet:
    """Spells text in the characters that T5 has pieces for, and back as the passage had it."""

    def __init__(self, passage: str) -> None:
        words = dict.fromkeys(_WORD_OR_SIGN.findall(_plain(passage)))
        spare = (sign for sign in _CURRENCIES if sign not in words)
        self._signs = {
            word: next(spare, anyascii(word))
            for word in words
            if unicodedata.category(word[0]) == "Sc" and word not in _CURRENCIES
        }
        forms = [form for word in words for form in (word[0].upper() + word[1:], word)]
        stand_ins = {self._stand_in(form): form for form in forms if not form.isascii()}
        self._spellings = {
            stand_in: word
            for stand_in, word in stand_ins.items()
            if stand_in not in words and (word.isalnum() or word in self._signs) and stand_in
        }

    def fold(self, text: str) -> str:
        return " ".join(_WORD_OR_SIGN.sub(lambda m: self._stand_in(m[0]), _plain(text)).split())

    def unfold(self, text: str) -> str:
        for stand_in, word in self._spellings.items():
            edge = r"[^\W\d]" if word.isalpha() else "(?!)"
            text = re.sub(rf"(?<!{edge}){re.escape(stand_in)}(?!{edge})", word, text)
        return text

    def _stand_in(self, word: str) -> str:
        if word.isascii() or word in _CURRENCIES + "°":
            return word
        if unicodedata.category(word[0]) == "So":  # Emoji and ornaments.
            return " "
        return self._signs.get(word) or anyascii(word).translate(_PUNCTUATION)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_PUNCTUATION)
