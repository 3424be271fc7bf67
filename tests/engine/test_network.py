import functools
import io
import itertools
import os
import random
import shutil
import struct
from array import array
from pathlib import Path

import chess
import pytest
from support import Client, output, refusal

import pawnstorm
from pawnstorm.engine import networks
from pawnstorm.engine.chess.network import LARGE_NETWORK, SMALL_NETWORK, read_chess_network
from pawnstorm.engine.core import MOST_POINTS, ChessWorker, Table
from pawnstorm.engine.pawnwars.network import PAWN_NETWORK
from pawnstorm.variants import make_variant, tactics

CHESS960 = make_variant("chess960")
SHIPPED = Path(SMALL_NETWORK).read_bytes()
LAYERED = networks.read_weights(SMALL_NETWORK)
PLAIN_SIZE = 2 * 512 * (4 * 768 + 16) + 32
DAMAGED = {
    "empty": (b"", "damaged"),
    "cut in the header": (SHIPPED[:17], "damaged"),
    "cut short": (SHIPPED[:-1], "checksum"),
    "too long": (SHIPPED + b"\n", "checksum"),
    "one bit": (SHIPPED[:5000] + bytes([SHIPPED[5000] ^ 1]) + SHIPPED[5001:], "checksum"),
    "saved as text": (SHIPPED.replace(b"\n", b"\r\n"), "damaged"),
    "another engine's": (bytes(range(256)) * 99, "no Pawnstorm network"),
    "a later format": (SHIPPED[:14] + b"\x04" + SHIPPED[15:], "format 4"),
    "no hazards' rows": (networks.as_file(LAYERED, 3), "bytes of weights"),
    "not packed": (SHIPPED[:14] + b"\x01" + SHIPPED[15:], "unpacked"),
    "another shape": (Path(PAWN_NETWORK).read_bytes(), "another kind of network"),
    "no shape": (networks.as_file(b"", 2), "a width of 0"),
    "too wide": (networks.as_file(b"\0\x40" + LAYERED[2:99], 2), "a width of 16384"),
    "too many buckets": (networks.as_file(LAYERED[:9] + b"\xff", 2), "256 king buckets"),
    "too few rows": (networks.as_file(LAYERED[:999_999], 2), "bytes of weights"),
    "a heavy head": (networks.as_file(LAYERED[:100] + b"\0\0\1\0" + LAYERED[104:], 2), "too large"),
    "a wide weight short": (networks.as_file(LAYERED[:-1], 2), "wide weights"),
    "a wide weight over": (networks.as_file(LAYERED + b"\0\0", 2), "wide weights"),
}


def clipped(number, low, high):
    return min(max(number, low), high)


def dot(numbers, weights):
    return sum(number * weight for number, weight in zip(numbers, weights, strict=True))


def hazard(board, square):
    piece, worth = board.piece_at(square), [0, 1, 3, 3, 5, 9, 99]
    attackers, defenders = (board.attackers(c, square) for c in (not piece.color, piece.color))
    if not attackers or piece.piece_type == chess.KING:
        return None
    if not defenders:
        return 0
    if any(worth[board.piece_type_at(one)] < worth[piece.piece_type] for one in attackers):
        return 1
    return 2 if len(attackers) > len(defenders) == 1 else None


def accumulators(board, rows, width, king_buckets, has_hazards=False):
    """As docs/training.md describes them, in Python's integers and from nothing."""
    for side in (board.turn, not board.turn):
        seen = board if side == chess.WHITE else board.mirror()
        if chess.square_file(seen.king(chess.WHITE)) >= 4:
            seen = seen.transform(chess.flip_horizontal)
        rank, file = divmod(seen.king(chess.WHITE), 8)
        inputs = []
        for at, piece in seen.piece_map().items():
            place = 384 * (not piece.color) + 64 * (piece.piece_type - 1) + at
            inputs.append(768 * king_buckets[4 * rank + file] + place)
            if has_hazards and side == board.turn and (kind := hazard(seen, at)) is not None:
                inputs.append(768 * (max(king_buckets) + 1 + kind) + place)
        columns = zip(*(rows[width * row : width * (row + 1)] for row in inputs), strict=True)
        yield [clipped(sum(column), 0, 255) for column in columns]


@pytest.fixture(scope="module", params=["format 1", "small", "large"])
def network_file(request, tmp_path_factory):
    """That of format 1 has random weights."""
    if request.param != "format 1":
        return SMALL_NETWORK if request.param == "small" else LARGE_NETWORK
    rng, path = random.Random(1), tmp_path_factory.mktemp("network") / "plain.bin"
    shorts = array("h", rng.choices(range(-40, 41), k=PLAIN_SIZE // 2 - 16))
    biases = array("i", rng.sample(range(-9999, 9999), 8))
    path.write_bytes(networks.as_file(shorts.tobytes() + biases.tobytes()))
    return str(path)


def plain_score(content, board):
    shorts, bucket = memoryview(content).cast("h"), (len(board.piece_map()) - 1) // 4
    ours, theirs = accumulators(board, shorts, 512, [0, 0, 1, 1] + [2] * 4 + [3] * 24)
    weights = shorts[512 * (4 * 768 + 2 * bucket) :][:1024]
    total = dot([neuron**2 for neuron in ours + theirs], weights)
    total += 255 * memoryview(content).cast("i")[bucket - 8]
    return int(total * 300 / (255 * 255 * 64))


@functools.cache
def layered_parts(content, has_hazards):
    file = io.BytesIO(content)
    width, points, king_buckets = struct.unpack("<HH32s", file.read(36))
    heads = [struct.unpack("<1121i60x", file.read(4 * 1136)) for _ in range(8)]
    firsts = [array("b", file.read(16 * width)) for _ in range(8)]
    narrow = array("b", file.read((max(king_buckets) + 1 + 3 * has_hazards) * 768 * width))
    wide = iter(array("h", file.read()))
    rows = array("h", (next(wide) if weight == -128 else weight for weight in narrow))
    return (rows, width, king_buckets, has_hazards), firsts, heads, points


def layered_score(content, board, has_hazards):
    shape, firsts, heads, points = layered_parts(content, has_hazards)
    bucket, pairs = (len(board.piece_map()) - 1) // 4, shape[1] // 2
    products = [
        (half[at] * half[pairs + at] + 256) >> 9
        for half in accumulators(board, *shape)
        for at in range(pairs)
    ]
    head, places = heads[bucket], [64 * (at // 4) + at % 4 for at in range(2 * pairs)]
    sums = [
        head[n] + dot(products, [firsts[bucket][at + 4 * n] for at in places]) for n in range(16)
    ]
    second = [(clipped(total, 0, 127 * 128) + 8) >> 4 for total in sums]
    second += [(min(abs(total), 127 * 128) ** 2 + 2**17) >> 18 for total in sums]
    third = [head[1040 + n] + dot(second, head[16 + n : 1040 : 32]) for n in range(32)]
    total = dot([(clipped(total, 0, 2**21) + 1024) >> 11 for total in third], head[1072:1104])
    total += dot([total >> 4 for total in sums], head[1104:1120]) + head[1120]
    return int(total * points / 2**20)


def random_games(count, seed):
    """Each position of Chess960 games, until a king is alone."""
    rng = random.Random(seed)
    for _ in range(count):
        board = CHESS960.fresh_board(rng)
        while not board.is_game_over() and min(map(chess.popcount, board.occupied_co)) > 2:
            yield board
            board.push(rng.choice(list(board.legal_moves)))


def test_the_files_are_small_enough():
    assert len(SHIPPED) <= 2_000_000 and os.path.getsize(LARGE_NETWORK) <= 12_000_000


@pytest.mark.slow
def test_scores_equal_a_plain_calculation_for_either_colour(network_file):
    version, content = networks.read_file(network_file)
    layered = functools.partial(layered_score, has_hazards=version == 3)
    calculation = functools.partial(plain_score if version == 1 else layered, content)
    worker = ChessWorker(Table(1), read_chess_network(network_file))
    for board in random_games(4, seed=1):
        sides = (board, board.mirror())
        scores = {worker.evaluate(CHESS960.position(side.fen())) for side in sides}
        assert scores == {clipped(calculation(board), -MOST_POINTS, MOST_POINTS)}, board.fen()


@pytest.mark.slow
def test_the_search_follows_every_kind_of_move(network_file):
    """One ply deep, a move that allows no capture is worth the position after it."""
    network = read_chess_network(network_file)
    worker, kinds = ChessWorker(Table(1), network), set()
    en_passant = chess.Board("4k3/pp5p/8/3pP3/8/8/PP5P/4K3 w - d6 0 1", chess960=True)
    for board in itertools.chain(random_games(40, seed=2), [en_passant]):
        for move in board.legal_moves:
            kind = (board.is_castling(move), board.is_en_passant(move), bool(move.promotion))
            kind += (board.is_capture(move), board.piece_type_at(move.from_square) == chess.KING)
            after = board.copy(stack=False)
            after.push(move)
            noisy = (after.is_capture(reply) or reply.promotion for reply in after.legal_moves)
            if (any(kind) or not board.halfmove_clock) and not any(noisy) and not after.is_check():
                is_ending = chess.popcount(after.occupied) <= 7  # where rules may overrule it
                if is_ending or after.halfmove_clock > 20 or after.is_game_over():
                    continue
                if tactics.winning_moves(after):
                    continue
                position = CHESS960.position(board.fen())
                worker.set_root(position, [move.uci()])
                worker.deepen(1, 1)
                fresh = worker.evaluate(position.after(move.uci()))
                faded = int(fresh * (200 - after.halfmove_clock) / 200)
                assert worker.best_lines(1)[0][0] == -faded, (board.fen(), move)
                kinds |= {index for index, is_so in enumerate(kind) if is_so}
                worker = ChessWorker(Table(1), network)
    assert len(kinds) == 5


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_file_is_refused_and_the_engine_plays_on(damage, tmp_path):
    content, cause = DAMAGED[damage]
    path = tmp_path / "my net.bin"
    path.write_bytes(content)
    with Client() as engine:
        before = engine.go("go depth 7")[-1]
        (note,) = engine.sync(f"setoption name EvalFile value {path}")
        assert f"cannot load the chess network {path}" in note and cause in note
        assert engine.go("ucinewgame", "go depth 7")[-1] == before


def test_what_is_no_file_is_refused(tmp_path):
    with Client() as engine:
        for path in (tmp_path, tmp_path / "missing", "a\0b", "x" * 5000):
            (note,) = engine.sync(f"setoption name EvalFile value {path}")
            assert "cannot load the chess network" in note
            assert ("not a file" in note) == (path == tmp_path)


def test_another_network_plays_until_the_option_is_emptied(tmp_path):
    path = tmp_path / "blind.bin"
    path.write_bytes(networks.as_file(bytes(PLAIN_SIZE)))
    with Client() as engine:

        def score(*commands):
            words = engine.go(*commands, "go depth 3")[-2].split()
            return int(words[words.index("cp") + 1])

        shipped = score("position fen rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
        assert shipped > 400
        assert score(f"setoption name EvalFile value {path}") == 0
        assert 400 < score("setoption name EvalFile value Small") != shipped
        assert score("setoption name EvalFile value <empty>") == shipped
        assert score("setoption name EvalFile value small") != shipped
        assert score("setoption name EvalFile value large") == shipped


def test_a_level_plays_alike_with_any_network(tmp_path):
    path = tmp_path / "blind.bin"
    path.write_bytes(networks.as_file(bytes(PLAIN_SIZE)))
    with Client() as engine:
        engine.sync("setoption name Level value hard", "setoption name Seed value 5")

        def game(network):
            engine.sync(f"setoption name EvalFile value {network}", "ucinewgame")
            moves = []
            for _ in range(24):
                position = f"position startpos moves {' '.join(moves)}"
                moves.append(engine.go(position, "go nodes 5000")[-1].split()[1])
            return moves

        assert game(path) == game("small") == game("<empty>")


@pytest.mark.slow
def test_a_damaged_installation_says_so(tmp_path):
    ignored = shutil.ignore_patterns("node_modules", "built")
    shutil.copytree(Path(pawnstorm.__file__).parent, tmp_path / "pawnstorm", ignore=ignored)
    for layer in ("engine", "variants", "uci", "adapters"):  # apart in an editable install
        folder = Path(__import__(f"pawnstorm.{layer}", fromlist=["*"]).__file__).parent
        shutil.copytree(folder, tmp_path / "pawnstorm" / layer, ignore=ignored, dirs_exist_ok=True)
    for shipped in map(Path, (SMALL_NETWORK, LARGE_NETWORK, PAWN_NETWORK)):
        copy = tmp_path / "pawnstorm" / "engine" / shipped.parent.name / shipped.name
        copy.write_bytes(shipped.read_bytes()[::-1])
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert "large_net.bin: it is damaged" in refusal("bench", env=env)
    assert "pawn_net.bin: it is damaged" in refusal("solve", "8/ppp5/8/PPP5/8/8/8/8 w", env=env)
    note, move = output(stdin="go depth 1\n", env=env).splitlines()
    assert note.endswith("install Pawnstorm again") and move == "bestmove (none)"
