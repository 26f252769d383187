"""A .deb, and the same folder as a portable .tar.xz."""

import os
import platform
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from subprocess import PIPE

from steps import DIST, FROZEN, HERE, ROOT, empty_folder, run

from engine import __version__

PROGRAMS = FROZEN / "hedsmith"
FILES = {
    "usr/share/applications/hedsmith.desktop": HERE / "hedsmith.desktop",
    "usr/share/icons/hicolor/scalable/apps/hedsmith.svg": ROOT / "resources/icons/hedsmith.svg",
    "usr/share/mime/packages/hedsmith.xml": HERE / "hedsmith.xml",
    "usr/share/doc/hedsmith/copyright": ROOT / "LICENSE",
}
CONTROL = """\
Package: hedsmith
Version: {version}
Architecture: {architecture}
Maintainer: The Hedsmith maintainers
Installed-Size: {kilobytes}
Depends: {depends}
Recommends: fonts-liberation
Section: text
Priority: optional
Description: drafts news headlines that fit and are true
 Hedsmith reads an English news article, ranks its events, drafts headlines
 to a length and checks each against the article. It works offline.
"""


def package(quick: bool) -> list[Path]:
    level = 0 if quick else 6
    _slim()
    tree = _lay_out()
    architecture = run("dpkg", "--print-architecture", stdout=PIPE).strip()
    control = CONTROL.format(
        version=__version__,
        architecture=architecture,
        kilobytes=run("du", "-sk", tree, stdout=PIPE).split()[0],
        depends=", ".join(_dependencies()),
    )
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN/control").write_text(control, encoding="utf-8")
    run("chmod", "-R", "u=rwX,go=rX", tree)
    deb = DIST / f"hedsmith_{__version__}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{level}", "--build", tree, deb)
    portable = DIST / f"hedsmith-{__version__}-linux-{platform.machine()}.tar.xz"
    options = ("--owner=0", "--group=0", f"--use-compress-program=xz -T0 -{level}")
    run("tar", *options, "-cf", portable, "-C", tree / "opt", "hedsmith")
    return [deb, portable]


def providers(libraries: Iterable[str]) -> set[str]:
    """The installed packages that hold these libraries."""
    found = run("dpkg", "--search", *(f"*-linux-gnu/{name}" for name in libraries), stdout=PIPE)
    return set(re.findall(r"^([^\s:]+):", found, re.MULTILINE))


def _slim() -> None:
    """Linux makes no difference between the two programs, and users need no debug symbols."""
    (PROGRAMS / "hedsmith-window").unlink()
    (PROGRAMS / "hedsmith-window").symlink_to("hedsmith")
    run("strip", "--strip-debug", *PROGRAMS.rglob("*.cpython-*.so"), *PROGRAMS.rglob("libpython*"))


def _lay_out() -> Path:
    tree = empty_folder("deb")
    shutil.copytree(PROGRAMS, tree / "opt/hedsmith", symlinks=True, copy_function=os.link)
    for place, source in FILES.items():
        (tree / place).parent.mkdir(parents=True)
        shutil.copy(source, tree / place)
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/hedsmith").symlink_to("/opt/hedsmith/hedsmith")
    return tree


def _dependencies() -> list[str]:
    """Whatever the bundled code links to and the folder lacks."""
    libraries = [path for path in PROGRAMS.rglob("*.so*") if path.is_file()]
    headers = run("objdump", "--private-headers", PROGRAMS / "hedsmith", *libraries, stdout=PIPE)
    needed = set(re.findall(r"NEEDED +(\S+)", headers)) - {path.name for path in libraries}
    glibc = max(map(int, re.findall(r" GLIBC_2\.(\d+)", headers)))
    return [f"libc6 (>= 2.{glibc})", *sorted(providers(needed) - {"libc6"})]
