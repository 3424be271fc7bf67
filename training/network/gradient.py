"""The compiled gradient of the loss, which is built when it is first needed."""

import functools
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np
import torch
from Cython.Build import cythonize
from setuptools import Distribution, Extension

from pawnstorm.engine import core

from . import model
from .samples import THEIRS, Samples, boards_of

_SOURCE = Path(__file__).with_name("_gradient.pyx")
_BUILT = Path(__file__).parents[2] / "build" / "gradient" / core.BUILD
# At -O3, gcc merges the loops over men and over neurons, and then vectorises neither.
_FLAGS = (
    *("-O2", "-ftree-vectorize", "-funroll-loops", "-fassociative-math", "-ffinite-math-only"),
    *("-fno-math-errno", "-fno-signed-zeros", "-fno-trapping-math"),
    *(("-mavx2", "-mfma") if core.BUILD == "avx2" else ()),
)
_KINGS = np.array([model.KING, model.KING + THEIRS], np.uint8)


@functools.cache
def _compiled() -> ModuleType:
    flags = ["/O2", "/fp:fast"] if sys.platform == "win32" else list(_FLAGS)
    extension = Extension(_SOURCE.stem, [str(_SOURCE)], extra_compile_args=flags)
    extensions = cythonize([extension], build_dir=str(_BUILT), quiet=True)
    command = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(_BUILT)
    command.ensure_finalized()
    command.run()
    sys.path.append(str(_BUILT))
    return import_module(_SOURCE.stem)


def backward(weights: model.Weights, samples: Samples) -> float:
    """Like `model.losses(weights, samples).sum().backward()`, but faster. Returns the mean loss."""
    inputs, men = np.zeros((len(samples), 2, 32), np.int16), np.zeros(len(samples), np.uint8)
    _compiled().find_inputs(boards_of(samples), model.input_table(), _KINGS, inputs, men)
    # Positions with the same zones use the same rows, which then stay in the cache.
    zones = inputs[:, :, 0] // (model.SHAPE["inputs"] // model.SHAPE["zones"])
    order = np.lexsort(zones.T)
    slopes = [torch.zeros_like(tensor) for tensor in weights]
    loss = _compiled().add_gradient(
        inputs[order],
        men[order],
        model.HEAD_FOR_MEN[men[order]],
        model.targets(samples)[order],
        *(tensor.detach().numpy() for tensor in (*weights, *slopes)),
        model.TAIL_WEIGHT,
    )
    torch.autograd.backward(weights, slopes)
    return float(loss) / len(samples)
