"""The window's entry point. Qt is imported only once it is known to be able to start."""

import sys
from pathlib import Path

from gui.preflight import obstacle


def run(paths: list[Path], smoke_test: bool = False) -> int:
    """With `smoke_test`, headline a story on a throw-away desk and quit: 0 if that worked."""
    if message := obstacle():
        print(f"hedsmith: {message}", file=sys.stderr)
        return 1
    from gui import launch

    return launch.smoke_test(paths) if smoke_test else launch.run(paths)
