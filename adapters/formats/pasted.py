"""Tells what a person has pasted or chosen to open: a link, a position or games."""

import contextlib
import itertools
import re
from typing import TypedDict

from ..common.errors import GameError
from ..common.text import printable, tidied
from .links import read_link
from .pgn import BadGame, GameText, split_games
from .pgn.draft import Draft

MAX_MB, MAX_GAMES = 8, 500
_TAG = re.compile(r'^\s*\[\w+\s+["\u201c]', re.MULTILINE)
_ADDRESS = re.compile(r"#(?:game(?:=|%3[Dd]))?([0-9][\w-]*(?:\s+[\w-]+){0,200})", re.ASCII)
_CODE = re.compile(r"(?<![\w/.-])[12][\w-]{10,}", re.ASCII)
_RANK = r"[pnbrqkPNBRQK1-8.~]{1,8}"
_FEN = re.compile(
    rf"(?<![\w.])({_RANK}(?:/{_RANK}){{6,8}})(?![\w/])"
    r"((?: [wbWB]\b)(?: (?:-|[KQkqA-Ha-h]{1,4}\b) (?:-|[a-h][36]\b)(?: [0-9]+){0,2}"
    r"| [KQkq]{1,4}\b)?)?"
)
_MOVES = re.compile(r"\b[0-9]+\.+ ?[a-hKQRBNO]")
_MOST_TRIES = 20


class Found(TypedDict, total=False):
    """Each has a title and one of the others."""

    title: str
    link: str
    fen: str
    pgn: str


def identify(text: str) -> list[Found]:
    """Raises GameError for a link that is damaged, and where there is nothing to open."""
    if len(text) > MAX_MB << 20:
        raise GameError("bad_pgn", f"that is larger than the limit of {MAX_MB} MB")
    text = tidied(text)
    if not _TAG.search(text):
        if link := _link_in(text):
            return [{"title": "A game", "link": link}]
        if (fen := _FEN.search(re.sub("%20|_", " ", text))) and not _MOVES.search(text):
            return [{"title": "A position", "fen": fen[1] + (fen[2] or "")}]
        if re.match(r"\s*https?://\S+\s*$", text):
            raise GameError("bad_link", "that link holds no game; paste the game's PGN instead")
    games = list(itertools.islice(split_games(text), MAX_GAMES + 1))
    if not games:
        raise GameError("bad_pgn", "there is no game, position or link in that")
    if len(games) > MAX_GAMES:
        raise GameError("bad_pgn", f"that has more than {MAX_GAMES} games; use a smaller file")
    return [{"title": _title(game), "pgn": game.text} for game in games]


def _link_in(text: str) -> str | None:
    """Mail programs break a long link into lines, so the words after it may belong to it."""
    tries: list[str] = []
    for address in itertools.islice(_ADDRESS.finditer(text), _MOST_TRIES):
        tries += itertools.accumulate(address[1].split())
    is_address = bool(tries) and len(tries[0]) > 4
    tries += (code[0] for code in itertools.islice(_CODE.finditer(text), _MOST_TRIES))
    for code in tries:
        with contextlib.suppress(GameError):
            read_link(code)
            return code
    if is_address:
        read_link(tries[0])
    return None


def _title(game: GameText) -> str:
    try:
        tags = Draft(game).tags
    except BadGame:
        tags = {}
    players = " - ".join(tags.get(side, "?") for side in ("White", "Black"))
    known = [players, tags.get("Result", "*"), tags.get("Date", "?")]
    told = ", ".join(part for part in known if part.strip("?-*. "))
    return printable(f"{game.number}. {told or 'A game'}")[:120]
