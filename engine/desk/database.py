"""The desk's file: its format, safe opening, and SQLite's errors in plain words."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any
from uuid import uuid4

SUFFIX = ".hedsmith"
APPLICATION_ID = int.from_bytes(b"HEDS")
FORMAT = 1
CHECKED_PAGES = 5000
"""A desk of up to 20 MB is checked when opened. In a larger one, damage shows when it is met."""

EVENTS_PER_STORY = 1 << 17
"""An event's rowid is its story's key times this, plus its rank."""

# `stories` is kept narrow, so that listing and sorting never read an article's text.
SCHEMA = f"""
CREATE TABLE stories (
    key INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, label TEXT, origin TEXT, work TEXT,
    chosen TEXT DEFAULT '', drafted TEXT DEFAULT '', warnings INT DEFAULT 0, error TEXT DEFAULT '',
    done INT DEFAULT 0, removed INT DEFAULT 0, revision INT DEFAULT 0, stamp TEXT DEFAULT ''
);
CREATE INDEX origins ON stories (origin);
CREATE INDEX removals ON stories (removed) WHERE removed;
CREATE TABLE bodies (key INTEGER PRIMARY KEY, details TEXT, text TEXT);
CREATE TABLE drafts (key INTEGER PRIMARY KEY, draft BLOB);
CREATE TABLE inputs (path TEXT PRIMARY KEY);
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT);
CREATE VIRTUAL TABLE words USING fts5 (
    text, content = bodies, content_rowid = key, tokenize = porter
);
CREATE VIRTUAL TABLE events USING fts5 (
    subject, predicate, object, negated UNINDEXED, modality UNINDEXED, speaker UNINDEXED,
    start UNINDEXED, stop UNINDEXED, tokenize = porter, columnsize = 0
);
CREATE TRIGGER body_added AFTER INSERT ON bodies BEGIN
    INSERT INTO words (rowid, text) VALUES (new.key, new.text);
END;
CREATE TRIGGER body_edited AFTER UPDATE ON bodies BEGIN
    INSERT INTO words (words, rowid, text) VALUES ('delete', old.key, old.text);
    INSERT INTO words (rowid, text) VALUES (new.key, new.text);
END;
CREATE TRIGGER body_deleted AFTER DELETE ON bodies BEGIN
    INSERT INTO words (words, rowid, text) VALUES ('delete', old.key, old.text);
END;
CREATE TRIGGER story_deleted AFTER DELETE ON stories BEGIN
    DELETE FROM bodies WHERE key = old.key;
    DELETE FROM drafts WHERE key = old.key;
END;
CREATE TRIGGER draft_deleted AFTER DELETE ON drafts BEGIN
    DELETE FROM events WHERE rowid >= old.key * {EVENTS_PER_STORY}
        AND rowid < (old.key + 1) * {EVENTS_PER_STORY};
END;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
"""

READ_ONLY = "is read-only. Copy it to a folder that you can write to."
CAUSES = {
    sqlite3.SQLITE_FULL: "cannot be saved because the disk is full.",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Its folder is missing or read-only.",
    sqlite3.SQLITE_IOERR: "cannot be read or saved. Its disk is full, failing or disconnected.",
    sqlite3.SQLITE_BUSY: "is in use by another program.",
    sqlite3.SQLITE_NOTADB: "is damaged or is not a desk. It has been left as it is.",
}
DAMAGED = "is damaged. Hedsmith will not write to it."


class DeskError(Exception):
    """The message is for the user: it names the desk and the cause."""


class Database:
    """Any thread may read or write. With no path, the desk lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.name = path.name if path else "in memory"
        self._uri = path.absolute().as_uri() if path else f"file:/{uuid4().hex}?vfs=memdb"
        # SQLite takes a network share's host as part of the path.
        if self._uri.startswith("file://") and not self._uri.startswith("file:///"):
            self._uri = self._uri.replace("file://", "file:////", 1)
        self._writing = Lock()
        self.damaged = False
        if path and os.access(path, os.F_OK) and not os.access(path, os.W_OK):
            raise self.error(READ_ONLY)
        with self._explained():
            self._writer = self._connect()
            try:
                self._prepare()
            except BaseException:
                self._writer.close()
                raise

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._uri, timeout=2, uri=True, check_same_thread=False)

    def _prepare(self) -> None:
        """Nothing is written until the file is known to be ours, or empty."""
        owner, version, tables = self._writer.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if owner != APPLICATION_ID and (owner or tables):
            raise self.error("is not a desk. It has been left as it is.")
        if version > FORMAT:
            raise self.error("was saved by a newer Hedsmith. Update Hedsmith to open it.")
        [pages] = self._writer.execute("PRAGMA page_count").fetchone()
        if pages < CHECKED_PAGES and self._writer.execute("PRAGMA quick_check").fetchone() != (
            "ok",
        ):
            raise self.error(DAMAGED)
        if self.path and not tables:
            with suppress(OSError):  # Some disks have no permissions.
                self.path.chmod(0o600)
        self._writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;"
            "PRAGMA temp_store = MEMORY;"
        )
        if not tables:
            self._writer.executescript(f"BEGIN; {SCHEMA} COMMIT;")

    def error(self, cause: str) -> DeskError:
        return DeskError(f"The desk “{self.name}” {cause}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            self.damaged |= code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
            raise self.error(CAUSES.get(code, DAMAGED)) from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        if self.damaged:
            raise self.error(DAMAGED)
        with self._writing, self._explained(), self._writer:
            yield self._writer

    def write(self, sql: str, *values: object) -> None:
        with self.transaction() as connection:
            connection.execute(sql, values)

    def read(self, sql: str, *values: object) -> Sequence[Any]:
        """On a connection of its own, so that it never waits for a writer."""
        with self._explained(), closing(self._connect()) as connection:
            return connection.execute(sql, values).fetchall()

    def copy_to(self, other: "Database") -> None:
        with other.transaction() as target, closing(self._connect()) as source:
            source.backup(target)

    def erase(self) -> None:
        """Empty every table, and leave no text in free pages or the journal."""
        tables = ("words", "events", "stories", "bodies", "drafts", "inputs", "notes")
        drops = "".join(f"DROP TABLE {table};" for table in tables)
        with self.transaction() as connection:
            # Keys are never reused: a late result must not land on a new story.
            [last] = connection.execute("SELECT total(seq) FROM sqlite_sequence").fetchone()
            keep_count = f"INSERT INTO sqlite_sequence VALUES ('stories', {int(last)});"
            connection.executescript(f"BEGIN; {drops} {SCHEMA} {keep_count} COMMIT; VACUUM;")
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise self.error("is in use, so its journal may still hold text. Clear it again.")

    def close(self) -> None:
        with self._writing:
            self._writer.close()
