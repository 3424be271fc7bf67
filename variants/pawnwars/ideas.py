"""What a pawn-wars move does, as a coach would put it. Each rule takes the line that it begins."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import chess

from .. import tactics
from ..variation import Variation
from ..wording import counted, side_name
from .race import passed_pawns

_LONGEST_BREAKTHROUGH = 7
_MOST_COUNTED = 5
"""With more safe steps than this, one fewer means nothing to a learner."""


class Idea(NamedTuple):
    name: str
    clause: str
    """It goes on from the move's name."""
    square: chess.Square | None = None


class Race(NamedTuple):
    """The pawn that wins a line, at the first moment when it is passed."""

    plies: int
    color: chess.Color
    square: chess.Square


def pawn(square: chess.Square) -> str:
    return f"the pawn on {chess.square_name(square)}"


def runners(board: chess.Board, color: chess.Color) -> dict[chess.Square, int]:
    """The passed pawns with the moves that they need, the fastest first."""
    return {chess.parse_square(at): moves for at, moves in passed_pawns(board, color)}


def deciding_race(line: Variation) -> Race | None:
    if not line[-1].move.promotion or len(line) < 2:
        return None
    color, square, race = line[-1].mover, line[-1].origin, None
    for plies in range(len(line) - 1, 0, -1):
        if square not in runners(line[plies].before, color):
            break
        race, earlier = Race(plies, color, square), line[plies - 1]
        square = earlier.origin if earlier.mover == color and earlier.target == square else square
    return race


def safe_moves(board: chess.Board, color: chess.Color) -> list[chess.Move]:
    """The steps that lose no pawn at once. Captures do not count."""
    mover = board if board.turn == color else tactics.passed(board)
    steps = [move for move in mover.legal_moves if not mover.is_capture(move)]
    return [move for move in steps if not tactics.hanging(tactics.after(mover, move), color)]


def gets_through(board: chess.Board) -> list[chess.Move]:
    """The moves that give the side to move a passed pawn faster than any that it has."""
    fastest = min(runners(board, board.turn).values(), default=8)
    return [
        move
        for move in board.legal_moves
        if move.from_square not in runners(board, board.turn)
        and runners(tactics.after(board, move), board.turn).get(move.to_square, 8) < fastest
    ]


def wins_at_once(line: Variation) -> Iterator[Idea]:
    step, loser = line[0], side_name(not line.us)
    if step.move.promotion:
        yield Idea("wins", "reaches the last rank, and wins the game", step.target)
    elif step.after.is_variant_loss():
        is_last = not step.after.occupied_co[not line.us]
        how = f"takes {loser}'s last pawn" if is_last else f"leaves {loser} no move"
        yield Idea("wins", f"{how}, and wins the game", step.target)


def breakthrough(line: Variation) -> Iterator[Idea]:
    race, step, reply = deciding_race(line), line[0], line.at(1)
    if race and race.color == line.us and 1 < race.plies <= _LONGEST_BREAKTHROUGH:
        is_other = line.follow(step.target, 1, race.plies) != race.square
        if reply and reply.takes(step) and is_other and line.lead(race.plies) < 0:
            clause = "is a breakthrough: it gives up a pawn to clear the way for another"
            yield Idea("breakthrough", clause, step.target)


def running(line: Variation) -> Iterator[Idea]:
    step, theirs = line[0], line[0].after.pieces(chess.PAWN, not line.us)
    earlier, now = runners(step.before, line.us), runners(step.after, line.us)
    if step.origin in earlier:
        yield Idea("runs", "runs with the passed pawn, which nothing can stop", step.target)
    for square in now.keys() - earlier.keys():
        files = [chess.square_file(other) for other in theirs]
        is_outside = files and not min(files) <= chess.square_file(square) <= max(files)
        if is_outside:
            clause = f"makes an outside passed pawn on {chess.square_name(square)}"
            yield Idea("outsidePassedPawn", f"{clause}, beyond all the enemy pawns", square)
        else:
            clause = f"makes a passed pawn on {chess.square_name(square)}, which nothing can stop"
            yield Idea("passedPawn", clause, square)


def stopping(line: Variation) -> Iterator[Idea]:
    step = line[0]
    are_new = runners(step.after, not line.us).keys() - runners(step.before, not line.us).keys()
    still = are_new or gets_through(step.after)
    for move in gets_through(tactics.passed(step.before)):
        if step.victim and step.victim_square == move.from_square:
            yield Idea(
                "stops", f"takes {pawn(move.from_square)} before it gets past", move.from_square
            )
        elif not still:
            yield Idea(
                "stops", f"keeps {pawn(move.from_square)} from getting past", move.from_square
            )


def capture(line: Variation) -> Iterator[Idea]:
    step, previous = line[0], line.previous
    if not step.victim:
        return
    victim = pawn(step.victim_square)
    if previous and previous.victim and step.takes(previous):
        yield Idea("recapture", f"takes back: it captures {victim}", step.victim_square)
    elif step.exchange_gain > 0:
        yield Idea("winsPawn", f"wins {victim}", step.victim_square)
    elif step.origin in tactics.hanging(step.before, line.us):
        yield Idea("trade", f"takes {victim} before it is taken itself", step.victim_square)
    else:
        yield Idea("capture", f"takes {victim}", step.victim_square)


def holds_two(line: Variation) -> Iterator[Idea]:
    step, board = line[0], line[0].after
    forward, theirs = 8 if line.us else -8, board.pieces(chess.PAWN, not line.us)
    if step.target + forward not in theirs or board.is_attacked_by(not line.us, step.target):
        return
    for stop in board.attacks(step.target):
        held = stop + forward
        is_free = not (board.piece_at(stop) or board.is_attacked_by(not line.us, stop))
        if 0 <= held < 64 and held in theirs and is_free:
            blocked = f"{pawn(step.target + forward)} is blocked"
            lost = f"{pawn(held)} cannot step to {chess.square_name(stop)} without being taken"
            yield Idea("holdsTwo", f"lets one pawn hold two: {blocked}, and {lost}", step.target)


def defence(line: Variation) -> Iterator[Idea]:
    step, still = line[0], tactics.hanging(line[0].after, line.us)
    for square in tactics.hanging(step.before, line.us) if not step.victim else ():
        if square == step.origin and step.target not in still:
            yield Idea("saves", "moves the attacked pawn to safety", square)
        elif square not in (step.origin, *still) and square in step.after.attacks(step.target):
            yield Idea("guards", f"guards {pawn(square)}, which is attacked", square)


def waiting(line: Variation) -> Iterator[Idea]:
    step, them = line[0], not line.us
    if step.victim or tactics.hanging(step.after, line.us):
        return
    could, safe = (safe_moves(board, them) for board in (step.before, step.after))
    old, new = len(could), len(safe)
    can_take = any(step.after.generate_legal_captures())
    if not new and not can_take and any(step.after.legal_moves):
        verb = "is a spare move" if not old else "takes away the last safe step"
        clause = f"{verb}: now every move that {side_name(them)} has gives away a pawn"
        yield Idea("spareMove", clause, step.target)
    elif (
        new < old
        and not tactics.hanging(step.before, them)
        and not tactics.hanging(step.after, them)
    ):
        spoilt = [move for move in could if move not in safe and step.after.is_legal(move)]
        if new <= _MOST_COUNTED:
            clause = f"leaves {side_name(them)} {counted(new, 'safe step')} instead of {old}"
            yield Idea("cramps", clause, step.target)
        for move in spoilt[:1]:
            clause = (
                f"holds back {pawn(move.from_square)}: {step.after.san(move)} would lose a pawn"
            )
            yield Idea("cramps", clause, move.from_square)


def attack(line: Variation) -> Iterator[Idea]:
    step = line[0]
    for square in step.after.attacks(step.target) & step.after.occupied_co[not line.us]:
        if step.target not in tactics.hanging(step.after, line.us):
            yield Idea("attack", f"attacks {pawn(square)}, with a pawn that is guarded", square)


def _wing(board: chess.Board, file: int) -> chess.Bitboard:
    """This file and those beside it, up to the first without any pawn."""
    sides = (chess.BB_FILES[file::-1], chess.BB_FILES[file + 1 :])
    return sum(sum(itertools.takewhile(lambda mask: mask & board.pawns, side)) for side in sides)


def structure(line: Variation) -> Iterator[Idea]:
    step, board, them = line[0], line[0].after, not line.us
    ours, file = board.pieces(chess.PAWN, line.us), chess.square_file(step.target)
    if step.target + (8 if line.us else -8) in board.pieces(chess.PAWN, them):
        yield Idea("blocks", f"blocks {pawn(step.target + (8 if line.us else -8))}", step.target)
    near, wing = sum(chess.BB_FILES[max(file - 1, 0) : file + 2]), _wing(board, file)
    own, other = len(ours & wing), len(board.pieces(chess.PAWN, them) & wing)
    if own > other > 0:
        clause = f"advances where {side_name(line.us)} has more pawns, {own} against {other}"
        yield Idea("majority", clause, step.target)
    for guarded in board.attacks(step.target) & ours:
        yield Idea("supports", f"backs up {pawn(guarded)}", guarded)
    for beside in ours & near & chess.BB_RANKS[chess.square_rank(step.target)]:
        if beside != step.target and not board.is_attacked_by(them, step.target):
            clause = f"goes beside {pawn(beside)}, so that each can guard the other's next step"
            yield Idea("supports", clause, beside)
    if safe_moves(board, line.us) and step.move in safe_moves(step.before, line.us):
        spare = counted(len(safe_moves(board, line.us)), "safe step")
        theirs = f"{side_name(them)} has {len(safe_moves(board, them))}"
        clause = f"waits safely: {side_name(line.us)} then has {spare}, and {theirs}"
        yield Idea("waits", clause, step.target)


def too_late(line: Variation) -> Iterator[Idea]:
    board, them = line[0].before, not line.us
    if line[-1].mover == them and line[-1].move.promotion:
        for square in list(runners(line[0].after, them))[:1]:
            if all(
                square in runners(tactics.after(board, move), them) for move in board.legal_moves
            ):
                yield Idea("tooLate", f"cannot stop {pawn(square)}, and no other move can", square)


RULES = (
    wins_at_once,
    too_late,
    breakthrough,
    stopping,
    running,
    capture,
    holds_two,
    defence,
    waiting,
    attack,
    structure,
)
"""The weightiest first."""
