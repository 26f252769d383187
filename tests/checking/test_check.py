from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis import analyse
from engine.checking import check, check_rules, is_opinion, mend

analysed = cache(analyse)

PLANT = (
    "Brennick Mills may close its plant in Dellacourt, chief executive Anna Lindqvist said on"
    " Monday. The company lost $2.5 billion in the United States last year, and sales fell five"
    ' percent. Lindqvist called the decision "deeply painful."'
)
FERRY = (
    "At least nine people died when a ferry sank off Calder Island on Sunday. Rescuers pulled 64"
    " survivors from the water. Officials had earlier put the toll at seven."
)


def kinds(headline, text, strict=False):
    return [warning.kind for warning in check_rules(headline, analysed(text), strict).warnings]


def sources(headline, text):
    return {
        headline[slice(*word)]: (source and text[slice(*source)], own)
        for word, source, own in check(headline, analysed(text)).sources
    }


def test_each_word_points_to_its_source():
    found = sources("Brennick lost $2.5B in US; 5% of factory may shut, zebras", PLANT)
    assert found["lost"] == ("lost", True)
    assert found["$2.5B"] == ("$2.5 billion", True)
    assert found["US"] == ("States", True)
    assert found["5%"] == ("five", True)
    assert found["factory"] == ("plant", False)
    assert found["zebras"] == (None, False)


def test_a_repeated_word_is_found_where_the_rest_of_the_headline_is():
    text = "The council met on Monday. In Crale, the council approved a casino."
    council = check("Crale council approves casino", analysed(text)).sources[1]
    assert council.source.start == text.rindex("council")


def test_a_warning_names_the_word_at_fault_and_what_the_article_says():
    headline = "Brennick Mills closes Dellacourt plant"
    (warning,) = check(headline, analysed(PLANT)).warnings
    assert warning.message == "The article is less sure: it says “may”."
    assert (headline[slice(*warning.word)], PLANT[slice(*warning.source)]) == ("closes", "may")


@pytest.mark.parametrize("recase", [str, str.upper, str.title, str.lower])
@pytest.mark.parametrize(
    ("headline", "text", "expected"),
    [
        ("Brennick Mills may close Dellacourt plant", PLANT, []),
        ("Brennick Mills closes Dellacourt plant", PLANT, ["hedge"]),
        ("Brennick Mills may close Oslo plant", PLANT, ["name"]),
        ("Brennick may close plant, Lindquist says", PLANT, ["spelling"]),
        ("Brennick Mills sales fall 8%", PLANT, ["number"]),
        ("Brennick Mills sales rise 5%", PLANT, ["opposite"]),
        ("Lindqvist calls decision 'deeply painful'", PLANT, []),
        ("Lindqvist calls decision 'a disgrace'", PLANT, ["quotation"]),
        ("Ferry did not sink off Calder Island", FERRY, ["negation"]),
        ("Ferry to sink off Calder Island", FERRY, ["plan"]),
        ("Seven dead after ferry sinks off Calder Island", FERRY, ["number"]),
        ("Officials put ferry toll at seven", FERRY, ["superseded"]),
        ("Ferry disaster kills 64", FERRY, ["number"]),
        ("Nine die as ferry sinks", FERRY, ["bound"]),
    ],
)
def test_verdicts_hold_in_any_case(headline, text, expected, recase):
    assert kinds(recase(headline), text) == expected


@pytest.mark.parametrize(
    ("headline", "kind"),
    [
        ("At least 9 die in tragic ferry sinking", "unsupported"),
        ("Ferry sinks off Calder Island ferry", "repeat"),
        ("Rescuers pull 64 survivors in water", "link"),
        ("Ferry sinks off Calder Island, rescuers say", "source"),
    ],
)
def test_a_machine_gets_no_benefit_of_the_doubt(headline, kind):
    assert (kinds(headline, FERRY), kinds(headline, FERRY, strict=True)) == ([], [kind])


@pytest.mark.parametrize(
    ("text", "headline", "mended"),
    [
        (PLANT, "Brennick Mills closes plant", "Brennick Mills may close plant"),
        (FERRY, "9 die as ferry sinks", "At least 9 die as ferry sinks"),
        (
            "The city plans to open a library in May.",
            "City opens library",
            "City plans to open library",
        ),
        (
            "A Wickerby treasurer allegedly stole $86,000 in fees.",
            "Treasurer steals $86,000",
            "Treasurer allegedly stole $86,000",
        ),
        (
            "A Millbury man stabbed his roommate on Sunday, police said.",
            "Man stabs roommate",
            "Man stabs roommate, police say",
        ),
        (
            "A former police chief of Dellacourt was arrested on Monday.",
            "Dellacourt police chief arrested",
            "Former Dellacourt police chief arrested",
        ),
        (
            "Should the river rise, officials will evacuate the town.",
            "Officials to evacuate town",
            "Officials could evacuate town",
        ),
    ],
)
def test_mending_restores_what_was_lost(text, headline, mended):
    analysis = analysed(text)
    assert mend(check(headline, analysis), analysis)[0] == mended
    assert not check_rules(mended, analysis, strict=True).warnings


@pytest.mark.parametrize("headline", ["Brennick may close plant", "Brennick closes Oslo plant"])
def test_a_sound_or_hopeless_headline_is_not_mended(headline):
    assert mend(check(headline, analysed(PLANT)), analysed(PLANT)) == []


def test_a_column_is_told_from_a_report():
    column = "I have never liked this phone. My week with it changed nothing. The battery is poor."
    quoted = 'The mayor quit on Monday. "I have had enough," she said. "My family comes first."'
    assert [is_opinion(analysed(text)) for text in (column, quoted, PLANT)] == [True, False, False]


def test_text_that_is_no_headline_is_refused():
    assert kinds("plant " * 200, PLANT) == ["length"]


WORDS = st.sampled_from(
    f"{PLANT} {FERRY} to who , : ; ? ' - and by as not 's ex- $ 5% 1-0 say be without".split()
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(WORDS, max_size=12).map(" ".join) | st.text(max_size=30), st.booleans())
def test_any_text_can_be_checked_and_mended(headline, strict):
    analysis = analysed(f"{PLANT} {FERRY}")
    checked = check_rules(headline, analysis, strict=True) if strict else check(headline, analysis)
    for found in (*checked.sources, *checked.warnings):
        assert 0 <= found.word.start < found.word.end <= len(headline)
        assert found.source is None or found.source.end <= len(analysis.text)
    assert all(mend(checked, analysis))
