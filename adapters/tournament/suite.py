"""Test positions: an EPD file's problems, and whether a player solves them."""

import contextlib
import random
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import chess

from ...variants import Variant, suggested_variant, variant_for_fen
from ...variants.wording import quoted
from ..common.text import printable, read_text
from ..formats.epd import PositionLine, read_positions
from ..formats.notation import read_move
from .conditions import Conditions
from .engines.base import Reply
from .engines.pipe import Fault
from .engines.pool import borrowed_pool
from .players import Player
from .seat import Seat

_MATE = re.compile(r"#?([-+]?[0-9]{1,4})")
_NO_MOVE = re.compile(r"(?i)[!?]+|e\.?p\.?|\d+\.+")


class Problem(NamedTuple):
    line: int
    name: str
    variant: Variant
    fen: str
    best: tuple[chess.Move, ...]
    avoid: tuple[chess.Move, ...]
    mate: int | None
    """In moves; negative if the side to move is mated."""

    def wanted(self) -> str:
        board = self.variant.board(self.fen)
        best, avoid = (" or ".join(map(board.san, moves)) for moves in (self.best, self.avoid))
        mate = self.mate and f"{'mate' if self.mate > 0 else 'mated'} in {abs(self.mate)}"
        return ", ".join(filter(None, [best, avoid and f"not {avoid}", mate or ""]))


class Attempt(NamedTuple):
    problem: Problem
    reply: Reply
    fault: str = ""

    @property
    def mate(self) -> int | None:
        """What the board shows, or else what the player claims."""
        board, (move, _, score, *_) = self.problem.variant.board(self.problem.fen), self.reply
        if not move:
            return None
        board.push(move)
        if (ending := self.problem.variant.ending(board)) and ending.winner == (not board.turn):
            return 1
        claimed = score.mate() if score and not ending else None
        return None if claimed == 1 else claimed or None

    @property
    def is_solved(self) -> bool:
        """All that the line asks for has to hold."""
        problem, move = self.problem, self.reply.move
        if not move or move in problem.avoid or (problem.best and move not in problem.best):
            return False
        return problem.mate is None or 0 < (self.mate or 0) / problem.mate <= 1

    def played(self) -> str:
        if not self.reply.move:
            return f"nothing: it {self.fault or 'resigned'}"
        move = self.problem.variant.board(self.problem.fen).san(self.reply.move)
        centipawns = self.reply.score.score() if self.reply.score else None
        score = (
            f"#{self.mate}" if self.mate else centipawns is not None and f"{centipawns / 100:+.2f}"
        )
        return f"{move} ({score})" if score else move

    def as_json(self) -> dict[str, Any]:
        problem, reply = self.problem, self.reply
        return {
            "id": problem.name,
            "line": problem.line,
            "fen": problem.fen,
            "solved": self.is_solved,
            "move": reply.move.uci() if reply.move else None,
            "bm": [move.uci() for move in problem.best],
            "am": [move.uci() for move in problem.avoid],
            "dm": problem.mate,
            "cp": reply.score.score() if reply.score else None,
            "mate": self.mate,
            "depth": reply.depth,
            "nodes": reply.nodes,
            "seconds": reply.seconds,
            "fault": self.fault or None,
        }


def read_problems(path: Path, variant: Variant, skip: Callable[[str], None]) -> list[Problem]:
    """A bad line spoils only itself. Raises ValueError if there is no problem at all."""
    problems, objections = [], []
    for found in read_positions(read_text(path)):
        try:
            problems.append(_problem(found, variant))
        except ValueError as error:
            objections.append(f"line {found.line}: {error}")
    if not problems:
        raise ValueError(f"{path} holds no problem{f': {objections[0]}' if objections else ''}")
    for objection in objections:
        skip(f"{path}: skipped {objection}")
    return problems


def _problem(found: PositionLine, assumed: Variant) -> Problem:
    variant = variant_for_fen(found.fen, suggested_variant(found.fen, assumed))
    operations = found.operations()
    board, mates = variant.board(found.fen), operations.get("dm", "").split()[:1]
    if variant.ending(board) and not any(board.legal_moves):
        raise ValueError("the game is already over")
    best, avoid = (
        [
            word
            for word in re.split(r"[\s,/]+", operations.get(code, ""))
            if word and not _NO_MOVE.fullmatch(word)
        ]
        for code in ("bm", "am")
    )
    mates += [word for word in best if word.startswith("#")]
    numbers = [_MATE.fullmatch(word) for word in mates]
    if not all(number and int(number[1]) for number in numbers):
        raise ValueError(f"a mate is a number of moves, unlike {quoted(' '.join(mates))}")
    if not (best or avoid or mates):
        raise ValueError("it has no bm, am or dm")
    return Problem(
        found.line,
        printable(operations.get("id", "")) or f"line {found.line}",
        variant,
        board.fen(),
        tuple(read_move(board, word) for word in best if word not in mates),
        tuple(read_move(board, word) for word in avoid),
        int(mates[0].removeprefix("#")) if mates else None,
    )


def attempt(job: tuple[Problem, Player, Conditions]) -> Attempt:
    """A worker's job. Each problem is a new game, so none profits from another."""
    problem, player, conditions = job
    seat = Seat(player, conditions, random.Random(problem.fen))
    board = problem.variant.board(problem.fen)
    with borrowed_pool() as pool:
        try:
            seat.sit_down(pool, board)
            reply = seat.ask(board, player.pace.limit())
        except Fault as fault:
            return Attempt(problem, Reply(chess.Move.null()), str(fault))
        if seat.engine:
            with contextlib.suppress(Fault):
                seat.engine.end_game("*")
    return Attempt(problem, reply)
