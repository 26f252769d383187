"""The meaning check: does a headline say only what its article says?"""

from engine.checking.mending import mend
from engine.checking.opinion import is_opinion
from engine.checking.verdict import check

__all__ = ["check", "is_opinion", "mend"]
