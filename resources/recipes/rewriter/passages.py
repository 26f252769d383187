"""The openings of training articles, and how well an opening supports a headline."""

import re
from collections.abc import Iterable, Sequence

WORD = re.compile(r"[^\W_]+(?:[.&][^\W_]+)*")
SMALL_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the to of in on for at by with from as and or but is are be was were has have will
        after over amid up down out off into say says gets s t its his her their""",
    )
)
_DATELINE = re.compile(
    r"^(?:[A-Z]{2}[^\n]{0,60}?|[^\n]{0,50}?\([A-Za-z. ]+\) ?)(?: _ | --? |--| ?[—–] ?)"
    r"|^[A-Z ,.]*\((?:CNN|AP|Reuters)\) ?"
)
_SENTENCE_BREAK = re.compile(
    r"""(?<=[a-z0-9)%]{2}[.?!])(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z]{2}\.)\s+(?=[A-Z"])"""
    r"""|(?<=[.?!]")\s+(?=[A-Z"])|\s*\n\s*\n\s*"""
)
_SHORT_FORMS = {"united states": "US", "america": "US", "brit": "UK", "united nations": "UN"} | {
    "united kingdom": "UK",
    "european union": "EU",
    "chief executive": "CEO",
    "prime minister": "PM",
    "republican": "GOP",
}


def straighten(text: str) -> str:
    """Quotes and dashes as the engine's paragraphs have them."""
    text = re.sub(r"``|''|[“”]", '"', text)
    return re.sub(r" _ | ?-- ?", " — ", re.sub("[‘’`]", "'", text))


def opening(text: str, words: int) -> tuple[str, ...]:
    """The first whole sentences, without the dateline."""
    story = straighten(_DATELINE.sub("", text[: words * 12].strip(), count=1))
    sentences = (" ".join(sentence.split()) for sentence in _SENTENCE_BREAK.split(story))
    return first([s for s in sentences if s.rstrip("\"') ").endswith((".", "?", "!"))], words)


def first(sentences: Sequence[str], words: int) -> tuple[str, ...]:
    """As few of the first sentences as make up this many words."""
    kept = []
    for sentence in sentences:
        if words <= 0:
            break
        kept.append(sentence)
        words -= len(sentence.split())
    return tuple(kept)


def stem(word: str) -> str:
    return re.sub(r"(?<=..)(?:ies|ied|es|ed|ing|s|e|y)$", "", word.lower().replace(".", ""))[:4]


def stems(text: str) -> set[str]:
    """What a headline could take from the text: its words, numbers and usual short forms."""
    short = [form for name, form in _SHORT_FORMS.items() if name in text.lower()]
    return {stem(word) for word in WORD.findall(text) + short} | set(re.findall(r"\d+", text))


def content_words(headline: str) -> list[str]:
    return [w for w in WORD.findall(headline) if w.lower() not in SMALL_WORDS and w[0].isalpha()]


def unsupported(headline: str, sentences: Iterable[str]) -> list[str]:
    """The headline's content words that the sentences lack."""
    known = stems(" ".join(sentences))
    return [word for word in content_words(headline) if stem(word) not in known]


def sources(headline: str, sentences: Sequence[str]) -> set[int]:
    """The sentences in which the headline's words and numbers first stand."""
    wanted = {stem(word) for word in content_words(headline)} | set(re.findall(r"\d+", headline))
    found = set()
    for index, sentence in enumerate(sentences):
        if given := wanted & stems(sentence):
            found.add(index)
            wanted -= given
    return found
