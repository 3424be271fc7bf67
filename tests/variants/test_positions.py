import contextlib

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pawnstorm.engine.records import Limits
from pawnstorm.engine.search import Engine
from pawnstorm.uci.measure import BENCH_POSITIONS
from pawnstorm.variants import make_variant, variant_for_fen
from pawnstorm.variants.pawnwars.text import STARTS
from pawnstorm.variants.placement import write_placement

PAWNS = make_variant("pawnwars")
VARIANTS = st.sampled_from([make_variant(), make_variant("chess960"), PAWNS])
ENGINE = Engine(1)


@pytest.mark.parametrize(
    "text",
    [
        "8/ppp5/8/PPP5/8/8/8/8 w",
        "8 ppp5 8 PPP5 8 8 8 8 W",
        "\ufeff8/ppp5/8/PPP5/8/8/8/8 w - - 0 1\r\n",
        "........\r\nppp.....\r\n........\r\nPPP.....\r\n\r\n8\n8\n8\n8\nwhite",
        '"8 / ppp5 / 8 / PPP5 / 8 / 8 / 8 / 8 w KQkq -"',
        str(chess.Board("8/ppp5/8/PPP5/8/8/8/8 w")) + "\nw",
    ],
)
def test_typed_pawn_positions(text):
    assert variant_for_fen(text, make_variant()).name == "pawnwars"
    assert PAWNS.board(text).fen() == "8/ppp5/8/PPP5/8/8/8/8 w - - 0 1"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4k3/pppp4/8/8/8/8/PPPP4/8 w", "rank 8 has a black king"),
        ("8/pppp4/8/8/3Q4/8/PPPP4/8 w", "rank 4 has a white queen"),
        ("8/pppp3/8/8/8/8/PPPP4/8 w", "rank 7 has 7 squares"),
        ("8/pppp4/8/8/8/8/PPPP5/8 w", "rank 2 has 9 squares"),
        ("8/pppp4/8/8/8/8/8/P7 w", "rank 1 has a white pawn.*own first rank"),
        ("p7/8/8/8/8/8/P7/8 w", "rank 8 has a black pawn.*own first rank"),
        ("8/ppxp4/8/8/8/8/PPPP4/8 w", "rank 7 has 'x'"),
        ("8/pppp4/8/8/8/PPPP4/8 w", "8 ranks, not 7"),
        ("8/pppp4/8/8/8/8/PPPP4/8", "side to move is missing"),
        ("8/pppp4/8/8/8/8/PPPP4/8 x", "must be w or b"),
        ("8/8/8/8/8/8/8/8 w", "no pawns"),
        ("P7/8/8/8/8/8/8/p7 w", "both"),
        ("8/" * 5000, "at most"),
    ],
)
def test_bad_pawn_positions_name_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        PAWNS.board(text)


def read_and_search(variant, text):
    """Text is refused, or is a position that the referee and the search agree on."""
    try:
        position = variant.position(text)
    except ValueError as error:
        assert str(error) and "\n" not in str(error)
        return
    fen = variant.fen(position)
    assert variant.fen(variant.position(fen)) == fen
    moves = position.legal_moves()
    if variant.name != "chess":  # which also takes rights that python-chess has only in Chess960
        assert sorted(moves) == sorted(move.uci() for move in variant.board(text).legal_moves)
    report = ENGINE.search(variant.search, position, Limits(nodes=300))
    assert report.move in (moves or [None])


@settings(max_examples=600)
@given(
    VARIANTS,
    st.sampled_from([*BENCH_POSITIONS, *STARTS.values()]),
    st.lists(
        st.tuples(st.integers(0, 80), st.text("pPkKqQrR18/ -wbah36\0\u0663", max_size=2)),
        max_size=3,
    ),
)
def test_damaged_fens(variant, fen, edits):
    for place, replacement in edits:
        fen = fen[:place] + replacement + fen[place + 1 :]
    read_and_search(variant, fen)


@settings(max_examples=600)
@given(
    VARIANTS,
    st.randoms(use_true_random=True),
    st.sampled_from(["-", "KQkq", "AHah", "BCDEFGbcdefg"]),
    st.sampled_from(["-", *chess.SQUARE_NAMES[16:24], *chess.SQUARE_NAMES[40:48]]),
)
def test_any_placement(variant, rng, castling, en_passant):
    letters = "Pp" if variant is PAWNS else "PPPNBRRQpppnbrrq"
    pieces = {square: rng.choice(letters) for square in rng.sample(range(8, 56), rng.randrange(30))}
    if variant is not PAWNS:
        for first, king, rook in ((0, "K", "R"), (56, "k", "r")):
            squares = rng.sample(range(first, first + 8), 3)
            pieces |= dict(zip(squares, (king, rook, rook), strict=True))
    fields = write_placement(pieces), rng.choice("wb"), castling, en_passant
    read_and_search(variant, " ".join(fields))


@given(VARIANTS, st.text())
def test_any_text_is_refused_as_a_position_or_a_move(variant, text):
    read_and_search(variant, text)
    start = variant.position(variant.start_fen)
    with contextlib.suppress(ValueError):
        start.after(text)
        assert text in start.legal_moves()
