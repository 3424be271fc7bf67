"""Where the standalone executable begins."""

import os
import sys

from pawnstorm.__main__ import main

# PyInstaller points the loader at its own libraries, which other programs must not inherit.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if inherited := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = inherited
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

if len(sys.argv) > 1:
    import multiprocessing

    multiprocessing.freeze_support()
main()
