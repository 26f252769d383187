"""`quick` and `full` on the real models: grammar, truth, fit, steering and variety."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis import analyse
from engine.article import Span
from engine.checking import check, check_rules
from engine.drafting import offer
from engine.drafting.candidates import Brief, Candidate
from engine.drafting.offer import passes
from engine.drafting.sources import compressions
from engine.methods import draft
from engine.settings import Settings, Steering
from engine.style.case import recase
from engine.style.fit import Fit

QUICK = Settings(method="quick")
STORY = (
    "The Marlow Bend city council approved a $4.5 million flood wall along the Tern River on "
    "Tuesday, ending a dispute that had divided the town for six years.\n\n"
    "Mayor Odile Farrant thanked residents for their patience. Engineers will begin the work in "
    "March. A spring flood destroyed 40 homes near the river."
)


@pytest.fixture(scope="module")
def story():
    return analyse(STORY)


def texts(analysis, options=QUICK, **steering):
    return [each.text for each in draft(analysis, options, Steering(**steering)).headlines]


def candidates(text, options=QUICK):
    """Everything cut from the parse, before the check and the ranking."""
    brief = Brief.of(analyse(text), options, Steering())
    cut = [*compressions(brief), *compressions(brief, later=True)]
    return [recase(each.text, "sentence") for each in cut]


def span_of(words):
    return Span(STORY.index(words), STORY.index(words) + len(words))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The governor has vetoed the budget.", "Governor vetoes budget"),
        ("The teachers rejected the offer on Monday.", "Teachers reject offer"),
        ("The airline will cut 300 jobs.", "Airline to cut 300 jobs"),
        ("The airline won't cut jobs.", "Airline will not cut jobs"),
        ("The old bridge was closed by inspectors.", "Inspectors close old bridge"),
        ("Police arrested a bus driver on Friday.", "Bus driver arrested"),
        ("France and Italy signed a treaty.", "France, Italy sign treaty"),
        ("Norvane Corp. said it will buy three ships.", "Norvane to buy 3 ships"),
        ("The mill closed in 1987.", "Mill closed in 1987"),
        ("The clerk stole the money, police said.", "Clerk stole money, police say"),
        ("Ida Pellow died on Monday. She was 75.", "Ida Pellow dies at 75"),
        ("Rovers beat Ashford 3-1 on Saturday.", "Rovers beat Ashford 3-1"),
        ('The senator called the plan a "total sham" on Monday.', "plan 'total sham'"),
    ],
)
def test_headline_grammar(text, expected):
    assert any(expected in candidate for candidate in candidates(text))


@pytest.mark.parametrize(
    ("text", "word", "needs"),
    [
        ("Police detained more than 300 protesters in the capital.", "300", "(more than|over) 300"),
        ("A former mayor opened a bakery in the old harbour district.", "mayor", "former mayor"),
        ("The school will close next year if voters reject the new tax.", "close", "if voters"),
        ("Halden bought the largest maker of frozen pies on Monday.", "largest", "frozen pie"),
        ("The old ban prevents firms from selling chips.", "prevent", "selling"),
        ("The Bank of England raised rates for a third time.", "England", "^Bank of England"),
    ],
)
@pytest.mark.parametrize(("beam", "fluency", "limit"), [(1, 1, 70), (64, 0, 45), (8, 1, 40)])
def test_no_slider_cuts_a_unit(text, word, needs, beam, fluency, limit):
    options = replace(QUICK, beam=beam, fluency=fluency, fit=Fit(limit + 10))
    found = candidates(text, options) + texts(analyse(text), options)
    assert found
    assert all(re.search(needs, each, re.IGNORECASE) for each in found if word in each)


def test_a_doubt_about_wording_does_not_hide_a_graver_fault():
    text = "Ida Pellow, who resigned in 2011 amid a scandal, opened a bookshop in Tarn on Tuesday."
    brief = Brief.of(analyse(text), QUICK, Steering())
    assert passes(brief, "Pellow opens bookshop in Tarn")
    assert not passes(brief, "Pellow opens bookshop in Tarn after scandal")


def test_the_name_stands_in_for_the_company():
    text = "Brindle Foods held a meeting on Monday. The company recalled 9,000 frozen pies."
    assert any(each.startswith("Brindle Foods recalls 9,000") for each in candidates(text))


def test_news_is_found_under_an_anecdote():
    analysis = analyse(
        "It was a cold morning, and the coffee was weak.\n\n"
        "Halden Steel will close its Corby plant and lay off 900 workers, the steelmaker announced "
        "Tuesday.\n\nThe Corby plant has lost money for years. Halden workers will get severance."
    )
    assert "Halden" in texts(analysis)[0]


def test_items_of_a_round_up_are_not_fused():
    analysis = analyse(
        "DOVER (AP) — A fire destroyed a warehouse near the harbour on Monday.\n\n"
        "SALEM (AP) — A fire damaged a school library on Monday.\n\n"
        "TROY (AP) — The mayor opened a swimming pool on Monday."
    )
    for method in ("quick", "full"):
        found = texts(analysis, Settings(method=method))
        assert found
        assert not any("warehouse" in each and "school" in each for each in found)


@pytest.mark.parametrize("method", ["quick", "full"])
def test_offers_are_distinct_checked_and_sourced(story, method):
    headlines = draft(story, Settings(method=method)).headlines
    assert len({each.text for each in headlines}) == len(headlines) >= 4
    assert "flood wall" in headlines[0].text
    assert any("flood wall" not in each.text for each in headlines)
    assert any(each.rewritten for each in headlines) == (method == "full")
    for headline in headlines:
        assert not check(headline.text, story).warnings
        assert any(word.source for word in headline.sources)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.integers(1, 64),
    st.floats(0, 1),
    st.integers(1, 15),
    st.sampled_from([Fit(28), Fit(50), Fit(90), Fit(450, 1, "pixels"), Fit(18, 3, "units")]),
    st.sampled_from(["sentence", "ap", "upper"]),
)
def test_every_setting_gives_whole_headlines_that_fit(story, beam, fluency, events, fit, case):
    for text in texts(story, Settings("quick", beam, fluency, events, 5, fit, case)):
        assert fit.holds(text)
        assert not re.search(r"\b(of|along|that|for|to|the)$", text, re.IGNORECASE)


@pytest.mark.parametrize("change", [{"beam": 1}, {"fluency": 1.0}, {"events": 1}])
def test_each_slider_changes_the_offer(story, change):
    assert texts(story, replace(QUICK, **change)) != texts(story)


@pytest.mark.parametrize("method", ["quick", "full"])
def test_steering(story, method):
    options = Settings(method=method)
    required = texts(story, options, required=("Tern",))
    banned = texts(story, options, banned=("council",))
    ignored = texts(story, options, ignored=(span_of("approved"),))
    assert required and all("Tern" in each for each in required)
    assert banned and not any("council" in each.lower() for each in banned)
    assert ignored and not any("approv" in each for each in ignored)
    assert "40 homes" in texts(story, options, lead=span_of("destroyed"))[0]
    assert "Farrant" in texts(story, options, selection=span_of("thanked residents"))[0]


def test_the_rewriter_reads_the_top_events_sentences(story):
    assert Brief.of(story, Settings(events=1), Steering()).passage == [0]
    assert Brief.of(story, Settings(), Steering()).passage == [0, 1, 2, 3]
    ignoring = Steering(ignored=(span_of("thanked"),))
    assert Brief.of(story, Settings(), ignoring).passage == [0, 2, 3]


def test_the_passage_keeps_the_sentence_that_names_a_later_subject():
    analysis = analyse(
        "Singer Tom Reed fears that he will lose his home. The cause is Norvane Corp. "
        "The tech giant will open new offices in Dunmore and hire 5,000 workers."
    )
    assert Brief.of(analysis, Settings(), Steering()).passage == [*range(len(analysis.sentences))]


def test_full_drafts_again_only_while_nothing_is_promising(story, monkeypatch):
    passages = []

    def redraft(brief):
        passages.append(brief.narrowed.passage)
        return [Candidate("Marlow Bend council backs $4.5M Tern River flood wall", "plain", 0, 1)]

    monkeypatch.setattr(offer, "SECOND_THOUGHTS", ((0.5, redraft),))
    assert texts(story, Settings()) and not passages
    monkeypatch.setattr(offer, "first_round", lambda *_: [])
    assert "backs" in texts(story, Settings(), lead=span_of("approved"))[0]
    assert not texts(story, Settings(), lead=span_of("approved"), banned=("wall",))
    assert passages == [[0], [0]]


@pytest.mark.parametrize("redraft", [each for _, each in offer.SECOND_THOUGHTS])
def test_each_second_thought_adds_drafts(story, redraft):
    brief = Brief.of(story, Settings(), Steering())
    first = {each.text for each in offer.first_round(brief, rewriting=True)}
    assert {each.text for each in redraft(brief)} - first


def test_when_nothing_passes_it_says_so_and_shows_the_events(story):
    result = draft(story, replace(QUICK, fit=Fit(6)))
    assert not result.headlines
    assert "No headline" in result.note
    assert result.events


def test_a_column_is_marked_as_opinion():
    analysis = analyse(
        "I think the new stadium is a terrible idea. I have lived here all my life, and I have "
        "never seen a worse plan. In my view the council should scrap it. My taxes pay for it."
    )
    assert "opinion" in draft(analysis, QUICK).note


@pytest.mark.parametrize(
    ("headline", "allowed"),
    [
        ("Marlow Bend council approves flood barrier along Tern River", True),
        ("Marlow Bend council approves flood wallicide along Tern River", False),
        ("Marlow Bend council approves flood wall along Tern River: report", False),
        ("Marlow Bend council rejects flood wall along Tern River", False),
    ],
)
def test_the_reviewer_may_clear_a_rewording_but_no_warning_or_made_up_word(
    story, headline, allowed
):
    assert check_rules(headline, story, strict=True).warnings
    assert offer.passes(Brief.of(story, Settings(), Steering()), headline) == allowed


@pytest.mark.parametrize("method", ["quick", "full"])
def test_a_misread_sentence_gives_no_garble(method):
    analysis = analyse(
        "Orrin Maps has agreed to sell its fleet business to tyre maker Halden for $900 million, "
        "freeing up resources to battle Silicon Valley giants for access to car dashboards."
    )
    found = texts(analysis, Settings(method=method))
    assert "sell" in found[0]
    assert not any(re.search(r"resources giants|to battle$", each) for each in found)


@pytest.mark.parametrize("method", ["quick", "full"])
def test_asking_for_more_headlines_keeps_the_first_ones(story, method):
    few, many = (texts(story, Settings(method=method, count=count)) for count in (2, 12))
    assert len(many) > 5
    assert many[:2] == few


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Orrin Mills will name a new chief when directors meet this month.", "Directors meet"),
        ("Orrin Mills has agreed to buy Halden, creating a giant of the wool trade.", "creates"),
    ],
)
def test_what_is_still_to_come_is_not_told_as_news(text, told):
    found = candidates(text) + texts(analyse(text))
    assert found
    assert not any(told in each for each in found)
