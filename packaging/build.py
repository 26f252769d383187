"""Build this system's installers into dist/, and try the program that they hold."""

import argparse
import sys

import linux
import macos
import windows
from steps import BUILD, DIST, FROZEN, HERE, run

SYSTEMS = {"linux": linux, "darwin": macos, "win32": windows}
MOST_MB = 250
ENVIRONMENT = BUILD / "environment"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def freeze() -> None:
    """In an environment of its own, so that no test or training library can get in."""
    run("uv", "venv", "--clear", "--python", sys.executable, ENVIRONMENT)
    run("uv", "pip", "sync", "--python", PYTHON, "--no-build", HERE / "requirements.txt")
    folders = ("--workpath", BUILD, "--distpath", FROZEN)
    run(PYTHON, "-m", "PyInstaller", "--noconfirm", "--clean", *folders, HERE / "hedsmith.spec")


def package(system: str, quick: bool) -> None:
    DIST.mkdir(exist_ok=True)
    for installer in SYSTEMS[system].package(quick):
        megabytes = installer.stat().st_size / 1e6
        print(f"{installer}: {megabytes:.0f} MB", flush=True)
        if megabytes > MOST_MB and not quick:  # A quick build is for trying, not for release.
            sys.exit(f"An installer may be at most {MOST_MB} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="compress less")
    parser.add_argument(
        "--package", choices=SYSTEMS, help="only pack what is in build/frozen, for this system"
    )
    options = parser.parse_args()
    if options.package:
        package(options.package, options.quick)
    else:
        freeze()
        package(sys.platform, options.quick)
        run(PYTHON, HERE / "verify.py", SYSTEMS[sys.platform].PROGRAMS)


if __name__ == "__main__":
    main()
