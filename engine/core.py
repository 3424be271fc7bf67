"""The compiled core, in the fastest build that this processor can run.

Set PAWNSTORM_PORTABLE=1 to get the build that uses no optional instructions.
"""

import os
from importlib import import_module
from importlib.util import find_spec

from ._cpu import has_avx2


def _best_build() -> str:
    if os.environ.get("PAWNSTORM_PORTABLE") == "1" or not has_avx2():
        return "portable"
    return "avx2" if find_spec("._core_avx2", __package__) else "portable"


BUILD = _best_build()
_core = import_module(f"._core_{BUILD}", __package__)
globals().update({name: value for name, value in vars(_core).items() if name[0] != "_"})
