"""The icon and the version, in the forms that each system wants."""

import sys
from pathlib import Path
from typing import Any

from PIL import ImageQt
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import resources
from engine import __version__


def draw_icon(folder: Path) -> str:
    reader = QImageReader(str(resources.FOLDER / "icons" / "hedsmith.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    path = folder / ("hedsmith.icns" if sys.platform == "darwin" else "hedsmith.ico")
    ImageQt.fromqimage(reader.read()).save(path)
    return str(path)


def windows_version() -> Any:
    """Windows shows the description in "Open with" and in the Task Manager."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    strings = {
        "FileDescription": "Hedsmith",
        "FileVersion": __version__,
        "ProductName": "Hedsmith",
        "ProductVersion": __version__,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*each) for each in strings.items()])
    english_in_unicode = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([english_in_unicode])],
    )
