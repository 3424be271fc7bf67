"""The rules of playing a game: turns, clocks, offers, take-backs and endings."""

import copy
import functools
import threading
from collections.abc import Callable
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import chess

from ...engine.timing import Timer
from ...variants.endings import Ending
from ...variants.options import choose
from ...variants.tactics import name_at
from ...variants.wording import side_name
from ..common.checks import read_color, read_whole
from ..common.clock import Clock
from ..common.errors import GameError
from ..formats.notation import read_given_move
from ..formats.record import Record

P = ParamSpec("P")
T = TypeVar("T")
G = TypeVar("G", bound="BaseGame")
Side = str | bool | None
AGREED_DRAW = Ending(None, "agreement")


def step(method: Callable[Concatenate[G, P], T]) -> Callable[Concatenate[G, P], T]:
    """Run a method with the game to itself, after noticing a fallen flag."""

    @functools.wraps(method)
    def guarded(game: G, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with game._lock:
            game._watch_flag()
            return method(game, *args, **kwargs)

    return guarded


class _TakenBack(NamedTuple):
    moves: list[chess.Move]
    declared: Ending | None


class BaseGame:
    """All of a game that needs no search."""

    def __init__(self, human: str, take_backs: bool, touch_move: bool, clock: Clock | None) -> None:
        self.human, self.take_backs, self.touch_move = human, take_backs, touch_move
        self._clock = clock
        self._draw_offer: chess.Color | None = None
        self._touched: chess.Square | None = None
        self._taken_back: list[_TakenBack] = []
        self._changes = 0
        self._lock = threading.RLock()
        self._thinking: Timer | None = None

    def _load(self, record: Record) -> None:
        self.variant, self._declared = record.variant, record.declared
        self._board = record.board.copy()
        replay = self._board.root()
        self._start_fen = replay.fen()
        self._san = [replay.san_and_push(move) for move in self._board.move_stack]
        self._settle()

    def __getstate__(self) -> dict[str, Any]:
        """The game at one moment. A copy is not thinking."""
        with self._lock:
            copied = {name: getattr(self, name) for name in ("_board", "_clock", "_taken_back")}
            fresh = {"_san": self._san.copy(), "_lock": None, "_thinking": None}
            return vars(self) | copy.deepcopy(copied) | fresh

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock(), _start_fen=state["_board"].root().fen())

    # What stands

    @property
    def board(self) -> chess.Board:
        """A copy of the position, with the moves that led to it."""
        with self._lock:
            return self._board.copy()

    @property
    @step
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
    @step
    def computer_to_move(self) -> bool:
        return self._ending is None and not self._is_human(self._board.turn)

    @property
    @step
    def can_take_back(self) -> bool:
        return self._objection_to_take_back() is None

    @property
    def can_redo(self) -> bool:
        return bool(self._taken_back)

    def board_at(self, ply: int) -> chess.Board:
        """The position after this many moves of the game, to step through it."""
        board = self.board
        for _ in board.move_stack[read_whole("ply", ply, 0, len(board.move_stack)) :]:
            board.pop()
        return board

    # Moves

    @step
    def move(self, move: str | chess.Move) -> chess.Move:
        """Play a person's move, written in any usual way."""
        self._require_human_turn()
        found = read_given_move(self._board, move)
        self._require_touched(found.from_square)
        self._play(found)
        return found

    @step
    def touch(self, square: str) -> None:
        """A person picks up a piece. Under touch-move, one that can move now has to."""
        self._require_human_turn()
        origin = chess.parse_square(choose("square", square, chess.SQUARE_NAMES))
        if self.touch_move and any(self._board.generate_legal_moves(chess.BB_SQUARES[origin])):
            self._require_touched(origin)
            self._touched = origin

    @step
    def take_back(self, *, only_ending: bool = False) -> None:
        """Undo the person's last move and any reply to it; with two people, one move.

        With `only_ending`, a resignation or an agreed draw is undone alone, and the moves stay.
        """
        if objection := self._objection_to_take_back():
            raise GameError("not_allowed", objection)
        plies = 0 if only_ending and self._declared else self._plies_to_take_back()
        moves = [self._board.pop() for _ in range(plies)]
        del self._san[len(self._board.move_stack) :]
        self._taken_back.append(_TakenBack(moves[::-1], self._declared))
        self._declared = self._draw_offer = None
        self._settle()

    @step
    def redo(self) -> None:
        """Put back what the last take-back undid. A move or an ending since then rules that out."""
        if not self._taken_back:
            raise GameError("not_allowed", "there is nothing to redo")
        *earlier, (moves, declared) = self._taken_back
        if moves:
            self._require_touched(moves[0].from_square)
        for move in moves:
            self._play(move)
        if declared:
            self._declare(declared)
        self._taken_back = earlier

    # Offers

    @step
    def accept_draw(self, color: Side = None) -> None:
        self._answer_offer(color)
        self._declare(AGREED_DRAW)

    @step
    def decline_draw(self, color: Side = None) -> None:
        self._answer_offer(color)

    @step
    def resign(self, color: Side = None) -> None:
        self._declare(Ending(not self._speaker(color, self._board.turn), "resignation"))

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
        self._taken_back = []
        self._settle()

    def _declare(self, ending: Ending) -> None:
        self._declared, self._taken_back = ending, []
        self._settle()

    def _settle(self) -> None:
        """After any change: drop what belonged to the old position, and see if the game is over."""
        if self._thinking:
            self._thinking.stop()
        self._thinking = self._touched = None
        self._changes += 1
        self._ending = self._declared or self.variant.ending(self._board)
        if self._ending:
            self._draw_offer = None
        if self._clock:
            self._clock.run(None if self._ending else self._board.turn)

    def _watch_flag(self) -> None:
        if self._clock and not self._ending and self._clock.left(self._board.turn) <= 0:
            self._declare(self.variant.flag_fall(self._board))

    def _require_unfinished(self) -> None:
        if self._ending:
            raise GameError(
                "game_over", f"the game is over. {self._ending.describe(self._board.turn)}"
            )

    @step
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


def plies_to_take_back(board: chess.Board, asker: chess.Color) -> int:
    """That side's last move and any reply to it. 0 if it has not moved."""
    plies = 2 if board.turn == asker else 1
    return plies if plies <= len(board.move_stack) else 0
