"""The compiled core, in the fastest build that this processor can run.

Set PAWNSTORM_PORTABLE=1 to get the build that uses no optional instructions, or
PAWNSTORM_AVX512=0 to do without those alone.
"""

import os
from importlib import import_module
from importlib.util import find_spec


def _best_build() -> str:
    if os.environ.get("PAWNSTORM_PORTABLE") == "1" or not find_spec("._core_avx2", __package__):
        return "portable"
    from ._cpu import has_avx2

    return "avx2" if has_avx2() else "portable"


BUILD = _best_build()
_build = import_module(f"._core_{BUILD}", __package__)
globals().update({name: value for name, value in vars(_build).items() if name[0] != "_"})
HAS_AVX512: bool = _build.use_wide_vectors(os.environ.get("PAWNSTORM_AVX512") != "0")
