import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis import analyse
from engine.style.case import CASES, recase, sentence_case


@pytest.mark.parametrize(
    ("text", "case", "expected"),
    [
        ("mayor quits", "sentence", "Mayor quits"),
        ("'no deal,' union says", "sentence", "'No deal,' union says"),
        ("iPhone sales fall", "sentence", "iPhone sales fall"),
        ("3 killed", "sentence", "3 killed"),
        ("Talks with union end in a row", "ap", "Talks With Union End in a Row"),
        ("Talks with union end after row", "chicago", "Talks with Union End After Row"),
        ("US-led anti-NATO group's iPhone ban", "ap", "US-Led Anti-NATO Group's iPhone Ban"),
        ("COVID-19 sit-in is out-of-date", "ap", "COVID-19 Sit-In Is Out-of-Date"),
        ("Firm gives up on up to 20 sites", "ap", "Firm Gives Up on up to 20 Sites"),
        ("Aide to bin Laden joins al-Shabab", "ap", "Aide to bin Laden Joins al-Shabab"),
        ("Van hits van at 90 mph", "ap", "Van Hits Van at 90 mph"),
        ("Report: a deal to vote on", "ap", "Report: A Deal to Vote On"),
        ("Mayor won't quit", "chicago", "Mayor Won't Quit"),
        ("Straße café shuts", "upper", "STRAßE CAFÉ SHUTS"),
    ],
)
def test_recase(text, case, expected):
    assert recase(text, case) == expected


@pytest.mark.parametrize("case", CASES)
def test_the_story_shows_the_way_back_to_sentence_case(case):
    story = "The firm, run by Ann McKay, sold an iPhone to NASA in Leeds. The sale was its first."
    headline = "McKay's firm sells the iPhone to NASA, US for $2M in Leeds"
    assert sentence_case(recase(headline, case), analyse(story).tokens) == headline


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(), st.sampled_from(CASES))
def test_length_never_changes(text, case):
    assert len(recase(text, case)) == len(text)
