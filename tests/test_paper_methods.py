"""The papers' methods through the table of methods, on the real engine."""

from dataclasses import replace

import pytest

from engine.analysis import analyse
from engine.article import Span
from engine.methods import METHODS, draft, picture
from engine.ranking.idf import idf
from engine.ranking.sentences import rank_sentences
from engine.ranking.units import top
from engine.settings import Settings, Steering
from engine.style.fit import Fit

TEXT = """The city council closed the Harbour Bridge on Monday after engineers found deep cracks \
in two steel girders.

Engineers inspected the bridge after a lorry struck a pier during the storm. They did not test the \
cables.

Mayor Jo Smith said the council may borrow $4 million for repairs to the bridge. She promised free \
ferries for commuters across the harbour.

Shopkeepers on the north bank fear heavy losses during the summer season."""

PUBLISHED = [name for name in METHODS if name not in ("quick", "full")]
EVENTRANK = Settings(method="eventrank")


@pytest.fixture(scope="module")
def story():
    return analyse(TEXT)


def span(words):
    return Span(TEXT.index(words), TEXT.index(words) + len(words))


def texts(result):
    return [headline.text for headline in result.headlines]


@pytest.mark.parametrize("method", PUBLISHED)
@pytest.mark.parametrize("fit", [Fit(70), Fit(30), Fit(400, unit="pixels"), Fit(20, lines=2)])
def test_every_method_drafts_distinct_headlines_that_fit(story, method, fit):
    result = draft(story, Settings(method=method, fit=fit, count=3))
    assert 1 <= len(set(texts(result))) == len(result.headlines) <= 3
    assert all(fit.holds(headline.text) and headline.sources for headline in result.headlines)
    assert "Harbour Bridge" in result.keywords


@pytest.mark.parametrize("method", PUBLISHED)
@pytest.mark.parametrize("text", ["The mayor resigned.", "A quiet day for the old harbour town."])
def test_one_sentence_or_no_verb_still_gives_a_headline(method, text):
    assert draft(analyse(text), Settings(method=method)).headlines


@pytest.mark.parametrize("method", PUBLISHED)
def test_nothing_to_draft_from_gives_a_note(story, method):
    result = draft(story, Settings(method=method, fit=Fit(1)), Steering(selection=Span(0, 0)))
    assert not result.headlines
    assert result.note


def test_events_are_ranked_and_described(story):
    events = draft(story, EVENTRANK).events
    first = events[0]
    assert (first.subject, first.predicate, first.object) == (
        "city council",
        "closed",
        "Harbour Bridge",
    )
    assert [TEXT[slice(*part)] for part in first.spans] == [first.subject, "closed", first.object]
    assert [event.salience for event in events] == sorted(e.salience for e in events)[::-1]
    assert first.salience == 1
    by_verb = {event.predicate: event for event in events}
    assert by_verb["test"].negated
    assert by_verb["borrow"].modality == "may"
    assert "Smith" in by_verb["promised"].subject


@pytest.mark.parametrize("change", [{"beam": 1}, {"fluency": 1.0}, {"events": 1}])
def test_each_slider_changes_the_headlines(story, change):
    assert texts(draft(story, replace(EVENTRANK, **change))) != texts(draft(story, EVENTRANK))


def test_the_chosen_event_leads(story):
    result = draft(story, EVENTRANK, Steering(lead=span("fear")))
    assert result.events[0].predicate == "fear"
    assert "Shopkeepers" in result.headlines[0].text


def test_an_ignored_event_sinks(story):
    events = draft(story, EVENTRANK, Steering(ignored=(span("closed"),))).events
    assert (events[-1].predicate, events[-1].salience) == ("closed", 0)
    assert events[0].salience == 1


@pytest.mark.parametrize("method", ["eventrank", "sentrank-msc", "phraserank", "trimmer"])
def test_a_selection_limits_the_sentences(story, method):
    result = draft(story, Settings(method=method), Steering(selection=span("north bank")))
    assert result.headlines
    assert all(set(text.split()) <= set(TEXT[:-1].split()[-12:]) for text in texts(result))


def test_required_and_banned_words_filter_the_headlines(story):
    found = texts(draft(story, EVENTRANK, Steering(required=("bridge",), banned=("cracks",))))
    assert found
    assert all("bridge" in text.lower() and "cracks" not in text for text in found)


def test_units_come_from_one_item_of_a_round_up(story):
    items = tuple(s._replace(item=number % 2) for number, s in enumerate(story.sentences))
    round_up = replace(story, sentences=items)
    chosen = top(round_up, rank_sentences(round_up), 10)
    assert {story.tokens[unit.words[0]].sentence for unit in chosen} == {0, 2, 4}


def test_the_picture_shows_the_headlines_path(story):
    headline = draft(story, EVENTRANK).headlines[0]
    drawn = picture(story, EVENTRANK, Steering(), headline)
    assert [
        drawn.vertices[step].word.lower() for step in drawn.path
    ] == headline.text.lower().split()
    assert all(first < second and 0 < weight <= 1 for first, second, weight in drawn.edges)
    assert all(TEXT[slice(*v.spans[0])].lower() == v.word.lower() for v in drawn.vertices)
    assert picture(story, EVENTRANK, Steering(selection=Span(0, 0)), None).vertices == ()


def test_rarer_words_have_a_higher_idf():
    assert idf("say") < idf("council") < idf("harbour") < idf("zzqxv")
