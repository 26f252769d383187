"""The user's own folder, and writing a file so that a failure loses nothing."""

import os
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import appdirs

import resources
from engine.article import InputError


def user_folder() -> Path:
    """Where the desk, presets and house style live. It may not exist yet."""
    return Path(os.environ.get("HEDSMITH_HOME") or appdirs.user_data_dir("Hedsmith", False))


def house_table(name: str) -> dict[str, dict[str, Any]]:
    """`resources.table(name)`, with the entries of the user's file of that name laid over it."""
    shipped = resources.table(name)
    path = user_folder() / f"{name}.toml"
    if not path.exists():
        return shipped
    try:
        house = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read as UTF-8 TOML: {error}") from error
    for section, entries in house.items():
        if section not in shipped or not isinstance(entries, dict):
            known = ", ".join(f"[{known}]" for known in shipped)
            raise InputError(f"{path}: '{section}' is not one of the sections {known}.")
        if not all(isinstance(value, str) for value in entries.values()):
            raise InputError(f"{path}: every value under [{section}] must be in quotation marks.")
    return {section: entries | house.get(section, {}) for section, entries in shipped.items()}


def is_stream(path: Path) -> bool:
    """A pipe or device, which can be neither read twice nor replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only once it is whole."""
    if is_stream(path):
        yield path
        return
    path = path.resolve()
    unfinished = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        unfinished.touch()
        if path.exists():
            path.open("rb+").close()  # Renaming would get round a file's being read-only.
            shutil.copymode(path, unfinished)
        yield unfinished
        with unfinished.open("rb+") as written:
            os.fsync(written.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
