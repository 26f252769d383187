import pytest

from engine.evaluation.rouge import Protocol, score

HEADLINE = (
    "Councils closed the old bridge after José's U.S.-built ferry sank in storms on Monday night"
)
REFERENCES = [
    "Council closes old bridge after storm",
    "Storm sinks the ferry; the bridge is closed by the city council until Monday night",
    "US-built ferry of José sinks",
]


# The expected values are what the Perl ROUGE-1.5.5 prints for these texts.
@pytest.mark.parametrize(
    ("protocol", "expected"),
    [
        (Protocol(), (57.69, 17.39, 38.46)),
        (Protocol(f1=True), (42.25, 12.31, 28.17)),
        (Protocol(best=True), (100.0, 60.0, 100.0)),
        (Protocol(stemmed=False), (46.15, 13.04, 30.77)),
        (Protocol(stopped=True, byte_limit=None), (82.35, 28.57, 52.94)),
    ],
)
def test_scores_equal_the_official_scorers(protocol, expected):
    assert score(HEADLINE, REFERENCES, protocol) == pytest.approx(expected, abs=0.01)


def test_an_empty_headline_or_reference_scores_zero():
    assert score("", REFERENCES) == score(HEADLINE, ["—"]) == (0, 0, 0)
