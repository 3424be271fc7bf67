"""How the trainers' commands end when something is wrong."""

import sys

import typer


def run_app(app: typer.Typer, name: str) -> None:
    try:
        app(prog_name=name)
    except (OSError, ValueError) as error:
        reason = str(error)
        if isinstance(error, OSError) and error.filename:
            reason = f"cannot use {error.filename}: {error.strerror}"
        print(f"training: {reason}", file=sys.stderr)
        sys.exit(2)
