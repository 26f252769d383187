"""A per-user NSIS installer."""

from pathlib import Path

from steps import BUILD, DIST, FROZEN, HERE, run

from engine import __version__
from engine.desk.database import SUFFIX
from engine.reading import SUFFIXES

PROGRAMS = FROZEN / "hedsmith"


def package(quick: bool) -> list[Path]:
    suffixes = BUILD / "suffixes.nsh"
    lines = (f'!insertmacro ${{ACTION}} "{suffix}"\n' for suffix in (SUFFIX, *SUFFIXES))
    suffixes.write_text("".join(lines), encoding="ascii")
    installer = DIST / f"hedsmith-{__version__}-windows-setup.exe"
    defined = {
        "VERSION": __version__,
        "PROGRAMS": PROGRAMS,
        "ICON": BUILD / "hedsmith" / "hedsmith.ico",
        "SUFFIXES": suffixes,
        "INSTALLER": installer,
        "COMPRESSOR": "zlib" if quick else "lzma",
    }
    options = (f"-D{name}={value}" for name, value in defined.items())
    run("makensis", "-V2", "-WX", *options, HERE / "hedsmith.nsi")
    return [installer]
