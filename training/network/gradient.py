"""The compiled gradient of the loss, which is built when it is first needed."""

import functools
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np
import torch
from Cython.Build import cythonize
from setuptools import Distribution, Extension

from pawnstorm.engine import core
from pawnstorm.engine.core.directives import cython_directives

from . import model
from .samples import THEIRS, Samples, boards_of

_SOURCE = Path(__file__).with_name("_gradient.pyx")
# At -O3, gcc merges the loops over pieces and over neurons, which is several times slower.
_FLAGS = (
    *("-O2", "-ftree-vectorize", "-fpeel-loops", "-fassociative-math", "-ffinite-math-only"),
    *("-fno-math-errno", "-fno-signed-zeros", "-fno-trapping-math"),
    *(("-march=native", "-mprefer-vector-width=512") if core.BUILD == "avx2" else ()),
)
_SAMPLES_AT_ONCE = 2048
_KINGS = np.array([model.KING, model.KING + THEIRS], np.uint8)


@functools.cache
def _compiled() -> ModuleType:
    flags = ["/O2", "/fp:fast"] if sys.platform == "win32" else list(_FLAGS)
    extension = Extension(_SOURCE.stem, [str(_SOURCE)], extra_compile_args=flags)
    # It is built for this very processor, so it is not kept.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        extensions = cythonize(
            [extension], build_dir=folder, compiler_directives=cython_directives(), quiet=True
        )
        command = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
        command.build_lib = command.build_temp = folder
        command.ensure_finalized()
        command.run()
        sys.path.append(folder)
        return import_module(_SOURCE.stem)


def _tiled(matrix: torch.Tensor) -> torch.Tensor:
    return torch.unflatten(matrix, 1, (-1, _compiled().TILE_WIDTH)).transpose(0, 1).contiguous()


def backward(weights: model.Weights, samples: Samples) -> float:
    """Like `model.losses(weights, samples).sum().backward()`, but faster. Returns the mean loss."""
    inputs = np.zeros((2, len(samples), 32), np.int16)
    pieces = np.zeros(len(samples), np.uint8)
    _compiled().find_inputs(boards_of(samples), model.input_table(), _KINGS, inputs, pieces)
    # Positions with the same king buckets share rows, and equal counts make loops predictable.
    king_buckets = inputs[:, :, 0] // (model.SHAPE["inputs"] // model.SHAPE["king_buckets"])
    order, targets = np.lexsort((pieces, *king_buckets)), model.targets(samples)
    tiled = [_tiled(weights.rows), _tiled(weights.outputs), weights.biases]
    slopes = [torch.zeros_like(tensor) for tensor in tiled]
    neurons = torch.empty(len(tiled[1]), _SAMPLES_AT_ONCE, _compiled().TILE_WIDTH)
    room = neurons, torch.empty(_SAMPLES_AT_ONCE)
    arrays = [tensor.detach().numpy() for tensor in (*tiled, *slopes, *room)]
    loss = 0.0
    for some in np.array_split(order, -(-len(order) // _SAMPLES_AT_ONCE)):
        buckets = model.OUTPUT_BUCKET_OF[pieces[some]]
        positions = inputs.take(some, 1), pieces[some], buckets, targets[some]
        loss += _compiled().add_gradient(*positions, *arrays, model.TAIL_WEIGHT)
    torch.autograd.backward(tiled, slopes)
    return loss / len(samples)
