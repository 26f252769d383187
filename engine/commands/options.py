"""The command line's grammar. It imports no model or large library, so `--help` is instant."""

import math
import re
from argparse import (
    SUPPRESS,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable, Sequence
from pathlib import Path

from engine import __version__
from engine.article import InputError
from engine.export import FORMATS
from engine.settings import BEAM_RANGE, EVENTS_RANGE, FLUENCY_RANGE, Settings
from engine.style.case import CASES
from engine.style.fit import Fit
from engine.style.presets import load_presets
from engine.style.shorten import short_forms

DEFAULTS = Settings()
METHOD_HELP = "full (the default), quick, or one from the papers, such as eventrank or gist"
STATUS = "Exit status: 0 all done, 1 some article failed{}, 2 wrong usage."


def parse(arguments: Sequence[str]) -> Namespace:
    """`command` is None for the window. Exits with status 2 on wrong usage."""
    if not arguments or arguments[0] not in COMMANDS:
        return _window().parse_args(arguments, Namespace(command=None))
    name, *rest = arguments
    summary, add_options = COMMANDS[name]
    parser = ArgumentParser(
        f"hedsmith {name}",
        usage="%(prog)s INPUT... [options]",
        description=summary,
        epilog=STATUS.format(" or drew a warning" if name == "check" else ""),
    )
    add_options(parser)
    _add_input(parser)
    return parser.parse_intermixed_args(rest, Namespace(command=name))


def settings_from(options: Namespace, method: str) -> Settings:
    """Raises InputError for a fault that would otherwise fail every article in turn."""
    from engine.methods import METHODS

    if method not in METHODS:
        raise InputError(f"there is no method '{method}'; the methods are {', '.join(METHODS)}")
    fit = _preset(options.fit) if options.fit else Fit(options.max_chars or DEFAULTS.fit.limit)
    short_forms()
    fit.width(" ")
    return Settings(
        method, options.beam, options.fluency, options.events, options.count, fit, options.case
    )


def _preset(name: str) -> Fit:
    presets = load_presets()
    whole = [each for each in presets if each.casefold() == name.casefold()]
    found = whole or [each for each in presets if each.casefold().startswith(name.casefold())]
    if len(found) != 1:
        raise InputError(f"'{name}' does not name one of the presets: {', '.join(presets)}")
    return presets[found[0]]


def _window() -> ArgumentParser:
    commands = "\n".join(f"  {name:10}{summary}" for name, (summary, _) in COMMANDS.items())
    parser = ArgumentParser(
        "hedsmith",
        usage="%(prog)s [FILE...]\n       %(prog)s COMMAND INPUT... [options]",
        description="Drafts news headlines that fit and say only what the article says.\n"
        "Without a command, it opens the window.",
        epilog=f"commands:\n{commands}\n\nFor a command's options: hedsmith COMMAND --help",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files", nargs="*", type=_existing, metavar="FILE", help="articles to open in the window"
    )
    parser.add_argument("--version", action="version", version=f"hedsmith {__version__}")
    parser.add_argument("--smoke-test", action="store_true", help=SUPPRESS)
    return parser


def _add_draft(parser: ArgumentParser) -> None:
    add = _add_settings(parser)
    add("--method", default=DEFAULTS.method, metavar="NAME", help=METHOD_HELP)
    for option, meaning in (("--require", "must"), ("--avoid", "must not")):
        add(
            option,
            action="append",
            default=[],
            type=_words,
            metavar="WORD",
            help=f"a word that headlines {meaning} hold; may be repeated",
        )
    add = parser.add_argument_group("output").add_argument
    add("--format", choices=FORMATS, help="default: by the suffix of --output, or else text")
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    add(
        "--keep",
        action="append",
        default=[],
        metavar="COLUMN",
        help="copy this column of the input to the output; may be repeated",
    )
    add(
        "--resume",
        action=BooleanOptionalAction,
        help="go on with an interrupted run to the same --output (the default), or start again",
    )


def _add_check(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--headline", type=_words, metavar="TEXT", help="default: each article's own title")
    add("--format", choices=("text", "jsonl"), default="text")


def _add_evaluate(parser: ArgumentParser) -> None:
    add = _add_settings(parser)
    add("--method", action="append", metavar="NAME", help=f"{METHOD_HELP}; may be repeated")
    add("--sweep", choices=("beam", "fluency", "events"), help="a row for each value of this")
    add = parser.add_argument_group("scoring").add_argument
    add(
        "--bytes",
        type=_between(int, 0, math.inf),
        default=75,
        metavar="N",
        help="cut headlines and references here; 0 for no cut (default %(default)s)",
    )
    add("--drop-stop-words", action="store_true", help="leave out stop words")
    add("--no-stemming", action="store_true", help="compare whole words")
    add("--best-reference", action="store_true", help="score against the best reference only")
    add("--f1", action="store_true", help="F1 in place of recall")
    add("--format", choices=("text", "jsonl"), default="text")


def _add_settings(parser: ArgumentParser) -> Callable[..., object]:
    group = parser.add_argument_group("drafting")
    for name, kind, bounds, symbol, meaning in (
        ("beam", int, BEAM_RANGE, "B", "width of the search"),
        ("fluency", float, FLUENCY_RANGE, "λ", "weight of fluency against salience"),
        ("events", int, EVENTS_RANGE, "N", "how many top events to draft from"),
        ("count", int, (1, 100), "K", "most headlines for an article"),
    ):
        group.add_argument(
            f"--{name}",
            type=_between(kind, *bounds),
            default=getattr(DEFAULTS, name),
            metavar=symbol,
            help=f"{meaning}, {bounds[0]:g} to {bounds[1]:g} (default %(default)s)",
        )
    length = group.add_mutually_exclusive_group().add_argument
    length(
        "--max-chars",
        type=_between(int, 1, 1000),
        metavar="C",
        help=f"longest headline (default {DEFAULTS.fit.limit})",
    )
    length("--fit", metavar="PRESET", help="search, push, email, social, print, or one of yours")
    group.add_argument("--case", choices=CASES, default=DEFAULTS.case, help="default: %(default)s")
    return group.add_argument


def _add_input(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a file, a folder, or - for standard input")
    for role in ("text", "title", "id"):
        add(f"--{role}-column", metavar="NAME", help=f"the column of a table that holds the {role}")
    add("--rows", type=_ranges, metavar="LIST", help="only these articles, such as 1-100,250,900-")
    add(
        "-j",
        "--jobs",
        type=_between(int, 1, math.inf),
        metavar="J",
        help="processes (default: as many as cores and free memory allow)",
    )


def _between(kind: type[int | float], least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) <= most:
            bounds = f"from {least:g} to {most:g}" if most < math.inf else f"at least {least:g}"
            raise ArgumentTypeError(f"must be {bounds}, not {text}")
        return kind(text)

    number.__name__ = "whole number" if kind is int else "number"  # For argparse's message.
    return number


def _ranges(text: str) -> list[tuple[int, float]]:
    ranges = []
    for part in text.split(","):
        if found := re.fullmatch(r"(\d+)(-?)(\d*)", part.strip()):
            first, dash, last = found.groups()
            ranges.append((int(first), float(last or (math.inf if dash else first))))
        if not found or not 0 < ranges[-1][0] <= ranges[-1][1]:
            raise ArgumentTypeError(f"'{part}' is not a number from 1 up, or a range such as 5-20")
    return ranges


def _words(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("must not be empty")
    return " ".join(text.split())


def _existing(name: str) -> Path:
    if not Path(name).exists():
        raise ArgumentTypeError(f"'{name}' is not a file, nor one of {', '.join(COMMANDS)}")
    return Path(name)


COMMANDS = {
    "draft": ("Draft headlines and rank events.", _add_draft),
    "check": ("Check headlines against their articles.", _add_check),
    "evaluate": ("Score methods against reference headlines or titles.", _add_evaluate),
}
