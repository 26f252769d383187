"""A small tuned T5 that rewrites a passage as headlines.

It knows nothing of truth: what it writes is a candidate for the meaning check. The recipe that
trains it imports `request` and `length_piece`, so both ask for a headline in the same way.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from engine.analysis.terms import holds
from engine.checking.alphabet import Alphabet
from resources import MODELS, locked

if TYPE_CHECKING:
    from ctranslate2 import Translator
    from sentencepiece import SentencePieceProcessor

FOLDER = MODELS / "rewriter"
_END = "</s>"
LENGTHS = range(10, 119, 4)
"""The lengths in characters that the model can be asked for."""
_LONGEST_USEFUL = 84  # Asked for more, it pads the news with clutter.
_MARGIN = 14
"""How many characters under the limit it is asked for, since it misses by a few."""
MAX_PASSAGE_PIECES = 200
_STUTTER = re.compile(r"(?<![\w-])([a-z]{4,})(?![\w-]).* \1(?![\w-])")  # "probe into crash probe"


class Rewrite(NamedTuple):
    text: str
    log_probability: float
    """Natural logarithm, summed over the pieces."""
    pieces: int
    """How many pieces were scored, the end mark included."""


@lru_cache(maxsize=32)
def rewrite(
    passage: str,
    max_chars: int,
    beam: int,
    required: tuple[str, ...] = (),
    banned: tuple[str, ...] = (),
) -> tuple[Rewrite, ...]:
    """Whole headlines for the passage, likeliest first.

    None holds a banned word. The limit and the required words are requests, which not all obey.
    """
    if not any(map(str.isalpha, passage)):
        return ()
    asked = request(passage, required)
    found = _search(asked, "", max_chars, beam, banned)
    if all(len(each.text) > max_chars for each in found):
        found = _search(asked, "", max_chars - _MARGIN, beam, banned)
    absent = [
        word
        for word in required
        if word.strip() and not any(holds(each.text, word) for each in found)
    ]
    if absent:
        found = _search(asked, absent[0][:1].upper() + absent[0][1:], max_chars, beam, banned)
    return tuple(found)


def request(passage: str, required: Sequence[str] = ()) -> str:
    """What the encoder reads."""
    return f"Use: {', '.join(required)} | {passage}" if required else passage


def length_piece(characters: int) -> str:
    """The decoder's first piece, which asks for a headline of about this length."""
    return f"<extra_id_{sum(length < characters for length in LENGTHS[:-1])}>"


def _search(
    asked: str, opening: str, max_chars: int, beam: int, banned: Sequence[str]
) -> list[Rewrite]:
    translator, tokenizer = load()
    alphabet = Alphabet(asked)
    source = [*tokenizer.encode(alphabet.fold(asked), out_type=str)[:MAX_PASSAGE_PIECES], _END]
    banned = [word for word in map(alphabet.fold, banned) if word]
    forced = tokenizer.encode(alphabet.fold(opening), out_type=str)
    width = -(-beam // 2)
    (result,) = translator.translate_batch(
        [source],
        target_prefix=[[length_piece(min(max_chars - _MARGIN, _LONGEST_USEFUL)), *forced]],
        beam_size=width,
        num_hypotheses=3 * width // 2,
        patience=1.5 if width > 1 else 1,  # Gives spares for those that overrun.
        length_penalty=0,
        max_decoding_length=min(max_chars, _LONGEST_USEFUL) // 2 + 8,
        suppress_sequences=[pieces for word in banned for pieces in _telltales(word, source)],
        # CTranslate2 muddles suppressed and forced pieces under a vocabulary map.
        use_vmap=not (banned or opening),
        disable_unk=True,
        return_scores=True,
        return_end_token=True,
    )
    found: dict[str, Rewrite] = {}
    for score, pieces in zip(result.scores, result.hypotheses, strict=True):
        text = tokenizer.decode(pieces[:-1]).strip()
        is_whole = text and pieces[-1] == _END and "?" not in text and not _STUTTER.search(text)
        if is_whole and not any(holds(text, word) for word in banned):
            found.setdefault(text, Rewrite(alphabet.unfold(text), score, len(pieces)))
    return list(found.values())


def _telltales(word: str, source: Sequence[str]) -> Iterator[list[str]]:
    """For each casing of a word, the fewest first pieces that can only lead to it.

    Stopped at its last piece instead, the model would finish the word with a misspelling.
    """
    tokenizer = load()[1]
    words = tokenizer.decode(list(source)).split()
    others = [tokenizer.encode(other, out_type=str) for other in words if not holds(other, word)]
    for form in dict.fromkeys((word, word.lower(), word.capitalize(), word.title(), word.upper())):
        pieces = tokenizer.encode(form, out_type=str)
        starts = (pieces[:count] for count in range(1, len(pieces)))
        telling = (
            start
            for start in starts
            if len("".join(start)) > (3 if form.islower() else 2)
            and not any(other[: len(start)] == start for other in others)
        )
        yield next(telling, pieces)


@locked
@cache
def load() -> "tuple[Translator, SentencePieceProcessor]":
    """The model and its tokenizer."""
    from ctranslate2 import Translator
    from sentencepiece import SentencePieceProcessor

    # Python reads the files, since neither library opens a non-ASCII path on Windows.
    files = {path.name: path.read_bytes() for path in FOLDER.iterdir()}
    tokenizer = SentencePieceProcessor(model_proto=files["spiece.model"])
    return Translator("rewriter", files=files, compute_type="int8", intra_threads=1), tokenizer
