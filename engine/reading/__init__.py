"""Files and pasted text to articles. Each format's library is imported when first needed."""

from engine.article import Failure
from engine.reading.columns import AmbiguousColumns, Columns
from engine.reading.sources import FORMATS, SUFFIXES, files_in, read, read_stream
from engine.reading.stories import from_text

__all__ = [
    "FORMATS",
    "SUFFIXES",
    "AmbiguousColumns",
    "Columns",
    "Failure",
    "files_in",
    "from_text",
    "read",
    "read_stream",
]
