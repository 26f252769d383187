"""Bytes to text, within the limits on size."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO
from zipfile import ZipFile

from engine.article import MAX_CHARACTERS, TOO_LONG, InputError

MAX_BYTES = 200_000_000
"""For a file that must be read whole, packed or unpacked."""
MAX_LINE = 20_000_000
"""For one row of a streamed file: far above any article, with room for its other columns."""
MAX_MARKUP = 40_000_000
"""No article within the limit on characters needs more formatting than this."""
TOO_LARGE = f"the file is larger than the limit of {MAX_BYTES // 1_000_000} MB, packed or unpacked"

ENCODINGS = ["utf_16", "utf_8", "cp1252"]
BLOCK = 1 << 16
BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def _encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # The strictest encoding that fits is right. The library's own ranking, by how tidy the text
    # looks, takes UTF-8 with soft hyphens for Windows-1252 and refuses a line of dots.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100)
    match = min(matches, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if match is None or len(BINARY.findall(str(match))) * 50 > len(data):
        raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252; is it a binary file?")
    return match.encoding


def check_size(stream: IO[bytes]) -> None:
    """Seeks, so that a gzipped file is measured unpacked without being held in memory."""
    stream.seek(MAX_BYTES)
    if stream.read(1):
        raise InputError(TOO_LARGE)
    stream.seek(0)


def open_zip(stream: IO[bytes], kind: str) -> ZipFile:
    """An Office file, measured by its directory, past which nothing is ever unpacked."""
    check_size(stream)
    if stream.read(4) == b"\xd0\xcf\x11\xe0":  # Office's container for a locked or pre-2007 file.
        raise InputError(f"the file is locked with a password, or is in an old {kind} format")
    archive = ZipFile(stream)
    if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    return archive


@contextmanager
def damaged(kind: str) -> Iterator[None]:
    """A format's library may raise anything at all on a broken file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        if "password" in str(error).lower():
            raise InputError("the file is locked with a password") from error
        raise InputError(f"the file is damaged, or is not in {kind} format") from error


def whole_text(stream: IO[bytes]) -> str:
    check_size(stream)
    return "".join(_blocks(stream))


def within_limit(parts: Iterable[str], limit: int = MAX_CHARACTERS, refusal: str = TOO_LONG) -> str:
    """The parts joined. Reading stops as soon as they pass the limit."""
    kept, size = [], 0
    for part in parts:
        kept.append(part)
        size += len(part) - part.endswith("\r\n")
        if size > limit:
            raise InputError(refusal)
    return "".join(kept)


def lines(stream: IO[bytes]) -> Iterator[str]:
    """Each line with its end. A line past MAX_LINE is cut soon after it, to bound memory."""
    pending: list[str] = []
    size = 0
    for text in _blocks(stream):
        for part in io.StringIO(text, newline=""):
            ended = part.endswith(("\n", "\r"))
            if size <= MAX_LINE:
                pending.append(part)
                size += len(part)
            if pending and (ended or size > MAX_LINE):
                yield "".join(pending)
                pending.clear()
            size = 0 if ended else size
    if pending:
        yield "".join(pending)


def _blocks(stream: IO[bytes]) -> Iterator[str]:
    """ASCII says nothing of the encoding, so the first block with anything else decides it."""
    decoder = None
    held = ""
    while block := stream.read(BLOCK) + stream.readline(BLOCK):
        if decoder is None and (not block.isascii() or b"\0" in block):
            # The sample must end on a whole character, in UTF-8 and in UTF-16.
            sample = block.rstrip(bytes(range(128, 256))) if len(block) == 2 * BLOCK else block
            encoding = _encoding(sample + b" " * (len(sample) % 2))
            decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
        text = held + (decoder.decode(block) if decoder else block.decode("ascii"))
        held = "\r" if text.endswith("\r") else ""  # Its "\n" may open the next block.
        yield text.removesuffix(held).removeprefix("\ufeff")
    yield held
