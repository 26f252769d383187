"""Lexical chains: the words of an article that speak of one thing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from engine.analysis import wordnet
from engine.analysis.model import Parse, Token, per_article

SENSES = 2
"""Only a word's commonest senses link it. Rare ones would join nearly everything."""

REPETITION, SYNONYMY, KIND_OR_PART = 1.0, 0.9, 0.7
"""The strengths of Doran's relations. The paper gives only their order."""

Link = tuple[str, str]
"""Two stems."""


def build_chains(parse: Parse, referents: Mapping[int, int]) -> tuple[tuple[int, ...], ...]:
    """Sun et al. 2015, section 3.1.2: stems, noun phrases, coreference and synsets."""
    import networkx

    tokens = parse.tokens
    words = [token for token in tokens if token.is_content]
    graph = networkx.Graph()
    graph.add_edges_from(_unanimous((word.stem, _phrase_head(parse, word)) for word in words))
    graph.add_edges_from(
        _unanimous(
            (tokens[mention].stem, tokens[referent].stem)
            for mention, referent in referents.items()
            if tokens[mention].is_content and tokens[mention].stem != tokens[referent].stem
        )
    )
    graph.add_edges_from(_synonymous(words))
    merged = {}
    for stems in networkx.connected_components(graph):
        merged.update(dict.fromkeys(stems, min(stems)))
    chains = defaultdict(list)
    for index, token in enumerate(tokens):
        word = token if token.is_content else tokens[referents.get(index, index)]
        if word.is_content:
            chains[merged.get(word.stem, word.stem)].append(index)
    return tuple(map(tuple, chains.values()))


def _phrase_head(parse: Parse, word: Token) -> str:
    while word.dep in ("compound", "amod") and parse.tokens[word.head].is_content:
        word = parse.tokens[word.head]
    return word.stem


def _unanimous(links: Iterable[Link]) -> list[Link]:
    """The links of stems that always point one way: "big" joins no "dog" to any "deal"."""
    targets: dict[str, str] = {}
    for stem, target in links:
        if targets.setdefault(stem, target) != target:
            targets[stem] = stem
    return [(stem, target) for stem, target in targets.items() if stem != target]


def _senses(words: Iterable[Token]) -> dict[str, tuple[int, ...]]:
    """By stem, in order of first appearance, going by that appearance."""
    senses = {}
    for word in words:
        if word.stem not in senses:
            senses[word.stem] = wordnet.entry(word.lemma, word.pos).senses[:SENSES]
    return senses


def _synonymous(words: list[Token]) -> Iterator[Link]:
    owners: dict[int, str] = {}
    for stem, senses in _senses(words).items():
        for sense in senses:
            if owners.setdefault(sense, stem) != stem:
                yield stem, owners[sense]


@per_article
def cohesion(parse: Parse) -> list[float]:
    """Doran et al. 2004: for each token, its chain's sum of (reps i + reps j) × rel(i, j).

    Each new word joins the chain of the earlier word to which it is most strongly related.
    """
    words = [token for token in parse.tokens if token.is_content]
    repeats = Counter(word.stem for word in words)
    chain: dict[str, str] = {}
    scores: defaultdict[str, float] = defaultdict(float)
    for stem, earlier, strength in _strongest_relations(words):
        chain[stem] = chain.get(earlier, stem)
        scores[chain[stem]] += (repeats[stem] + repeats[earlier]) * strength
        if repeats[stem] > 1:
            scores[chain[stem]] += 2 * repeats[stem] * REPETITION
    return [scores[chain[token.stem]] if token.is_content else 0.0 for token in parse.tokens]


def _strongest_relations(words: list[Token]) -> Iterator[tuple[str, str, float]]:
    """Each stem, an earlier one and their relation's strength; itself and 0 if there is none."""
    meaning: dict[int, str] = {}
    next_to: dict[int, str] = {}
    for stem, senses in _senses(words).items():
        neighbours = [n for s in map(wordnet.synset, senses) for n in s.broader + s.parts]
        if same := [meaning[sense] for sense in senses if sense in meaning]:
            yield stem, same[0], SYNONYMY
        elif near := [next_to[sense] for sense in senses if sense in next_to] or [
            meaning[sense] for sense in neighbours if sense in meaning
        ]:
            yield stem, near[0], KIND_OR_PART
        else:
            yield stem, stem, 0.0
        for sense in senses:
            meaning.setdefault(sense, stem)
        for sense in neighbours:
            next_to.setdefault(sense, stem)
