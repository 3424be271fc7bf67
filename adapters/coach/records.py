"""What a review says of a game and of its moves."""

from typing import Any, ClassVar, Literal, NamedTuple

from ...engine.records import Result
from ...variants.extended import Extended
from ...variants.wording import side_name
from ..common.records import Color, as_json, color_name

Grade = Literal["find", "best", "good", "inaccuracy", "mistake", "blunder", "unproven"]
BAD_GRADES: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")
HEADINGS: dict[str, str] = {"find": "Good find", **{grade: grade.title() for grade in BAD_GRADES}}


class Judgement(NamedTuple):
    ply: int
    """The index of the move in the game's moves."""
    color: Color
    move: str
    grade: Grade
    text: str
    better: str | None
    better_line: list[str]
    refutation: list[str]
    """The opponent's answer, as far as it shows what is wrong."""
    motifs: list[str]
    idea: str
    """The id of the fault, such as "allowed:fork", or of a good move's reason."""


class _Mistake(NamedTuple):
    ply: int
    """The index of the move in the game's moves."""
    color: str
    move: str
    better: str
    kind: str
    """Is "inaccuracy", "mistake" or "blunder". A blunder in pawn wars changes the proven result."""
    text: str


class Mistake(Extended, _Mistake):
    """Its further fields are those of a `Judgement`."""

    better_line: list[str]
    refutation: list[str]
    motifs: list[str]
    idea: str
    _extras: ClassVar = {"better_line": [], "refutation": [], "motifs": [], "idea": "worse"}

    @classmethod
    def of(cls, judgement: Judgement) -> "Mistake":
        fields = judgement._asdict()
        return cls(kind=fields.pop("grade"), **fields)


class Span(NamedTuple):
    """Moves that could not be judged in time, from ply `first` to ply `last`."""

    first: int
    last: int
    gave_away: str | None
    """The colour that is proven to have made a result worse somewhere in the span."""
    text: str


class PlyScore(NamedTuple):
    """Of a position, for the side to move, as in an analysis."""

    cp: int | None
    mate: int | None
    result: Result | None
    white_expectation: float
    """The share of a point that White can expect between people, for a graph."""


class Remark(NamedTuple):
    ply: int
    color: str
    grade: str
    text: str


class _Review(NamedTuple):
    mistakes: list[Mistake]
    unproven: list[Span]


class Review(Extended, _Review):
    finds: list[Judgement]
    accuracy: dict[str, float | None]
    """For "white" and "black", from 0 to 100. None if no move of theirs was judged."""
    scores: list[PlyScore | None]
    """For the start and after each move. None where it is not known."""
    turning_point: int | None
    """The ply of the mistake that decided the game, if one did."""
    _extras: ClassVar = {
        "finds": [],
        "accuracy": {"white": None, "black": None},
        "scores": [],
        "turning_point": None,
    }

    def as_json(self) -> dict[str, Any]:
        return dict(as_json(self))

    def lines(self) -> list[str]:
        """The mistakes and the spans, in the order of the game."""
        remarks = [(mistake.ply, mistake.text) for mistake in self.mistakes]
        remarks += [(span.first, span.text) for span in self.unproven]
        return [text for _, text in sorted(remarks)] or ["No mistakes found."]

    def remarks(self) -> list[Remark]:
        """The mistakes and the finds, in the order of the game."""
        found = [Remark(one.ply, one.color, one.kind, one.text) for one in self.mistakes]
        return sorted(
            found + [Remark(one.ply, one.color, one.grade, one.text) for one in self.finds]
        )

    def heading(self, ply: int, grade: str) -> str:
        return HEADINGS[grade] + ", the turning point" * (ply == self.turning_point)

    def report(self, *whites: bool) -> list[str]:
        """Lines to read, for each player in turn; or only for White (True) or Black."""
        lines = []
        for white in whites or (True, False):
            color, accuracy = color_name(white), self.accuracy[color_name(white)]
            lines.append(
                side_name(white) + ("" if accuracy is None else f", accuracy {accuracy:.0f}%")
            )
            lines += [
                f"  {self.heading(ply, grade)}: {text}"
                for ply, maker, grade, text in self.remarks()
                if maker == color
            ] or ["  No mistakes found."]
        return lines + [span.text for span in self.unproven]
