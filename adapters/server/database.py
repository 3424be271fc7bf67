"""The SQLite file. Reads are immediate; writes share a commit, off the event loop."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..common.errors import GameError
from ..common.files import sync_folder

FILE_NAME = "pawnstorm.sqlite3"
MIGRATIONS = (
    """
    CREATE TABLE server (uptime REAL NOT NULL);
    INSERT INTO server VALUES (0);
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded_name TEXT NOT NULL UNIQUE,
        secret_hash TEXT NOT NULL
    );
    CREATE TABLE sign_ins (
        token_hash BLOB PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        expires REAL NOT NULL
    );
    CREATE INDEX sign_ins_by_player ON sign_ins (player);
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        white INTEGER REFERENCES players ON DELETE SET NULL,
        black INTEGER REFERENCES players ON DELETE SET NULL,
        status TEXT NOT NULL CHECK (status IN ('waiting', 'playing', 'finished')),
        created REAL NOT NULL,
        settings TEXT NOT NULL,
        progress TEXT NOT NULL
    );
    CREATE INDEX games_by_white ON games (white);
    CREATE INDEX games_by_black ON games (black);
    CREATE INDEX games_by_status ON games (status);
    """,
    # A cancelled game stays, so that its link can say so. Offers of a rematch lapse.
    """
    CREATE TABLE new_games (
        id TEXT PRIMARY KEY,
        white INTEGER REFERENCES players ON DELETE SET NULL,
        black INTEGER REFERENCES players ON DELETE SET NULL,
        status TEXT NOT NULL CHECK (status IN ('waiting', 'playing', 'finished', 'cancelled')),
        created REAL NOT NULL,
        settings TEXT NOT NULL,
        progress TEXT NOT NULL
    );
    INSERT INTO new_games SELECT * FROM games;
    DROP TABLE games;
    ALTER TABLE new_games RENAME TO games;
    CREATE INDEX games_by_white ON games (white);
    CREATE INDEX games_by_black ON games (black);
    CREATE INDEX games_by_status ON games (status);
    UPDATE games SET progress = json_set(progress, '$.offered_at', (SELECT uptime FROM server))
        WHERE json_extract(progress, '$.rematch_offer') IS NOT NULL;
    """,
)
"""Script n takes the schema from version n to n + 1. Only ever append to them."""

_LONGEST_STEP = 1.0
_SECONDS_BETWEEN_COMMITS = 0.008
"""Under load, so that many moves share the cost of one."""

Statement = tuple[str, Sequence[object] | Mapping[str, object]]


def connect(folder: Path) -> sqlite3.Connection:
    """Open the database at the current schema. Raises ValueError if that cannot be done."""
    path = folder / FILE_NAME
    try:
        connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise ValueError(f"{path} has schema {version}, which needs a later Pawnstorm")
        for setting in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "fullfsync=ON",  # on macOS, a plain sync may stay in the drive's cache
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            connection.execute(f"PRAGMA {setting}")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            connection.executescript(f"BEGIN; {script} PRAGMA user_version={number}; COMMIT;")
        sync_folder(folder)
    except sqlite3.Error as error:
        raise ValueError(f"cannot open {path}: {error}") from None
    return connection


class Database:
    def __init__(self, folder: Path) -> None:
        self._writer, self._reader = connect(folder), connect(folder)
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._committed_at = 0.0
        self._uptime: float
        self._stored_uptime: float = self.read("SELECT uptime FROM server")[0][0]
        self._uptime, self._read_at = self._stored_uptime, time.monotonic()

    def uptime(self) -> float:
        """What game clocks run on. It stands still while the server is down or cannot write.

        It must be read several times a second: a longer gap means that the server was frozen.
        """
        before, self._read_at = self._read_at, time.monotonic()
        self._uptime += min(self._read_at - before, _LONGEST_STEP)
        return self._uptime

    def _rewind(self) -> None:
        self._uptime, self._read_at = self._stored_uptime, time.monotonic()

    def read(self, query: str, *values: object) -> list[sqlite3.Row]:
        return self._reader.execute(query, values).fetchall()

    async def write(self, *statements: Statement) -> None:
        """All or none, and on disk when this returns.

        Raises sqlite3.IntegrityError for a broken constraint, and GameError if the disk fails.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        await asyncio.shield(done)

    async def _flush(self) -> None:
        while self._waiting:
            await asyncio.sleep(self._committed_at + _SECONDS_BETWEEN_COMMITS - time.monotonic())
            batch, self._waiting = self._waiting, []
            try:
                errors = await self._commit([statements for statements, _ in batch])
            except sqlite3.Error as error:
                with contextlib.suppress(sqlite3.Error):
                    self._writer.execute("ROLLBACK")
                self._rewind()
                errors = [
                    GameError("not_saved", f"the server could not save that: {error}")
                    for _ in batch
                ]
            for (_, done), failure in zip(batch, errors, strict=True):
                done.set_exception(failure) if failure else done.set_result(None)

    async def _commit(self, work: list[Sequence[Statement]]) -> list[Exception | None]:
        """Only what can wait for a lock or the disk is worth a change of threads."""
        execute, elsewhere = self._writer.execute, asyncio.get_running_loop().run_in_executor
        await elsewhere(self._thread, execute, "BEGIN IMMEDIATE")
        errors, uptime = list(map(self._attempt, work)), self.uptime()
        execute("UPDATE server SET uptime = ?", (uptime,))
        await elsewhere(self._thread, execute, "COMMIT")
        self._stored_uptime, self._committed_at = uptime, time.monotonic()
        return errors

    def _attempt(self, statements: Sequence[Statement]) -> Exception | None:
        execute, failure = self._writer.execute, None
        execute("SAVEPOINT one")
        try:
            for statement in statements:
                execute(*statement)
        except sqlite3.IntegrityError as error:
            execute("ROLLBACK TO one")
            failure = error
        execute("RELEASE one")
        return failure

    def close(self) -> None:
        self._thread.shutdown()
        self._reader.close()
        self._writer.close()
