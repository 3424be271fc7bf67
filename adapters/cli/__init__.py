"""The command line. Each command has a module; bad input ends as one line and exit status 2."""

import errno
import os
import sys
from typing import Annotated, NoReturn

import typer

from ... import __version__
from ...uci import measure
from ..common.syzygy import problems_with, read_syzygy
from ..common.text import printable
from ..session import Session, stdio
from . import (
    analyse,
    flags,
    hint,
    match,
    play,
    puzzle,
    review,
    serve,
    sheet,
    solve,
    suite,
    tune,
    web,
)

BAD_INPUT, INTERRUPTED = 2, 130

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"Pawnstorm {__version__}")
        raise typer.Exit


@app.callback()
def _main(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A chess and pawn-wars engine. Without a command it speaks UCI, for a GUI or a program."""


@app.command()
def bench() -> None:
    """Run a fixed search, and print its node count and speed."""
    measure.bench(print)


@app.command()
def session(syzygy: flags.Syzygy = None) -> None:
    """Run games for another program: one JSON message a line, on standard input and output."""
    tables = read_syzygy(syzygy)
    flags.tell_problems(problems_with(tables))
    stdio.serve(Session(syzygy=tables))


for command in (
    play.play,
    analyse.analyse,
    hint.hint,
    review.review,
    solve.solve,
    sheet.sheet,
    puzzle.puzzle,
    match.match,
    match.rate,
    suite.suite,
    tune.tune,
    web.web,
    serve.serve,
    serve.reset_pin,
):
    app.command()(command)


def _fail(message: object, status: int = BAD_INPUT) -> NoReturn:
    print("pawnstorm:", *printable(str(message)).split(), file=sys.stderr)
    sys.exit(status)


def run() -> None:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = app(prog_name="pawnstorm", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        _fail(error.format_message())
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    except BrokenPipeError:
        os._exit(0)
    except OSError as error:
        if not error.filename and error.errno in (errno.ENOSPC, errno.EFBIG):
            error.filename = "standard output"  # every other write names its file
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the last flush
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    except ValueError as error:
        _fail(error)
    sys.exit(status)
