"""A game with its settings, the computer as its opponent and coach, and its stored forms."""

import random
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Unpack

import chess

from ...engine.records import TimeLeft
from ...engine.timing import Timer
from ...variants.wording import side_name
from ..analysis.analyse import DEFAULT_SECONDS, Analyser, Settings
from ..analysis.results import Analysis
from ..coach.hints import HINT_SECONDS, Hint, hint_limits
from ..coach.records import Judgement, Review
from ..coach.review import JUDGE_SECONDS, REVIEW_SECONDS, judge_move, review_game
from ..coach.threats import Threats, find_threats
from ..common.checks import DefaultText, read_color, read_seconds, read_string, read_whole
from ..common.clock import Clock, read_time_control
from ..common.diagram import castles_among
from ..common.errors import GameError
from ..common.records import color_name, fields_of, read_fields
from ..common.stopping import Searches
from ..common.syzygy import Folders, problems_with, read_syzygy
from ..formats import links, saved
from ..formats.pgn import find_game, split_games
from ..formats.record import Record
from . import setup
from .base import AGREED_DRAW, BaseGame, Side, step
from .computer import Computer
from .state import State, clock_state, side_or_none

_DEFAULT_LEVEL = DefaultText("normal")


class Game(BaseGame):
    """One game. Any thread may call any method, also while `reply` is thinking.

    A refusal raises a ValueError and changes nothing: python-chess's InvalidMoveError,
    IllegalMoveError or AmbiguousMoveError for a move, and GameError for the wrong moment.
    A game can be pickled and copied.
    """

    def __init__(
        self,
        variant: str | None = None,
        *,
        level: str = _DEFAULT_LEVEL,
        human: str = "white",
        fen: str | None = None,
        clock: str | float | None = None,
        start: str = "classic",
        double_step: bool = True,
        en_passant: bool = True,
        no_move: str = "draw",
        odds: str | int | None = None,
        odds_by: str | None = None,
        take_backs: bool = True,
        touch_move: bool = False,
        seed: int | None = None,
        now: Callable[[], float] = time.monotonic,
        elo: int | None = None,
        white: str | None = None,
        black: str | None = None,
        start_number: int | None = None,
        syzygy: Folders = None,
        **options: str | bool,
    ) -> None:
        """docs/game.md explains the settings. `now` is the clock's source of seconds.

        `options` are those of variants that have no parameter here.
        """
        given = read_fields((setup.Opening, setup.Playing), locals())
        self.seed: int = seed or random.randint(1, 2**31 - 1)
        rng = random.Random(self.seed)
        self._skill = setup.read_skill(level, elo)
        self._white: str | None = white
        self._black: str | None = black
        self.syzygy, self._searches = read_syzygy(syzygy), Searches()
        human = color_name(rng.random() < 0.5) if given["human"] == "random" else given["human"]

        options.update(start=start, double_step=double_step, en_passant=en_passant, no_move=no_move)
        rules, board = setup.first_board(variant, options, fen, start_number, rng)
        if odds not in (None, "none", 0):
            giver = read_color("odds_by", odds_by or human != "white")
            board = setup.with_odds(rules, board, odds, giver)

        control = read_time_control(clock)
        super().__init__(human, take_backs, touch_move, Clock(control, now) if control else None)
        self._load(Record(rules, board, None))

    @classmethod
    def from_link(cls, link: str, **settings: Any) -> "Game":
        """The game in a link code. `settings` may change who plays, and how, from here on."""
        return cls.from_record(links.read_link(read_string("link", link)), settings)

    @classmethod
    def from_pgn(cls, pgn: str, number: int = 1, **settings: Any) -> "Game":
        """A game of a PGN text. One that Pawnstorm did not save opens for two people."""
        number = read_whole("number", number)
        source = find_game(split_games(read_string("pgn", pgn)), number)
        return cls.from_record(saved.read_record(source), settings)

    @classmethod
    def from_record(cls, record: Record, settings: dict[str, Any]) -> "Game":
        """The game that `record` gave."""
        if fixed := sorted(settings.keys() - {*fields_of(setup.Playing), "now", "syzygy"}):
            raise ValueError(f"{fixed[0]} cannot be set for a game that has begun")
        kept: dict[str, Any] = {"human": record.human, "white": record.white, "black": record.black}
        kept |= {
            "level": DefaultText(record.level),
            "elo": None if "level" in settings else record.elo,
            "take_backs": record.take_backs,
            "touch_move": record.touch_move,
        }
        game = cls(**kept | settings)
        if record.control and record.times and "clock" not in settings:
            game._clock = Clock(record.control, settings.get("now", time.monotonic))
            game._clock.restore(record.times)
        game._load(record)
        return game

    def _load(self, record: Record) -> None:
        super()._load(record)
        self._original = record.original
        self._computer = Computer(self.variant, self.syzygy)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_searches": Searches()}

    # The players

    @property
    def level(self) -> str:
        """The computer's, or the one nearest to `elo`. A new one counts from its next move."""
        return self._skill.level

    @level.setter
    def level(self, level: str) -> None:
        self._skill = setup.read_skill(level, None)

    @property
    def elo(self) -> int | None:
        """The computer's rating, or None while it plays by `level`."""
        return self._skill.elo

    @elo.setter
    def elo(self, elo: int | None) -> None:
        self._skill = setup.read_skill(DefaultText(self.level), elo)

    @property
    def white(self) -> str | None:
        """The player's name, if one was given."""
        return self._white

    @white.setter
    def white(self, name: str | None) -> None:
        self._white = read_fields([setup.Playing], {"white": name})["white"]

    @property
    def black(self) -> str | None:
        return self._black

    @black.setter
    def black(self, name: str | None) -> None:
        self._black = read_fields([setup.Playing], {"black": name})["black"]

    @property
    def problems(self) -> list[str]:
        """What was wrong with its PGN, and the tablebase files and folders that are skipped."""
        return [*(self._original.problems if self._original else ()), *problems_with(self.syzygy)]

    # The game as it is shown and stored

    @step
    def state(self) -> State:
        """Everything that a front end shows, ready for JSON."""
        board, ending, skill = self._board, self._ending, self._skill
        allowed = [] if ending else self._allowed_moves()
        return {
            "variant": self.variant.name,
            "rules": self.variant.rule_settings or None,
            "level": skill.level,
            "elo": skill.elo,
            "human": self.human,
            "white": self._white,
            "black": self._black,
            "start_fen": self._start_fen,
            "fen": board.fen(),
            "turn": color_name(board.turn),
            "check": board.is_check(),
            "moves": [move.uci() for move in board.move_stack],
            "san": list(self._san),
            "legal": sorted(move.uci() for move in allowed),
            "castles": castles_among(board, allowed),
            "result": ending.result if ending else "*",
            "termination": ending.termination if ending else None,
            "winner": side_or_none(ending.winner) if ending else None,
            "message": ending.describe(board.turn) if ending else None,
            "computer_to_move": not ending and not self._is_human(board.turn),
            "draw_offer": side_or_none(self._draw_offer),
            "can_take_back": self._objection_to_take_back() is None,
            "touch_move": self.touch_move,
            "touched": None if self._touched is None else chess.square_name(self._touched),
            "clock": clock_state(self._clock) if self._clock else None,
        }

    @step
    def pgn(self) -> str:
        return saved.write_pgn(self.record(), self._ending, san=self._san)

    @step
    def link(self) -> str:
        return links.write_link(self.record())

    def record(self) -> Record:
        """The game as it is stored. Its board is the game's own, and must not be changed."""
        skill, clock = self._skill, self._clock
        record = Record(self.variant, self._board, self._declared, self.human, skill.level)
        record = record._replace(
            elo=skill.elo,
            white=self._white,
            black=self._black,
            take_backs=self.take_backs,
            touch_move=self.touch_move,
            original=self._original,
        )
        return record._replace(control=clock.control, times=clock.times) if clock else record

    # Searches. Each ends early when its timer is stopped, and none holds up another thread.

    def stop(self) -> None:
        """From any thread: every search that this game has under way answers now."""
        self._searches.stop()

    def searching(self, timer: Timer | None = None) -> AbstractContextManager[Timer]:
        """While the block runs, `stop` stops this timer."""
        return self._searches.running(timer)

    def reply(self, timer: Timer | None = None) -> chess.Move | None:
        """The computer thinks and moves. None if the game changed meanwhile, or its flag fell."""
        with self.searching(timer) as timer:
            board, time_left = self._begin_thinking(timer)
            try:
                move = self._computer.choose(board, self._skill, self.seed, time_left, timer)
                return self._finish_thinking(timer, move)
            finally:
                with self._lock:
                    self._thinking = None if self._thinking is timer else self._thinking

    @step
    def _begin_thinking(self, timer: Timer) -> tuple[chess.Board, TimeLeft | None]:
        self._require_unfinished()
        turn, clock = self._board.turn, self._clock
        if self._is_human(turn):
            raise GameError("not_your_turn", f"it is {side_name(turn)}'s turn, not the computer's")
        if self._thinking:
            raise GameError("not_allowed", "the computer is already thinking")
        self._thinking = timer
        time_left = TimeLeft(clock.left(turn), clock.control.increment) if clock else None
        return self._board.copy(), time_left

    @step
    def _finish_thinking(self, timer: Timer, move: chess.Move) -> chess.Move | None:
        if self._thinking is not timer:
            return None
        self._play(move)
        return move

    def offer_draw(self, color: Side = None, *, timer: Timer | None = None) -> bool:
        """Whether the game is now drawn. The computer answers at once."""
        with self.searching(timer) as timer:
            if question := self._make_offer(color):
                board, computer, changes = question
                if self._computer.accepts_draw(board, computer, timer):
                    self._agree_unless_changed(changes)
        return self.ending == AGREED_DRAW

    @step
    def _make_offer(self, color: Side) -> tuple[chess.Board, chess.Color, int] | None:
        """What the computer needs, if it is the one to answer."""
        side = self._speaker(color, self._board.turn)
        if self._draw_offer == (not side):
            self._declare(AGREED_DRAW)
        elif self._is_human(not side):
            self._draw_offer = side
        else:
            return self._board.copy(), not side, self._changes
        return None

    @step
    def _agree_unless_changed(self, changes: int) -> None:
        if changes == self._changes:
            self._declare(AGREED_DRAW)

    def hint(
        self,
        time: float = HINT_SECONDS,
        *,
        nodes: int | None = None,
        ply: int | None = None,
        timer: Timer | None = None,
    ) -> Hint:
        """A best move, at full strength whatever the level: now, or after `ply` moves.

        `nodes` takes the place of the default time, and then the hint is always the same.
        """
        with self.searching(timer) as timer:
            limits = hint_limits(time, nodes)
            board, moves = self._to_hint(ply)
            return self._computer.hint(board, limits._replace(moves=moves), self._skill, timer)

    @step
    def _to_hint(self, ply: int | None) -> tuple[chess.Board, tuple[str, ...]]:
        """With the moves of the touched piece, if there is one."""
        board = self.board if ply is None else self.board_at(ply)
        if len(board.move_stack) < len(self._board.move_stack):
            return board, ()
        self._require_unfinished()
        moves = self._allowed_moves() if self._touched is not None else []
        return board, tuple(move.uci() for move in moves)

    def analyse(
        self, *, ply: int | None = None, timer: Timer | None = None, **settings: Unpack[Settings]
    ) -> Analysis:
        """`pawnstorm.analyse` of the position now, or after `ply` moves, with the game's tables."""
        with self.searching(timer) as timer:
            board = self.board if ply is None else self.board_at(ply)
            settings.setdefault("syzygy", self.syzygy)
            analyser = Analyser(board, settings, DEFAULT_SECONDS)
            return analyser.described(analyser.run(timer))

    def threats(self) -> Threats:
        return find_threats(self.variant, self._unfinished_board())

    def judge(
        self, time: float = JUDGE_SECONDS, *, ply: int | None = None, timer: Timer | None = None
    ) -> Judgement:
        """The last move, or the one after `ply` moves: its grade, why, and a better one."""
        with self.searching(timer) as timer:
            seconds, board = read_seconds("time", time), self.board
            if not board.move_stack:
                raise GameError("not_allowed", "no move has been played yet")
            if ply is not None:
                board = self.board_at(read_whole("ply", ply, 0, len(board.move_stack) - 1) + 1)
            return judge_move(self.variant, board, seconds, timer, self.syzygy)

    def review(self, time: float = REVIEW_SECONDS, *, timer: Timer | None = None) -> Review:
        """The mistakes of both sides so far, found in about `time` seconds at most."""
        with self.searching(timer) as timer:
            seconds = read_seconds("time", time)
            return review_game(self.variant, self.board, seconds, timer, self.syzygy)
