"""Threats that take more than one move: forks and other tactics, and pawns that run."""

from collections.abc import Iterator

import chess

from ... import tactics
from ...reasons import Glance, Threat
from ...wording import counted
from .attacks import fork_targets
from .endings import moves_to_go, outruns_king
from .scene import passed_pawns, threat_in, threat_name

_MOST_FORKS = 4


def threats(board: chess.Board, glance: Glance) -> Iterator[Threat]:
    if board.is_check():
        return
    waiting, seen = tactics.passed(board), set()
    forks = [
        (move,)
        for move in waiting.legal_moves
        if len(fork_targets(tactics.after(waiting, move), move.to_square)) > 1
    ]
    for moves in ((), *forks[:_MOST_FORKS]):
        found = threat_in(waiting, glance, *moves)
        if found and found.plies > 1 and (first := found.line[0]).move not in seen:
            seen.add(first.move)
            how = f" with {first.san}" if found.mate else f": {first.san} {found.told[0].clause}"
            yield Threat(first.move, f"Your opponent threatens {threat_name(found)}{how}.")
    for pawn in passed_pawns(board, waiting.turn):
        pushes = list(waiting.generate_legal_moves(chess.BB_SQUARES[pawn], ~waiting.occupied))
        if (
            pushes
            and outruns_king(waiting, pawn)
            and (needs := moves_to_go(waiting.turn, pawn)) > 1
        ):
            runner = f"Their {tactics.name_at(board, pawn)} needs {counted(needs, 'move')}"
            when = "cannot catch it" if outruns_king(board, pawn) else "must go after it now"
            yield Threat(pushes[-1], f"{runner} to become a queen, and your king {when}.")
