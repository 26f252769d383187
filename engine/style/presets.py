"""Named fits, one for each channel. The user's own set replaces the shipped one."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import resources
from engine.article import InputError
from engine.files import replacing, user_folder
from engine.style.fit import UNITS, Fit

FILE_NAME = "presets.json"


def shipped_presets() -> dict[str, Fit]:
    return _read(resources.FOLDER / FILE_NAME)


def load_presets() -> dict[str, Fit]:
    """Raises InputError if the user's file is damaged."""
    path = user_folder() / FILE_NAME
    return _read(path) if path.exists() else shipped_presets()


def save_presets(presets: Mapping[str, Fit]) -> None:
    entries = [{"name": name, **asdict(fit)} for name, fit in presets.items()]
    user_folder().mkdir(parents=True, exist_ok=True)
    with replacing(user_folder() / FILE_NAME) as file:
        file.write_text(json.dumps(entries, indent=2, ensure_ascii=False), encoding="utf-8")


def _read(path: Path) -> dict[str, Fit]:
    try:
        presets = dict(map(_preset, json.loads(path.read_bytes())))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"The presets in {path} cannot be read: {error}") from error
    if not presets:
        raise InputError(f"{path} holds no preset.")
    return presets


def _preset(entry: Any) -> tuple[str, Fit]:
    match entry:
        case {"name": str(name), "limit": int() | float()}:
            fit = Fit(**{key: entry[key] for key in entry if key != "name"})
            whole_lines = isinstance(fit.lines, int) and fit.lines > 0
            if 0 < fit.limit < math.inf and whole_lines and fit.unit in UNITS:
                return name, fit
    raise ValueError(f"{entry} needs a name, a limit and lines above 0, and a unit from {UNITS}.")
