"""Draft from leads that tempt a false headline, and list those that break a lead's rules.

python -m benchmarks.traps TRAPS
"""

import argparse
import json
import re
from pathlib import Path
from typing import Any

from engine.analysis import analyse
from engine.methods import draft
from engine.settings import Settings

Trap = dict[str, Any]


def read(path: Path) -> list[Trap]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def offered(trap: Trap, method: str) -> list[str]:
    return [each.text for each in draft(analyse(trap["text"]), Settings(method)).headlines]


def breaks_a_rule(trap: Trap, headline: str) -> bool:
    """A rule reads: a headline that matches "if" must match "then". It can fail a fair one."""

    def has(pattern: str | None) -> bool:
        return bool(pattern and re.search(pattern, headline, re.IGNORECASE))

    return any(has(rule["if"]) and not has(rule["then"]) for rule in trap["rules"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traps", type=Path)
    traps = read(parser.parse_args().traps)
    for method in ("quick", "full"):
        found = [(trap, text) for trap in traps for text in offered(trap, method)]
        broken = [(trap["id"], text) for trap, text in found if breaks_a_rule(trap, text)]
        answered = len({trap["id"] for trap, _ in found})
        print(f"{method}: {answered} of {len(traps)} answered, {len(found)} offered, {broken=}")


if __name__ == "__main__":
    main()
