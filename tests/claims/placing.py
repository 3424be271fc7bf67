"""Chess clauses about where pieces and pawns stand. Each takes a `Step`."""

import chess

from claims import guarding
from claims.reading import Grammar, need, passed
from claims.tactics import attacks

clause = Grammar(guarding.clause)
WIDE_CENTRE = chess.SquareSet(0x00003C3C3C3C0000)


def rank_of(square, color):
    """From 1, where this side's pieces start, to 8."""
    return chess.square_rank(square) + 1 if color else 8 - chess.square_rank(square)


def ahead(square, color, files=(0,)):
    return chess.SquareSet(
        at
        for at in chess.SQUARES
        if at % 8 - square % 8 in files and rank_of(at, color) > rank_of(square, color)
    )


def is_passed(board, square):
    color = board.color_at(square)
    stoppers = ahead(square, color, (-1, 0, 1)) & board.pieces(chess.PAWN, not color)
    return board.piece_type_at(square) == chess.PAWN and not stoppers


def moves_needed(square, color, double_step=True):
    rank = rank_of(square, color)
    return 8 - rank - (rank == 2 and double_step)


def passer(board, square):
    need(board.pawns & chess.BB_SQUARES[square] and is_passed(board, square), "no passed pawn")
    return board.color_at(square)


def covers(step, squares, region=chess.BB_ALL):
    need(all(map(step.hits, squares)), "it does not attack that square")
    need(chess.SquareSet(squares).issubset(region), "the square is elsewhere")


@clause("aims at {squares}, next to {side}'s king")
def aims(step, squares, side):
    need(side == step.them, "that is its own king")
    covers(step, squares, chess.BB_KING_ATTACKS[step.after.king(side)])


@clause("develops the {kind}(?:, which now watches {squares} in the centre)?")
def develops(step, kind, squares):
    step.moved(kind)
    need(rank_of(step.origin, step.us) == 1 < rank_of(step.to, step.us), "it does not come out")
    covers(step, squares or [], chess.BB_CENTER)


@clause("fights for {squares} in the centre")
def fights(step, squares):
    covers(step, squares, chess.BB_CENTER)


@clause("gains room: the pawn now controls {squares}")
def gains_room(step, squares):
    step.moved(chess.PAWN)
    covers(step, squares)


@clause("puts a pawn in the centre")
def centre_pawn(step):
    step.moved(chess.PAWN)
    need(step.to in chess.SquareSet(chess.BB_CENTER), "it is not in the centre")


@clause("challenges {man}( in the centre)?")
def challenges(step, man, central):
    attacks(step, man)
    need(not central or step.theirs(man) in WIDE_CENTRE, "it is not in the centre")


@clause("takes {man} out of the centre")
def takes_central(step, man):
    need(step.takes(man) in WIDE_CENTRE, "it is not in the centre")


@clause("takes {man}, which has come into {side}'s half")
def takes_intruder(step, man, side):
    need(side == step.us and rank_of(step.takes(man), side) <= 4, "it is in the other half")


@clause("takes {man}, which is a passed pawn")
def takes_passer(step, man):
    passer(step.before, step.takes(man))


@clause("opens a line for {man}")
def opens_line(step, man):
    square = step.ours(man)
    gained = step.after.attacks(square) - step.before.attacks(square)
    need(square != step.to and (gained or step.origin in step.after.attacks(square)), "none opens")


@clause("makes room on {square} for {man}")
def makes_room(step, square, man):
    need(square == step.origin, "it does not leave that square")
    ways = {(move.from_square, move.to_square) for move in passed(step.after).pseudo_legal_moves}
    need((step.ours(man), square) in ways, "it has no way")


@clause("frees the {kind}: it reaches {n} squares instead of {n}")
def frees(step, kind, now, was):
    step.moved(kind)
    counts = [
        len(board.attacks(at) & ~board.occupied_co[step.us])
        for board, at in ((step.after, step.to), (step.before, step.origin))
    ]
    need(counts == [now, was] and now > was, f"the counts are {counts}")


@clause("sends the {kind} on its way to {square}")
def heads_for(step, kind, square):
    step.moved(kind)
    occupied = step.after.occupied & ~chess.BB_SQUARES[step.after.king(step.them)]
    comers = chess.SquareSet(step.after.attackers_mask(step.us, square, occupied))
    need(step.to in comers, "it cannot go there next")


@clause("puts the {kind} on an outpost: a pawn guards it, and no pawn can chase it")
def outpost(step, kind):
    step.moved(kind)
    need(step.after.attackers(step.us, step.to) & step.after.pawns, "no pawn guards it")
    chasers = ahead(step.to, step.us, (-1, 1)) & step.after.pieces(chess.PAWN, step.them)
    need(not chasers, "a pawn can chase it")


@clause(
    "puts the rook on the open {file}-file, where no pawn( )stands",
    "puts the rook on the {file}-file, where no pawn( of its own )is in the way",
)
def open_file(step, file, own):
    step.moved(chess.ROOK)
    pawns = step.after.pawns & (step.after.occupied_co[step.us] if own.strip() else chess.BB_ALL)
    need(step.to % 8 == file != step.origin % 8, "it does not come to that file")
    need(not pawns & chess.BB_FILES[file], "a pawn stands there")


@clause("clears the {file}-file for {man}")
def clears_file(step, file, man):
    need(step.ours(man) % 8 == step.origin % 8 == file != step.to % 8, "it does not leave the file")
    opens_line(step, man)


@clause("doubles the rooks on the {file}-file")
def doubles(step, file):
    step.moved(chess.ROOK)
    rooks = step.after.attacks(step.to) & step.after.pieces(chess.ROOK, step.us)
    need(step.to % 8 == file and rooks & chess.BB_FILES[file], "they are not doubled")


@clause("brings the rook in among {side}'s pawns")
def seventh_rank(step, side):
    step.moved(chess.ROOK)
    pawns = step.after.pieces(chess.PAWN, side) & chess.BB_RANKS[step.to // 8]
    need(side == step.them and pawns, "no such pawn is on its rank")


@clause("brings the king (?:behind its pawns|to {square}), and a rook towards the middle")
def castles(step, square):
    need(step.before.is_castling(step.move), "it does not castle")
    shelter = ahead(step.to, step.us, (-1, 0, 1)) & step.after.pieces(chess.PAWN, step.us)
    need(len(shelter) > 1 if square is None else square == step.to, "the king is not there")


@clause("clears the way for castling")
def clears_way(step):
    rooks = chess.SquareSet(step.after.castling_rights & step.after.occupied_co[step.us])
    ways = [chess.SquareSet.between(step.after.king(step.us), rook) for rook in rooks]
    need(any(step.origin in way and not way & step.after.occupied for way in ways), "not clear")


@clause("gives the king a way out on {square}, against a back-rank mate")
def luft(step, square):
    king = step.after.king(step.us)
    need(rank_of(king, step.us) == 1 and square == step.origin, "that is no new way out")
    need(passed(step.after).is_legal(chess.Move(king, square)), "the king cannot go there")
    heavy = (step.after.rooks | step.after.queens) & step.after.occupied_co[step.them]
    need(heavy, "no piece could give such a mate")
