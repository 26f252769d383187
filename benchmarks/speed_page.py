"""The rows of docs/speed.md's tables, and how they get there."""

import os
import platform
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

PAGE = Path(__file__).parents[1] / "docs" / "speed.md"
HEADERS = {
    "machine": ("Machine", ""),
    "targets": ("What", "Measured", "Target", "Met"),
    "peers": ("System", "An article", "ROUGE-1", "ROUGE-2"),
    "others": ("What", "One article", "Large input", "Its size"),
}


class Row(NamedTuple):
    table: str
    cells: tuple[str, ...]


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{1000 * seconds:.{int(seconds < 0.01)}f} ms"


def against(name: str, ours: float, theirs: float, target: float) -> Row:
    """How many times as fast we are. A target of 0 is none."""
    measured = f"{theirs / ours:.2f}× ({duration(ours)} against {duration(theirs)})"
    verdict = (f"at least {target}×", _met(theirs / ours >= target)) if target else ("", "")
    return Row("targets", (name, measured, *verdict))


def at_most(name: str, value: float, target: float, unit: str) -> Row:
    measured = f"{value:,.{2 if unit == '×' else 0}f}{unit}"
    return Row("targets", (name, measured, f"at most {target:,}{unit}", _met(value <= target)))


def untargeted(name: str, seconds: float) -> Row:
    return Row("targets", (name, duration(seconds), "", ""))


def small_and_large(name: str, size: str, small: float, large: float) -> Row:
    return Row("others", (name, duration(small), duration(large), size))


def _met(met: bool) -> str:
    return "yes" if met else "**no**"


def machine() -> list[Row]:
    processor = platform.processor()
    with suppress(OSError, IndexError):  # Linux names it only here.
        processor = re.findall(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text("ascii"))[0]
    facts = {
        "Processor": f"{processor}, {psutil.cpu_count()} cores",
        "Memory": f"{psutil.virtual_memory().total / 2**30:.0f} GB",
        "System": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "OpenBLAS kernels": os.environ.get("OPENBLAS_CORETYPE", "chosen by OpenBLAS"),
    }
    return [Row("machine", fact) for fact in facts.items()]


def line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def rewrite(rows: list[Row], keep_others: bool) -> None:
    """Each row takes the place of the one with its name."""

    def table(place: re.Match[str]) -> str:
        name, headers = place[1], HEADERS[place[1]]
        old = place[2].strip().splitlines()[2:] if keep_others else []
        new = [line(row.cells) for row in rows if row.table == name]
        body = {each.split("|")[1]: each for each in (*old, *new)}.values()
        lines = "\n".join([line(headers), line(["---"] * len(headers)), *body])
        return f"<!-- {name} -->\n\n{lines}\n\n<!-- end -->"

    page = re.sub(r"(?s)<!-- (\S+) -->(.*?)<!-- end -->", table, PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")
