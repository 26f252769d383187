import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.article import InputError
from engine.files import house_table
from engine.style.shorten import HouseStyle, shorten


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("United States, European Union sign deal.", "US, EU sign deal"),
        ("U.S.-led force leaves U.K.", "US-led force leaves UK"),
        ("$2.5 billion", "$2.5B"),
        ("£419m", "£419M"),
        ("A$3bn loss", "A$3B loss"),
        ("1.2 billion euros", "€1.2B"),
        ("two million people", "2M people"),
        ("one billion dollars", "$1B"),
        ("5 to 10 dollars", "5 to 10 dollars"),
        ("rises five per cent", "rises 5%"),
        ("one percent", "1%"),
        ("Three killed, one hurt", "3 killed, 1 hurt"),
        ("Two US pilots freed", "2 US pilots freed"),
        ("kills twenty-five", "kills 25"),
        ("between seven and nine", "between 7 and 9"),
        ("two hundred jobs", "200 jobs"),
        ("five thousand jobs", "5,000 jobs"),
        ("one in five adults", "1 in 5 adults"),
        ("gets two-year ban", "gets 2-year ban"),
        ("wins by two seconds", "wins by 2 seconds"),
        ("Acme Corp. buys Bolt, Inc., for cash", "Acme buys Bolt for cash"),
        ("eBay Inc.'s profit", "eBay's profit"),
        ("Governor Ann Lee meets Senator Cruz", "Gov. Ann Lee meets Sen. Cruz"),
        ('Mayor calls plan "two steps back."', "Mayor calls plan 'two steps back'"),
    ],
)
def test_shortens(long, short):
    assert shorten(long) == short
    assert shorten(short) == short


@pytest.mark.parametrize(
    "text",
    [
        "one of three suspects",
        "No one hurt in fire",
        "Three Mile Island to reopen",
        "Group of Seven meets",
        "One Direction splits",
        "two-thirds of voters",
        "three quarters of voters",
        "two and a half years",
        "two hundred and fifty jobs",
        "a hundred and five jobs",
        "two point five",
        "one or two days",
        "wins four to one",
        "two 5-year terms",
        "two three-year terms",
        "twenty-first birthday",
        "two dozen homes",
        "wins 100m final",
        "2 percentage points",
        "5 pounds",
        "U.S.S. Cole",
        "J.K. Rowling",
        "News Corp. splits",
        "Governor vetoes bill",
        "Governor General resigns",
        "Crowds fill Washington, D.C.",
        "Prize for Sam Reed Jr.",
        'Storm drops 12" of snow',
        "And then...",
    ],
)
def test_leaves_alone(text):
    assert shorten(text) == text


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(alphabet="onetw 15$%.,-'\"US", max_size=30))
def test_never_lengthens(text):
    assert len(shorten(text)) <= len(text)


def test_a_newsroom_adds_changes_and_turns_off_entries(tmp_path, monkeypatch):
    monkeypatch.setenv("HEDSMITH_HOME", str(tmp_path))
    (tmp_path / "short_forms.toml").write_text(
        '[phrases]\n"U.S." = "U.S."\n"New York City" = "NYC"\n[scales]\nbillion = "bn"\n'
        '[numerals]\ntwo = "two"',
        encoding="utf-8-sig",
    )
    style = HouseStyle(house_table("short_forms"))
    styled = style.apply("U.S. lends New York City $2 billion at 5 percent for two years")
    assert styled == "U.S. lends NYC $2bn at 5% for two years"


@pytest.mark.parametrize("content", ["[phrases", "[phrase]\na = 'b'", "[phrases]\na = 1"])
def test_a_faulty_house_file_is_named(tmp_path, monkeypatch, content):
    monkeypatch.setenv("HEDSMITH_HOME", str(tmp_path))
    (tmp_path / "short_forms.toml").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=r"short_forms\.toml"):
        house_table("short_forms")
