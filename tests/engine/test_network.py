import itertools
import os
import random
import shutil
import struct
import zlib
from pathlib import Path

import chess
import pytest
from support import Client, output, refusal

import pawnstorm
from pawnstorm.engine import networks
from pawnstorm.engine.chess.network import CHESS_NETWORK, require_chess_network
from pawnstorm.engine.core import MOST_POINTS, NETWORK_SHAPE, ChessWorker, Table
from pawnstorm.engine.pawnwars.network import PAWN_NETWORK
from pawnstorm.variants import make_variant, tactics

CHESS960 = make_variant("chess960")
SHIPPED = Path(CHESS_NETWORK).read_bytes()
WEIGHTS = networks.read_weights(CHESS_NETWORK)
WIDTH, INPUTS, OUTPUTS = (NETWORK_SHAPE[name] for name in ("width", "inputs", "output_buckets"))
DAMAGED = {
    "empty": (b"", "damaged"),
    "cut in the header": (SHIPPED[:17], "damaged"),
    "cut short": (SHIPPED[:-1], "checksum"),
    "too long": (SHIPPED + b"\n", "checksum"),
    "one bit": (SHIPPED[:5000] + bytes([SHIPPED[5000] ^ 1]) + SHIPPED[5001:], "checksum"),
    "saved as text": (SHIPPED.replace(b"\n", b"\r\n"), "damaged"),
    "another engine's": (bytes(range(256)) * 99, "no Pawnstorm network"),
    "a later format": (SHIPPED[:14] + b"\x02" + SHIPPED[15:], "format 2"),
    "not packed": (SHIPPED[:16] + struct.pack("<I", zlib.crc32(WEIGHTS)) + WEIGHTS, "unpacked"),
    "another shape": (Path(PAWN_NETWORK).read_bytes(), "bytes of weights"),
}


def plain_score(board):
    """The network as docs/training.md describes it, in Python's integers and from nothing."""

    def numbers(kind, offset, count):
        return struct.unpack_from(f"<{count}{kind}", WEIGHTS, 2 * offset)

    neurons = []
    for side in (board.turn, not board.turn):
        seen = board if side == chess.WHITE else board.mirror()
        if chess.square_file(seen.king(chess.WHITE)) >= 4:
            seen = seen.transform(chess.flip_horizontal)
        rank, file = divmod(seen.king(chess.WHITE), 8)
        bucket = file // 2 if rank == 0 else 2 if rank == 1 else 3
        rows = [
            numbers(
                "h",
                WIDTH * (768 * bucket + 384 * (not piece.color) + 64 * (piece.piece_type - 1) + at),
                WIDTH,
            )
            for at, piece in seen.piece_map().items()
        ]
        neurons += [min(max(sum(column), 0), 255) for column in zip(*rows, strict=True)]
    bucket = (len(board.piece_map()) - 1) // 4
    weights = numbers("h", WIDTH * (INPUTS + 2 * bucket), 2 * WIDTH)
    total = sum(neuron**2 * weight for neuron, weight in zip(neurons, weights, strict=True))
    total += 255 * numbers("i", WIDTH * (INPUTS + 2 * OUTPUTS), OUTPUTS)[bucket]
    return min(max(int(total * 300 / (255 * 255 * 64)), -MOST_POINTS), MOST_POINTS)


def new_worker():
    require_chess_network()
    return ChessWorker(Table(1))


def random_games(count, seed):
    """Each position of Chess960 games, until a king is alone."""
    rng = random.Random(seed)
    for _ in range(count):
        board = CHESS960.fresh_board(rng)
        while not board.is_game_over() and min(map(chess.popcount, board.occupied_co)) > 2:
            yield board
            board.push(rng.choice(list(board.legal_moves)))


def test_the_file_is_at_most_two_megabytes():
    assert len(SHIPPED) <= 2_000_000


@pytest.mark.slow
def test_scores_equal_a_plain_calculation_for_either_colour():
    worker = new_worker()
    for board in random_games(4, seed=1):
        sides = (board, board.mirror())
        scores = {worker.evaluate(CHESS960.position(side.fen())) for side in sides}
        assert scores == {plain_score(board)}, board.fen()


@pytest.mark.slow
def test_the_search_follows_every_kind_of_move():
    """One ply deep, a move that allows no capture is worth the position after it."""
    worker, kinds = new_worker(), set()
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
                worker = new_worker()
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
    path.write_bytes(networks.as_file(bytes(len(WEIGHTS))))
    with Client() as engine:

        def score(*commands):
            words = engine.go(*commands, "go depth 3")[-2].split()
            return int(words[words.index("cp") + 1])

        shipped = score("position fen rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
        assert shipped > 400
        assert score(f"setoption name EvalFile value {path}") == 0
        assert score("setoption name EvalFile value <empty>") == shipped


@pytest.mark.slow
def test_a_damaged_installation_says_so(tmp_path):
    ignored = shutil.ignore_patterns("node_modules", "built")
    shutil.copytree(Path(pawnstorm.__file__).parent, tmp_path / "pawnstorm", ignore=ignored)
    for layer in ("engine", "variants", "uci", "adapters"):  # apart in an editable install
        folder = Path(__import__(f"pawnstorm.{layer}", fromlist=["*"]).__file__).parent
        shutil.copytree(folder, tmp_path / "pawnstorm" / layer, ignore=ignored, dirs_exist_ok=True)
    for shipped in map(Path, (CHESS_NETWORK, PAWN_NETWORK)):
        copy = tmp_path / "pawnstorm" / "engine" / shipped.parent.name / shipped.name
        copy.write_bytes(shipped.read_bytes()[::-1])
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert "chess_net.bin: it is damaged" in refusal("bench", env=env)
    assert "pawn_net.bin: it is damaged" in refusal("solve", "8/ppp5/8/PPP5/8/8/8/8 w", env=env)
    note, move = output(stdin="go depth 1\n", env=env).splitlines()
    assert note.endswith("install Pawnstorm again") and move == "bestmove (none)"
