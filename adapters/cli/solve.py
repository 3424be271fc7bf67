"""`pawnstorm solve`."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import chess
import typer

from ...variants import make_variant
from ...variants.wording import counted
from ..analysis import solve as solver
from . import flags
from .diagram import plain_diagram

_VERBS = {"win": "wins", "draw": "draws", "loss": "loses"}
_HEADINGS = {"win": "Winning", "draw": "Drawing", "loss": "Losing", None: "Not proven"}


@flags.with_variant_options(defaults=True)
def solve(
    position: flags.Position = None,
    time: Annotated[float, typer.Option(help="Seconds to work at most.")] = solver.DEFAULT_SECONDS,
    threads: Annotated[int, typer.Option(help="Threads to use.")] = 1,
    hash_mb: Annotated[int, typer.Option("--hash", help="MB of memory.")] = solver.DEFAULT_HASH_MB,
    book: Annotated[bool, typer.Option(help="Use the book of proven openings.")] = True,
    result_only: Annotated[
        bool, typer.Option("--result-only", help="Skip moves and line.")
    ] = False,
    variant: flags.VariantName = solver.DEFAULT_VARIANT,
    as_json: flags.Json = False,
    **options: Any,
) -> None:
    """Prove who wins a pawn-wars position, what each move does, and the best line."""
    game = make_variant(variant, **options)
    board = game.board(flags.position_text(position))
    solution = solver.solve(
        board, time=time, threads=threads, hash_mb=hash_mb, book=book, result_only=result_only
    )
    if as_json:
        print(json.dumps(solution.as_json()))
    else:
        print(game.describe(), "", plain_diagram(board), "", *_findings(board, solution), sep="\n")


def _findings(board: chess.Board, solution: solver.Solution) -> Iterator[str]:
    mover, other = ("White", "Black") if board.turn else ("Black", "White")
    if solution.game_over:
        winner = mover if solution.result == "win" else other
        draw = f"it is a draw, as {mover} has no move"
        yield f"The game is over: {draw if solution.result == 'draw' else f'{winner} has won'}."
        return
    if solution.result is None:
        yield f"{mover} to move: not proven in the time given. Try a longer --time."
    else:
        length = f" in {counted((solution.distance + 1) // 2, 'move')}" if solution.distance else ""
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
        counts = ", ".join(
            f"{square} ({counted(count, 'move')} to go)" for square, count in runners
        )
        yield f"{side.capitalize()}'s passed pawns: {counts or 'none'}"
    yield f"Searched {solution.nodes:,} positions in {solution.seconds:.2f} s."
