"""The Syzygy prober, with python-chess's as the oracle."""

import itertools
import math
import os
import random
import shutil
import struct
from concurrent.futures import ThreadPoolExecutor

import chess
import chess.syzygy
import pytest
from support import data

from pawnstorm.engine.chess.syzygy.endings import ending_named, lacking_for
from pawnstorm.engine.chess.syzygy.tablebases import (
    WDL_BLESSED_LOSS,
    WDL_CURSED_WIN,
    WDL_DRAW,
    WDL_LOSS,
    WDL_WIN,
    Tablebases,
)
from pawnstorm.variants.chess.fen import read_fen

POSITIONS = int(os.environ.get("SYZYGY_POSITIONS", 2000))
"""Random positions in all. SYZYGY_POSITIONS=100000 takes a few minutes."""
ENDINGS = sorted(chess.syzygy.tablenames(piece_count=4))
UNCHECKED_PADDING = bytes(1 << 20)
"""It makes a file so large that it is mapped, and its checksum is not verified."""


@pytest.fixture(scope="module")
def tables():
    return Tablebases(str(data("syzygy-4")))


@pytest.fixture(scope="module")
def oracle():
    with chess.syzygy.open_tablebase(data("syzygy-4")) as opened:
        yield opened


def random_board(ending, rng):
    """With either colour as the stronger side, and either to move."""
    white, black = rng.sample(ending.split("v"), 2)
    while True:
        board = chess.Board(None)
        board.turn = rng.random() < 0.5
        letters = white + black.lower()
        for square, letter in zip(rng.sample(range(64), len(letters)), letters, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid():
            return board


def position_of(fen, moves=""):
    position = read_fen(fen)
    for move in moves.split():
        position = position.after(move)
    return position


def probed(tables, board):
    position = read_fen(board.fen())
    return tables.prober.wdl(position), tables.prober.dtz(position)


def expected(oracle, board):
    return oracle.probe_wdl(board), oracle.probe_dtz(board)


def copy_tables(folder, pattern, source="syzygy"):
    folder.mkdir(exist_ok=True)
    for path in data(source).glob(pattern):
        shutil.copyfile(path, folder / path.name)
    return folder


def joined(*folders):
    return os.pathsep.join(map(str, folders))


# Probing


@pytest.mark.parametrize("ending", ENDINGS)
def test_random_positions(tables, oracle, ending):
    rng = random.Random(ending)
    for _ in range(math.ceil(POSITIONS / len(ENDINGS))):
        board = random_board(ending, rng)
        assert probed(tables, board) == expected(oracle, board), board.fen()
    assert (tables.largest, tables.problems) == (4, [])


def test_pieces_on_the_long_diagonals(tables, oracle):
    """The numbering treats these apart, and random positions seldom have them."""
    rng = random.Random(1)
    for ending in ("KRvK", "KRvKN", "KBBvK", "KRvKR"):
        white, black = ending.split("v")
        for _ in range(POSITIONS // 20):
            squares = rng.sample(rng.choice([range(0, 64, 9), range(7, 57, 7)]), len(ending) - 1)
            board = chess.Board(None)
            for square, letter in zip(squares, white + black.lower(), strict=True):
                board.set_piece_at(square, chess.Piece.from_symbol(letter))
            board.turn = rng.random() < 0.5
            if board.is_valid():
                assert probed(tables, board) == expected(oracle, board), board.fen()


def test_en_passant(tables, oracle):
    rng, decisive = random.Random(2), 0
    for _ in range(POSITIONS // 5):
        board = chess.Board(None)
        leaper, capturer = rng.sample(rng.choice(list(itertools.pairwise(range(8)))), 2)
        kings = rng.sample(range(64), 2)
        squares = (8 + leaper, 24 + capturer, *kings)
        pieces = map(chess.Piece.from_symbol, "PpKk")
        board.set_piece_map(dict(zip(squares, pieces, strict=True)))
        leap = chess.Move(8 + leaper, 24 + leaper)
        if board.piece_count() == 4 and board.is_valid() and board.is_legal(leap):
            before = board.copy()
            board.push(leap)
            for shown in (before, board, board.mirror()):
                assert probed(tables, shown) == expected(oracle, shown), shown.fen()
            with_capture = oracle.probe_wdl(board)
            board.ep_square = None
            decisive += with_capture != oracle.probe_wdl(board)
    assert decisive > 10


@pytest.mark.parametrize(
    ("fen", "wdl", "dtz"),
    [
        ("8/8/8/8/8/8/8/K6k w - - 0 1", 0, 0),
        ("R6k/8/6K1/8/8/8/8/8 b - - 0 1", -2, -1),
        ("7k/8/6K1/8/8/8/8/R7 w - - 0 1", 2, 1),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", 0, 0),
        ("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", None, None),
        ("4k3/8/8/8/8/8/PP6/R3K3 w - - 0 1", None, None),
        (chess.STARTING_FEN, None, None),
    ],
)
def test_ends_of_games_and_of_the_tables(tables, fen, wdl, dtz):
    assert probed(tables, chess.Board(fen)) == (wdl, dtz)


# Larger tables, made up: they hold noise, which both probers must find in the same places.


def part_size(letters, file):
    counts = [len(list(run)) for _, run in itertools.groupby(letters)]
    pawn_groups = len({"P", "p"} & set(letters))
    if pawn_groups:
        further = (47 - 12 * file - 2 * rank for rank in range(6))
        size, leaders = sum(math.comb(squares, counts[0] - 1) for squares in further), 1
    else:
        size, leaders = (31332, 3) if counts.count(1) >= 3 else (462, 2)
    for group in range(leaders, len(counts)):
        size *= math.comb((48 if group < pawn_groups else 64) - sum(counts[:group]), counts[group])
    return size, len(counts) - leaders + 1


def made_up_table(letters, rng, dtz_flags=None):
    """Each symbol is a byte. All signposts point to the middle of the same blocks."""
    is_dtz, pawn_groups = dtz_flags is not None, len({"P", "p"} & set(letters))
    lopsided = sorted(letters) != sorted(letters.swapcase())
    sides = 2 if lopsided and not is_dtz else 1
    parts = [part_size(letters, file) for file in range(4 if pawn_groups else 1)]
    out = bytearray(chess.Board.tbz_magic if is_dtz else chess.Board.tbw_magic)
    out.append(lopsided + 2 * bool(pawn_groups))
    for _, digits in parts:
        white, black = (rng.sample(range(digits), max(pawn_groups, 1)) for _ in range(2))
        out += bytes(low + 16 * high for low, high in zip(white, black, strict=True))
        out += bytes(17 * (" pnbrqk".index(c.lower()) + 8 * c.islower()) for c in letters)
    out += bytes(len(out) % 2)
    sizes = [size for size, _ in parts for _ in range(sides)]
    stretch_bits, blocks = 20, 1100
    for _ in sizes:
        out += struct.pack("<4BI2B2H", dtz_flags or 0, 10, stretch_bits, 0, blocks, 8, 8, 0, 256)
        for symbol in range(256):
            out += (0xFFF000 + symbol % (40 if is_dtz else 5)).to_bytes(3, "little")
    if is_dtz and dtz_flags & 2:
        form, most = ("<41H", 600) if dtz_flags & 16 else ("41B", 255)
        for _ in range(4 * len(sizes)):
            out += struct.pack(form, 40, *rng.sample(range(most), 40))
    for size in sizes:
        out += struct.pack("<IH", blocks // 2, 7) * math.ceil(size / 2**stretch_bits)
    out += struct.pack("<H", 1023) * blocks * len(sizes)
    out += bytes(-len(out) % 64)
    return out + rng.randbytes(1024 * blocks * len(sizes) + 16)


@pytest.mark.parametrize(
    ("letters", "dtz_flags"),
    [
        ("KkrBB", 0),
        ("kKNNN", 2),
        ("KkRRbb", 2 + 4),
        ("KkNNnn", 2 + 8),
        ("RkKBnnN", 2 + 16),
        ("KkNNNNN", 4 + 8),
        ("pPPKk", 2 + 16),
        ("PPppkK", 2),
        ("PPPPPKk", 2 + 4 + 8 + 16),
        ("ppPPPkK", 0),
        ("PkNNKnn", 2),
    ],
)
def test_tables_of_five_to_seven_pieces(tmp_path, letters, dtz_flags):
    rng = random.Random(letters)
    sides = ("".join(filter(case, letters)).upper() for case in (str.isupper, str.islower))
    ending = chess.syzygy.normalize_tablename("v".join(sides))
    (tmp_path / f"{ending}.rtbw").write_bytes(made_up_table(letters, rng))
    (tmp_path / f"{ending}.rtbz").write_bytes(made_up_table(letters, rng, dtz_flags))
    tables, results = Tablebases(str(tmp_path)), []
    with chess.syzygy.open_tablebase(tmp_path) as oracle:
        while len(results) < POSITIONS // 50 or WDL_WIN not in results:
            board = random_board(ending, rng)
            if any(board.generate_legal_captures()):
                continue
            position = read_fen(board.fen())
            assert tables.prober.wdl(position) == oracle.probe_wdl(board), board.fen()
            # Noise does not bear looking ahead, so DTZ is only for the side that is stored.
            is_stored = chess.syzygy.calc_key(board, mirror=not board.turn) == ending
            if is_stored and (dtz := oracle.get_dtz(board)):
                assert tables.prober.dtz(position) == dtz, board.fen()
                results.append(oracle.probe_wdl(board))
    assert set(results) == {WDL_LOSS, WDL_BLESSED_LOSS, WDL_CURSED_WIN, WDL_WIN}
    assert (tables.largest, tables.prober.damage()) == (len(letters), {})


# Folders and damage

ROOK_ENDING = chess.Board("8/8/8/3k4/8/8/8/R3K3 w - - 0 1")
PAWN_ENDING = chess.Board("8/8/8/8/8/4k3/P7/K7 w - - 0 1")


def test_folders_in_any_arrangement(tmp_path, oracle):
    wdl, dtz = copy_tables(tmp_path / "w", "*.rtbw"), copy_tables(tmp_path / "z é", "*.rtbz")
    (wdl / "KRvK.rtbw").rename(wdl / "krvk.RTBW")
    (dtz / "KRvK.rtbz").rename(dtz / "KvKR.rtbz")
    (wdl / "notes.txt").touch()
    tables = Tablebases(joined(dtz, "", wdl, dtz / ".." / "w"))
    assert (tables.largest, tables.problems) == (3, [])
    assert probed(tables, ROOK_ENDING) == expected(oracle, ROOK_ENDING)


def test_unusable_folders_are_named(tmp_path):
    (tmp_path / "file").touch()
    tables = Tablebases(joined(tmp_path / "absent", tmp_path, tmp_path / "file", tmp_path))
    assert tables.problems == [
        f"the Syzygy folder {tmp_path / 'absent'} is missing",
        f"no Syzygy tables in {tmp_path}",
        f"the Syzygy folder {tmp_path / 'file'} cannot be read",
    ]
    assert (tables.largest, probed(tables, ROOK_ENDING)) == (0, (None, None))
    assert tables.rank_moves(read_fen(ROOK_ENDING.fen())) is None
    assert len(Tablebases("a\0b").problems) == 1


def test_gaps_are_summed_up(tmp_path):
    copy_tables(tmp_path, "KPvKP.*", "syzygy-4")
    copy_tables(tmp_path, "KQvK.rtbz")
    copy_tables(tmp_path, "KRvK.rtbw")
    assert Tablebases(str(tmp_path)).problems == [
        "Syzygy files cannot be used without a .rtbw file: KQvK.rtbz",
        "Syzygy files missing, and needed after a capture or a promotion: "
        "KBvK.rtbw, KNvK.rtbw, KPvK.rtbw, KQvK.rtbw, KBvKB.rtbw and 13 more",
        "Syzygy files missing, so those endings are played without DTZ: KRvK.rtbz",
    ]


def test_names_of_endings():
    names = list(chess.syzygy.tablenames(piece_count=7))
    assert [ending_named(name.lower()) for name in names] == names
    assert {*lacking_for(["KRPPvKRP"]), "KRPPvKRP"} == {
        *chess.syzygy.all_dependencies(["KRPPvKRP"])
    }
    assert not any(map(ending_named, ["KvK", "KQvQ", "KKvK", "KQK", "KQQQvKQQQ", "KQvK (1)"]))


def flipped(contents, at, bit=0):
    return contents[:at] + bytes([contents[at] ^ 1 << bit]) + contents[at + 1 :]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "no table has its size"),
        (lambda good: good[:-1], "no table has its size"),
        (lambda good: good[:-640], "it is shorter than its header says"),
        (lambda good: bytes(len(good)), "it does not begin as a table of its kind does"),
        (lambda good: flipped(good, 5, 2), "its header makes no sense"),
        (lambda good: flipped(good, 5000), "its checksum is wrong"),
        (
            lambda good: data("syzygy/KRvK.rtbw").read_bytes(),
            "it holds other pieces than its name says",
        ),
    ],
)
def test_a_damaged_file_is_named_and_skipped(tmp_path, oracle, spoil, cause):
    path = copy_tables(tmp_path, "*") / "KPvK.rtbw"
    path.write_bytes(spoil(path.read_bytes()))
    tables = Tablebases(str(tmp_path))
    assert tables.problems == [f"skipping the Syzygy file {path}: {cause}"]
    assert probed(tables, PAWN_ENDING) == (None, None)
    assert probed(tables, ROOK_ENDING) == expected(oracle, ROOK_ENDING)
    with_spare = Tablebases(joined(tmp_path, data("syzygy")))
    assert probed(with_spare, PAWN_ENDING) == expected(oracle, PAWN_ENDING)


def test_what_is_no_table_is_named(tmp_path):
    copy_tables(tmp_path, "*")
    (tmp_path / "KQQvK.rtbw").mkdir()
    (tmp_path / "KQvK (1).rtbw").touch()
    assert Tablebases(str(tmp_path)).problems == [
        f"skipping the Syzygy file {tmp_path / 'KQQvK.rtbw'}: it cannot be read",
        f"skipping the Syzygy file {tmp_path / 'KQvK (1).rtbw'}: no table has its name",
    ]


def test_files_are_opened_when_first_needed(tmp_path, oracle, monkeypatch):
    monkeypatch.setattr("pawnstorm.engine.chess.syzygy.tablebases._OPENED_AT_ONCE", 0)
    tables = Tablebases(joined(copy_tables(tmp_path, "KPvK.rtbw"), data("syzygy-4")))
    (tmp_path / "KPvK.rtbw").unlink()
    assert tables.problems == []
    rng = random.Random(3)
    boards = [random_board(ending, rng) for ending in ENDINGS]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: [probed(tables, board) for board in boards], range(4)))
    assert answers == [[expected(oracle, board) for board in boards]] * 4
    assert tables.problems == [
        f"skipping the Syzygy file {tmp_path / 'KPvK.rtbw'}: it cannot be read"
    ]


@pytest.mark.parametrize("name", ["KPvK.rtbw", "KPvK.rtbz", "KRvK.rtbw", "KRvK.rtbz"])
def test_damage_that_no_checksum_catches_does_no_harm(tmp_path, name):
    rng, causes = random.Random(name), set()
    path = copy_tables(tmp_path, "*") / name
    good = path.read_bytes()
    positions = [read_fen(random_board(name[:4], rng).fen()) for _ in range(30)]
    for _ in range(POSITIONS // 20):
        contents = good
        for _ in range(rng.choice([1, 2, 20])):
            reach = min(rng.choice([40, 400, len(good)]), len(good))
            contents = flipped(contents, rng.randrange(reach), rng.randrange(8))
        path.write_bytes(contents + UNCHECKED_PADDING)
        tables = Tablebases(str(tmp_path))
        for position in positions:
            assert tables.prober.wdl(position) in (None, *range(WDL_LOSS, WDL_WIN + 1))
            tables.prober.dtz(position)
        tables.rank_moves(positions[0])
        causes |= set(tables.prober.damage().values())
        del tables  # a file cannot be rewritten on Windows while it is mapped
    assert causes >= {"its header makes no sense", "its data makes no sense"}


# Ranking


def results_of(ranking):
    return {move: ranked.wdl for move, ranked in ranking.moves.items()}


def test_a_winner_with_time_may_choose_among_all_wins(tables):
    ranking = tables.rank_moves(
        position_of("8/8/8/3k4/8/8/1Q6/R3K3 w - - 0 1", "b2b5 d5d6 a1a7 d6e6")
    )
    wins = [move for move, wdl in results_of(ranking).items() if wdl == WDL_WIN]
    assert ranking.by_dtz and ranking.best == wins
    assert {"b5b6", "b5d5", "e1e2"} <= set(wins)


@pytest.mark.parametrize("pattern", ["*", "*.rtbw"])
def test_a_winner_avoids_a_third_repetition(tmp_path, pattern):
    tables = Tablebases(str(copy_tables(tmp_path, pattern)))
    start, line = "3R4/8/6K1/8/8/4k3/8/8 b - - 1 1", "e3f4 d8b8 f4e3 b8d8 e3f4 d8b8 f4e3"
    ranking = tables.rank_moves(position_of(start, line))
    assert ranking.moves["b8d8"].wdl == WDL_DRAW
    assert {ranking.moves[move].wdl for move in ranking.best} == {WDL_WIN}
    assert (ranking.by_dtz, tables.problems) == (pattern == "*", [])


def test_a_loser_takes_a_repetition_and_a_winner_does_not_offer_one(tables):
    start, line = "3R4/8/6K1/8/8/4k3/8/8 w - - 0 1", "d8b8 e3f4 b8d8 f4e3 d8a8 e3f4"
    assert tables.rank_moves(position_of(start, line)).moves["a8d8"].wdl == WDL_DRAW
    ranking = tables.rank_moves(position_of(start, f"{line} a8d8"))
    assert (ranking.best, ranking.moves["f4e3"].wdl) == (["f4e3"], WDL_DRAW)


@pytest.mark.parametrize(
    ("count", "winning", "losing"),
    [(0, WDL_WIN, WDL_LOSS), (84, WDL_CURSED_WIN, WDL_BLESSED_LOSS), (99, WDL_DRAW, WDL_DRAW)],
)
def test_the_fifty_move_count(tables, count, winning, losing):
    for turn, result, without_rule in (("w", winning, WDL_WIN), ("b", losing, WDL_LOSS)):
        position = read_fen(f"8/6k1/3R4/8/8/1K6/8/8 {turn} - - {count} 100")
        assert max(tables.rank_moves(position).moves.values()).wdl == result
        ignoring = tables.rank_moves(position, fifty_move_rule=False)
        assert max(ignoring.moves.values()).wdl == without_rule


def test_the_last_ply_of_the_count_may_mate_or_zero(tables):
    assert tables.rank_moves(read_fen("7k/8/6K1/8/8/8/8/R7 w - - 99 90")).best == ["a1a8"]
    ranking = tables.rank_moves(read_fen("8/8/8/8/8/7k/1P6/K7 w - - 99 90"), ["b2b4", "a1b1"])
    assert results_of(ranking) == {"b2b4": WDL_WIN, "a1b1": WDL_DRAW}


def zeroes_within(prober, position, plies):
    """Whether the winner reaches mate or a zeroing move in time, by trying the moves."""
    wdl = prober.wdl(position)
    children = map(position.after, position.legal_moves())
    in_time = (
        not (child.halfmoves and child.legal_moves())
        or (plies > 1 and zeroes_within(prober, child, plies - 1))
        for child in children
        if prober.wdl(child) == -wdl
    )
    return any(in_time) if wdl > 0 else all(in_time)


def test_a_rounded_distance_is_not_taken_for_a_win(tables):
    rng, seen = random.Random(4), []
    while len(seen) < POSITIONS // 50:
        board = random_board(rng.choice(["KQRvK", "KQQvK", "KQvKP", "KRvKP"]), rng)
        if 2 <= (dtz := probed(tables, board)[1]) <= 3:
            board.halfmove_clock = 100 - dtz
            position = read_fen(board.fen())
            seen.append(zeroes_within(tables.prober, position, dtz))
            best = max(tables.rank_moves(position).moves.values())
            assert (best.wdl == WDL_WIN) == seen[-1], board.fen()
    assert set(seen) == {True, False}


def test_any_of_the_best_moves_wins_a_won_game(tables):
    """The winner prefers to repeat and to waste the count, and the loser plays its best."""
    rng, games = random.Random(5), 0
    while games < POSITIONS // 100:
        board = random_board(rng.choice(ENDINGS), rng)
        if (dtz := probed(tables, board)[1]) <= 0:
            continue
        board.halfmove_clock = rng.choice([0, rng.randrange(100 - dtz), 99 - dtz])
        position, winner, seen = read_fen(board.fen()), board.turn, set()
        while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
            seen.add(position.key)
            best = tables.rank_moves(position).best
            children = {move: position.after(move) for move in rng.sample(best, len(best))}
            move = max(children, key=lambda m: (children[m].key in seen, children[m].halfmoves))
            position = children[move]
            board.push_uci(move)
        assert board.is_checkmate() and board.turn != winner, (board.root(), board.move_stack)
        games += 1
