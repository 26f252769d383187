"""Listing and searching a desk.

Long answers come back from SQLite as one JSON value: fetched row by row, each row would queue
for the interpreter behind whichever thread is drafting.
"""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.article import Span
from engine.desk.database import EVENTS_PER_STORY
from engine.desk.records import to_json
from engine.desk.store import AMONG, Desk

HEADLINE = "iif(chosen != '', chosen, drafted)"
ORDERS = {
    "key": "key",
    "name": "name COLLATE NOCASE",
    "label": "label COLLATE NOCASE",
    "headline": f"{HEADLINE} COLLATE NOCASE",
    "warnings": "warnings + (error != '')",
    "done": "done",
}
MOST_EVENTS = 500


class Summary(NamedTuple):
    key: int
    name: str
    label: str
    headline: str
    """The editor's, or else the first drafted."""
    chosen: bool
    warnings: int
    error: str
    done: bool


class FoundEvent(NamedTuple):
    key: int
    subject: str
    predicate: str
    object: str
    negated: bool
    modality: str
    speaker: str
    sentence: str
    span: Span


def find_stories(desk: Desk, words: str = "", order: str = "key", down: bool = False) -> list[int]:
    """Stories with all these words in their text, or this string in a name, title or headline."""
    condition, values = "", []
    if words := words.strip():
        condition = (
            f"AND (name || char(10) || label || char(10) || {HEADLINE} LIKE ? ESCAPE '\\'"
            " OR key IN (SELECT rowid FROM words WHERE words MATCH ?))"
        )
        values = ["%" + re.sub(r"[%_\\]", r"\\\g<0>", words) + "%", _all_of(words)]
    return _gather(
        desk,
        "key",
        f"SELECT key FROM stories WHERE NOT removed {condition}"
        f" ORDER BY {ORDERS[order]} {'DESC' if down else ''}, key",
        *values,
    )


def summaries(desk: Desk, keys: Sequence[int]) -> list[Summary]:
    rows = _gather(
        desk,
        f"json_array(key, name, label, {HEADLINE}, chosen != '', warnings, error, done)",
        f"SELECT * FROM stories WHERE {AMONG}",
        to_json(keys),
    )
    return [Summary(*row) for row in rows]


def first_undone(desk: Desk, keys: Sequence[int]) -> int | None:
    rows = desk.database.read(
        "SELECT value FROM json_each(?) CROSS JOIN stories ON stories.key = value"
        " WHERE NOT done AND NOT removed LIMIT 1",
        to_json(keys),
    )
    return rows[0][0] if rows else None


def with_headline(desk: Desk, keys: Sequence[int]) -> list[int]:
    """Those of these stories for which the editor has chosen a headline."""
    return _gather(
        desk,
        "value",
        "SELECT value FROM json_each(?) CROSS JOIN stories ON stories.key = value"
        " WHERE chosen != ''",
        to_json(keys),
    )


def preset_names(desk: Desk) -> list[str]:
    """The presets for which any story has a headline."""
    return _gather(
        desk,
        "name",
        "SELECT DISTINCT entry.key AS name FROM stories, json_each(work, '$[2]') AS entry"
        " WHERE chosen != '' AND NOT removed",
    )


def column_names(desk: Desk) -> list[str]:
    """The other columns of the tables that the articles came from."""
    return _gather(
        desk,
        "name",
        "SELECT DISTINCT cell.key AS name FROM stories JOIN bodies ON stories.key = bodies.key,"
        " json_each(details, '$[3]') AS cell WHERE NOT removed",
    )


def count_drafted(desk: Desk) -> tuple[int, int]:
    """How many stories have a draft, and so have events to search; and how many there are."""
    return desk.database.read(
        "SELECT count(nullif(stamp, '')), count(*) FROM stories WHERE NOT removed"
    )[0]


def find_events(desk: Desk, subject: str, verb: str, object: str) -> tuple[list[FoundEvent], int]:
    """The first MOST_EVENTS matches, and how many there are. A verb matches in any tense."""
    terms = {"subject": _all_of(subject), "predicate": _any_tense(verb), "object": _all_of(object)}
    given = zip(terms.items(), (subject, verb, object), strict=True)
    query = " AND ".join(f"{column}: ({term})" for (column, term), text in given if text.strip())
    if not query:
        return [], 0
    matches = (
        f"FROM events WHERE events MATCH ? AND rowid / {EVENTS_PER_STORY}"
        " NOT IN (SELECT key FROM stories WHERE removed)"
    )
    [[total]] = desk.database.read(f"SELECT count(*) {matches}", query)
    rows = _gather(
        desk,
        "json_array(key, subject, predicate, object, negated, modality, speaker,"
        " substr(text, start + 1, stop - start), start, stop)",
        f"SELECT * FROM (SELECT *, rowid / {EVENTS_PER_STORY} AS key {matches} LIMIT {MOST_EVENTS})"
        " CROSS JOIN bodies USING (key)",
        query,
    )
    return [FoundEvent._make([*row[:-2], Span(*row[-2:])]) for row in rows], total


def _gather(desk: Desk, value: str, select: str, *values: object) -> list[Any]:
    [[found]] = desk.database.read(f"SELECT json_group_array({value}) FROM ({select})", *values)
    return json.loads(found)


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def _all_of(words: str) -> str:
    return " ".join(map(_quoted, words.split()))


def _any_tense(words: str) -> str:
    """Stemming matches "acquires" to "acquired", but not "buys" to "bought"."""
    choices = []
    for word in words.lower().split():
        from lemminflect import getAllInflections, getAllLemmas

        forms = {word}
        for lemma in getAllLemmas(word, "VERB").get("VERB", ()):
            forms.update(*getAllInflections(lemma, "VERB").values())
        choices.append("(" + " OR ".join(map(_quoted, sorted(forms))) + ")")
    return " AND ".join(choices)
