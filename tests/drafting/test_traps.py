from pathlib import Path

import pytest

from benchmarks.traps import breaks_a_rule, offered, read

TRAPS = read(Path(__file__).with_name("traps.jsonl"))


@pytest.mark.parametrize("method", ["quick", "full"])
def test_no_offered_headline_falls_into_a_trap(method):
    found = [(trap, text) for trap in TRAPS for text in offered(trap, method)]
    assert len(found) >= 3 * len(TRAPS)
    assert [text for trap, text in found if breaks_a_rule(trap, text)] == []
