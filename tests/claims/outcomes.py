"""What a position is worth: exchanges, material won and mates. Only deep ones ask the engine."""

import re
from collections import Counter

import chess

import pawnstorm
from claims.reading import GOODS, Step, need

WORTH = {None: 0, **dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 100), strict=True))}
NUMBERS = {"a": 1, "an": 1, "two": 2, "three": 3, "four": 4, "five": 5}


def lead(board, color):
    return sum(
        WORTH[kind] * (len(board.pieces(kind, color)) - len(board.pieces(kind, not color)))
        for kind in chess.PIECE_TYPES[:5]
    )


def booty(board, move):
    taken = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
    return WORTH[taken] + (WORTH[move.promotion] - 1 if move.promotion else 0)


def captures(board, square):
    """The legal ways to take the piece on a square, en passant included."""
    return [
        move
        for move in board.generate_legal_captures()
        if square == (move.to_square ^ 8 if board.is_en_passant(move) else move.to_square)
    ]


def exchange(board, square):
    """What the side to move gains by taking on one square for as long as that pays."""
    best = 0
    for move in captures(board, square):
        if (gain := booty(board, move)) > best:
            board.push(move)
            best = max(best, gain - exchange(board, move.to_square))
            board.pop()
    return best


def profit(step):
    return booty(step.before, step.move) - exchange(step.after, step.to)


def best_line(board, nodes):
    return pawnstorm.analyse(board.copy(stack=False), nodes=nodes).lines[0]


def _settled(board, color):
    """A side's lead once the side to move has made its best exchange."""
    targets = {move.to_square for move in board.generate_legal_captures()}
    loose = max((exchange(board, at) for at in targets), default=0)
    return lead(board, color) + (loose if board.turn == color else -loose)


def holds(board, color, goal, to_the_end=False):
    """Whether a side mates, or leads by `goal` pawns now or in the engine's line.

    It is enough to get there once, since the engine may give material back for something else.
    `to_the_end` asks for the lead where the line stops.
    """
    if board.is_checkmate():
        return board.turn != color
    if not to_the_end and _settled(board, color) >= goal:
        return True
    if board.is_game_over():
        return False
    efforts = [30_000] if to_the_end else [30_000, 400_000]
    return any(_reaches(board.copy(), color, goal, nodes, to_the_end) for nodes in efforts)


def _reaches(board, color, goal, nodes, to_the_end):
    line = best_line(board, nodes)
    if line.mate:
        return (line.mate > 0) == (board.turn == color)
    leads = [_settled(board, color)]
    for move in line.moves[:14]:
        board.push(move)
        if board.turn != color:
            leads.append(_settled(board, color))
    return (leads[-1] if to_the_end else max(leads)) >= goal


def keeps(step, amount, to_the_end=False):
    """Whether the line that ends with this step leaves its player `amount` pawns better off."""
    return holds(step.after, step.us, lead(step.path[0].before, step.us) + amount, to_the_end)


def _goods(words):
    pairs = (goods.rstrip("s").split() for goods in re.findall(GOODS, words))
    return Counter({chess.PIECE_NAMES.index(kind): NUMBERS[count] for count, kind in pairs})


def _ledger(path, color):
    """What a side took less what it lost, by worth. A queen made on the way was a pawn."""
    ledger, made = Counter(), set()
    for step in path:
        if step.taken:
            ledger[1 if step.to in made else WORTH[step.taken]] += 1 if step.us == color else -1
        is_new = step.move.promotion or step.origin in made
        made = made - {step.origin, step.to} | ({step.to} if is_new else set())
    return ledger


def _endings(step, plies):
    yield step.path
    for move in step.after.generate_legal_captures() if plies else ():
        yield from _endings(Step(step.after, move, step), plies - 1)


def wins(step, words, color=None):
    """The line up to this step, with the captures that can follow, wins just these pieces.

    Later play may cost one pawn of a larger gain.
    """
    color = step.us if color is None else color
    won, _, lost = words.partition(" for ")
    claimed = Counter()
    for goods, sign in ((won, 1), (lost, -1)):
        for kind, count in _goods(goods).items():
            claimed[WORTH[kind]] += sign * count
    amount = 1 if words == "material" else sum(worth * count for worth, count in claimed.items())
    need(amount > 0, f"{words} is no gain")
    ledgers = (_ledger(path, color) for plies in (1, 4) for path in _endings(step, plies))
    need(words == "material" or claimed in ledgers, f"the moves do not win {words}")
    goal = lead(step.path[0].before, color) + amount - (amount > 2)
    need(holds(step.after, color, goal), f"the best defence loses less than {words}")


def mates(board):
    return [move for move in board.legal_moves if _after(board, move, chess.Board.is_checkmate)]


def _after(board, move, question):
    board.push(move)
    try:
        return question(board)
    finally:
        board.pop()


def is_mated(board, moves=None):
    """Whether the side to move gets mated, within so many moves of the other side."""
    if board.is_game_over() or moves == 0:
        return board.is_checkmate()
    if moves == 1:
        return all(_after(board, move, mates) for move in list(board.legal_moves))
    lines = (best_line(board, nodes) for nodes in (10_000, 100_000, 1_000_000))
    return any(-(moves or 99) <= (line.mate or 0) < 0 for line in lines)


def can_mate(board, moves=None, nodes=(10_000, 100_000, 1_000_000)):
    if moves == 1 or board.is_game_over():
        return bool(mates(board))
    return any(0 < (best_line(board, count).mate or 0) <= (moves or 99) for count in nodes)


def alone(step):
    """The same move as the start of a line."""
    return Step(step.before, step.move)
