"""Models, word lists, presets and samples that ship with the app."""

import tomllib
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

FOLDER = Path(__file__).parent
MODELS = FOLDER / "models"


@cache
def table(name: str) -> dict[str, Any]:
    """The TOML file `words/<name>.toml`."""
    return tomllib.loads((FOLDER / "words" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def words(name: str, key: str) -> frozenset[str]:
    """One list of a table. It is written as a single string, with commas between entries."""
    return frozenset(entry.strip() for entry in table(name)[key].split(",") if entry.strip())


Loaded = TypeVar("Loaded")


def locked(load: Callable[[], Loaded]) -> Callable[[], Loaded]:
    """Over `cache`, which alone would let two threads each read a model."""
    lock = Lock()

    @wraps(load)
    def in_turn() -> Loaded:
        with lock:
            return load()

    return in_turn
