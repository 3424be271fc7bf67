"""The rules of playing a game: turns, clocks, offers, take-backs and endings."""

import functools
import random
import threading
import time
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

import chess

from ...engine.records import TimeLeft
from ...engine.timing import Timer
from ...variants.endings import Ending, flag_fall
from ...variants.options import choose
from ...variants.tactics import name_at
from ...variants.wording import side_name
from ..coach.hints import HINT_SECONDS, Hint
from ..coach.review import REVIEW_SECONDS, Review, review_game
from ..coach.threats import Threats, find_threats
from ..common.checks import read_color, read_seconds, read_string, read_whole
from ..common.clock import Clock, read_time_control
from ..common.errors import GameError
from ..common.records import Color, color_name, fields_of, read_fields
from ..formats import links, saved
from ..formats.notation import read_move
from ..formats.record import Record
from . import setup
from .computer import Computer
from .state import ClockState, State

P = ParamSpec("P")
T = TypeVar("T")
Side = str | bool | None


def _step(method: Callable[Concatenate["Game", P], T]) -> Callable[Concatenate["Game", P], T]:
    """Run a method with the game to itself, after noticing a fallen flag."""

    @functools.wraps(method)
    def guarded(game: "Game", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with game._lock:
            game._watch_flag()
            return method(game, *args, **kwargs)

    return guarded


class Game:
    """One game. Any thread may call any method, also while `reply` is thinking.

    A refusal raises a ValueError and changes nothing: python-chess's InvalidMoveError,
    IllegalMoveError or AmbiguousMoveError for a move, and GameError for the wrong moment.
    """

    def __init__(
        self,
        variant: str | None = None,
        *,
        level: str = "normal",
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
        **options: str | bool,
    ) -> None:
        """docs/game.md explains the settings. `now` is the clock's source of seconds.

        `options` are those of variants that have no parameter here.
        """
        given = read_fields((setup.Opening, setup.Playing), locals())
        self.seed: int = seed or random.randint(1, 2**31 - 1)
        rng = random.Random(self.seed)
        self.level: str = given["level"]
        self.human: str = given["human"]
        if self.human == "random":
            self.human = color_name(rng.random() < 0.5)
        self.take_backs, self.touch_move = take_backs, touch_move

        options.update(start=start, double_step=double_step, en_passant=en_passant, no_move=no_move)
        self.variant, board = setup.starting_board(variant, options, fen, rng)
        if odds not in (None, "none", 0):
            giver = read_color("odds_by", odds_by or self.human != "white")
            board = setup.with_odds(self.variant, board, odds, giver)

        self._lock = threading.RLock()
        self._thinking: Timer | None = None
        self._draw_offer: chess.Color | None = None
        self._touched: chess.Square | None = None
        control = read_time_control(clock)
        self._clock = Clock(control, now) if control else None
        self._now = now
        self._load(Record(self.variant, board, None))

    @classmethod
    def from_link(cls, link: str, **settings: Any) -> "Game":
        """The game in a link code. `settings` may change who plays, and how, from here on."""
        return cls.from_record(links.read_link(read_string("link", link)), settings)

    @classmethod
    def from_pgn(cls, pgn: str, number: int = 1, **settings: Any) -> "Game":
        """A game of a PGN text. One that Pawnstorm did not save opens for two people."""
        number = read_whole("number", number, 1, 1_000_000)
        return cls.from_record(saved.read_pgn(read_string("pgn", pgn), number), settings)

    @classmethod
    def from_record(cls, record: Record, settings: dict[str, Any]) -> "Game":
        """The game that `record` gave."""
        if fixed := sorted(settings.keys() - {*fields_of(setup.Playing), "now"}):
            raise ValueError(f"{fixed[0]} cannot be set for a game that has begun")
        kept: dict[str, Any] = {"human": record.human, "level": record.level}
        game = cls(**kept | settings)
        if record.control and record.times and "clock" not in settings:
            game._clock = Clock(record.control, game._now)
            game._clock.restore(record.times)
        game._load(record)
        return game

    def _load(self, record: Record) -> None:
        self.variant, self._board, self._declared = record.variant, record.board, record.declared
        self._computer = Computer(self.variant, self.level, self.seed)
        replay = self._board.root()
        self._san = [replay.san_and_push(move) for move in self._board.move_stack]
        self._settle()

    # What stands

    @property
    def board(self) -> chess.Board:
        """A copy of the position, with the moves that led to it."""
        with self._lock:
            return self._board.copy()

    @property
    @_step
    def ending(self) -> Ending | None:
        return self._ending

    @property
    def result(self) -> str:
        """As in PGN: 1-0, 0-1, 1/2-1/2, or * while the game goes on."""
        return ending.result if (ending := self.ending) else "*"

    @property
    def termination(self) -> str | None:
        return ending.termination if (ending := self.ending) else None

    @property
    @_step
    def computer_to_move(self) -> bool:
        return self._ending is None and not self._is_human(self._board.turn)

    @property
    @_step
    def can_take_back(self) -> bool:
        return self._objection_to_take_back() is None

    @_step
    def state(self) -> State:
        """Everything that a front end shows, ready for JSON."""
        board, ending = self._board, self._ending
        return {
            "variant": self.variant.name,
            "rules": self.variant.rule_settings or None,
            "level": self.level,
            "human": self.human,
            "start_fen": board.root().fen(),
            "fen": board.fen(),
            "turn": color_name(board.turn),
            "check": board.is_check(),
            "moves": [move.uci() for move in board.move_stack],
            "san": list(self._san),
            "legal": [] if ending else sorted(move.uci() for move in self._allowed_moves()),
            "result": ending.result if ending else "*",
            "termination": ending.termination if ending else None,
            "winner": _color_name(ending.winner) if ending else None,
            "message": ending.describe(board.turn) if ending else None,
            "computer_to_move": not ending and not self._is_human(board.turn),
            "draw_offer": _color_name(self._draw_offer),
            "can_take_back": self._objection_to_take_back() is None,
            "touch_move": self.touch_move,
            "touched": None if self._touched is None else chess.square_name(self._touched),
            "clock": _clock_state(self._clock) if self._clock else None,
        }

    def board_at(self, ply: int) -> chess.Board:
        """The position after this many moves of the game, to step through it."""
        board = self.board
        for _ in board.move_stack[read_whole("ply", ply, 0, len(board.move_stack)) :]:
            board.pop()
        return board

    @_step
    def pgn(self) -> str:
        return saved.write_pgn(self.record(), self._ending)

    @_step
    def link(self) -> str:
        return links.write_link(self.record())

    # Moves

    @_step
    def move(self, move: str | chess.Move) -> chess.Move:
        """Play a person's move, written in any usual way."""
        self._require_human_turn()
        text = move.uci() if isinstance(move, chess.Move) else read_string("move", move)
        found = read_move(self._board, text)
        self._require_touched(found.from_square)
        self._play(found)
        return found

    @_step
    def touch(self, square: str) -> None:
        """A person picks up a piece. Under touch-move, one that can move now has to."""
        self._require_human_turn()
        origin = chess.parse_square(choose("square", square, chess.SQUARE_NAMES))
        if self.touch_move and any(self._board.generate_legal_moves(chess.BB_SQUARES[origin])):
            self._require_touched(origin)
            self._touched = origin

    def reply(self, timer: Timer | None = None) -> chess.Move | None:
        """The computer thinks and moves. None if the game changed meanwhile, or its flag fell.

        Stopping the timer makes it move at once.
        """
        timer = timer or Timer()
        board, time_left = self._begin_thinking(timer)
        try:
            return self._finish_thinking(timer, self._computer.choose(board, time_left, timer))
        finally:
            with self._lock:
                self._thinking = None if self._thinking is timer else self._thinking

    @_step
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

    @_step
    def _finish_thinking(self, timer: Timer, move: chess.Move) -> chess.Move | None:
        if self._thinking is not timer:
            return None
        self._play(move)
        return move

    @_step
    def take_back(self) -> None:
        """Undo the person's last move and any reply to it; with two people, one move."""
        if objection := self._objection_to_take_back():
            raise GameError("not_allowed", objection)
        for _ in range(self._plies_to_take_back()):
            self._board.pop()
            self._san.pop()
        self._declared = self._draw_offer = None
        self._settle()

    # Offers

    @_step
    def offer_draw(self, color: Side = None) -> bool:
        """Whether the game is now drawn. The computer answers at once."""
        side = self._speaker(color, self._board.turn)
        if self._draw_offer == (not side):
            self._declare(Ending(None, "agreement"))
        elif self._is_human(not side):
            self._draw_offer = side
        elif self._computer.accepts_draw(self._board, not side):
            self._declare(Ending(None, "agreement"))
        return self._ending is not None

    @_step
    def accept_draw(self, color: Side = None) -> None:
        self._answer_offer(color)
        self._declare(Ending(None, "agreement"))

    @_step
    def decline_draw(self, color: Side = None) -> None:
        self._answer_offer(color)

    @_step
    def resign(self, color: Side = None) -> None:
        self._declare(Ending(not self._speaker(color, self._board.turn), "resignation"))

    # Advice

    def hint(self, time: float = HINT_SECONDS) -> Hint:
        """The best move for the side to move, at full strength whatever the level."""
        return self._computer.hint(self._unfinished_board(), read_seconds("time", time))

    def threats(self) -> Threats:
        return find_threats(self._unfinished_board())

    def review(self, time: float = REVIEW_SECONDS) -> Review:
        """The mistakes of both sides so far, found in about `time` seconds at most."""
        return review_game(self.variant, self.board, read_seconds("time", time))

    # The rules behind all of these

    def _is_human(self, color: chess.Color) -> bool:
        return self.human in ("both", chess.COLOR_NAMES[color])

    def _play(self, move: chess.Move) -> None:
        mover = self._board.turn
        self._san.append(self._board.san_and_push(move))
        if self._draw_offer != mover:
            self._draw_offer = None
        if self._clock:
            self._clock.press(mover)
        self._settle()

    def _declare(self, ending: Ending) -> None:
        self._declared = ending
        self._settle()

    def _settle(self) -> None:
        """After any change: drop what belonged to the old position, and see if the game is over."""
        if self._thinking:
            self._thinking.stop()
        self._thinking = self._touched = None
        self._ending = self._declared or self.variant.ending(self._board)
        if self._ending:
            self._draw_offer = None
        if self._clock:
            self._clock.run(None if self._ending else self._board.turn)

    def _watch_flag(self) -> None:
        if self._clock and not self._ending and self._clock.left(self._board.turn) <= 0:
            self._declare(flag_fall(self._board))

    def _require_unfinished(self) -> None:
        if self._ending:
            raise GameError(
                "game_over", f"the game is over. {self._ending.describe(self._board.turn)}"
            )

    @_step
    def _unfinished_board(self) -> chess.Board:
        self._require_unfinished()
        return self._board.copy()

    def _require_human_turn(self) -> None:
        self._require_unfinished()
        if not self._is_human(self._board.turn):
            raise GameError("not_your_turn", "it is the computer's turn")

    def _require_touched(self, origin: chess.Square) -> None:
        if self._touched is not None and origin != self._touched:
            piece = name_at(self._board, self._touched)
            raise GameError("touch_move", f"you touched the {piece}, so you have to move it")

    def _allowed_moves(self) -> list[chess.Move]:
        origins = chess.BB_ALL if self._touched is None else chess.BB_SQUARES[self._touched]
        return list(self._board.generate_legal_moves(origins))

    def _speaker(self, color: Side, of_two: chess.Color) -> chess.Color:
        """Who is speaking. Unless `color` says, it is the one person, or of two the given one."""
        self._require_unfinished()
        if color is None:
            return of_two if self.human == "both" else self.human == "white"
        side = read_color("color", color)
        if not self._is_human(side):
            raise GameError(
                "not_allowed", f"{side_name(side)} is the computer, which speaks for itself"
            )
        return side

    def _answer_offer(self, color: Side) -> None:
        side = self._speaker(color, not self._draw_offer)
        if self._draw_offer != (not side):
            raise GameError("not_allowed", "there is no draw offer from the opponent")
        self._draw_offer = None

    def _plies_to_take_back(self) -> int:
        turn = self._board.turn
        return plies_to_take_back(self._board, not turn if self._is_human(not turn) else turn)

    def _objection_to_take_back(self) -> str | None:
        if self._clock:
            return "there are no take-backs in a game with a clock"
        if not self.take_backs:
            return "take-backs are off in this game"
        if not self._plies_to_take_back() and not self._declared:
            return "there is no move to take back"
        return None

    def record(self) -> Record:
        """The game as it is stored. Its board is the game's own, and must not be changed."""
        record = Record(self.variant, self._board, self._declared, self.human, self.level)
        if clock := self._clock:
            return record._replace(control=clock.control, times=clock.times)
        return record


def plies_to_take_back(board: chess.Board, asker: chess.Color) -> int:
    """That side's last move and any reply to it. 0 if it has not moved."""
    plies = 2 if board.turn == asker else 1
    return plies if plies <= len(board.move_stack) else 0


def _color_name(color: chess.Color | None) -> Color | None:
    return None if color is None else color_name(color)


def _clock_state(clock: Clock) -> ClockState:
    white, black = (round(seconds, 3) for seconds in clock.times)
    running = _color_name(clock.running)
    return {"control": str(clock.control), "white": white, "black": black, "running": running}
