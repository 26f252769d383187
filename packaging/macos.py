"""The app in a disk image, signed and notarised if the environment names credentials."""

import os
import platform
from pathlib import Path

from steps import DIST, FROZEN, empty_folder, run

from engine import __version__

APP = FROZEN / "Hedsmith.app"
PROGRAMS = APP / "Contents" / "MacOS"


def package(quick: bool) -> list[Path]:
    volume = empty_folder("dmg")
    run("ditto", APP, volume / APP.name)
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"hedsmith-{__version__}-macos-{platform.machine()}.dmg"
    options = ("-volname", "Hedsmith", "-fs", "HFS+", "-format", "UDZO" if quick else "ULMO")
    run("hdiutil", "create", "-ov", *options, "-srcfolder", volume, image)
    if identity := os.environ.get("HEDSMITH_SIGNING_IDENTITY"):  # The spec has signed the app.
        run("codesign", "--timestamp", "--sign", identity, image)
    if profile := os.environ.get("HEDSMITH_NOTARY_PROFILE"):
        run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
        run("xcrun", "stapler", "staple", image)
    return [image]
