"""One `go`: which moves to consider, the search itself, and its `info` lines."""

from collections.abc import Callable

from ..engine.levels import LEVELS
from ..engine.records import Limits, Listener, MoveListener, Position, Report
from ..engine.timing import Timer
from ..variants import Variant
from ..variants.wording import quoted
from . import replies
from .commands import Go
from .state import State

_BOOK_MOVE_DEPTH = 4
"""Enough to give the book's move a score and a reply to ponder on."""
_QUIET_SECONDS = 0.05
"""On a clock, iterations that end sooner are not shown: nobody could read them, and they cost."""


def think(state: State, go: Go, timer: Timer, write: Callable[[str], None]) -> Report:
    """Raises ValueError if there is no position, or none of the `searchmoves` is legal."""
    _, position = state.position()
    limits = go.limits(position.white_to_move)._replace(
        moves=_legal_searchmoves(state, position, go)
    )
    if not position.legal_moves():
        state.tell("the game is over")
    return search(
        state,
        limits,
        go.infinite or state.options["UCI_AnalyseMode"] or limits.mate is not None,
        timer,
        lambda report: write(replies.info(report, state.options["UCI_ShowWDL"])),
        lambda *move: write(replies.currmove(*move)),
    )


def search(
    state: State,
    limits: Limits,
    analysing: bool,
    timer: Timer,
    listener: Listener,
    on_move: MoveListener | None = None,
) -> Report:
    """The state's position under its options, for any protocol."""
    variant, position = state.position()
    options = state.options
    limits = limits._replace(overhead=options["Move Overhead"] / 1000, lines=options["MultiPV"])
    if position.legal_moves() and limits.lines == 1 and not analysing:
        limits = _follow_book(state, variant, position, limits)

    def show(report: Report) -> None:
        state.tell_once(report.remarks)
        listener(report)

    def show_progress(report: Report) -> None:
        if analysing or not limits.clock or report.seconds >= _QUIET_SECONDS:
            show(report)

    report = state.engine.search(
        variant.search,
        position,
        limits,
        listener=show_progress,
        timer=timer,
        strength=LEVELS["Full"] if analysing else state.strength,
        seed=options["Seed"],
        syzygy=state.syzygy,
        on_move=on_move,
    )
    show(report)
    if report.move and not analysing:
        timer.wait_until(options["Minimum Thinking Time"] / 1000)
    return report


def _legal_searchmoves(state: State, position: Position, go: Go) -> tuple[str, ...]:
    legal = []
    for move in dict.fromkeys(go.searchmoves or ()):
        try:
            legal.append(position.normalized(move))
        except ValueError:
            state.tell(f"searchmoves: {quoted(move)} is illegal and is left out")
    if go.searchmoves and not legal:
        raise ValueError("none of the searchmoves is legal")
    return tuple(dict.fromkeys(legal))


def _follow_book(state: State, variant: Variant, position: Position, limits: Limits) -> Limits:
    if state.book and state.options["OwnBook"]:
        move = state.book.pick(variant.board(variant.fen(position)))
        if move and move in (limits.moves or position.legal_moves()):
            state.tell(f"book move {move}")
            return limits._replace(moves=(move,), depth=_BOOK_MOVE_DEPTH)
    return limits
