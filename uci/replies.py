"""Results to text."""

from ..engine.core import SQUARE_NAMES
from ..engine.records import Position, Report, Score
from ..engine.scores import chances
from ..variants import Variant
from ..variants.placement import read_placement, squares_of

_LONGEST_NOTE = 400
_FATAL_TO_XBOARD = {
    "No such file or directory": "it does not exist",
    "No such file": "no file",
    "No remote directory": "no remote folder",
    "Permission denied": "access is refused",
    "not found": "missing",
    "unknown host": "unknown machine",
    "can't alloc": "cannot alloc",
    "llegal move": "llegal choice",
    "nknown command": "nknown word",
}
"""Anywhere in a line, even behind an adapter, these make XBoard give up or undo a move."""


def harmless(text: object) -> str:
    """Whatever the text holds, it stays one printable line, and only a remark."""
    line = "".join(char if char.isprintable() else "?" for char in str(text)[:_LONGEST_NOTE])
    for phrase, other in _FATAL_TO_XBOARD.items():
        line = line.replace(phrase, other)
    return line


def note(text: object) -> str:
    return f"info string {harmless(text)}"


def announcement(variant: Variant) -> str:
    """In Fairy-Stockfish's form, from which a GUI learns the board of an unknown game."""
    start = variant.fen(variant.position(variant.start_fen))
    return note(f"variant {variant.name} files 8 ranks 8 pocket 0 template fairy startpos {start}")


def _score(score: Score, show_wdl: bool) -> str:
    text = f"cp {score.centipawns}" if score.mate is None else f"mate {score.mate}"
    text += f" {score.bound}bound" if score.bound else ""
    return "{} wdl {} {} {}".format(text, *chances(score)) if show_wdl else text


def info(report: Report, show_wdl: bool) -> str:
    """One `info` line for each line of the report."""
    if report.move is None:
        return f"info depth 0 score {_score(report.score, show_wdl)}"
    effort = (
        f"nodes {report.nodes} nps {round(report.nodes / max(report.seconds, 0.001))}"
        f" hashfull {report.hashfull} tbhits {report.tbhits}"
        f" time {round(report.seconds * 1000)}"
    )
    return "\n".join(
        f"info depth {report.depth} seldepth {report.seldepth} multipv {rank}"
        f" score {_score(line.score, show_wdl)} {effort} pv {' '.join(line.moves)}"
        for rank, line in enumerate(report.lines, 1)
    )


def currmove(depth: int, move: str, number: int) -> str:
    return f"info depth {depth} currmove {move} currmovenumber {number}"


def evaluation(score: Score | None, position: Position) -> str:
    """The reply to `eval`, in pawns for White. Wrappers wait for the empty line after a number."""
    if score is None:
        return f"Final evaluation: none ({'in check' if _checkers(position) else 'game over'})"
    pawns = (score.centipawns if position.white_to_move else -score.centipawns) / 100
    return f"Final evaluation {pawns:+.2f} (white side)\n"


def _checkers(position: Position) -> list[str]:
    return [SQUARE_NAMES[square] for square in squares_of(getattr(position, "checkers", 0))]


def bestmove(report: Report | None) -> str:
    moves = report.lines[0].moves[:2] if report else ()
    return "bestmove " + (" ponder ".join(moves) or "(none)")


def diagram(position: Position, fen: str) -> str:
    """The reply to `d`, in the layout that wrappers parse."""
    pieces = read_placement(fen.split()[0].split("/"))
    rule = " +---+---+---+---+---+---+---+---+"
    lines = [rule]
    for rank in range(7, -1, -1):
        squares = " | ".join(pieces.get(8 * rank + file, " ") for file in range(8))
        lines += [f" | {squares} | {rank + 1}", rule]
    lines += ["   a   b   c   d   e   f   g   h", f"Fen: {fen}", f"Key: {position.key:016X}"]
    return "\n".join([*lines, " ".join(["Checkers:", *_checkers(position)])])
