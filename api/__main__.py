"""The `pawnstorm` command: the engine, for UCI or XBoard, or with arguments the command line."""

import contextlib
import gc
import itertools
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
    from .uci.commands import parse_command, words_of
    from .uci.loop import Loop
    from .uci.streams import exit_when_output_closes, read_lines, write_line

    gc.enable()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with contextlib.suppress(OSError):
        if os.isatty(0) and os.isatty(1):
            write_line(f"Pawnstorm {__version__} is waiting for UCI. For more: pawnstorm --help")
    exit_when_output_closes()
    loop, lines = Loop(), read_lines()
    for line in lines:
        if words_of(line.text.lower())[:1] in (["xboard"], ["protover"]):
            from .adapters.xboard.loop import serve

            if (uci := serve(line, lines)) is None:
                return
            line = uci
        if line.too_long or parse_command(line.text):
            loop.run(itertools.chain([line], lines))
            return


if __name__ == "__main__":
    main()
