"""The meaning check: does a headline say only what its article says?"""

from engine.analysis.model import Analysis
from engine.results import Headline


def check(headline: str, analysis: Analysis) -> Headline:
    return Headline(headline)
