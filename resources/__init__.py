"""Models, word lists, presets and samples that ship with the app."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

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
