"""What the ranker can tell of a headline from its words alone, whoever drafted it."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp

from engine.analysis.terms import terms
from engine.drafting.candidates import Brief
from engine.drafting.fluency import surprises
from engine.ranking.idf import idf

FLUENCY, COVERAGE, EXPECTED_WORDS = 0, 1, 3
"""Where these stand in a description."""
FUNCTION_WORD = 0.7
"""The IDF below which a term says nothing."""
FAVOURITES = 8
LOSSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADP", "NUM", "ADV")
PREPOSITIONS = frozenset(terms("of in on at for with by from to after over as amid into against"))
PRONOUNS = frozenset(terms("it he she they his her their him them"))


class Wording:
    def __init__(self, brief: Brief) -> None:
        self.analysis = analysis = brief.analysis
        self.wanted = brief.wanted
        self.kept = brief.words.kept.tolist()
        self.limit = brief.settings.fit.characters
        content = {term: p for term, p in self.wanted.items() if idf(term) > FUNCTION_WORD}
        self.favourites = sorted(content, key=lambda term: -content[term])[:FAVOURITES]
        self.total = sum(content[term] for term in self.favourites) or 1
        self.places: list[dict[str, int]] = []
        """For each of the top events' sentences, the token that first has each term."""
        self.pairs: set[tuple[str, str]] = set()
        for number in dict.fromkeys(event.sentence for event, _ in brief.top):
            said = [
                (term, index)
                for index in analysis.sentences[number].tokens
                if analysis.tokens[index].pos not in ("DET", "AUX", "PUNCT")
                for term in terms(analysis.tokens[index].lemma)
            ]
            self.places.append(dict(reversed(said)))
            self.pairs.update(pairwise(term for term, _ in said))

    def describe(self, text: str) -> list[float]:
        words = terms(text) or ("",)
        content = [term for term in dict.fromkeys(words) if idf(term) > FUNCTION_WORD] or [""]
        odds = surprises(text)
        shares = [sum(term in place for term in content) for place in self.places]
        place = self.places[shares.index(max(shares))]
        return [
            sum(odds) / len(odds),
            *self._coverage(content),
            *self._structure(content, place, shares),
            *self._attachments(words, place),
            *self._joins(words),
            min(odds),
            odds[-1],
            sum(odds) / len(odds) + sum(map(idf, words)) / len(words),
            sum(idf(term) > FUNCTION_WORD for term in words) - len(content),
            len(text) / self.limit,
            exp(-len(text) / 20),
            len(words),
            idf(words[-1]) < FUNCTION_WORD,
            text.count(","),
            ";" in text or ":" in text,
            " '" in text,
            "say" in words,
            not PRONOUNS.isdisjoint(words),
            any(map(str.isdigit, text)),
        ]

    def _coverage(self, content: Sequence[str]) -> list[float]:
        chances = [self.wanted.get(term, 0) for term in content]
        return [
            sum(self.wanted[term] for term in self.favourites if term in content) / self.total,
            sum(chances) / len(chances),
            sum(chances),
            min(chances),
            chances[0],
            chances[-1],
            *([term in content for term in self.favourites] + [True] * 3)[:3],
            self.total,
            sum(term not in self.wanted for term in content),
        ]

    def _joins(self, words: Sequence[str]) -> list[float]:
        """Which neighbours in the headline are neighbours in the article."""
        joins = [pair in self.pairs for pair in pairwise(words)] or [False]
        return [sum(joins) / len(joins), len(joins) - sum(joins), joins[0], joins[-1]]

    def _attachments(self, words: Sequence[str], place: dict[str, int]) -> list[float]:
        """Whether neighbours are close in the parse, and joined by the article's preposition."""
        analysis, tokens = self.analysis, self.analysis.tokens
        distances, strange = [0], [False]
        previous, link = None, ""
        for term in words:
            if term in PREPOSITIONS:
                link = term
            elif term in place and idf(term) > FUNCTION_WORD:
                path = {place[term], *analysis.ancestors(place[term])}
                if previous:
                    distances.append(len(path ^ previous))
                    crossed = {tokens[word].lower for word in path - previous}
                    if link and link != "to":
                        strange.append(link not in crossed)
                previous, link = path, ""
        return [
            max(distances),
            sum(distances) / len(distances),
            distances[-1],
            sum(distance > 3 for distance in distances),
            len(strange),
            sum(strange),
            strange[-1],
            words[-1] not in place,
            words[0] not in place,
            "to" in words and "to" not in place,
        ]

    def _structure(
        self, content: Sequence[str], place: dict[str, int], shares: list[int]
    ) -> list[float]:
        """How the headline cuts the parse of the sentence that it is most like."""
        analysis, tokens = self.analysis, self.analysis.tokens
        found = (
            [place[term] for term in content if term in place] or list(place.values())[:1] or [0]
        )
        carrying = {word for each in found for word in (each, *analysis.ancestors(each))}
        skipped = [word for word in carrying.difference(found) if tokens[word].is_content]

        def missed(word: int) -> float:
            lost = (
                c for c in analysis.children[word] if c not in carrying and tokens[c].pos in LOSSES
            )
            return max((self.kept[child] for child in lost), default=0)

        misses = [missed(word) for word in found]
        first, last = tokens[found[0]], tokens[found[-1]]
        return [
            shares[0] / len(content),
            max(shares) / len(content),
            len(content) - max(shares),
            first.sentence == 0,
            sum(tokens[word].pos == "VERB" for word in skipped),
            sum(tokens[word].pos != "VERB" for word in skipped),
            sum(later < earlier for earlier, later in pairwise(found)),
            max(misses),
            sum(misses),
            misses[0],
            misses[-1],
            min(sum(tokens[word].pos == "VERB" for word in found), 3),
            any(tokens[word].pos == "VERB" for word in found),
            any(tokens[word].dep in ("nsubj", "nsubjpass") for word in found[:4]),
            analysis.sentences[first.sentence].root in found,
            sum(tokens[word].pos == "PROPN" for word in found),
            first.pos == "PROPN",
            first.pos == "NOUN" and first.dep in ("nsubj", "nsubjpass"),
            last.pos == "VERB",
            last.dep in ("compound", "amod", "poss", "nmod"),
        ]
