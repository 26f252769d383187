"""What Qt needs of Linux. Qt itself would abort, with a message that helps nobody."""

import ctypes
import os
import sys

BASICS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
"""Each library, and its package on Debian and Ubuntu."""
FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WITHOUT_WINDOW = "`hedsmith draft FILE` works without a window."


def obstacle() -> str:
    """Why the window cannot open and what to do about it, or nothing."""
    if not sys.platform.startswith("linux"):
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM") or ""
    on_x11 = platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY"))
    needed = BASICS | FOR_X11 if on_x11 else BASICS
    if missing := [library for library in needed if not _loads(library)]:
        return (
            f"The window needs {', '.join(missing)}. On Debian or Ubuntu, run:\n"
            f"  sudo apt install {' '.join(map(needed.__getitem__, missing))}\n{WITHOUT_WINDOW}"
        )
    if on_x11 and not _display_answers():
        return (
            f"There is no display. Start Hedsmith from a desktop, or use ssh -X.\n{WITHOUT_WINDOW}"
        )
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed
