"""Hedsmith: the window, or one of the commands."""

import atexit
import gc
import io
import multiprocessing
import os
import sys
from collections.abc import Sequence
from errno import EINVAL
from importlib import import_module

from engine.article import InputError
from engine.commands.options import parse
from engine.commands.progress import say

UNUSABLE, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    atexit.register(gc.freeze)  # Or Python spends a third of a second taking the models apart.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A windowed program has none.
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = parse(sys.argv[1:] if arguments is None else arguments)
    if options.command is None:
        return import_module("gui.app").run(options.files, smoke_test=options.smoke_test)
    try:
        status = import_module(f"engine.commands.{options.command}").run(options)
        sys.stdout.flush()
        return status
    except InputError as error:
        say(str(error))
        return UNUSABLE
    except KeyboardInterrupt:
        say("interrupted")
        return INTERRUPTED
    except OSError as error:
        # Python flushes standard output as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == EINVAL):
            return PIPE_CLOSED
        say(str(error))
        return UNUSABLE


if __name__ == "__main__":
    sys.exit(main())
