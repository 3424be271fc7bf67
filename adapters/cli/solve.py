"""`pawnstorm solve`."""

import json
import sys
from collections.abc import Iterator
from typing import Annotated

import chess
import typer

from ...variants import Switches, make_variant
from ...variants.pawnwars.board import PawnWarsBoard
from ...variants.placement import MAX_POSITION_LENGTH
from .. import solve as solver
from ..text import decoded
from . import flags

_VERBS = {"win": "wins", "draw": "draws", "loss": "loses"}
_HEADINGS = {"win": "Winning", "draw": "Drawing", "loss": "Losing", None: "Not proven"}
_POSITION_HELP = "Ranks 8 to 1, then w or b; - reads standard input. By default, the start."


def solve(
    position: Annotated[list[str] | None, typer.Argument(help=_POSITION_HELP)] = None,
    time: Annotated[float, typer.Option(help="Seconds to work at most.")] = solver.DEFAULT_SECONDS,
    threads: Annotated[int, typer.Option(help="Threads to use.")] = 1,
    hash_mb: Annotated[int, typer.Option("--hash", help="MB of memory.")] = solver.DEFAULT_HASH_MB,
    book: Annotated[bool, typer.Option(help="Use the book of proven openings.")] = True,
    result_only: Annotated[
        bool, typer.Option("--result-only", help="Skip moves and line.")
    ] = False,
    variant: flags.VariantName = "pawnwars",
    start: flags.Start = "classic",
    double_step: flags.DoubleStep = True,
    en_passant: flags.EnPassant = True,
    no_move: flags.NoMove = "draw",
    as_json: flags.Json = False,
) -> None:
    """Prove who wins a pawn-wars position, what each move does, and the best line."""
    game = make_variant(variant, Switches(start, double_step, en_passant, no_move))
    if not isinstance(game.empty_board(), PawnWarsBoard):
        raise ValueError(f"only pawn wars can be solved, not {game.name}")
    text = None if position is None else " ".join(position)
    if text == "-":
        text = decoded(sys.stdin.buffer.read(4 * MAX_POSITION_LENGTH + 4))
    board = game.board(text)
    assert isinstance(board, PawnWarsBoard)
    solution = solver.solve(
        board, time=time, threads=threads, hash_mb=hash_mb, book=book, result_only=result_only
    )
    if as_json:
        print(json.dumps(solution.as_json()))
    else:
        print(game.describe(), "", *_diagram(board), "", *_findings(board, solution), sep="\n")


def _diagram(board: chess.Board) -> Iterator[str]:
    for rank, squares in zip(range(8, 0, -1), str(board).splitlines(), strict=True):
        yield f"{rank}  {squares}"
    yield "   a b c d e f g h"


def _moves(count: int) -> str:
    return f"{count} move{'s' * (count != 1)}"


def _findings(board: PawnWarsBoard, solution: solver.Solution) -> Iterator[str]:
    mover, other = ("White", "Black") if board.turn else ("Black", "White")
    if solution.game_over:
        winner = mover if solution.result == "win" else other
        draw = f"it is a draw, as {mover} has no move"
        yield f"The game is over: {draw if solution.result == 'draw' else f'{winner} has won'}."
        return
    if solution.result is None:
        yield f"{mover} to move: not proven in the time given. Try a longer --time."
    else:
        length = f" in {_moves((solution.distance + 1) // 2)}" if solution.distance else ""
        yield f"{mover} to move {_VERBS[solution.result]}{length}."
    for result, heading in _HEADINGS.items():
        moves = [move for move, found in solution.moves.items() if found == result]
        if moves:
            yield f"{heading}: {' '.join(board.san(board.parse_uci(move)) for move in moves)}"
    if solution.line:
        yield f"Best line: {board.variation_san(map(chess.Move.from_uci, solution.line))}"
    elif solution.moves and solution.proven:
        yield "Best line: not proven in the time given."
    for side, runners in solution.race.items():
        counts = ", ".join(f"{square} ({_moves(count)} to go)" for square, count in runners)
        yield f"{side.capitalize()}'s passed pawns: {counts or 'none'}"
    yield f"Searched {solution.nodes:,} positions in {solution.seconds:.2f} s."
