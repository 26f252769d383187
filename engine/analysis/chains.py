from collections.abc import Mapping

from engine.analysis.model import Parse


def build_chains(parse: Parse, referents: Mapping[int, int]) -> tuple[tuple[int, ...], ...]:
    chains: dict[str, list[int]] = {}
    for index, token in enumerate(parse.tokens):
        if token.is_content:
            chains.setdefault(token.stem, []).append(index)
    return tuple(map(tuple, chains.values()))
