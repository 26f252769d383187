"""The meaning check: does a headline say only what its article says?"""

from engine.checking.mending import mend
from engine.checking.opinion import is_opinion
from engine.checking.verdict import REWORDING, check, check_rules

__all__ = ["REWORDING", "check", "check_rules", "is_opinion", "mend"]
