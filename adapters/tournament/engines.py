"""Talks UCI with one engine, and trusts nothing that it sends."""

import contextlib
import re
from collections.abc import Iterator
from typing import NamedTuple

import chess
import chess.engine

from ...variants import Variant
from ...variants.wording import quoted
from . import processes
from .engine_options import EngineOptions
from .pipe import Pipe
from .players import Player

_MAX_DECLARATIONS = 5000
_REMARK = b"info string "
_OUR_NAME = re.compile(r"id\s+name\s+Pawnstorm")
_SCORE = re.compile(rb" score (cp|mate) ([-+]?\d{1,9})\b")
_DEPTH = re.compile(rb" depth (\d{1,9})\b")


class Reply(NamedTuple):
    move: chess.Move
    seconds: float = 0.0
    score: chess.engine.Score | None = None
    """For the side that moved."""
    depth: int | None = None


class Engine:
    """Every method but `close` raises `Fault` if the engine misbehaves."""

    def __init__(self, player: Player) -> None:
        self._player, self._pipe = player, Pipe(self._hear)
        self._options = EngineOptions(self._pipe.send)
        self._is_greeting = False
        self._declarations: list[str] = []
        self._last_info = self._last_remark = b""
        self._variant_name = ""
        self._position: _PositionLine | None = None
        """None until the engine has been told of the game."""

    @classmethod
    async def start(
        cls, player: Player, variant: Variant, patience: float, syzygy: str | None = None
    ) -> "Engine":
        """Raises ValueError if the player cannot be set up as it was asked for."""
        engine = cls(player)
        await engine._pipe.open(processes.command_line(player.command))
        try:
            with engine._pipe.deadline(patience), engine._refusal_is_a_crash():
                await engine._set_up(variant, syzygy)
        except BaseException:
            await engine.close()
            raise
        return engine

    @property
    def is_sound(self) -> bool:
        return self._pipe.fault is None

    def new_game(self, seed: int | None) -> None:
        """Until the next call, the board given to `play` may only gain moves."""
        self._position = None
        if seed is not None:
            with self._refusal_is_a_crash():
                self._options.set("Seed", seed)

    async def play(
        self, board: chess.Board, limit: chess.engine.Limit, seconds: float, patience: float
    ) -> Reply:
        """Waits `patience` seconds for the engine to be ready, and then `seconds` for its move."""
        pipe = self._pipe
        if self._position is None:
            with pipe.deadline(patience), self._refusal_is_a_crash():
                await self._announce_game(board)
            self._position = _PositionLine(board)
        else:
            self._options.press_buttons()
        pipe.send(self._position.of(board))
        self._last_info = b""
        with pipe.deadline(seconds):
            answer, taken = await pipe.ask(_go_line(limit), b"bestmove")
        word = b"".join(answer.split()[1:2]).decode(errors="replace")
        try:
            move = board.parse_uci(word.lower())
        except ValueError:
            move = chess.Move.null()
        if not move:
            raise pipe.fail("illegal_move", f"played the illegal move {quoted(word)}")
        return Reply(move, taken, *_opinion(self._last_info))

    async def close(self) -> None:
        await self._pipe.close("quit")

    def _hear(self, line: bytes) -> None:
        """Only keeps lines: of a move's many `info`s, just the last is parsed."""
        if line.startswith(_REMARK):
            self._last_remark = line.removeprefix(_REMARK)
        elif line.startswith(b"info"):
            if b" score " in line and (b" multipv " not in line or b" multipv 1 " in line):
                self._last_info = line
        elif self._is_greeting and line.startswith((b"id", b"option")):
            self._declarations.append(line.decode(errors="replace"))

    async def _set_up(self, variant: Variant, syzygy: str | None) -> None:
        options = self._options
        await self._greet()
        wanted = variant.empty_board()
        if wanted.chess960 and "UCI_Chess960" not in options:
            raise ValueError("it does not play Chess960")
        name, alias, rules = str(wanted.uci_variant), variant.uci_alias(), variant.uci_options()
        if not {name, alias} & set(options.variants()):
            # Fairy-Stockfish lists a variant only once an option has loaded it.
            await self._greet()
        if name in options.variants() and all(rule in options for rule in rules):
            self._variant_name = name
            for rule, value in rules.items():
                options.set(rule, value)
        elif alias and alias in options.variants():
            self._variant_name = alias
        else:
            raise ValueError(f"it does not play this variant: {variant.describe()}")
        if syzygy and not self._sets_itself("SyzygyPath"):
            options.set("SyzygyPath", syzygy)
        await self._pipe.ask("isready", b"readyok")
        # Other engines chat as they start, but Pawnstorm speaks only of what it cannot use.
        if self._last_remark and any(map(_OUR_NAME.match, self._declarations)):
            raise ValueError(self._last_remark.decode(errors="replace"))

    async def _greet(self) -> None:
        """Learn the engine's options, and set the player's."""
        self._is_greeting, self._declarations = True, []
        await self._pipe.ask("uci", b"uciok")
        self._is_greeting = False
        for line in self._declarations[:_MAX_DECLARATIONS]:
            self._options.declare(line)
        for name, text in self._player.options:
            self._options.set_from_text(name, text)

    def _sets_itself(self, option: str) -> bool:
        return any(name.lower() == option.lower() for name, _ in self._player.options)

    async def _announce_game(self, board: chess.Board) -> None:
        options = self._options
        if not self._sets_itself("UCI_AnalyseMode"):
            options.set("UCI_AnalyseMode", False)
        options.set("Ponder", False)
        options.press_buttons()
        self._pipe.send("ucinewgame")
        options.send_opponent()
        await self._pipe.ask("isready", b"readyok")
        options.set("UCI_Variant", self._variant_name)
        options.set("UCI_Chess960", board.chess960)

    @contextlib.contextmanager
    def _refusal_is_a_crash(self) -> Iterator[None]:
        """For an option that refuses its own default, or a value of the referee's."""
        try:
            yield
        except chess.engine.EngineError as error:
            raise self._pipe.fail("crash", f"broke off: {error}") from None


class _PositionLine:
    """One game's `position` command. Each move is spelled once."""

    def __init__(self, board: chess.Board) -> None:
        fen = board.root().fen(shredder=board.chess960, en_passant="fen")
        is_usual = board.uci_variant == "chess" and fen == chess.STARTING_FEN
        self._line, self._plies = "position startpos" if is_usual else f"position fen {fen}", 0

    def of(self, board: chess.Board) -> str:
        for move in board.move_stack[self._plies :]:
            self._line += f" {move.uci()}" if self._plies else f" moves {move.uci()}"
            self._plies += 1
        return self._line


def _go_line(limit: chess.engine.Limit) -> str:
    fields = {
        "wtime": _milliseconds(limit.white_clock, least=1),
        "btime": _milliseconds(limit.black_clock, least=1),
        "winc": _milliseconds(limit.white_inc, least=0),
        "binc": _milliseconds(limit.black_inc, least=0),
        "movestogo": limit.remaining_moves,
        "depth": limit.depth,
        "nodes": limit.nodes,
        "movetime": _milliseconds(limit.time, least=1),
    }
    return "go" + "".join(f" {key} {value}" for key, value in fields.items() if value is not None)


def _milliseconds(seconds: float | None, least: int) -> int | None:
    return None if seconds is None else max(least, round(seconds * 1000))


def _opinion(info: bytes) -> tuple[chess.engine.Score | None, int | None]:
    score, depth = _SCORE.search(info), _DEPTH.search(info)
    if not score:
        return None, None
    kind = chess.engine.Cp if score[1] == b"cp" else chess.engine.Mate
    return kind(int(score[2])), int(depth[1]) if depth else None
