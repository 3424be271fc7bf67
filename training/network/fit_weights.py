"""Fits the hand-written evaluation to samples, by Gauss-Newton steps.

python -m training.network.fit_weights SHARD.npy ...
"""

import sys
import textwrap
from pathlib import Path

import numpy as np

from pawnstorm.engine import core

from . import samples

_SCALE, _NUDGE, _DAMPING, _STEPS = 170, 32, 3.0, 4
_OUT = Path(__file__).parents[2] / "engine" / "_fitted.pxi"


def main(paths: list[str]) -> None:
    data = np.concatenate([samples.load(Path(path))[::3] for path in paths])
    data = data[((samples.boards_of(data) > 0).sum(1) > 5)]
    positions = [
        core.ChessPosition(
            {at: " PNBRQK  pnbrqk"[code] for at, code in enumerate(board) if code},
            *(True, 0, None, 0, 1, False),
        )
        for board in samples.boards_of(data).tolist()
    ]
    worker, weights = core.ChessWorker(core.Table(1)), np.array(core.weights())

    def scores(candidate: np.ndarray) -> np.ndarray:
        found = np.zeros(len(positions), np.float32)
        core.set_weights(candidate.tolist())
        worker.evaluate_all(positions, found)
        return found

    def chance(centipawns: np.ndarray) -> np.ndarray:
        return 1 / (1 + np.exp(-centipawns.astype(np.float32) / _SCALE))

    # The evaluation is nearly linear in its weights, so one Jacobian serves every step.
    base, nudges = scores(weights), _NUDGE * np.eye(len(weights), dtype=int)
    jacobian = np.stack([(scores(weights + nudge) - base) / _NUDGE for nudge in nudges])
    for step in range(_STEPS + 1):
        guess = chance(scores(weights))
        miss = chance(data["score"]) - guess
        print(f"step {step}: loss {np.mean(miss**2):.5f}")
        if step < _STEPS:
            slopes = jacobian * (guess * (1 - guess))
            normal = slopes @ slopes.T + _DAMPING * np.eye(len(weights))
            weights += np.rint(_SCALE * np.linalg.solve(normal, slopes @ miss)).astype(int)
    numbers = textwrap.indent(textwrap.fill(", ".join(map(str, weights)), 96), "    ")
    _OUT.write_text(
        f"# Written by training/network/fit_weights.py.\nset_weights([\n{numbers}\n])\n"
    )


if __name__ == "__main__":
    main(sys.argv[1:])
