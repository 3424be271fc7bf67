"""The documented command that makes the move predictor, at a small size."""

import gzip
import subprocess
import sys

import pytest
from support import PATIENCE, ROOT, data

np = pytest.importorskip("numpy", reason="needs the extra [training]")
torch = pytest.importorskip("torch", reason="needs the extra [training]")

HEADER = "white\tblack\twhite_rating\tblack_rating\tclock\tresult\tmoves\n"


@pytest.fixture(autouse=True)
def importable_training(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)


def command(*arguments):
    words = [sys.executable, "-m", "training.predictor", *map(str, arguments)]
    return subprocess.run(words, cwd=ROOT, capture_output=True, text=True, timeout=3 * PATIENCE)


@pytest.mark.slow
def test_from_games_to_a_predictor_that_the_engine_agrees_with(tmp_path):
    from pawnstorm.engine import core
    from pawnstorm.engine.chess.network import small_network
    from pawnstorm.engine.human import PREDICTOR
    from pawnstorm.engine.networks import read_weights
    from training.predictor import games, model, samples, train

    with gzip.open(data("human-games") / "2022-rapid.tsv.gz", "rb") as source:
        some = b"".join(next(source) for _ in range(200))
    (tmp_path / "2022-rapid.tsv.gz").write_bytes(gzip.compress(some))
    arguments = (tmp_path, "--games", 40, "--passes", 1, "--jobs", 1, "--work", tmp_path / "work")
    first = command(*arguments)
    assert first.returncode == 0, first.stderr
    assert float(first.stdout.split("likeliest ")[-1].split("%")[0]) > 30
    other = command(*arguments, "--games", 41)
    assert other.returncode == 2 and "is of other games or other facts" in other.stderr

    game = games.read_games(tmp_path)[0]._replace(parts=("test", "test"))
    predictor = train.trained(model.FULL, tmp_path / "work" / "1-passes.pt")
    shard = samples.Shard(samples.describe([game], "test", 0))
    with torch.no_grad():
        trainers = predictor(shard.batch(np.arange(len(shard))))[:, 0].exp().numpy()
    core.load_predictor(read_weights(tmp_path / "work" / "predictor.bin"))
    try:
        engines = []
        for turn in games.turns_of(game):
            if len(logits := core.Observer(small_network()).logits(turn.position, turn.rating)) > 1:
                weights = {move: np.exp(logit / core.LOGIT_ONE) for move, logit in logits.items()}
                engines.append(weights[turn.move.uci()] / sum(weights.values()))
    finally:
        core.load_predictor(read_weights(PREDICTOR))
    assert abs(trainers - engines).mean() < 0.02 < trainers.mean()


def test_training_can_begin_with_the_shipped_predictor():
    from pawnstorm.engine.human import PREDICTOR
    from pawnstorm.engine.networks import read_weights
    from training.predictor import model

    predictor, weights = model.Predictor(model.FULL), read_weights(PREDICTOR)
    predictor.take(weights)
    assert predictor.as_bytes() == weights
    with pytest.raises(ValueError, match="bytes of weights"):
        predictor.take(weights[1:])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"plain text", "Not a gzipped file"),
        (gzip.compress(HEADER.encode() * 50)[:-9], "cannot read"),
        (gzip.compress(b"white\tblack\n1\t2\n"), "has no column 'white_rating'"),
        (gzip.compress(f"{HEADER}1\t2\t?\t900\t600+0\t1-0\te4\n".encode()), "at line 2"),
    ],
    ids=["not packed", "cut off", "few columns", "bad rating"],
)
def test_bad_files_of_games_are_named(tmp_path, content, cause):
    from training.predictor.games import read_games

    with pytest.raises(ValueError, match=r"there is no 2022-rapid\.tsv\.gz"):
        read_games(tmp_path)
    (tmp_path / "2022-rapid.tsv.gz").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        read_games(tmp_path)


def test_a_game_counts_up_to_its_first_illegal_move(tmp_path):
    from training.predictor.games import read_games, turns_of

    text = f"\ufeff{HEADER}2\t32\t800\t900\t-\t1-0\te4 e5 Ke3 d5\n\n".replace("\n", "\r\n")
    (tmp_path / "2022-rapid.tsv.gz").write_bytes(gzip.compress(text.encode()))
    (game,) = read_games(tmp_path)
    turns = [(turn.move.uci(), turn.rating, turn.part) for turn in turns_of(game)]
    assert turns == [("e2e4", 800, "training"), ("e7e5", 900, "test")]
