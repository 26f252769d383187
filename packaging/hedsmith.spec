"""One folder with two programs, the window and the console's `hedsmith`. Run by build.py."""

import os
import sys
from fnmatch import fnmatch
from pathlib import Path, PurePath

HERE = Path(SPECPATH)
ROOT, WORK = HERE.parent, Path(workpath)
sys.path[:0] = [str(HERE), str(ROOT)]

import branding
import notices
from PyInstaller.utils.hooks import collect_data_files

from engine import __version__
from engine.commands.options import COMMANDS
from engine.desk.database import SUFFIX
from engine.reading import SUFFIXES

WINDOW = "hedsmith-window"
UNUSED = """
    nltk_data/* */Qt/translations/* PySide6/translations/* *.c *.cpp *.h *.hh *.pyx *.pxd *.pyi
    */plugins/tls/* */plugins/networkinformation/* */plugins/generic/* */plugins/egldevice*
    *qgtk3* *qeglfs* *EglF[Ss]* *qlinuxfb* *qminimal* *qvnc* *qvkkhr* *qdirect2d* *virtualkeyboard*
    *qpdf.* *qtiff* *qwebp* *Qt6Qml* *Qt6Quick* *opengl32sw* *cudnn*
    api-ms-win-* ucrtbase.dll *libonnxruntime.* */capi/onnxruntime.dll
""".split()
OFTEN_ABSENT = """
    libbz2* libxcb-cursor* libxcb-icccm* libxcb-image* libxcb-keysyms* libxcb-render-util*
    libxcb-util*
""".split()
"""Linux's other libraries are left to the system: old copies break its drivers and fonts."""


def resources():
    for path in (ROOT / "resources").rglob("*"):
        place = path.relative_to(ROOT)
        if path.is_file() and path.suffix not in (".py", ".pyc") and place.parts[1] != "recipes":
            yield str(path), str(place.parent)


def used(entries):
    return [
        entry
        for entry in entries
        if not any(fnmatch(PurePath(entry[0]).as_posix(), pattern) for pattern in UNUSED)
    ]


def program(name, console):
    return EXE(
        archive,
        # NLTK's hook would import NLTK before the window opens.
        [script for script in found.scripts if script[0] != "pyi_rth_nltk"],
        name=name,
        console=console,
        exclude_binaries=True,
        contents_directory="hedsmith-files",
        upx=False,
        icon=None if sys.platform == "linux" else icon,
        version=branding.windows_version() if sys.platform == "win32" else None,
        codesign_identity=os.environ.get("HEDSMITH_SIGNING_IDENTITY") or None,
        entitlements_file=str(HERE / "entitlements.plist"),
    )


found = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    hiddenimports=["gui.app", *(f"engine.commands.{name}" for name in COMMANDS), "anyascii._data"],
    datas=[
        *resources(),
        *collect_data_files("anyascii"),
        *collect_data_files("lemminflect"),
        *collect_data_files("trafilatura"),
    ],
    excludes="PIL nltk.draw readline setuptools spacy.tests thinc.tests tkinter".split(),
)
if sys.platform == "linux":
    found.exclude_system_libraries(["libpython*", *OFTEN_ABSENT])
binaries = used(found.binaries)
licences = notices.gather([*found.pure, *binaries], WORK / "licences")
icon = branding.draw_icon(WORK)
archive = PYZ(found.pure)
folder = COLLECT(
    program(WINDOW, console=False),
    program("hedsmith", console=True),
    binaries,
    used(found.datas),
    [(f"resources/licences/{path.name}", str(path), "DATA") for path in licences],
    name="hedsmith",
    upx=False,
)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Hedsmith.app",
        icon=icon,
        bundle_identifier="app.hedsmith.Hedsmith",
        version=__version__,
        info_plist={
            # PyInstaller would take these two from the console program.
            "CFBundleExecutable": WINDOW,
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Article",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Alternate",
                    "CFBundleTypeExtensions": [suffix[1:] for suffix in (SUFFIX, *SUFFIXES)],
                }
            ],
        },
    )
