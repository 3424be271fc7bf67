"""Players: their names, secrets and sign-ins."""

import asyncio
import hashlib
import secrets
import sqlite3
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import argon2

from ..common.errors import GameError
from . import limits
from .database import Database, Statement
from .limits import Window

COOKIE = "pawnstorm"
GONE = "Deleted player"
_NAME_LENGTHS, _SECRET_LENGTHS = range(2, 25), range(4, 129)
_HASHER = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_HASHING_THREADS = 2


class Player(NamedTuple):
    id: int
    name: str


def folded(name: str) -> str:
    """What must be unique: the same for any letter case or look-alike form."""
    return " ".join(
        unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split()
    )


def _read_name(given: object) -> str:
    name = " ".join(unicodedata.normalize("NFC", given).split()) if isinstance(given, str) else ""
    if len(name) not in _NAME_LENGTHS or not name.isprintable():
        raise ValueError("a name has 2 to 24 printable characters")
    return name


def _read_secret(given: object) -> bytes:
    if not isinstance(given, str) or len(given) not in _SECRET_LENGTHS:
        raise ValueError("a PIN or password is a text of 4 to 128 characters")
    return unicodedata.normalize("NFKC", given).encode(errors="surrogatepass")


def replacing_secret(player: int, secret: object) -> list[Statement]:
    """Also signs the player out everywhere. It takes a while, so keep it off the event loop."""
    return [
        (
            "UPDATE players SET secret_hash = ? WHERE id = ?",
            (_HASHER.hash(_read_secret(secret)), player),
        ),
        ("DELETE FROM sign_ins WHERE player = ?", (player,)),
    ]


def _matches(secret_hash: str, secret: bytes) -> bool:
    try:
        return _HASHER.verify(secret_hash, secret)
    except argon2.exceptions.VerificationError:
        return False


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._threads = ThreadPoolExecutor(_HASHING_THREADS)
        self._sign_ups, self._hashes = (
            Window(limits.SIGN_UPS_PER_ADDRESS),
            Window(limits.HASHES_PER_NAME),
        )
        self._by_name = [Window(rate) for rate in limits.GUESSES_PER_NAME]
        self._by_address = Window(limits.GUESSES_PER_ADDRESS)
        self._by_both = Window((1, limits.GUESSES_PER_ADDRESS[1]))

    def player_with(self, token: str | None) -> Player | None:
        rows = self._database.read(
            "SELECT id, name FROM players JOIN sign_ins ON player = id"
            " WHERE token_hash = ? AND expires > ?",
            _digest(token or ""),
            time.time(),
        )
        return Player(*rows[0]) if rows else None

    async def sign_up(self, name: object, secret: object, address: str) -> Player:
        name, secret = _read_name(name), _read_secret(secret)
        taken = GameError("name_taken", "that name is taken")
        if folded(name) == folded(GONE) or self._find(name):
            raise taken
        self._sign_ups.admit("new players from this address", address)
        secret_hash = await asyncio.wrap_future(self._threads.submit(_HASHER.hash, secret))
        insert = "INSERT INTO players (name, folded_name, secret_hash) VALUES (?, ?, ?)"
        try:
            await self._database.write((insert, (name, folded(name), secret_hash)))
        except sqlite3.IntegrityError:
            raise taken from None
        return Player(self._find(name)[0]["id"], name)

    async def verify(self, name: object, secret: object, address: str) -> Player:
        """Raises GameError for a wrong guess, or one too many.

        An address that has guessed wrong too often still gets one try at each name that it has
        not lately missed, so one pupil cannot lock a class out.
        """
        name, secret = _read_name(name), _read_secret(secret)
        wrong, rows = GameError("wrong_secret", "the name or the PIN is wrong"), self._find(name)
        if not rows:
            raise wrong
        # A new secret has a new hash, and so starts with no guesses against it.
        target = rows[0]["secret_hash"]
        waits = [window.wait(target) for window in self._by_name]
        waits.append(min(self._by_address.wait(address), self._by_both.wait((address, target))))
        limits.refuse_while(max(waits), "wrong guesses")
        self._hashes.admit("sign-ins", rows[0]["id"])
        # A guess counts as wrong until it proves right, so that many at once gain nothing.
        counts = [(window, target) for window in self._by_name]
        counts += [(self._by_address, address), (self._by_both, (address, target))]
        for window, key in counts:
            window.note(key)
        if not await asyncio.wrap_future(self._threads.submit(_matches, target, secret)):
            raise wrong
        for window, key in counts:
            window.retract(key)
        return Player(rows[0]["id"], rows[0]["name"])

    async def sign_in(self, player: Player) -> str:
        """A new token. Only its hash is stored."""
        token, expires = secrets.token_urlsafe(32), time.time() + limits.SIGN_IN_DAYS * 86_400
        await self._database.write(
            ("INSERT INTO sign_ins VALUES (?, ?, ?)", (_digest(token), player.id, expires)),
            (
                "DELETE FROM sign_ins WHERE token_hash IN (SELECT token_hash FROM sign_ins"
                " WHERE player = ? ORDER BY expires DESC LIMIT -1 OFFSET ?)",
                (player.id, limits.SIGN_INS_PER_PLAYER),
            ),
        )
        return token

    async def sign_out(self, token: str) -> None:
        await self._database.write(("DELETE FROM sign_ins WHERE token_hash = ?", (_digest(token),)))

    async def change_secret(self, player: Player, secret: object) -> None:
        statements = await asyncio.wrap_future(
            self._threads.submit(replacing_secret, player.id, secret)
        )
        await self._database.write(*statements)

    async def delete(self, player: Player) -> None:
        """Opponents keep their finished games. A game that is nobody's any more goes."""
        await self._database.write(
            ("DELETE FROM players WHERE id = ?", (player.id,)),
            ("DELETE FROM games WHERE white IS NULL AND black IS NULL", ()),
        )

    def _find(self, name: str) -> list[sqlite3.Row]:
        return self._database.read("SELECT * FROM players WHERE folded_name = ?", folded(name))
