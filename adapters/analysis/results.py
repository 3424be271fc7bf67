"""What an analysis finds. Scores are for the side to move."""

import dataclasses
from typing import Any, Literal

import chess

from ...engine.records import Line as EngineLine
from ...engine.records import Report, Result, result_name
from ...engine.scores import chances
from ..common.records import Color, as_json, color_name


@dataclasses.dataclass(frozen=True)
class Line:
    """A move with the play that is expected after it. Exactly one of `cp` and `mate` is None."""

    moves: list[chess.Move]
    san: list[str]
    cp: int | None
    """Centipawns. A proven win or loss of unknown length has 25,000 or -25,000."""
    mate: int | None
    """The moves until the win, or minus those until the loss. 0 if the game has ended so."""
    wdl: tuple[int, int, int]
    """Wins, draws and losses in a thousand games."""
    result: Result | None
    """Only where it is proven."""
    bound: Literal["lower", "upper"] | None
    """Set if the search was cut off knowing only that the score is at least, or at most, this."""


@dataclasses.dataclass(frozen=True)
class Analysis:
    """The best line comes first. A finished game has one line, without moves."""

    fen: str
    turn: Color
    lines: list[Line]
    depth: int
    seldepth: int
    nodes: int
    seconds: float = dataclasses.field(compare=False)
    tbhits: int
    problems: list[str]
    """The tablebase files and folders that were skipped, and why."""
    termination: str | None
    """How the game has ended, if it has."""

    @property
    def move(self) -> chess.Move | None:
        return next(iter(self.lines[0].moves), None)

    @property
    def white_expectation(self) -> float:
        """The share of a point that White can expect, from 0 to 1: an evaluation bar."""
        wins, draws, losses = self.lines[0].wdl
        return ((wins if self.turn == "white" else losses) + draws / 2) / 1000

    def as_json(self) -> dict[str, Any]:
        """With moves as UCI texts."""
        return dict(as_json(self))


def analysis_of(
    board: chess.Board, report: Report, problems: list[str], termination: str | None
) -> Analysis:
    return Analysis(
        fen=board.fen(shredder=board.chess960),
        turn=color_name(board.turn),
        lines=[_line(board, line) for line in report.lines],
        depth=report.depth,
        seldepth=report.seldepth,
        nodes=report.nodes,
        seconds=round(report.seconds, 3),
        tbhits=report.tbhits,
        problems=list(dict.fromkeys([*problems, *report.remarks])),
        termination=termination,
    )


def _line(board: chess.Board, line: EngineLine) -> Line:
    board, score = board.copy(stack=False), line.score
    san = [board.san_and_push(board.parse_uci(move)) for move in line.moves]
    return Line(
        moves=board.move_stack,
        san=san,
        cp=score.centipawns if score.mate is None else None,
        mate=score.mate,
        wdl=chances(score),
        result=result_name(score.proven),
        bound=score.bound,
    )
