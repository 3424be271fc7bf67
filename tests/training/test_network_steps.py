"""The documented commands that make the chess network, at a small size."""

import math
import random
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import chess
import pytest
from support import PATIENCE, ROOT, Client, peer

np = pytest.importorskip("numpy", reason="needs the extra [training]")
torch = pytest.importorskip("torch", reason="needs the extra [training]")


def step(*arguments):
    command = [sys.executable, "-m", "training.network", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=3 * PATIENCE)


def done(*arguments):
    finished = step(*arguments)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def refused(*arguments):
    finished = step(*arguments)
    assert finished.returncode == 2 and "Traceback" not in finished.stderr, finished.stderr
    return finished.stderr


def check_gradient(trainer, some):
    """The compiled one is PyTorch's."""
    from training.network import model

    ours = [one.clone().requires_grad_() for one in trainer.weights()[2:]]
    theirs = [one.clone().requires_grad_() for one in trainer.weights()[1:]]
    losses = model.losses(model.Weights(trainer.rows.shape, *theirs), some, model.ACTIVITY_WEIGHT)
    losses.sum().backward()
    trainer.rows.backward(tuple(ours), some)
    tiles, inputs = trainer.rows.slopes.shape[1:3]
    rows = trainer.rows.slopes.sum(0).reshape(tiles, inputs, 2, -1).transpose(1, 2, 0, 3)
    found = [torch.from_numpy(rows.reshape(inputs, -1) / model.ONE), *(one.grad for one in ours)]
    for one, other in zip(found, theirs, strict=True):
        assert (one - other.grad).norm() < 0.01 * other.grad.norm()


@pytest.fixture(autouse=True)
def importable_training(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)


@pytest.mark.slow
def test_from_games_to_a_network_that_plays(tmp_path, monkeypatch):
    from training.network import model, quantise, samples, stream, train

    work = ("--work", tmp_path)
    generate = ("generate", "--positions", 30_000, "--teacher", peer("stockfish"), *work)
    assert done(*generate).count("wrote") == 2
    lost = tmp_path / "shards" / "1-1.npy"
    content = lost.read_bytes()
    lost.unlink()
    assert done(*generate, "--jobs", 1).count("wrote") == 1 and lost.read_bytes() == content
    assert "at depth 1, not" in refused(*generate, "--depth", 2)
    assert "shards of 15,000" in refused(*generate, "--positions", 400)

    data = stream.Stream(tmp_path / "shards")
    batch = data.batch(1)
    assert 11_000 < len(set(samples.keys(batch))) == data.size  # less those where it would trade
    assert np.isin(samples.keys(data.held_out), samples.keys(batch)).mean() < 0.02
    assert not any(position.checkers for position in samples.positions(batch))

    first = train.loss_on(train.Trainer(model.SHAPES["small"]).weights(), data.held_out[:5000])
    last = float(done("train", "--steps", 100, "--size", "small", *work).split("\n")[1].split()[-1])
    assert last < 0.92 * first
    assert "give --start" in refused("train", "--steps", 121, *work)

    mean, most = map(float, re.findall(r"[\d.]+", done("quantise", *work).splitlines()[-1]))
    assert mean < 2 and most < 8  # a pawn is about 200 points
    with Client() as engine:
        assert not engine.sync(f"setoption name EvalFile value {tmp_path / 'network.bin'}")
        queen_up = "position startpos moves e2e4 e7e5 g1f3 d8h4 f3h4"
        assert "score cp -" in engine.go(queen_up, "go depth 1")[-2]

    # The file holds all that is needed to go on.
    weights = quantise.weights_in(tmp_path / "network.bin")
    trainer = train.Trainer(weights.shape, threads=2)
    trainer.take(weights)
    assert train.loss_on(trainer.weights(), data.held_out) == pytest.approx(last, rel=0.01)

    check_gradient(trainer, batch[:500])

    # A run that was stopped ends as an unbroken one does.
    monkeypatch.setattr(train, "_STEPS_PER_CHECKPOINT", 2)
    data.held_out, whole, broken = data.held_out[:9], tmp_path / "whole.pt", tmp_path / "broken.pt"
    list(train.Trainer(weights.shape).train(data, 4, whole))
    next(train.Trainer(weights.shape).train(data, 4, broken))
    assert [one.step for one in train.Trainer.of_checkpoint(broken).train(data, 4, broken)] == [4]
    ends = [train.Trainer.of_checkpoint(path).weights()[1:] for path in (whole, broken)]
    assert all(map(torch.equal, *ends))


@pytest.mark.slow
def test_a_small_network_can_start_from_the_large_one(tmp_path):
    from pawnstorm.engine.chess.network import LARGE_NETWORK
    from training.network import model, narrowing, quantise, samples

    work = ("--work", tmp_path)
    done("generate", "--positions", 2000, "--teacher", peer("stockfish"), "--jobs", 1, *work)
    done("train", "--steps", 1, "--start", LARGE_NETWORK, "--size", "small", *work)
    done("quantise", *work)
    large, small = map(quantise.weights_in, (LARGE_NETWORK, tmp_path / "network.bin"))
    some = samples.load(tmp_path / "shards" / "1-1.npy")
    assert small.shape == model.SHAPES["small"]
    assert np.corrcoef([model.evaluate(one, some)[0] for one in (large, small)])[0, 1] > 0.8
    assert all(map(torch.equal, narrowing.narrowed(large, large.shape, some)[1:], large[1:]))
    with pytest.raises(ValueError, match="width 512 cannot start one of 768"):
        narrowing.narrowed(small, large.shape, some)


@pytest.mark.slow
def test_the_large_network_learns_its_hazards():
    from pawnstorm.engine.chess.network import LARGE_NETWORK, SMALL_NETWORK
    from training.network import model, narrowing, quantise, samples, self_play, train

    def share_that_hangs(some):
        hanging = 0
        for codes in samples.boards_of(some).tolist():
            board = chess.Board(None)
            board.set_piece_map({at: chess.Piece(c % 8, c < 8) for at, c in enumerate(codes) if c})
            assert not board.is_check() and not board.was_into_check()
            targets = (move.to_square for move in board.generate_legal_captures())
            hanging += any(not board.attackers(chess.BLACK, square) for square in targets)
        return hanging / len(some)

    quiet, mixed = (
        samples.pack(*self_play.walked_positions(1000, random.Random(1), 1, missteps), 50)
        for missteps in (0, 60)
    )
    assert share_that_hangs(quiet) < 0.05 and 0.25 < share_that_hangs(mixed) < 0.6

    weights = quantise.weights_in(LARGE_NETWORK)
    assert weights.shape == model.SHAPES["large"] and weights.shape.hazards
    assert abs(quantise.disagreements(Path(LARGE_NETWORK), weights, mixed, 335)).max() < 8
    trainer = train.Trainer(weights.shape, threads=2)
    trainer.take(weights)
    assert torch.equal(trainer.weights().rows, weights.rows)
    check_gradient(trainer, mixed)

    # A network of format 2 gets them, and judges as before until it is trained.
    small = quantise.weights_in(SMALL_NETWORK)
    given = narrowing.narrowed(small, small.shape._replace(hazards=3), mixed)
    assert torch.equal(model.evaluate(given, mixed)[0], model.evaluate(small, mixed)[0])


@pytest.mark.slow
def test_walks_after_trades_are_legal_and_mostly_endings(monkeypatch):
    from training.network import samples, self_play

    def share_of_endings(traded):
        monkeypatch.setattr(self_play, "_TRADED_SHARE", traded)
        boards = samples.boards_of(
            samples.pack(*self_play.walked_positions(2000, random.Random(1), 8, 0), 0)
        ).tolist()
        for codes in boards:
            board = chess.Board(None)
            board.set_piece_map({at: chess.Piece(c % 8, c < 8) for at, c in enumerate(codes) if c})
            assert board.is_valid()
        return sum(codes.count(0) > 64 - 18 for codes in boards) / len(boards)

    assert share_of_endings(0) < 0.55 and share_of_endings(1) > 0.7


@pytest.mark.slow
def test_a_teachers_network_file_is_read_and_run(tmp_path):
    """A made-up one, in which only material counts, and a queen is worth most."""
    from training.network import samples

    def packed(numbers):  # each in three bytes, of which the last has the sign
        parts = np.stack([numbers & 127 | 128, numbers >> 7 & 127 | 128, numbers >> 14 & 127], -1)
        return b"COMPRESSED_LEB128" + struct.pack("<I", parts.size) + parts.astype("u1").tobytes()

    pawns, width = np.array([1, -1, 3, -3, 3, -3, 5, -5, 9, -9, 0]), 32
    material = np.tile(np.repeat(pawns * 380 * 16, 64 * 8), 32)
    content = struct.pack("<4I", 0x7AF32F20, 0, 0, 0)
    content += b"".join(
        map(packed, (np.zeros(width, int), np.zeros(22_528 * width, int), material))
    )
    content += bytes(8 * (4 + 16 * (4 + width) + 33 * (4 + 32)))
    (teacher := tmp_path / "made-up.nnue").write_bytes(content)
    done("generate", "--positions", 4000, "--teacher", teacher, "--jobs", 1, "--work", tmp_path)
    found = samples.load(tmp_path / "shards" / "1-0.npy")
    worth = np.array([0, 1, 3, 3, 5, 9, 0, 0, 0, -1, -3, -3, -5, -9, 0])
    assert len(set(found["score"])) > 5
    assert (found["score"] == 100 * worth[samples.boards_of(found)].sum(1)).all()

    teacher.write_bytes(content[:-1])
    work = ("--jobs", 1, "--work", tmp_path / "other")
    assert "made-up.nnue is damaged" in refused("generate", "--teacher", teacher, *work)


@pytest.mark.slow
def test_pawnstorm_can_be_its_own_teacher(tmp_path):
    from training.network import samples

    flags = ("--teacher", "pawnstorm", "--depth", 3, "--queue", 1, "--jobs", 1, "--work", tmp_path)
    done("generate", "--positions", 400, *flags)
    assert len(set(samples.load(tmp_path / "shards" / "1-0.npy")["score"])) > 50


@pytest.mark.slow
def test_bad_input_is_named(tmp_path):
    work = ("--work", tmp_path)
    assert "cannot find" in refused("generate", "--teacher", "no-such-engine", *work)
    assert "has ended" in refused("generate", "--teacher", shutil.which("true"), *work)
    assert "two shards" in refused("train", *work)
    for name in ("shards/1-0.npy", "shards/1-1.npy", "checkpoint.pt"):
        (tmp_path / name).write_bytes(b"\x93NUMPY torn")
    assert "1-0.npy is damaged" in refused("train", *work)
    assert "checkpoint.pt is damaged" in refused("quantise", *work)
    assert "cannot use" in refused("generate", "--work", tmp_path / "checkpoint.pt")
    for no_games in (tmp_path / "checkpoint.pt", ROOT / "README.md"):
        (message,) = refused("fit-scale", no_games).splitlines()
        assert message.endswith("the files hold 0")


@pytest.mark.slow
def test_the_fit_finds_the_scale_that_decided_the_games(tmp_path):
    from pawnstorm.engine.scores import POINTS_AT_EVEN_ODDS

    rng, games = random.Random(1), []
    for _ in range(6000):
        lead, luck = rng.randint(-300, 300), rng.random()
        win, loss = (1 / (1 + math.exp((200 - ahead) / 60)) for ahead in (lead, -lead))
        result = "1-0" if luck < win else "0-1" if luck > 1 - loss else "1/2-1/2"
        games.append(f'[Result "{result}"]\n\n1. e4 {{[%eval {lead / 100:.2f},9]}} {result}\n')
    (tmp_path / "games.pgn").write_text("\n".join(games))
    points, spread = map(int, re.findall(r"\d+", done("fit-scale", tmp_path / "games.pgn"))[-2:])
    assert points == pytest.approx(2 * POINTS_AT_EVEN_ODDS, rel=0.05)
    assert spread == pytest.approx(30, abs=3)
