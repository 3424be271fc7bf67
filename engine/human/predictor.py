"""How likely a person of some rating is to play each move."""

import functools

from ..chess.network import small_network
from ..core import LOGIT_ONE, SQUARE_NAMES, ChessPosition, Observer, load_predictor
from ..networks import load_network
from . import PREDICTOR
from .odds import weights_of

_SHORTEST_GAME = 21


@functools.cache
def _require_predictor() -> None:
    load_network(PREDICTOR, True, "move predictor's", load_predictor)


def logits_at(position: ChessPosition, rating: int) -> dict[str, int]:
    """For each legal move. Raises ValueError if a network is damaged."""
    _require_predictor()
    logits = Observer(small_network()).logits(position, rating)
    if bonus := _bonus_for_an_early_win(position):
        squares = position.squares().lower()
        for move in logits:
            mover, taken = (squares[SQUARE_NAMES.index(name)] for name in (move[:2], move[2:4]))
            if (after := position.after(move)).checkers and not after.legal_moves():
                logits[move] += bonus
            elif taken == "q" != mover:
                logits[move] += bonus // 2
    return logits


def _bonus_for_an_early_win(position: ChessPosition) -> int:
    """The games that the predictor imitates nearly all last 20 moves, so it has seen earlier
    mates only being missed, and too few queens taken. This brings the mates up to their share in
    games that were not so chosen.

    A position that was set up often claims to be at move 1, so the missing pieces count too.
    """
    moves = max(position.fullmove, 2 * (32 - len(position.pieces())))
    return LOGIT_ONE * max(_SHORTEST_GAME - moves, 0) ** 2 // 100


def probabilities(position: ChessPosition, rating: int) -> dict[str, float]:
    """For each legal move, the likeliest first. They add up to 1."""
    weights = weights_of(logits_at(position, rating))
    total = sum(weights.values())
    return {move: weights[move] / total for move in sorted(weights, key=lambda m: -weights[m])}
