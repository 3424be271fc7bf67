"""Builds the compiled core. Everything else about the package is in pyproject.toml.

PAWNSTORM_CHECKED=1 builds with the search's assertions, bounds checks, AddressSanitizer and
UndefinedBehaviorSanitizer.
"""

import os
import runpy
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = "engine/core"
CHECKED = os.environ.get("PAWNSTORM_CHECKED") == "1"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
AVX2_FLAGS = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]


def targets_x86_64() -> bool:
    """Whether this build is for x86-64 alone. A universal macOS build gets the portable core."""
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
    return target.endswith(("x86_64", "amd64")) and "arm64" not in target


class BuildCore(build_ext):
    """Adds the flags that depend on the compiler."""

    def build_extension(self, ext: Extension) -> None:
        avx2 = ext.name.endswith("_avx2")
        if self.compiler.compiler_type == "msvc":
            ext.extra_compile_args = ["/O2", *(["/arch:AVX2"] if avx2 else [])]
        else:
            tuning = ["-O1", "-g", *SANITIZERS] if CHECKED else ["-O3", "-g0"]
            # Python's own flags make signed numbers wrap, which slows the search.
            ext.extra_compile_args = [*tuning, "-fno-wrapv", *(AVX2_FLAGS if avx2 else [])]
            ext.extra_link_args = SANITIZERS if CHECKED else []
        super().build_extension(ext)


modules = ["_cpu", "_core_portable", *(["_core_avx2"] if targets_x86_64() else [])]
headers = [path.as_posix() for path in Path(CORE).glob("*.h")]
extensions = [
    Extension(
        f"pawnstorm.engine.core.{name}",
        [f"{CORE}/{name}.pyx"],
        include_dirs=[CORE],
        define_macros=[("PS_CHECKED", str(int(CHECKED)))],
        depends=headers,
    )
    for name in modules
]
directives = runpy.run_path(f"{CORE}/directives.py")["cython_directives"](CHECKED)

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/checked" if CHECKED else "build/cython",
        compiler_directives=directives,
    ),
    cmdclass={"build_ext": BuildCore},
    options={
        "build": {"build_base": "build/checked" if CHECKED else "build"},
        "build_ext": {"parallel": os.cpu_count()},
    },
)
