"""King race, a whole game in one file. Python loads it wherever this folder is on its path.

Each side has only its king. White's runs up the board and Black's down, to the goal.
"""

from typing import ClassVar, NamedTuple

import chess
import chess.variant

from pawnstorm.engine.records import Line, Report, Score
from pawnstorm.variants import Variant, register
from pawnstorm.variants.endings import Ending
from pawnstorm.variants.options import Option


class RaceBoard(chess.Board):
    aliases: ClassVar = ["King Race"]
    uci_variant = "kingrace"
    starting_fen = "7k/8/8/8/8/8/8/K7 w - - 0 1"
    ranks_to_go = 7

    def progress(self, color):
        rank = chess.square_rank(self.king(color))
        return rank if color else 7 - rank

    def is_variant_end(self):
        return self.progress(not self.turn) >= self.ranks_to_go

    is_variant_loss = is_variant_end

    def has_insufficient_material(self, color):
        return False

    def reset(self):
        self.set_fen(self.starting_fen)


class ShortRaceBoard(RaceBoard):
    aliases: ClassVar = ["King Race (short)"]
    ranks_to_go = 3


class RacePosition(NamedTuple):
    board: RaceBoard
    halfmoves: int = 0

    @property
    def white_to_move(self):
        return self.board.turn

    @property
    def key(self):
        return self.board.kings

    def legal_moves(self):
        return [move.uci() for move in self.board.legal_moves]

    def normalized(self, move):
        return self.board.parse_uci(move).uci()

    def after(self, move):
        board = self.board.copy()
        board.push_uci(move)
        return RacePosition(board)


class RaceSearch:
    large_files: ClassVar = {}

    def __init__(self, table, threads):
        pass

    @staticmethod
    def rules_of(position):
        return None

    def evaluate(self, position):
        return Score(0)

    def run(self, position, job):
        def progress(move):
            return position.after(move).board.progress(position.white_to_move)

        moves = sorted(job.limits.moves or position.legal_moves(), key=progress)
        return Report((Line(Score(0), tuple(moves[-1:])),), depth=1)


class KingRace(Variant):
    name = "kingrace"
    title = "King race"
    search = RaceSearch
    pieces = ("king",)
    terminations: ClassVar = {"arrival": "{winner} arrives first"}
    options = (
        Option(
            "goal",
            "far",
            label="Goal",
            help="the rank to reach",
            uci_name="KingRace Goal",
            choices={"far": "Far side", "near": "Fourth rank"},
        ),
    )
    start_fen = RaceBoard.starting_fen

    def empty_board(self):
        return (RaceBoard if self.settings["goal"] == "far" else ShortRaceBoard)(None)

    def position(self, fen):
        board = self.empty_board()
        board.set_fen(fen)
        return RacePosition(board)

    def fen(self, position):
        return position.board.fen()

    def ending(self, board):
        return Ending(not board.turn, "arrival") if board.is_variant_end() else None


chess.variant.VARIANTS.extend([RaceBoard, ShortRaceBoard])
register(KingRace)
