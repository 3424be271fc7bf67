"""The `pawnstorm` command: the UCI engine, or with arguments the command line."""

import contextlib
import gc
import os
import signal
import sys


def main() -> None:
    if len(sys.argv) > 1:
        from .adapters.cli import run

        run()
        return

    gc.disable()  # the imports leave no garbage, and a GUI is waiting
    from . import __version__
    from .uci.loop import Loop
    from .uci.streams import write_line

    gc.enable()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with contextlib.suppress(OSError):
        if os.isatty(0) and os.isatty(1):
            write_line(f"Pawnstorm {__version__} is waiting for UCI. For more: pawnstorm --help")
    Loop().run()


if __name__ == "__main__":
    main()
