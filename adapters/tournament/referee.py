"""Plays one game of a tournament. This is the job that a worker runs, here or on a cluster."""

import contextlib
import datetime
import itertools
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import chess
import chess.engine

from ...variants.endings import Ending
from ...variants.wording import side_name
from ..formats.pgn import termination_tag, write_game
from .adjudication import Adjudicator
from .comments import write_comment
from .conditions import Conditions
from .engines.base import Reply
from .engines.pipe import Fault
from .engines.pool import EnginePool, borrowed_pool
from .openings import Opening
from .players import Player
from .seat import Seat
from .steps import step_of


class Fixture(NamedTuple):
    number: int
    round: int
    white: Player
    black: Player
    opening: Opening
    conditions: Conditions
    seed: int
    is_return: bool = False
    """Whether it is the second game of its pair."""
    settings: Sequence[Mapping[str, str]] = ({}, {})
    """Options for this game, White's and Black's, that need no restart."""


class GameRecord(NamedTuple):
    """A line of `games.jsonl`."""

    number: int
    result: str
    termination: str
    opening: Opening
    pgn: str
    steps: str = ""
    """For a viewer that knows no rules; see `steps.py`."""
    last_lines: str = ""
    """Of an engine that forfeited."""


class Played(NamedTuple):
    record: GameRecord
    logs: dict[str, str]
    fingerprints: dict[str, dict[str, str]]
    """Both by the player's name."""


def play_game(fixture: Fixture) -> Played:
    """Raises ValueError where the run has to stop, through no fault of an engine's."""
    with borrowed_pool() as pool:
        return _Game(fixture).play(pool)


class _Game:
    def __init__(self, fixture: Fixture) -> None:
        self.fixture, self.conditions = fixture, fixture.conditions
        self.variant = fixture.conditions.variant
        self.board = fixture.opening.board(self.variant)
        # The seed does not depend on who else takes part, so a player can be added later.
        seed = f"{fixture.seed} {2 * fixture.round + fixture.is_return}"
        self.seats = {
            color: Seat(player, self.conditions, random.Random(f"{seed} {color}"))
            for color, player in ((chess.WHITE, fixture.white), (chess.BLACK, fixture.black))
        }
        self.replies: list[tuple[Reply, chess.Color, float | None]] = []
        """Each with its side, and the clock after it."""
        self.adjudicator = Adjudicator(self.conditions)
        self.last_lines = ""

    def play(self, pool: EnginePool) -> Played:
        ending, reason = self._contest(pool)
        engines = {seat.player.name: seat.engine for seat in self.seats.values() if seat.engine}
        for engine in engines.values():
            with contextlib.suppress(Fault):  # it is restarted, but the game stands
                if engine.pipe.fault is None:
                    engine.end_game(ending.result)
        logs = {name: engine.pipe.transcript.take_all() for name, engine in engines.items()}
        return Played(
            self._record(ending, reason),
            logs if self.conditions.log else {},
            {name: engine.fingerprint for name, engine in engines.items() if engine.fingerprint},
        )

    def _contest(self, pool: EnginePool) -> tuple[Ending, str]:
        board, seats = self.board, self.seats
        for color, settings in zip(seats, self.fixture.settings, strict=True):
            try:
                seats[color].sit_down(pool, board, settings)
            except Fault as fault:
                return self._forfeit(color, fault)
        last = None
        while (ending := self.variant.ending(board)) is None:
            if verdict := self.adjudicator.verdict(board):
                return verdict
            color, seat = board.turn, seats[board.turn]
            if last and last.engine and last.player.ponder:
                last.engine.ponder(board, self._limit(last))
            try:
                reply = seat.ask(board, self._limit(seat))
            except Fault as fault:
                return self._forfeit(color, fault)
            if (overrun := seat.charge(reply.seconds)) is not None:
                ending = self.variant.flag_fall(board)
                self.last_lines = seat.last_lines(f"it was {1000 * overrun:.1f} ms late")
                break
            if not reply.move:
                ending = Ending(not color, "resignation")
                break
            self.adjudicator.note(reply.score, color)
            self.replies.append((reply, color, seat.bank.left if seat.bank else None))
            board.push(reply.move)
            last = seat
        return ending, ending.describe(board.turn)

    def _limit(self, seat: Seat) -> chess.engine.Limit:
        limit = seat.player.pace.limit()
        if seat.bank:
            # An opponent without a clock is reported with the mover's own.
            white, black = (other.bank or seat.bank for other in self.seats.values())
            limit.white_clock, limit.white_inc = white.left, white.control.increment
            limit.black_clock, limit.black_inc = black.left, black.control.increment
            limit.remaining_moves = seat.bank.moves_to_go
        return limit

    def _forfeit(self, color: chess.Color, fault: Fault) -> tuple[Ending, str]:
        self.last_lines = self.seats[color].last_lines(f"it {fault}")
        return Ending(not color, fault.kind), f"{side_name(color)} forfeits: it {fault}"

    def _record(self, ending: Ending, reason: str) -> GameRecord:
        """All writing waits for the end: between moves, the processor's caches are cold."""
        fixture, replay, steps, san = self.fixture, self.board.root(), [], []
        for move in self.board.move_stack:
            steps.append(step_of(replay, move))
            san.append(replay.san_and_push(move))
        book = len(fixture.opening.moves)
        notes = enumerate(itertools.starmap(write_comment, self.replies), book + 1)
        comments = ({book: "book"} if book else {}) | {ply: note for ply, note in notes if note}
        tags = {
            "Event": "Pawnstorm match",
            "Date": datetime.date.today().strftime("%Y.%m.%d"),
            "Round": f"{fixture.round + 1}.{fixture.is_return + 1}",
            "White": fixture.white.name,
            "Black": fixture.black.name,
            "Result": ending.result,
            "GameNumber": str(fixture.number + 1),
            "PlyCount": str(len(san)),
            "Termination": termination_tag(ending.termination),
            "TerminationDetails": reason,
        }
        white, black = fixture.white.pace.time_control(), fixture.black.pace.time_control()
        if white == black:
            tags["TimeControl"] = white
        else:
            tags |= {"WhiteTimeControl": white, "BlackTimeControl": black}
        pgn = write_game(self.board, tags, comments, san)
        outcome = fixture.number, ending.result, ending.termination
        return GameRecord(*outcome, fixture.opening, pgn, " ".join(steps), self.last_lines)
