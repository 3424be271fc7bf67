"""The documented commands that make the chess network, at a small size."""

import math
import random
import re
import shutil
import subprocess
import sys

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


@pytest.fixture(autouse=True)
def importable_training(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)


@pytest.mark.slow
def test_from_games_to_a_network_that_plays(tmp_path, monkeypatch):
    from training.network import gradient, model, samples, train

    work = ("--work", tmp_path)
    generate = ("generate", "--positions", 100_000, "--teacher", peer("stockfish"), *work)
    assert done(*generate).count("wrote") == 2
    lost = tmp_path / "shards" / "1-1.npy"
    content = lost.read_bytes()
    lost.unlink()
    assert done(*generate).count("wrote") == 1 and lost.read_bytes() == content
    assert "at depth 1, not" in refused(*generate, "--depth", 2)
    assert "shards of 50,000" in refused(*generate, "--positions", 400)

    done("shuffle", *work)
    data, held_out = (samples.load(tmp_path / name) for name in ("train.npy", "held-out.npy"))
    boards = [row.tobytes() for some in (data, held_out) for row in some["squares"]]
    assert 90_000 < len(set(boards)) == len(boards) < 100_000
    assert not any(position.checkers for position in samples.positions(data))

    first, last = (
        float(model.losses(model.Network().weights(), held_out[:5000]).detach().mean()),
        float(done("train", "--steps", 100, *work).splitlines()[0].split()[-1]),
    )
    assert last < 0.7 * first
    assert "and 100 steps" in refused("train", "--steps", 121, *work)

    mean, most = map(float, re.findall(r"[\d.]+", done("quantise", *work).splitlines()[-1]))
    assert mean < 12 and most < 80  # a pawn is about 200 points
    with Client() as engine:
        assert not engine.sync(f"setoption name EvalFile value {tmp_path / 'chess_net.bin'}")
        moves = "position startpos moves e2e4 e7e5 g1f3 d8h4"
        assert engine.go(moves, "go depth 4")[-1].startswith("bestmove f3h4")

    # The compiled gradient is PyTorch's.
    trained = train.trained_weights(tmp_path / "checkpoint.pt")
    ours, theirs = (model.Weights(*(w.clone().requires_grad_() for w in trained)) for _ in "ab")
    losses = model.losses(theirs, data[:500])
    losses.sum().backward()
    assert gradient.backward(ours, data[:500]) == pytest.approx(losses.mean().item(), rel=1e-4)
    for one, other in zip(ours, theirs, strict=True):
        torch.testing.assert_close(one.grad, other.grad, rtol=1e-3, atol=1e-4)

    # A run that was stopped ends as an unbroken one does, even if its weights had other names.
    monkeypatch.setattr(train, "_STEPS_PER_CHECKPOINT", 2)
    whole, broken = tmp_path / "whole.pt", tmp_path / "broken.pt"
    list(train.train(data, held_out[:9], 4, whole))
    next(train.train(data, held_out[:9], 4, broken))
    saved = torch.load(broken)
    saved["network"] = {f"old {name}": tensor for name, tensor in saved["network"].items()}
    torch.save(saved, broken)
    assert [progress.step for progress in train.train(data, held_out[:9], 4, broken)] == [4]
    assert all(map(torch.equal, train.trained_weights(whole), train.trained_weights(broken)))


@pytest.mark.slow
def test_pawnstorm_can_be_its_own_teacher(tmp_path):
    from training.network import samples

    flags = ("--teacher", "pawnstorm", "--depth", 3, "--queue", 1, "--work", tmp_path)
    done("generate", "--positions", 400, *flags)
    assert len(set(samples.load(tmp_path / "shards" / "1-0.npy")["score"])) > 50


@pytest.mark.slow
def test_bad_input_is_named(tmp_path):
    work = ("--work", tmp_path)
    assert "cannot find" in refused("generate", "--teacher", "no-such-engine", *work)
    assert "has ended" in refused("generate", "--teacher", shutil.which("true"), *work)
    assert "two shards" in refused("shuffle", *work)
    assert "run shuffle" in refused("train", *work)
    for name in ("shards/1-0.npy", "shards/1-1.npy", "checkpoint.pt"):
        (tmp_path / name).write_bytes(b"\x93NUMPY torn")
    assert "1-0.npy is damaged" in refused("shuffle", *work)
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
