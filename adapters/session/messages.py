"""The session's messages: each op with the records of its fields and of its reply.

The session checks messages by them, and `packaging/write_messages.py` makes the page's types and
the manual's tables from them.
"""

from typing import Annotated, NamedTuple, NotRequired, TypedDict

from ...engine.levels import MAX_ELO, MIN_ELO
from ...engine.memory import MAX_HASH_MB
from ...engine.threads import MAX_THREADS
from ...uci.measure import Bench
from ..analysis.analyse import Extent
from ..analysis.results import Analysis
from ..analysis.solve import Solution
from ..coach.hints import Hint
from ..coach.records import Judgement, Review
from ..coach.threats import Threats
from ..common.checks import Whole
from ..common.diagram import Spot
from ..common.records import Seconds, VariantOptions
from ..exercises.attempts import AttemptState
from ..exercises.daily import DailyPuzzle
from ..exercises.layout import Layout
from ..exercises.lessons import LessonChoice, Taught
from ..exercises.practice import PracticeChoice, Practised
from ..exercises.sheets import COUNTS, NUMBERS, SheetChoice, SheetContent
from ..formats.pasted import Found
from ..formats.variations import Node
from ..game.setup import Opening, Playing


class Op(NamedTuple):
    takes: tuple[type, ...] = ()
    gives: type | None = None
    note: str = ""
    needs_game: bool = True


# Fields


class Stored(TypedDict, total=False):
    link: str
    pgn: str
    number: Annotated[int, "of the game in the PGN"]


class Pasted(TypedDict, total=False):
    text: str
    file: Annotated[str, "its bytes, in base64"]


class Undoing(TypedDict, total=False):
    only_ending: Annotated[bool, "after a resignation or an agreed draw, keep the moves"]


class Lines(TypedDict):
    lines: Annotated[list[str], "each as its moves from the start, the main line first"]


class TypedMove(TypedDict):
    move: str


class Touch(TypedDict):
    square: str


class Speaker(TypedDict, total=False):
    color: str | bool


class Step(TypedDict, total=False):
    ply: Annotated[int, "to step through the game"]


class Timed(TypedDict, total=False):
    time: Seconds


class Sliced(Timed, total=False):
    slice: Seconds


class Advice(Timed, total=False):
    nodes: Annotated[int, Whole()]
    ply: Annotated[int, "for an earlier position"]


class Judging(Timed, total=False):
    ply: Annotated[int, "the move's index, for an earlier one"]


class Subject(TypedDict, total=False):
    fen: str
    variant: str


class Whereabouts(TypedDict, total=False):
    ply: Annotated[int, "for an earlier position of the game"]
    moves: Annotated[list[str], "to play first"]


class Rated(TypedDict):
    elo: Annotated[int, Whole(MIN_ELO, MAX_ELO)]


class Study(Whereabouts, total=False):
    root_moves: Annotated[list[str], "the only ones to consider"]
    hash: Annotated[int, Whole(1, MAX_HASH_MB)]
    slice: Seconds


class Problem(TypedDict, total=False):
    position: str
    fen: Annotated[str, "the same"]
    variant: str


class Effort(TypedDict, total=False):
    threads: Annotated[int, Whole(1, MAX_THREADS)]
    hash: Annotated[int, Whole(1, MAX_HASH_MB)]
    no_book: bool
    result_only: bool


class Printing(TypedDict, total=False):
    pdf: bool


class OwnGames(TypedDict):
    pgns: Annotated[list[str], "one game each"]
    colors: NotRequired[Annotated[list[str], "whose mistakes count in each, or `both`"]]
    number: NotRequired[Annotated[int, NUMBERS]]
    count: NotRequired[Annotated[int, COUNTS]]
    variant: NotRequired[str]
    slice: NotRequired[Seconds]


class Tries(TypedDict, total=False):
    date: str
    moves: Annotated[list[str], "the solver's so far"]


# Replies


class Opened(TypedDict):
    problems: Annotated[list[str], "what was wrong with the PGN, though it opened"]


class Moved(TypedDict):
    move: str


class Replied(TypedDict):
    move: Annotated[str | None, "the computer's, or null if its flag fell"]


class Redone(TypedDict):
    can_redo: Annotated[bool, "whether there is another"]


class Offered(TypedDict):
    accepted: bool


class Position(TypedDict):
    ply: int
    fen: str
    check: bool


class Stepped(TypedDict, total=False):
    position: Position


class Hinted(TypedDict):
    hint: Hint


class Warned(TypedDict):
    threats: Threats


class Judged(TypedDict):
    judgement: Judgement


class Reviewed(TypedDict):
    review: Review
    done: bool


class Analysed(TypedDict):
    analysis: Analysis
    done: bool


class Predicted(TypedDict):
    moves: Annotated[dict[str, float], "each legal move's probability, the likeliest first"]


class AsPgn(TypedDict):
    pgn: str


class AsLink(TypedDict):
    link: str


class Solved(TypedDict):
    solution: Solution
    done: bool


class Benched(TypedDict):
    bench: Bench


class Pdf(TypedDict, total=False):
    pdf: Annotated[str, "in base64"]


class Printed(Pdf):
    sheet: SheetContent


class Gathered(Pdf, total=False):
    sheet: SheetContent
    games: Annotated[int, "how many have been looked at"]
    done: bool


class Identified(TypedDict):
    found: list[Found]


class Located(TypedDict):
    spot: Spot


class Tree(TypedDict):
    nodes: list[Node]


class Puzzled(TypedDict):
    puzzle: DailyPuzzle
    attempt: AttemptState


OPS = {
    "new": Op(
        (Opening, VariantOptions, Playing),
        note="See the [settings](game.md#settings)",
        needs_game=False,
    ),
    "open": Op((Stored, Playing), Opened, "Takes either `link` or `pgn`", needs_game=False),
    "identify": Op(
        (Pasted,),
        Identified,
        "Finds a link or a FEN among other words, or the games of a PGN, for `open` or `new`",
        needs_game=False,
    ),
    "close": Op(note="Forgets the game"),
    "move": Op((TypedMove,), Moved),
    "reply": Op((), Replied),
    "touch": Op((Touch,)),
    "take_back": Op((Undoing,), note="It [cuts short](#stopping) a `reply` or `hint`"),
    "redo": Op((), Redone, "Undoes a `take_back`, unless a move or an ending came since"),
    "offer_draw": Op((Speaker,), Offered),
    "accept_draw": Op((Speaker,)),
    "decline_draw": Op((Speaker,)),
    "resign": Op((Speaker,)),
    "state": Op((Step,), Stepped),
    "hint": Op((Advice,), Hinted),
    "threats": Op((), Warned),
    "judge": Op((Judging,), Judged, "See [the coach](coach.md#reviews)"),
    "review": Op((Sliced,), Reviewed),
    "pgn": Op((), AsPgn),
    "link": Op((), AsLink),
    "tree": Op((), Tree, "The game with the comments and variations of its PGN, depth first"),
    "write_tree": Op((Lines,), AsPgn, "Its PGN with exactly these lines. The game stays as it is"),
    "position": Op(
        (Subject, VariantOptions, Whereabouts),
        Located,
        "What a board needs to show a position, which is given as for `analyse`",
        needs_game=False,
    ),
    "analyse": Op(
        (Subject, VariantOptions, Extent, Study),
        Analysed,
        "See [analysis](apps.md#analysis). Without a FEN, variant or options: the game's position",
        needs_game=False,
    ),
    "human_moves": Op(
        (Rated, Subject, VariantOptions, Whereabouts),
        Predicted,
        "See [the predictor](levels.md#the-move-predictor). The position is as for `analyse`",
        needs_game=False,
    ),
    "stop": Op(note="[Ends the game's searches](#stopping)", needs_game=False),
    "solve": Op(
        (Problem, VariantOptions, Effort, Sliced),
        Solved,
        "Without a position, variant or options: the game's position",
        needs_game=False,
    ),
    "bench": Op((), Benched, needs_game=False),
    "sheet": Op((SheetChoice, VariantOptions, Layout, Printing), Printed, needs_game=False),
    "puzzle": Op((Tries,), Puzzled, needs_game=False),
    "own_sheet": Op(
        (OwnGames, Layout, Printing),
        Gathered,
        "[A player's own mistakes](exercises.md#a-players-own-mistakes)",
        needs_game=False,
    ),
    "practice": Op(
        (PracticeChoice,),
        Practised,
        "A puzzle or a pawn race near `rating`, to solve move by move",
        needs_game=False,
    ),
    "lesson": Op((LessonChoice,), Taught, "The rules, by moving the pieces", needs_game=False),
}

ERRORS = {
    "not a JSON object, or an unknown or bad field or op": ("bad_message", "unknown_op"),
    "the move; the message says why": (
        "invalid_move",
        "illegal_move",
        "ambiguous_move",
        "touch_move",
    ),
    "the wrong moment": ("no_game", "not_your_turn", "game_over", "not_allowed"),
    "what was to be opened": ("bad_position", "bad_link", "bad_pgn"),
    "the session holds all the games that it can": ("too_many",),
    "a fault in Pawnstorm": ("internal_error",),
}
"""Each kind of cause with its codes."""
