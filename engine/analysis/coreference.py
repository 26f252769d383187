from engine.analysis.model import Parse


def resolve(parse: Parse) -> dict[int, int]:
    return {}
