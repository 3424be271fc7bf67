"""The standalone executable beside the installed one: its start, and its search.

PYTHONPATH=tests python benchmarks/zipped.py EXECUTABLE
"""

import sys
from pathlib import Path

from compare import ROUNDS, compare, executable_in, search, start_up

if __name__ == "__main__":
    pair = [sys.argv[1], executable_in(Path(sys.prefix))]
    compare("start-up", "ms", start_up, pair, ROUNDS["start-up"])
    compare("search", "M nodes/s", search, pair, ROUNDS["search"])
