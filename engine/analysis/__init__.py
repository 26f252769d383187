"""An article's text to its parse, events, referents and lexical chains."""

from collections.abc import Sequence

from engine.analysis.chains import build_chains
from engine.analysis.coreference import resolve
from engine.analysis.events import extract_events
from engine.analysis.model import Analysis
from engine.analysis.parsing import parse
from engine.article import Ruling


def analyse(text: str, rulings: Sequence[Ruling] = ()) -> Analysis:
    """Raises InputError for text that cannot be headlined."""
    parsed = parse(text, rulings)
    referents = resolve(parsed)
    return Analysis(
        parsed.text,
        parsed.tokens,
        parsed.sentences,
        parsed.furniture,
        referents,
        extract_events(parsed),
        build_chains(parsed, referents),
    )
