"""Chess and Chess960."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

from ...engine.chess.search import ChessSearch
from ...engine.core import ChessPosition
from ...engine.records import DRAW, WIN, Line
from ...engine.tablebases import open_tablebases
from ..base import Variant
from ..endings import Ending
from ..options import choose
from ..reasons import Fault, Reason, Threat
from ..wording import side_name
from .fen import START_FEN, castles_as_in_chess960, read_fen, write_fen

if TYPE_CHECKING:
    import random

    import chess

    from ..course import Course
    from ..exercises import Exercise, SheetRng
    from .puzzles import Puzzle

_SHORTEST_THREEFOLD = 8
_NAMES_OF_CHESS960 = ("960", "fischerandom", "fischerrandom", "frc", "freestyle", "schach960")


def _plain(tag: str) -> str:
    return "".join(filter(str.isalnum, tag.lower()))


class Chess(Variant):
    name = "chess"
    title = "Chess"
    search = ChessSearch
    menu_place = 1
    odds: ClassVar = {name: name.title() for name in ("pawn", "knight", "rook", "queen")}
    sheet_title: ClassVar[str | None] = "Chess puzzles"
    themes: ClassVar[Mapping[str, str]] = {
        "fork": "fork",
        "pin": "pin",
        "skewer": "skewer",
        "discoveredAttack": "discovered attack",
        "doubleCheck": "double check",
        "hangingPiece": "hanging piece",
        "trappedPiece": "trapped piece",
        "backRankMate": "back-rank mate",
        "smotheredMate": "smothered mate",
        "deflection": "deflection",
        "attraction": "attraction",
        "capturingDefender": "capturing the defender",
    }
    chess960 = False

    @property
    def id(self) -> str:
        return {"chess": "Chess", "chess960": "Chess960"}.get(self.name) or super().id

    @property
    def start_fen(self) -> str:
        return START_FEN

    def rules_in_words(self) -> str:
        return "The usual rules of chess apply. White plays up the board, and Black down."

    def position(self, fen: str) -> ChessPosition:
        return read_fen(fen, self.chess960)

    def fen(self, position: ChessPosition) -> str:
        return write_fen(position)

    def empty_board(self) -> "chess.Board":
        import chess

        return chess.Board(None, chess960=self.chess960)

    def ending(self, board: "chess.Board") -> Ending | None:
        if not any(board.generate_legal_moves()):
            mated = board.is_check()
            return Ending(not board.turn, "checkmate") if mated else Ending(None, "stalemate")
        if board.is_insufficient_material():
            return Ending(None, "insufficient_material")
        if board.is_fifty_moves():
            return Ending(None, "fifty_moves")
        if board.halfmove_clock >= _SHORTEST_THREEFOLD and board.is_repetition(3):
            return Ending(None, "threefold_repetition")
        return None

    def table_ending(self, board: "chess.Board", folders: str) -> Ending | None:
        from ...engine.chess.syzygy.root import proven_result

        tables = open_tablebases(folders)
        if board.occupied.bit_count() > tables.largest:
            return None
        if (result := proven_result(tables, self.position(board.fen()))) is None:
            return None
        return Ending(None if result == DRAW else board.turn == (result == WIN), "adjudication")

    def is_named_by(self, tag: str) -> bool:
        return super().is_named_by(tag) or _plain(tag) in ("odds", "oddschess", "standardchess")

    def cannot_win(self, board: "chess.Board", color: bool) -> bool:
        from .helpless import cannot_mate

        return cannot_mate(board, color)

    def random_opening(self, rng: "random.Random") -> "chess.Board":
        from .openings import level_opening

        return level_opening(self, rng)

    def give_odds(self, board: "chess.Board", odds: object, giver: bool) -> None:
        import chess

        name = choose("odds", odds, self.odds)
        squares = list(board.pieces(chess.PIECE_NAMES.index(name), giver))
        if not squares:
            raise ValueError(f"{side_name(giver)} has no {name} to give as odds")
        # By custom the f-pawn goes, or the piece on the queen's side.
        usual_file = chess.FILE_NAMES.index("f" if name == "pawn" else "a")
        board.remove_piece_at(min(squares, key=lambda at: abs(chess.square_file(at) - usual_file)))

    def line_to_teach(self, board: "chess.Board", line: Line) -> Line:
        from .coach.lines import line_to_teach

        return line_to_teach(board, line, self.glance)

    def explain(self, board: "chess.Board", line: Line) -> Reason:
        from .coach.reasons import explain

        return explain(board, line, self.glance)

    def criticise(self, board: "chess.Board", played: Line, best: Line) -> Fault:
        from .coach.faults import criticise

        return criticise(board, played, best, self.glance)

    def fault_name(self, idea: str) -> str:
        from .coach.faults import fault_name

        return fault_name(idea)

    def praise(self, board: "chess.Board", line: Line) -> Reason | None:
        from .coach.faults import praise

        return praise(board, line, self.glance)

    def threats(self, board: "chess.Board") -> list[Threat]:
        from .coach.threats import threats

        return list(threats(board, self.glance))

    def human_moves(self, position: ChessPosition, elo: int) -> dict[str, float]:
        from ...engine.human.predictor import probabilities

        return probabilities(position, elo)

    def exercises(self, difficulty: str, rng: "SheetRng") -> Iterator["Exercise"]:
        from .puzzles import puzzle_exercises

        return puzzle_exercises(difficulty, rng)

    def themed_exercises(self, theme: str, places: range) -> list["Exercise"]:
        from .puzzles import themed_puzzles

        puzzles = themed_puzzles(theme)
        return [self._explained(puzzles[place % len(puzzles)]) for place in places]

    def _explained(self, puzzle: "Puzzle") -> "Exercise":
        exercise = puzzle.as_exercise()
        reason = self.explain(exercise.board, puzzle.scored_line)
        idea = self.themes.get(puzzle.theme, puzzle.theme)
        return exercise._replace(idea=idea, reason=reason.text)

    def theme_size(self, theme: str) -> int:
        from .puzzles import themed_puzzles

        return len(themed_puzzles(theme))

    def practice_ratings(self, theme: str | None) -> Mapping[str, int]:
        from .puzzles import named_puzzles, themed_puzzles

        puzzles = named_puzzles().values() if theme is None else themed_puzzles(theme)
        return {puzzle.name: puzzle.rating for puzzle in puzzles}

    def practice_exercise(self, name: str) -> "Exercise":
        from .puzzles import named_puzzles

        return self._explained(named_puzzles()[name])

    @classmethod
    def course(cls) -> "Course":
        from .course import COURSE

        return super().course() if cls.chess960 else COURSE


class Chess960(Chess):
    name = "chess960"
    title = "Chess960"
    menu_place = 3
    chess960_of = "chess"
    sheet_title = None
    chess960 = True

    @staticmethod
    def is_suggested_by(fen: str) -> bool:
        return castles_as_in_chess960(fen)

    def is_named_by(self, tag: str) -> bool:
        return _plain(tag).replace("chess", "") in _NAMES_OF_CHESS960

    def fresh_board(self, rng: "random.Random") -> "chess.Board":
        board = self.empty_board()
        board.set_chess960_pos(int(960 * rng.random()))
        return board
