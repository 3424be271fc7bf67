"""Plays one game of a tournament. This is the job that a worker runs, here or on a cluster."""

import datetime
import random
from collections.abc import Sequence
from typing import NamedTuple

import chess
import chess.engine

from ...variants.endings import Ending
from ...variants.wording import side_name
from ..common.clock import TimeBank, TimeControl
from ..formats.pgn import termination_tag, write_game
from .engines import Engine, Reply
from .openings import Opening
from .pipe import Fault
from .players import Pace, Player
from .pool import EnginePool, borrowed_pool
from .settings import Conditions
from .simple_players import SIMPLE_PLAYERS

_GRACE_SECONDS = 2.0
"""How long after its flag has fallen an engine may still answer without being restarted."""
_MOVETIME_GRACE_SECONDS = 5.0
_MATE = 100_000


class Fixture(NamedTuple):
    number: int
    round: int
    white: Player
    black: Player
    opening: Opening
    conditions: Conditions
    seed: int


class GameRecord(NamedTuple):
    number: int
    result: str
    termination: str
    opening: Opening
    pgn: str


def check_players(players: Sequence[Player], conditions: Conditions) -> None:
    """Start each engine once. Raises ValueError, naming the player, if one cannot play."""
    with borrowed_pool() as pool:
        for player in players:
            try:
                if not player.simple:
                    pool.loop.run_until_complete(pool.engine(player, conditions))
            except (ValueError, Fault) as error:
                raise ValueError(f"{player.name} cannot play: {error}") from None


def play_game(fixture: Fixture) -> GameRecord:
    with borrowed_pool() as pool:
        return pool.loop.run_until_complete(_Game(fixture).play(pool))


class _Side:
    """A player during one game."""

    def __init__(self, player: Player, seed: str) -> None:
        self.player, self.rng = player, random.Random(seed)
        self.engine: Engine | None = None
        pace = player.pace
        control = None if pace.seconds is None else TimeControl(pace.seconds, pace.increment)
        self.bank = TimeBank(control, pace.moves) if control else None

    async def sit_down(self, pool: EnginePool, conditions: Conditions) -> None:
        if self.player.simple:
            return
        try:
            self.engine = await pool.engine(self.player, conditions)
        except ValueError as error:  # no fault of the engine's: the run has to stop
            raise ValueError(f"{self.player.name} cannot play: {error}") from None
        given = {name.lower() for name, _ in self.player.options}
        wants_seed = "level" in given or "uci_limitstrength" in given
        seed = self.rng.randrange(1, 1 << 31) if wants_seed and "seed" not in given else None
        self.engine.new_game(seed)

    def seconds_to_wait(self, timeout: float) -> float:
        if self.bank:
            return self.bank.left + _GRACE_SECONDS
        movetime = self.player.pace.movetime
        return timeout if movetime is None else movetime / 1000 + _MOVETIME_GRACE_SECONDS

    def charge(self, seconds: float) -> bool:
        """Take a move's time from the clock. False if the flag has fallen."""
        if self.bank:
            if not self.bank.charge(seconds):
                return False
            self.bank.credit_move()
        return True


class _Game:
    def __init__(self, fixture: Fixture) -> None:
        self.fixture, self.conditions = fixture, fixture.conditions
        self.variant = fixture.conditions.variant
        self.board = fixture.opening.board(self.variant)
        self.sides = {
            color: _Side(player, f"{fixture.seed} {fixture.number} {color}")
            for color, player in ((chess.WHITE, fixture.white), (chess.BLACK, fixture.black))
        }
        self.comments = {len(self.board.move_stack): "book"} if self.board.move_stack else {}
        self.scores: list[int | None] = []
        """From White's side."""

    async def play(self, pool: EnginePool) -> GameRecord:
        board = self.board
        for color, side in self.sides.items():
            try:
                await side.sit_down(pool, self.conditions)
            except Fault as fault:
                return self._forfeit(color, fault)
        while (ending := self.variant.ending(board)) is None:
            if verdict := self._adjudication():
                return self._record(verdict, verdict.describe(board.turn))
            side = self.sides[board.turn]
            try:
                reply = await self._ask(side)
            except Fault as fault:
                return self._forfeit(board.turn, fault)
            if not side.charge(reply.seconds):
                ending = self.variant.flag_fall(board)
                break
            self._note(reply, side)
            board.push(reply.move)
        return self._record(ending, ending.describe(board.turn))

    async def _ask(self, side: _Side) -> Reply:
        if side.engine is None:
            return Reply(SIMPLE_PLAYERS[str(side.player.simple)](self.board, side.rng))
        timeout = self.conditions.timeout
        limit = self._limit(side.player.pace, side)
        return await side.engine.play(self.board, limit, side.seconds_to_wait(timeout), timeout)

    def _limit(self, pace: Pace, side: _Side) -> chess.engine.Limit:
        seconds = None if pace.movetime is None else pace.movetime / 1000
        limit = chess.engine.Limit(time=seconds, nodes=pace.nodes, depth=pace.depth)
        if side.bank:
            # An opponent without a clock is reported with the mover's own.
            white, black = (other.bank or side.bank for other in self.sides.values())
            limit.white_clock, limit.white_inc = white.left, white.control.increment
            limit.black_clock, limit.black_inc = black.left, black.control.increment
            limit.remaining_moves = side.bank.moves_to_go
        return limit

    def _note(self, reply: Reply, side: _Side) -> None:
        notes, score = [], reply.score
        if score is not None:
            score = score if self.board.turn == chess.WHITE else -score
            value = f"#{score.mate()}" if score.is_mate() else f"{(score.score() or 0) / 100:.2f}"
            notes.append(f"[%eval {value}{'' if reply.depth is None else f',{reply.depth}'}]")
        if side.bank:
            minutes, milliseconds = divmod(round(side.bank.left * 1000), 60_000)
            notes.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}]")
        if notes:
            self.comments[len(self.board.move_stack) + 1] = " ".join(notes)
        self.scores.append(None if score is None else score.score(mate_score=_MATE))

    def _last_scores(self, moves: int) -> list[int]:
        """Both sides' scores over their last moves, or nothing unless all are there."""
        scores = [score for score in self.scores[-2 * moves :] if score is not None]
        return scores if len(scores) == 2 * moves else []

    def _adjudication(self) -> Ending | None:
        draw, resign = self.conditions.draw, self.conditions.resign
        scores = self._last_scores(resign.moves) if resign else []
        if resign and scores and max(min(scores), -max(scores)) >= resign.centipawns:
            return Ending(scores[0] > 0, "adjudication")
        scores = self._last_scores(draw.moves) if draw else []
        late = draw and self.board.fullmove_number > draw.from_move
        if draw and late and scores and max(map(abs, scores)) <= draw.centipawns:
            return Ending(None, "adjudication")
        return None

    def _forfeit(self, color: chess.Color, fault: Fault) -> GameRecord:
        return self._record(
            Ending(not color, fault.kind), f"{side_name(color)} forfeits: it {fault}"
        )

    def _record(self, ending: Ending, reason: str) -> GameRecord:
        fixture, plies = self.fixture, len(self.board.move_stack)
        tags = {
            "Event": "Pawnstorm match",
            "Date": datetime.date.today().strftime("%Y.%m.%d"),
            "Round": f"{fixture.round + 1}.{fixture.number % 2 + 1}",
            "White": fixture.white.name,
            "Black": fixture.black.name,
            "Result": ending.result,
            "GameNumber": str(fixture.number + 1),
            "PlyCount": str(plies),
            "Termination": termination_tag(ending.termination),
            "TerminationDetails": reason,
        }
        white, black = fixture.white.pace.time_control(), fixture.black.pace.time_control()
        if white == black:
            tags["TimeControl"] = white
        else:
            tags |= {"WhiteTimeControl": white, "BlackTimeControl": black}
        pgn = write_game(self.board, tags, self.comments)
        return GameRecord(fixture.number, ending.result, ending.termination, fixture.opening, pgn)
