"""Trains the network that orders the pawn-wars solver's moves. The solver labels its own data.

    python training/pawn_net.py label --round 1     # solve positions with the current network
    python training/pawn_net.py fit                 # train on the latest rounds

A better network solves earlier positions in the same time, so the two steps alternate.
"""

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from pawnstorm.engine import core, networks
from pawnstorm.engine.pawnwars.network import require_pawn_network
from pawnstorm.engine.pawnwars.rules import RULE_SETS, PawnRules
from pawnstorm.engine.records import DRAW, WIN

WORK = Path(__file__).parent / "work"
NETWORK = Path(__file__).parents[1] / "engine" / "pawnwars" / "pawn_net.bin"
CHECKPOINT = WORK / "pawn-net.pt"
WIDTH, GLANCE_WIDTH, DEEP_WIDTH = 256, 64, 32
SQUARES, SETTINGS = 48, 9
INPUTS = 2 * SQUARES + SETTINGS + 1
SCALE = 256
MAX_NODES = 500_000
ALWAYS_WANTED = 40  # smaller proofs are plentiful, so only a share of them is labelled
# One row for each move: the position after it, as the side then to move sees it.
ROW = np.dtype([
    ("us", "<u8"), ("them", "<u8"), ("en_passant", "?"), ("setting", "u1"), ("first", "?"),
    ("proof", "<f4"),
])  # fmt: skip
Row = tuple[int, int, bool, int, bool, float]
Rows = NDArray[np.void]


def setting(rules: PawnRules, goal: int) -> int:
    """The same index as `net_setting` in the core."""
    ending = 0 if rules.no_move == "loss" else 1 if goal == WIN else 2
    return 3 * (rules.double_step + rules.en_passant) + ending


def opening(rules: PawnRules, plies: int, rng: random.Random) -> core.PawnPosition:
    """A position from random play that keeps the pawns level."""
    files = rng.choices([0xFF, 0x7E, 0x7F], [10, 1, 1])[0]
    position = core.PawnPosition(files << 8, files << 48, True, rules)
    for _ in range(plies):
        calm = [
            child
            for child in position.children().values()
            if child.outcome() is None and child.white.bit_count() == child.black.bit_count()
        ]
        position = rng.choice(calm or [position])
    return position


def walk(
    worker: core.PawnWorker,
    position: core.PawnPosition,
    goal: int,
    seen: set[tuple[int, int]],
    rng: random.Random,
) -> Iterator[Row]:
    """Label positions along one branch of a proof, as the solver would meet them."""
    alarm = core.Alarm()
    while position.outcome() is None:
        worker.allow(alarm, MAX_NODES)
        size = worker.prove(position, goal)
        if abs(size) < 2 and (not size or rng.random() < 0.8 or position.mover_view()[0] >> 48):
            return
        wanted = (position.key, goal) not in seen and rng.random() < abs(size) / ALWAYS_WANTED
        children, proofs = list(position.children().values()), []
        for child in children:
            # A move that is much harder to settle than the best stays unknown, with proof 0.
            worker.allow(alarm, int(20 + 2 * abs(size) ** 0.9) if wanted else 0)
            proofs.append(-worker.prove(child, 1 - goal))
        if wanted:
            seen.add((position.key, goal))
            for index, (child, proof) in enumerate(zip(children, proofs, strict=True)):
                us, them, en_passant = child.mover_view()
                yield us, them, bool(en_passant), setting(position.rules, goal), not index, proof
        if max(proofs) > 0 and rng.random() < 0.75:
            weights = [1 / proof if proof > 0 else 0 for proof in proofs]
        else:
            weights = [abs(proof) ** 0.7 + 0.01 for proof in proofs]
        position, goal = rng.choices(children, weights)[0], 1 - goal


def label(number: int, seconds: float, earliest_ply: int) -> None:
    target = WORK / f"pawn-labels-{number:02}.npy"
    if target.exists():
        return
    if NETWORK.exists():
        require_pawn_network()
    rng = random.Random(number)
    table = core.Table(2048)
    worker = core.PawnWorker(table)
    rows: list[Row] = []
    for rules in RULE_SETS:
        table.clear()
        seen: set[tuple[int, int]] = set()
        end = time.process_time() + seconds * (0.35 if rules.en_passant else 0.075)
        while time.process_time() < end:
            plies = earliest_ply + rng.randrange(8) + (0 if rules.double_step else 8)
            start = opening(rules, plies, rng)
            goal = rng.choice([WIN, DRAW])
            worker.allow(core.Alarm(), MAX_NODES)
            for _ in range(int(abs(worker.prove(start, goal)) ** 0.6)):
                rows.extend(walk(worker, start, goal, seen, rng))
    WORK.mkdir(exist_ok=True)
    np.save(target, np.array(rows, ROW))
    print(f"{target.name}: {len(rows):,} moves")


def features(rows: Rows, mirrored: bool) -> NDArray[np.float32]:
    """The network's inputs, which see the board from the side that has just moved."""

    def squares(boards: NDArray[np.uint64]) -> NDArray[np.uint8]:
        ranks = np.ascontiguousarray(boards).view(np.uint8).reshape(-1, 8)[:, 6:0:-1]
        return np.unpackbits(ranks, axis=1, bitorder="big" if mirrored else "little")

    settings = np.eye(SETTINGS, dtype=np.uint8)[rows["setting"]]
    parts = [squares(rows["them"]), squares(rows["us"]), settings, rows["en_passant"][:, None]]
    return np.concatenate(parts, axis=1).astype(np.float32)


def shuffled_batches(rows: Rows, positions: int, rng: np.random.Generator) -> Iterator[Rows]:
    starts = np.flatnonzero(rows["first"])
    lengths = np.diff(starts, append=len(rows))
    for chosen in np.array_split(rng.permutation(len(starts)), len(starts) // positions):
        counts = lengths[chosen]
        offsets = np.repeat(starts[chosen] - counts.cumsum() + counts, counts)
        yield rows[offsets + np.arange(counts.sum())]


def training_rows(rounds: int, rng: np.random.Generator) -> Rows:
    """The latest rounds, without most of the moves that lose at sight: the solver skips those."""
    files = sorted(WORK.glob("pawn-labels-*.npy"))[-rounds:]
    rows: Rows = np.concatenate([np.load(path) for path in files])
    return rows.compress(rows["first"] | (rows["proof"] != -1) | (rng.random(len(rows)) < 0.2))


def choice_loss(ease: torch.Tensor, proof: torch.Tensor, owner: torch.Tensor) -> torch.Tensor:
    """Each successful move deserves a share of its position, the more the smaller its proof."""

    def position_sum(values: torch.Tensor) -> torch.Tensor:
        return torch.zeros(int(owner[-1]) + 1).index_add(0, owner, values)[owner]

    merit = (proof > 0) / proof.abs().clamp(min=1) ** 1.5
    share = merit / position_sum(merit).clamp(min=1e-30)
    ease = ease - position_sum(ease.detach()) / position_sum(torch.ones_like(ease))
    return -(share * (ease - position_sum(ease.clamp(max=60).exp()).log())).sum() / share.sum()


class Network(torch.nn.Module):
    """The layers of `PawnNet` in the core."""

    def __init__(self) -> None:
        super().__init__()
        self.first = torch.nn.Linear(INPUTS, WIDTH)
        self.glance = torch.nn.Linear(GLANCE_WIDTH, 2, bias=False)
        self.second = torch.nn.Linear(WIDTH, DEEP_WIDTH)
        self.third = torch.nn.Linear(DEEP_WIDTH, DEEP_WIDTH)
        self.heads = torch.nn.Linear(DEEP_WIDTH, 2)

    def losses(self, batch: Rows, mirrored: bool) -> torch.Tensor:
        neurons = self.first(torch.from_numpy(features(batch, mirrored))).relu()
        quick_ease, size = self.glance(neurons[:, :GLANCE_WIDTH]).unbind(1)
        ease, value = self.heads(self.third(self.second(neurons).relu()).relu()).unbind(1)
        proof = torch.from_numpy(batch["proof"].copy())
        owner = torch.from_numpy(batch["first"].cumsum() - 1)
        known, success = (proof != 0).float(), (proof > 0).float()
        return torch.stack([
            choice_loss(ease, proof, owner),
            torch.nn.functional.binary_cross_entropy_with_logits(value, success, known),
            0.4 * choice_loss(quick_ease, proof, owner),
            0.02 * (known * (size - proof.abs().clamp(min=1).log()) ** 2).mean(),
        ])  # fmt: skip

    def packed(self) -> bytes:
        inputs = self.first.weight.detach().T.clone()
        inputs[2 * SQUARES : 2 * SQUARES + SETTINGS] += self.first.bias.detach()
        parts = [inputs, self.glance.weight]
        for layer in (self.second, self.third, self.heads):
            parts += [layer.weight, layer.bias]
        numbers = torch.cat([part.detach().flatten() for part in parts]) * SCALE
        return bytes(numbers.round().numpy().astype("<i2").tobytes())


def fit(rounds: int, epochs: int, positions_per_batch: int = 512) -> None:
    """Goes on from the last fit's weights, if there are any."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng = np.random.default_rng(0)
    rows, network = training_rows(rounds, rng), Network()
    if CHECKPOINT.exists():
        network.load_state_dict(torch.load(CHECKPOINT))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.01, fused=True)
    steps = epochs * (int(rows["first"].sum()) // positions_per_batch)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.008, steps, pct_start=0.05)
    for epoch in range(epochs):
        history = []
        for batch in shuffled_batches(rows, positions_per_batch, rng):
            losses = network.losses(batch, bool(rng.integers(2)))
            optimizer.zero_grad()
            torch.autograd.backward(losses.sum())
            optimizer.step()
            schedule.step()
            history.append(losses.tolist())
        torch.save(network.state_dict(), CHECKPOINT)
        print(f"epoch {epoch + 1}: losses {np.mean(history, axis=0).round(4)}", flush=True)
    NETWORK.write_bytes(networks.as_file(network.packed()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    labelling = steps.add_parser("label")
    labelling.add_argument("--round", type=int, required=True)
    labelling.add_argument("--seconds", type=float, default=120)
    labelling.add_argument("--earliest-ply", type=int, default=4)
    fitting = steps.add_parser("fit")
    fitting.add_argument("--rounds", type=int, default=4, help="how many of the latest to use")
    fitting.add_argument("--epochs", type=int, default=10)
    arguments = parser.parse_args()
    if arguments.step == "label":
        label(arguments.round, arguments.seconds, arguments.earliest_ply)
    else:
        fit(arguments.rounds, arguments.epochs)


if __name__ == "__main__":
    main()
