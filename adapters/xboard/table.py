"""The game that XBoard has set up, and its moves and lines as XBoard writes them."""

import re

import chess

from ...engine.records import Report
from ...uci.commands import Setup
from ...uci.state import State

_MATE = 100_000
_SQUARES = re.compile(r"([a-h][1-8])([a-h][1-8])([a-z]?)", re.IGNORECASE)
_PASSES = ("@@@@", "--", "0000", "pass")
LOOKS_LIKE_A_MOVE = re.compile(
    r"[KQRBNP]?[a-h]?[1-8]?[x-]?[a-h][1-8]=?[a-zA-Z]?[+#]?|[O0](-[O0]){1,2}[+#]?|@@@@|--"
)


class Table:
    """python-chess is the referee, and the engine's state follows it."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.excluded: set[str] = set()
        self.set_up(None)

    def set_up(self, fen: str | None) -> None:
        """Raises ValueError. Then there is no position until the next one."""
        self.is_valid = False
        self._state.set_position(Setup(fen))
        self.variant, position = self._state.position()
        self.board, self.is_valid = self.variant.board(self.variant.fen(position)), True
        self.excluded = set()

    def follow_options(self) -> None:
        """A change of the rules holds from now on, if the moves so far are legal under them."""
        fen, moves = self.board.root().fen(), self.board.move_stack.copy()
        self.set_up(fen)
        try:
            for move in moves:
                self.play(self.read(move.uci()))
        except ValueError:
            self.is_valid = False
            raise ValueError("the game so far breaks the new rules; start a new one") from None

    def read(self, text: str) -> chess.Move:
        """Raises ValueError unless it is legal. It never guesses what was meant."""
        board = self.board
        if not self.is_valid:
            raise ValueError("there is no position")
        if text in _PASSES and not board.is_check():
            self._state.position()[1].passed()
            return chess.Move.null()
        if squares := _SQUARES.fullmatch(text):
            path = (squares[1] + squares[2]).lower()
            ways = [move for move in board.legal_moves if move.uci().startswith(path)]
            # Where a pawn can become only one thing, it does not matter what the GUI made of it.
            is_forced = len(ways) == 1 and ways[0].promotion
            return ways[0] if is_forced else board.parse_uci(text.lower())
        if not (move := board.parse_san(text)):
            raise ValueError("the turn cannot be passed")
        return move

    def write(self, move: chess.Move) -> str:
        board = self.board
        is_shuffled_castling = board.chess960 and board.is_castling(move)
        return board.san(move).rstrip("+#") if is_shuffled_castling else move.uci()

    def play(self, move: chess.Move) -> None:
        self.board.push(move)
        self._pass_on()

    def take_back(self, plies: int) -> None:
        if len(self.board.move_stack) < plies:
            raise ValueError("there is no move to take back")
        for _ in range(plies):
            self.board.pop()
        self._pass_on()

    def _pass_on(self) -> None:
        self.excluded = set()
        self.look_ahead()

    def look_ahead(self, *more: str) -> None:
        """Makes the engine's position that after these moves. Without any, it is the board's."""
        moves = (*(move.uci() for move in self.board.move_stack), *more)
        self._state.set_position(Setup(self.board.root().fen(), moves))

    def result(self) -> str | None:
        """Of a game that cannot go on."""
        ending = self.variant.ending(self.board) if self.board.is_game_over() else None
        return ending and f"{ending.result} {{{ending.describe(self.board.turn)}}}"

    def can_claim_draw(self) -> bool:
        return not self.board.is_game_over() and self.variant.ending(self.board) is not None


def thinking(board: chess.Board, report: Report) -> str:
    """A line of output for each of the report's, the best last."""
    lines = []
    for score, moves in reversed(report.lines):
        mate, replay = score.mate, board.copy(stack=False)
        value = score.centipawns if not mate else mate + (_MATE if mate > 0 else -_MATE)
        names = " ".join(replay.san_and_push(replay.parse_uci(move)) for move in moves)
        lines.append(f"{report.depth} {value} {round(100 * report.seconds)} {report.nodes} {names}")
    return "\n".join(lines)
