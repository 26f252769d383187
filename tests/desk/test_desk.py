import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.article import Article, Ruling, Span
from engine.desk.database import DeskError
from engine.desk.search import find_events, find_stories, summaries
from engine.desk.store import Desk
from engine.desk.story import Story
from engine.results import Draft, Headline, Problem, RankedEvent, Source
from engine.settings import Steering

TEXT = "🎉 Zanzwick Bank bought Harbor Trust. It rained."
EVENT = RankedEvent(
    "Zanzwick Bank", "bought", "Harbor Trust", False, "", "past", "", "…", 1.0,
    Span(16, 22), (Span(2, 15),), Span(2, 36),
)  # fmt: skip
PROBLEM = Problem("number", "The article says nine.", Span(0, 5), Span(2, 4))
HEADLINE = Headline("Seven die", (Source(Span(0, 5), None, False),), (PROBLEM,), rewritten=True)
DRAFT = Draft((HEADLINE,), (EVENT,), ("bank",), "A note")


@pytest.fixture
def desk(tmp_path):
    with closing(Desk(tmp_path / "José's #1 %41.hedsmith")) as opened:
        opened.add([("", Article("one", TEXT, "Title", ("Reference",), {"desk": "money"}))])
        opened.save_draft(opened.story(1), "stamp", DRAFT)
        yield opened


def test_stories_and_drafts_come_back_as_they_were(desk):
    assert desk.draft(1, "stamp") == DRAFT and desk.draft(1, "other") is None
    steering = Steering(Span(1, 2), (Span(3, 4),), ("a",), ("b",), Span(0, 9))
    story = desk.story(1).steered(steering).ruled(Ruling(Span(0, 1), True))
    story = replace(story.choosing("Push", "Seven die").dismissing(HEADLINE, PROBLEM), done=True)
    desk.save(story)
    desk.close()
    with closing(Desk(desk.path)) as again:
        assert again.story(1) == story and again.story(1).article.columns == {"desk": "money"}


def test_an_edit_drops_the_draft_and_a_late_one_is_not_kept(desk):
    old = desk.story(1)
    desk.save(old.edited("Snow fell."))
    desk.save_draft(old, "stamp", DRAFT)
    assert desk.undrafted([1], "stamp") == [1]
    assert find_events(desk, "", "buy", "") == ([], 0)
    assert (find_stories(desk, "snow"), find_stories(desk, "rained")) == ([1], [])


def test_a_file_read_again_adds_only_what_is_new_or_was_removed(desk):
    rows = [("file 0", Article("x", "Same.")), ("file 1", Article("x", "Same."))]
    assert desk.add(rows[:1]) == [2] and desk.add(rows) == [2, 3]
    desk.set_removed([2], True)
    assert desk.add(rows) == [4, 3]


def test_a_removal_is_purged_only_once_it_can_no_longer_be_undone(desk):
    desk.set_removed([1], True)
    assert not desk.purge()
    desk.close()
    with closing(Desk(desk.path)) as again:
        assert again.purge() and not again.purge()
        for table in ("stories", "bodies", "drafts", "events"):
            assert again.database.read(f"SELECT * FROM {table}") == []


def test_events_are_found_by_role_in_any_tense_unless_removed(desk):
    [found], total = find_events(desk, "zanzwick", "buys", "trust")
    assert (found.sentence, total) == ("Zanzwick Bank bought Harbor Trust.", 1)
    assert find_events(desk, "trust", "", "") == ([], 0)
    desk.set_removed([1], True)
    assert find_events(desk, "zanzwick", "", "") == ([], 0)


@pytest.mark.parametrize(
    "words", ['"', "100%", "_", "a OR", "NEAR(", "subject:", "*", "' --", "\\"]
)
def test_search_words_are_never_syntax(desk, words):
    assert find_stories(desk, words) == []
    assert find_events(desk, words, words, words) == ([], 0)


def test_the_list_shows_the_editors_headline_over_the_drafted_one(desk):
    assert summaries(desk, [1])[0].headline == "Seven die"
    desk.save(desk.story(1).choosing("Push", "Mine"))
    assert summaries(desk, [1])[0].headline == "Mine" and find_stories(desk, "min") == [1]


def test_a_dismissed_warning_returns_when_the_facts_change_again(desk):
    story = desk.story(1).dismissing(HEADLINE, PROBLEM)
    later = replace(HEADLINE, warnings=(PROBLEM._replace(message="The article says ten."),))
    assert not story.standing(HEADLINE).warnings and story.standing(later).warnings


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 20), st.integers(0, 6), st.text("XY🎉\n", max_size=6))
def test_steering_follows_its_words_through_an_edit(start, length, inserted):
    text, span = "abcdefghijklmnopqrst", Span(8, 12)
    story = Story(1, Article("", text), Steering(lead=span))
    edited = story.edited(text[:start] + inserted + text[start + length :])
    if start + length <= span.start or start >= span.end:
        assert edited.article.text[slice(*edited.steering.lead)] == "ijkl"
    elif start <= span.start and start + length >= span.end:
        assert edited.steering.lead is None


def sql(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(statement)

    return change


def overwrite(start, data):
    def change(path):
        with path.open("r+b") as file:
            file.seek(start)
            file.write(data)

    return change


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (sql("PRAGMA user_version = 2"), "newer Hedsmith"),
        (sql("PRAGMA application_id = 0"), "not a desk"),
        (overwrite(0, b"Dear editor, " * 20), "damaged"),
        (overwrite(4096, b"\xff" * 40_000), "damaged"),
        (overwrite(6 * 4096, b"\xff" * 4096), "damaged"),
        (overwrite(18, b"\x03"), "read-only"),  # SQLite's own mark: root can write to any file.
    ],
)
def test_an_unusable_file_is_named_and_left_as_it_is(desk, spoil, cause):
    desk.close()
    spoil(desk.path)
    before = desk.path.read_bytes()
    with pytest.raises(DeskError, match=f"José.*{cause}"):
        Desk(desk.path)
    assert desk.path.read_bytes() == before


def test_damage_met_later_stops_all_writing_and_unsaved_work_can_be_rescued(desk):
    story = desk.story(1).choosing("Push", "Mine")
    desk.database.write("PRAGMA wal_checkpoint(TRUNCATE)")
    overwrite(4096, b"\xff" * 40_000)(desk.path)
    for attempt in (lambda: desk.story(1), lambda: desk.save(story)):
        with pytest.raises(DeskError, match="damaged"):
            attempt()
    desk.copy_to(copy := Desk(None), [story])
    assert copy.story(1) == story


def test_a_full_disk_changes_nothing(desk):
    desk.database.write("PRAGMA max_page_count = 1")
    with pytest.raises(DeskError, match="disk is full"):
        desk.save(desk.story(1).edited("Long. " * 9000))
    assert desk.story(1).article.text == TEXT and desk.draft(1, "stamp") == DRAFT


def test_erasing_leaves_no_text_in_the_file_or_its_journal(desk):
    def traces():
        return [p for p in desk.path.parent.iterdir() if b"zanzwick" in p.read_bytes().lower()]

    desk.save(desk.story(1).edited("Snow fell."))
    assert traces()
    desk.database.erase()
    assert not traces() and desk.add([("", Article("two", "New."))]) == [2]
