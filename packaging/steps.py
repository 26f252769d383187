"""Where a build keeps things, and how it runs a tool."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
FROZEN = BUILD / "frozen"


def run(*command: str | Path, **options: Any) -> str:
    """Ends the build if the tool is missing or fails."""
    if not (tool := shutil.which(command[0])):
        sys.exit(f"The build needs {command[0]}. See docs/installers.md.")
    done = subprocess.run([tool, *command[1:]], text=True, **options)
    if done.returncode:
        sys.exit(f"{command[0]} failed with status {done.returncode}.")
    return done.stdout


def empty_folder(name: str) -> Path:
    shutil.rmtree(BUILD / name, ignore_errors=True)
    (BUILD / name).mkdir(parents=True)
    return BUILD / name
