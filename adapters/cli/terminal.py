"""A game in the terminal: shows it, reads what is typed, and keeps it saved."""

import datetime
import itertools
import signal
from pathlib import Path

import chess

from ...variants.wording import side_name, with_it
from ..common.files import replace_file, require_place_for
from ..formats.notation import numbered
from ..game import Game
from .screen import Screen

_HELP = """\
Type a move (e4, Nf3, e2e4, 0-0, e8=Q) or one of these:
  hint        the best move, and why        threats    what your opponent is up to
  nudge       a hint, one step at a time    judge      how good your last move was
  back, redo  take a move back, or redo it  moves      the moves that you can make
  draw        offer a draw                  accept, decline   answer an offer
  resign      give up the game              touch e2   pick up a piece
  prev, next  step through the game         show 12    the position after 12 half-moves
  review      find the mistakes             pgn, link  the game as text, or as a short code
  board, flip show the board, or turn it    quit       leave; the game is saved"""


class TerminalGame:
    def __init__(self, game: Game, path: Path | None) -> None:
        if path:
            require_place_for(path)
            if path.exists():
                raise ValueError(f"{path} already exists; give --save a new name")
        self._game, self._path = game, path
        self._screen = Screen()
        self._say = self._screen.say
        self._from_white = game.human != "black"
        self._shown_ply = 0
        self._nudged: object = None
        self._steps: list[str] = []
        self._first_progress = self._shown_progress = self._progress()
        self._save_error: OSError | None = None

    def run(self) -> None:
        """Raises OSError at the end if the last save failed."""
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
        game = self._game
        skill = f"Elo {game.elo}" if game.elo else f"level {game.level.title()}"
        opponent = "two people" if game.human == "both" else skill
        self._say(f"{game.variant.describe()}, {opponent}. Type a move, or help.")
        self._show()
        try:
            while self._turn():
                if (progress := self._progress()) != self._shown_progress:
                    self._shown_progress, had_failed = progress, self._save_error is not None
                    self._save()
                    self._show()
                    self._tell_of_save(had_failed)
        finally:
            self._save()
            if self._save_error:
                self._say(
                    f"\nThe game could not be saved ({self._save_error.strerror}). Here it is:"
                )
                self._say(game.pgn())
            elif self._path and self._path.exists():
                self._say(f'\nSaved. To go on with it: pawnstorm play --open "{self._path}"')
        if self._save_error:
            raise self._save_error

    def _progress(self) -> object:
        record = self._game.record()
        return record.board.move_stack.copy(), self._game.ending

    def _tell_of_save(self, had_failed: bool) -> None:
        if error := self._save_error:
            self._say(
                f"The game could not be saved to {self._path}: {error.strerror}."
                " Type pgn or link to keep a copy."
            )
        elif had_failed:
            self._say(f"The game is saved to {self._path} again.")

    def _save(self) -> None:
        """After every change, so that not even a power cut loses the game."""
        if self._path is None and self._progress() == self._first_progress:
            return
        self._path = self._path or _unused_name()
        try:
            replace_file(self._path, self._game.pgn())
            self._save_error = None
        except OSError as error:
            self._save_error = error

    def _turn(self) -> bool:
        """Let the computer move, or obey one typed line. False when it is time to leave."""
        game, board = self._game, self._game.board
        if game.computer_to_move:
            if move := game.reply():
                self._say(f"Pawnstorm plays {numbered(board, move)}")
            return True
        text = self._screen.ask("Game over" if game.ending else side_name(board.turn))
        if text is None:
            return False
        try:
            self._obey(text)
        except ValueError as error:
            self._say(f"Sorry: {error}.")
        return True

    def _obey(self, text: str) -> None:
        game = self._game
        match text.lower().split():
            case [] | ["board"]:
                self._show()
            case ["help" | "?"]:
                self._say(_HELP)
            case ["hint"]:
                hint = game.hint()
                self._say(f"Try {hint.san}. {with_it(hint.reason)}")
            case ["nudge"]:
                self._say(self._next_step())
            case ["judge"]:
                moves = len(game.board.move_stack)
                is_mine = game.human == "both" or (game.human == "white") != game.board.turn
                self._say(game.judge(ply=None if is_mine or moves < 2 else moves - 2).text)
            case ["threats" | "threat"]:
                self._say(game.threats().text)
            case ["back" | "undo" | "takeback"] | ["take", "back"]:
                game.take_back()
            case ["redo"]:
                game.redo()
            case ["moves"]:
                board = game.board
                self._say(*(board.san(board.parse_uci(move)) for move in game.state()["legal"]))
            case ["draw", *color] if len(color) <= 1:
                if not game.offer_draw(*color):
                    waits = game.state()["draw_offer"]
                    self._say(
                        "Draw offered: accept, decline or move." if waits else "Pawnstorm plays on."
                    )
            case ["accept"]:
                game.accept_draw()
            case ["decline"]:
                game.decline_draw()
                self._say("The offer is declined.")
            case ["resign", *color] if len(color) <= 1:
                game.resign(*color)
            case ["touch", square]:
                game.touch(square)
                self._say(
                    f"You have to move the piece on {square}."
                    if game.state()["touched"]
                    else "Noted."
                )
            case ["flip"]:
                self._from_white = not self._from_white
                self._show()
            case ["prev" | "next" as direction]:
                ply = self._shown_ply + (1 if direction == "next" else -1)
                self._show(min(max(ply, 0), len(game.board.move_stack)))
            case ["show", number] if number.isdecimal():
                self._show(int(number))
            case ["review"]:
                self._say("\n".join(game.review().report()))
            case ["pgn"]:
                self._say(game.pgn())
            case ["link"]:
                self._say(game.link())
            case _:
                game.move(text)

    def _next_step(self) -> str:
        state = self._game.state()
        if self._nudged != (position := (state["fen"], state["touched"])) or not self._steps:
            self._nudged, self._steps = position, list(self._game.hint().steps)
        return self._steps.pop(0)

    def _show(self, ply: int | None = None) -> None:
        state = self._game.state()
        last = len(state["moves"])
        board = self._game.board_at(last if ply is None else ply)
        self._shown_ply = len(board.move_stack)
        self._screen.show(board, self._from_white)
        if ply is not None:
            played = f"After {_last_move(board)}" if ply else "The start"
            self._say(f"{played} ({ply} of {last} half-moves)")
            return
        if clock := state["clock"]:
            self._say(f"White {_minutes(clock['white'])}   Black {_minutes(clock['black'])}")
        if state["message"]:
            self._say(f"{state['message']}. {state['result']}. Type review, prev, link or quit.")
        elif state["check"]:
            self._say("Check!")
        if state["draw_offer"]:
            self._say(f"{state['draw_offer'].title()} offers a draw.")


def _last_move(board: chess.Board) -> str:
    earlier = board.copy(stack=1)
    return numbered(earlier, earlier.pop())


def _minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def _unused_name() -> Path:
    stem = datetime.datetime.now().strftime("pawnstorm-%Y-%m-%d-%H%M%S")
    names = (Path(f"{stem}{f'-{copy}' * (copy > 1)}.pgn") for copy in itertools.count(1))
    return next(name for name in names if not name.exists())
