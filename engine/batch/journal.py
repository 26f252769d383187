"""The finished rows of a run, kept on disk by position so that an interrupted run can go on."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.article import Article, Failure, InputError
from engine.desk.records import pack_draft, to_json, unpack_draft
from engine.export import Record
from engine.files import is_stream

SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS run (name TEXT PRIMARY KEY, digest BLOB);
CREATE TABLE IF NOT EXISTS articles (position INTEGER PRIMARY KEY, digest BLOB);
CREATE TABLE IF NOT EXISTS records (position INTEGER PRIMARY KEY, fields TEXT, draft BLOB);
"""


class Changed(InputError):
    """This is not the run that the journal belongs to."""


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def __len__(self) -> int:
        return self._database.execute("SELECT count(*) FROM records").fetchone()[0]

    def __iter__(self) -> Iterator[Record]:
        query = "SELECT fields, draft FROM records ORDER BY position"
        for fields, draft in self._database.execute(query):
            yield Record(**json.loads(fields), draft=unpack_draft(draft))

    def clear(self) -> None:
        with self._database:
            for table in ("run", "articles", "records"):
                self._database.execute(f"DELETE FROM {table}")

    def agree(self, name: str, value: object) -> None:
        """Note something that the results depend on. Raises Changed if it was noted otherwise."""
        digest = _digest(value)
        with self._database:
            self._database.execute("INSERT OR IGNORE INTO run VALUES (?, ?)", (name, digest))
        if self._database.execute("SELECT digest FROM run WHERE name = ?", (name,)).fetchone() != (
            digest,
        ):
            raise Changed(f"the {name} changed")

    def remaining(self, articles: Iterable[Article | Failure]) -> Iterator[Article | Failure]:
        """Those not yet done. The rest are compared, as a pipe has no other fingerprint."""
        articles = iter(articles)
        done = len(self)
        query = "SELECT digest FROM articles WHERE position < ? ORDER BY position"
        for (digest,) in self._database.execute(query, (done,)):
            if digest != _digest(next(articles, None)):
                raise Changed("the input changed")
        return self._noted(articles, done)

    def add(self, record: Record) -> None:
        fields = {
            name: getattr(record, name) for name in ("id", "title", "error", "columns", "lines")
        }
        with self._database:
            self._database.execute(
                "INSERT INTO records VALUES (NULL, ?, ?)",
                (to_json(fields), pack_draft(record.draft)),
            )

    def _noted(
        self, articles: Iterator[Article | Failure], done: int
    ) -> Iterator[Article | Failure]:
        for position, article in enumerate(articles, done):
            self._database.execute(
                "REPLACE INTO articles VALUES (?, ?)", (position, _digest(article))
            )
            yield article


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """Only one run holds it. It is removed when the block ends well, or with nothing done."""
    try:
        database = sqlite3.connect(path, timeout=0)
        spent = False
        try:
            database.executescript(SCHEMA)
            journal = Journal(database)
            try:
                yield journal
                spent = True
            finally:
                spent = spent or not len(journal)
        finally:
            database.close()
            if spent:
                path.unlink()
    except sqlite3.Error as error:
        busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        cause = "another run is writing the same output" if busy else error
        raise InputError(f"progress cannot be kept in {path}: {cause}") from error


def fingerprints(files: Iterable[Path]) -> list[str]:
    return [_fingerprint(file) for file in files if not is_stream(file)]


def _fingerprint(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"


def _digest(value: object) -> bytes:
    return hashlib.sha256(to_json(value).encode()).digest()
