"""Hedge Trimmer (Dorr et al. 2003), its rules restated for a dependency parse."""

from collections.abc import Callable, Iterator, Sequence

from engine.analysis.model import Analysis, Parse
from engine.drafting.graph import spelled
from engine.ranking.units import Unit
from engine.settings import Settings

TIMES = ("DATE", "TIME")
ARTICLES = ("a", "an", "the")
XP_OVER_XP = ("conj", "appos", "relcl", "acl", "parataxis")
ADJUNCTS = ("prep", "advcl", "advmod", "npadvmod", "cc", "mark", "intj")
CLAUSES = ("advcl", "ccomp")


def trimmer(analysis: Analysis, units: Sequence[Unit], settings: Settings) -> Iterator[str]:
    for unit in units:
        yield spelled(analysis, trim(analysis, unit, settings.fit.holds))


def trim(parse: Parse, sentence: Unit, fits: Callable[[str], bool]) -> list[int]:
    """The tokens left when the rules have made the sentence fit, or have no more to remove."""
    root = _lowest_clause(parse, parse.sentences[parse.tokens[sentence.words[0]].sentence].root)
    words = [word for word in parse.subtree(root) if parse.tokens[word].pos != "PUNCT"]
    for word in words[:]:
        if word != root and _has_little_content(parse, word, root):
            words = _without(parse, words, word)

    def short(words: list[int]) -> bool:
        return fits(spelled(parse, words))

    def shortened(words: list[int], heads: list[int]) -> list[int]:
        """Remove the deepest, rightmost of these phrases until the rest is short enough."""
        for head in reversed(heads):
            if head != root and head in words and not short(words):
                words = _without(parse, words, head)
        return words

    def labelled(*labels: str) -> list[int]:
        return [word for word in words if parse.tokens[word].dep in labels]

    subject = parse.dependent(root, "nsubj", "nsubjpass") or 0
    words = shortened(words, labelled(*XP_OVER_XP))
    words = shortened(words, [w for w in parse.dependents(root, *ADJUNCTS) if w < subject])
    phrases = labelled("prep")
    nameless = [w for w in phrases if all(parse.tokens[t].pos != "PROPN" for t in parse.subtree(w))]
    if short(without_phrases := shortened(words, nameless)):
        return without_phrases
    return shortened(shortened(shortened(words, labelled(*CLAUSES)), nameless), phrases)


def _lowest_clause(parse: Parse, verb: int) -> int:
    """The lowest leftmost clause with a subject: what the officials said, not that they said it."""
    while (lower := parse.dependent(verb, "ccomp")) is not None:
        if parse.dependent(lower, "nsubj", "nsubjpass") is None:
            break
        verb = lower
    return verb


def _has_little_content(parse: Parse, word: int, root: int) -> bool:
    token = parse.tokens[word]
    if token.dep == "prep":
        return any(parse.tokens[noun].entity in TIMES for noun in parse.dependents(word, "pobj"))
    return (
        (token.dep == "det" and token.lower in ARTICLES)
        or (token.dep in ("npadvmod", "advmod") and token.entity in TIMES)
        or (token.dep == "mark" and token.head == root)
    )


def _without(parse: Parse, words: list[int], head: int) -> list[int]:
    removed = set(parse.subtree(head))
    if parse.tokens[head].dep == "conj":
        joints = parse.dependents(parse.tokens[head].head, "cc")
        removed.update([joint for joint in joints if joint < head][-1:])
    return [word for word in words if word not in removed]
