"""Builds a trainer's Cython file for this processor, when it is first needed."""

import functools
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Distribution, Extension

from pawnstorm.engine import core
from pawnstorm.engine.core.directives import cython_directives

# At -O3, gcc merges the loops over pieces and over neurons, which is several times slower.
_FLAGS = (
    *("-O2", "-ftree-vectorize", "-fpeel-loops", "-fassociative-math", "-ffinite-math-only"),
    *(
        "-fvect-cost-model=dynamic",
        "-fno-math-errno",
        "-fno-signed-zeros",
        "-w",
        "-fno-wrapv",
        "-fno-trapping-math",
    ),
    *(("-march=native", "-mprefer-vector-width=512") if core.BUILD != "portable" else ()),
)


def build(source: Path, folder: Path) -> Path:
    """The extension module, among other files in the folder."""
    flags = ["/O2", "/fp:fast"] if sys.platform == "win32" else list(_FLAGS)
    headers = [str(source.parent), str(Path(__file__).parents[1] / "engine" / "core")]
    extension = Extension(source.stem, [str(source)], headers, extra_compile_args=flags)
    extensions = cythonize(
        [extension], build_dir=str(folder), compiler_directives=cython_directives(), quiet=True
    )
    command = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(folder)
    command.ensure_finalized()
    command.run()
    return Path(command.get_ext_fullpath(source.stem))


@functools.cache
def compiled(source: Path) -> ModuleType:
    """It is built for this very processor, so it is not kept."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        build(source, Path(folder))
        sys.path.append(folder)
        return import_module(source.stem)
