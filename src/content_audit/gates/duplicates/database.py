"""The index's SQLite file: named rows of bytes, each checked when it is read, since SQLite has no checksums.

A run reads one snapshot, whatever other runs write meanwhile. A run that cannot write keeps its rows in memory.
"""

import os
import sqlite3
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from zlib import crc32

_SETUP = """
PRAGMA synchronous = OFF;  -- What a power cut damages is noticed, and built again.
PRAGMA secure_delete = OFF;
PRAGMA page_size = 16384;  -- With the next line, it spares a commit thousands of small reads.
PRAGMA mmap_size = 1000000000;
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS rows (name TEXT PRIMARY KEY, checksum INTEGER, data BLOB);
"""
# A damaged file can make SQLite ask for gigabytes, or quote bytes that are not text in its message.
_FAILURES = (sqlite3.Error, OSError, MemoryError, UnicodeError)
_ABANDONED_S = 7 * 24 * 3600


class DamagedError(Exception):
    """The file is not as it was written."""


class Database:
    def __init__(self, file: Path, *, afresh: bool = False) -> None:
        """With `afresh` it starts empty and reads only what this run writes, so it cannot be found damaged."""
        self._file = file
        self._written: dict[str, bytes] = {}
        self._connection: sqlite3.Connection | None = None
        self._failure: Exception | None = None
        self.is_empty = True
        if afresh:
            self._remove()
        try:
            self._connection = _connect(file)
            self._connection.executescript(_SETUP)
            self.is_empty = not _start_snapshot(self._connection) or afresh
        except _FAILURES as error:
            self._failure = error

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        # Left in place, a file that takes no writes would slow every later run.
        if self._failure and not _is_busy(self._failure):
            self._remove()

    def read(self, name: str) -> bytes:
        """The row must exist: one that is missing is damage too."""
        if name in self._written:
            return self._written[name]
        assert self._connection
        try:
            row = self._connection.execute("SELECT checksum, data FROM rows WHERE name = ?", (name,)).fetchone()
        except _FAILURES as error:
            raise DamagedError from error
        if not row or not isinstance(row[1], bytes) or row[0] != _checksum(name, row[1]):
            raise DamagedError
        return row[1]

    def write(self, rows: Mapping[str, bytes], delete: Iterable[str] = ()) -> None:
        """Saves all of it or none. If another run has written since the snapshot began, this run saves nothing more."""
        self._written.update(rows)
        if self._failure or not self._connection:
            return
        checked = ((name, _checksum(name, data), data) for name, data in rows.items())
        try:
            self._connection.executemany("DELETE FROM rows WHERE name = ?", zip(delete))
            self._connection.executemany("INSERT OR REPLACE INTO rows VALUES (?, ?, ?)", checked)
            self._connection.commit()
            _start_snapshot(self._connection)
            self._remove_other_versions()
        except _FAILURES as error:
            self._failure = error

    def _remove(self) -> None:
        for ending in ("", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{self._file}{ending}").unlink()

    def _remove_other_versions(self) -> None:
        """Not at once: the hook may run another version of this tool."""
        with suppress(OSError):
            for file in self._file.parent.iterdir():
                if not file.name.startswith(self._file.name) and file.stat().st_mtime < time.time() - _ABANDONED_S:
                    file.unlink()


def _connect(file: Path) -> sqlite3.Connection:
    """An editor keeps the connection from one edit to the next, and checks each in whichever thread is free."""
    file.parent.mkdir(parents=True, exist_ok=True)
    if os.access(file.parent, os.W_OK):
        return sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    # Even a reader makes files beside the database, unless it is told that nothing will change.
    address = f"{file.absolute().as_uri()}?immutable=1"
    return sqlite3.connect(address, isolation_level=None, check_same_thread=False, uri=True)


def _start_snapshot(connection: sqlite3.Connection) -> bool:
    """A transaction's first read fixes what it sees. Returns whether there is any row."""
    connection.execute("BEGIN")
    return bool(connection.execute("SELECT 1 FROM rows LIMIT 1").fetchall())


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def _checksum(name: str, data: bytes) -> int:
    # It covers the name, so that damage cannot lead to another row that is intact.
    return crc32(data, crc32(name.encode()))
