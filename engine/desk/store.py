"""Keeping stories and their drafts in a desk."""

import json
import os
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote_from_bytes, unquote_to_bytes

from engine import __version__
from engine.article import Article
from engine.desk.database import DAMAGED, EVENTS_PER_STORY, Database
from engine.desk.records import (
    pack_details,
    pack_draft,
    pack_work,
    to_json,
    unpack_draft,
    unpack_story,
)
from engine.desk.story import Story
from engine.reading.stories import printable
from engine.results import Draft
from engine.settings import Settings

FOR_GOOD = 2
"""In `removed`, where 1 is a removal that can still be undone."""
AMONG = "key IN (SELECT value FROM json_each(?))"


def storable(text: str) -> str:
    """Text whose offsets are the same in Python, in SQLite and in a text editor."""
    return printable(text).replace("\ufeff", "")


def stamp(settings: Settings) -> str:
    """A stored draft is current only for the version and settings that made it."""
    return _digest([__version__, settings])


def _digest(value: object) -> str:
    return sha256(to_json(value).encode()).hexdigest()[:24]


class Desk:
    """Every method commits before it returns, or raises DeskError and changes nothing."""

    def __init__(self, path: Path | None) -> None:
        self.database = Database(path)
        self.path = path
        try:
            self.database.write(f"UPDATE stories SET removed = {FOR_GOOD} WHERE removed")
        except BaseException:
            self.close()
            raise

    def add(self, articles: Iterable[tuple[str, Article]]) -> list[int]:
        """Each article comes with its place in a file, or "". Returns their keys.

        An article already here, from the same place and with the same text, is not added again.
        """
        keys = []
        with self.database.transaction() as connection:
            for place, given in articles:
                article = replace(given, text=storable(given.text), title=storable(given.title))
                origin = _digest([place, article.text])
                known = "SELECT key FROM stories WHERE origin = ? AND NOT removed"
                if place and (row := connection.execute(known, [origin]).fetchone()):
                    keys.append(row[0])
                    continue
                story = Story(0, article)
                [key] = connection.execute(
                    "INSERT INTO stories (name, label, origin, work) VALUES (?, ?, ?, ?)"
                    " RETURNING key",
                    [storable(article.id), story.label, origin, pack_work(story)],
                ).fetchone()
                body = [key, pack_details(article), article.text]
                connection.execute("INSERT INTO bodies VALUES (?, ?, ?)", body)
                keys.append(key)
        return keys

    def story(self, key: int) -> Story | None:
        rows = self.database.read(
            "SELECT key, text, details, work, done, revision"
            " FROM stories JOIN bodies USING (key) WHERE key = ? AND NOT removed",
            key,
        )
        try:
            return unpack_story(*rows[0]) if rows else None
        except (ValueError, TypeError, KeyError) as error:
            raise self.database.error(DAMAGED) from error

    def save(self, story: Story) -> None:
        key = story.key
        chosen = next(iter(story.chosen.values()), "")
        with self.database.transaction() as connection:
            outdated = connection.execute(
                "UPDATE stories SET revision = ?1, stamp = '', drafted = '', error = ''"
                " WHERE key = ?2 AND revision != ?1",
                [story.revision, key],
            ).rowcount
            if outdated:
                connection.execute("DELETE FROM drafts WHERE key = ?", [key])
                connection.execute(
                    "UPDATE bodies SET text = ?1, details = ?2 WHERE key = ?3 AND text != ?1",
                    [story.article.text, pack_details(story.article), key],
                )
            connection.execute(
                "UPDATE stories SET label = ?, work = ?, chosen = ?, done = ? WHERE key = ?",
                [story.label, pack_work(story), chosen, story.done, key],
            )

    def set_warnings(self, key: int, count: int) -> None:
        self.database.write("UPDATE stories SET warnings = ? WHERE key = ?", count, key)

    def set_title_warnings(self, story: Story, count: int) -> None:
        """An article's own headline counts only until the editor has written another."""
        self.database.write(
            "UPDATE stories SET warnings = ? WHERE key = ? AND revision = ? AND chosen = ''",
            count,
            story.key,
            story.revision,
        )

    def set_removed(self, keys: Sequence[int], removed: bool) -> None:
        self.database.write(f"UPDATE stories SET removed = ? WHERE {AMONG}", removed, to_json(keys))

    def purge(self) -> bool:
        """Delete a few stories removed before the desk was opened. False when none is left."""
        with self.database.transaction() as connection:
            few = f"SELECT key FROM stories WHERE removed AND removed = {FOR_GOOD} LIMIT 8"
            return connection.execute(f"DELETE FROM stories WHERE key IN ({few})").rowcount > 0

    def save_draft(self, story: Story, stamp: str, outcome: Draft | str) -> None:
        """Keep a draft, or the message of a failure, unless the story has changed since."""
        draft, error = (Draft((), ()), outcome) if isinstance(outcome, str) else (outcome, "")
        first = draft.headlines[0].text if draft.headlines else ""
        packed = pack_draft(draft)
        events = to_json(
            [
                [
                    e.subject,
                    e.predicate,
                    e.object,
                    e.negated,
                    e.modality,
                    e.speaker,
                    *e.sentence_span,
                ]
                for e in draft.events
            ]
        )
        fields = ", ".join(f"json_extract(value, '$[{column}]')" for column in range(8))
        with self.database.transaction() as connection:
            if connection.execute(
                "UPDATE stories SET drafted = ?, error = ?, stamp = ?"
                " WHERE key = ? AND revision = ?",
                [first, error, stamp, story.key, story.revision],
            ).rowcount:
                connection.execute("DELETE FROM drafts WHERE key = ?", [story.key])
                connection.execute("INSERT INTO drafts VALUES (?, ?)", [story.key, packed])
                connection.execute(
                    "INSERT INTO events (rowid, subject, predicate, object, negated, modality,"
                    f" speaker, start, stop) SELECT ? + key, {fields} FROM json_each(?)",
                    [story.key * EVENTS_PER_STORY, events],
                )

    def draft(self, key: int, stamp: str) -> Draft | str | None:
        """What `save_draft` kept, if it was made with these settings."""
        for error, packed in self.database.read(
            "SELECT error, draft FROM stories JOIN drafts USING (key) WHERE key = ? AND stamp = ?",
            key,
            stamp,
        ):
            try:
                return error or unpack_draft(packed)
            except (zlib.error, ValueError, TypeError, KeyError) as failure:
                raise self.database.error(DAMAGED) from failure
        return None

    def undrafted(self, keys: Sequence[int], stamp: str) -> list[int]:
        [[found]] = self.database.read(
            f"SELECT json_group_array(key) FROM stories WHERE stamp != ? AND {AMONG}",
            stamp,
            to_json(keys),
        )
        return json.loads(found)

    def add_inputs(self, paths: Iterable[Path]) -> None:
        """Remember the files that articles came from, so that no export overwrites one."""
        addresses = to_json([quote_from_bytes(bytes(path.absolute())) for path in paths])
        self.database.write("REPLACE INTO inputs SELECT value FROM json_each(?)", addresses)

    def inputs(self) -> list[Path]:
        [[found]] = self.database.read("SELECT json_group_array(path) FROM inputs")
        return [Path(os.fsdecode(unquote_to_bytes(address))) for address in json.loads(found)]

    def note(self, name: str) -> str:
        rows = self.database.read("SELECT value FROM notes WHERE name = ?", name)
        return rows[0][0] if rows else ""

    def set_note(self, name: str, value: str) -> None:
        self.database.write("REPLACE INTO notes VALUES (?, ?)", name, value)

    def copy_to(self, other: "Desk", unsaved: Iterable[Story]) -> None:
        """A damaged desk's copy would be damaged too, so it gets only the unsaved stories."""
        if self.database.damaged:
            unsaved = [replace(s, key=other.add([("", s.article)])[0]) for s in unsaved]
        else:
            self.database.copy_to(other.database)
        for story in unsaved:
            other.save(story)

    def close(self) -> None:
        self.database.close()
