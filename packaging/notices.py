"""The licences of what a build bundles, as one text file each for the About box."""

import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

import linux

import resources

COMMITTED = {"ctranslate2", "pyside6_essentials", "sentencepiece", "shiboken6"}
"""Their wheels hold no licence, so theirs are in resources/licences."""
LICENCE = re.compile(r"(?i:\.dist-info/.*(licen[cs]e|copying|notice))|^\w+/(LICENSE|ThirdParty)")

Entry = tuple[str, str, str]
"""PyInstaller's record of a module or library: its name in the build, its source, its kind."""


def gather(bundled: list[Entry], folder: Path) -> list[Path]:
    """Fails if something bundled has no licence."""
    folder.mkdir(exist_ok=True)
    written = []
    for name, files in dict(_sources(bundled)).items():
        if not files:
            sys.exit(f"No licence was found for {name}. See COMMITTED in {__file__}.")
        texts = (f"{file.name}\n\n{file.read_text('utf-8', 'replace')}" for file in files)
        written.append(folder / f"{name}.txt")
        written[-1].write_text("\n\n\n".join(texts), encoding="utf-8")
    return written


def _sources(bundled: list[Entry]) -> Iterator[tuple[str, list[Path]]]:
    yield "Hedsmith", [resources.FOLDER.parent / "LICENSE"]
    homes = (sys.base_prefix, sysconfig.get_path("stdlib"))
    yield "Python", [file for home in homes for file in Path(home).glob("LICENSE*")]
    owners = packages_distributions()
    packages = {re.split(r"[./\\]", name)[0] for name, _, _ in bundled} | {"PyInstaller"}
    for owner in sorted({owner for package in packages for owner in owners.get(package, ())}):
        if owner.lower().replace("-", "_") not in COMMITTED:
            found = distribution(owner)
            files = [Path(file.locate()) for file in found.files if LICENCE.search(file.as_posix())]
            yield f"{owner} {found.version}", files
    for name, source, kind in bundled:
        if kind == "BINARY" and source.startswith(("/lib/", "/usr/lib/")):
            [package] = linux.providers([name])
            yield package, [Path("/usr/share/doc", package, "copyright")]
