"""What the tablebases say of a search's root, and whether the search is to probe them."""

from collections.abc import Collection

from ...core import MOST_POINTS, ChessPosition, ChessWorker
from ...records import DRAW, LOSS, WIN, Syzygy
from ..lines import RootVerdict
from .tablebases import WDL_LOSS, WDL_WIN, Tablebases

_RESULTS = {WDL_WIN: WIN, WDL_LOSS: LOSS}


def proven_result(tables: Tablebases, position: ChessPosition) -> int | None:
    """For the side to move, under the fifty-move rule. None if the tables cannot be sure."""
    if not (ranking := tables.rank_moves(position)) or not ranking.moves:
        return None
    result = _RESULTS.get(ranking.moves[ranking.best[0]].wdl, DRAW)
    return result if result == DRAW or ranking.by_dtz or not position.halfmoves else None


def probe_root(
    tables: Tablebases,
    syzygy: Syzygy,
    root: ChessPosition,
    moves: Collection[str],
    worker: ChessWorker,
) -> RootVerdict:
    is_small = len(root.pieces()) <= syzygy.probe_limit
    ranking = tables.rank_moves(root, moves, syzygy.fifty_move_rule) if is_small else None
    if ranking is None:
        return RootVerdict({}, {}, (), probes=True)
    results = {move: _RESULTS.get(ranked.wdl, DRAW) for move, ranked in ranking.moves.items()}
    # Without DTZ, only a search that heads for the next capture or pawn move makes progress. That
    # would give pieces away against a bare king, which the evaluation knows how to mate.
    needs_lead = not ranking.by_dtz and WIN in results.values()
    if not ranking.by_dtz and syzygy.fifty_move_rule and root.halfmoves:
        results = {move: result for move, result in results.items() if result == DRAW}
    return RootVerdict(
        {move: ranked.rank for move, ranked in ranking.moves.items()},
        results,
        ranking.best,
        probes=needs_lead and worker.evaluate(root) <= MOST_POINTS,
    )
