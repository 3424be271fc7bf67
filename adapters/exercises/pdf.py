"""Lays a sheet out as a PDF in black, white and grey. Lengths are in millimetres."""

import functools
from pathlib import Path
from typing import cast

import chess
import chess.svg
from fpdf import FPDF
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.svg import SVGObject

from ...variants.exercises import Exercise
from .fonts import BUILT_IN_ENCODING, font_for
from .layout import Layout
from .sheets import Sheet

_MARGIN, _GAP = 15, 7
_HEADER, _FOOTER = 29, 7
_CAPTION, _COORDINATES, _ANSWER_LINE, _KEY_LINE = 7, 4.5, 8, 4.6
_DARK_SQUARE, _RULING = 205, 140
_FONT = "helvetica"


def sheet_pdf(sheet: Sheet, layout: Layout, font: Path | None = None) -> bytes:
    """Raises ValueError for a setting out of range, or a title that cannot be printed."""
    paper, per_page, key, title = layout.checked()
    pages = _Pages(sheet, paper, title or sheet.title, font)
    numbered = list(enumerate(sheet.exercises, 1))
    for first in range(0, len(numbered), per_page) if key != "only" else ():
        pages.exercise_page(numbered[first : first + per_page], per_page)
    if key != "none":
        pages.key_page()
    return bytes(pages.output())


@functools.cache
def _figure(symbol: str) -> SVGObject:
    return SVGObject(chess.svg.piece(chess.Piece.from_symbol(symbol)))


class _Pages(FPDF):
    def __init__(self, sheet: Sheet, paper: str, title: str, font: Path | None) -> None:
        super().__init__(format=paper)
        self.sheet, self.heading, self.heading_font = sheet, title, _FONT
        self.core_fonts_encoding = BUILT_IN_ENCODING
        if file := font_for(title, font):
            self.heading_font = "title"
            self.add_font("title", "B", str(file))
        self.set_title(title)
        self.set_creator("Pawnstorm")
        self.set_margins(_MARGIN, _MARGIN)
        self.set_auto_page_break(False)
        self.c_margin = 0

    def write_at(
        self, x: float, y: float, text: str, size: float, style: str = "", anchor: float = 0
    ) -> None:
        """`anchor` is 0 to start at x, 0.5 to centre on it and 1 to end there."""
        self.set_font(_FONT, style, size)
        self.text(x - anchor * self.get_string_width(text), y, text)

    def rule(self, left: float, right: float, y: float) -> None:
        self.set_draw_color(_RULING)
        self.set_line_width(0.2)
        self.line(left, y, right, y)

    def begin_page(self, label: str) -> None:
        self.add_page()
        right = self.w - _MARGIN
        self.write_at(right, _MARGIN + 5, label, 10, anchor=1)
        room = self.epw - self.get_string_width(label) - _GAP
        self.set_font(self.heading_font, "B", 18)
        self.set_font_size(18 * min(room / self.get_string_width(self.heading), 1))
        self.text(_MARGIN, _MARGIN + 5, self.heading)
        self.set_font(_FONT, size=8.5)
        self.set_xy(_MARGIN, _MARGIN + 8)
        self.multi_cell(self.epw, 3.8, self.sheet.variant.rules_in_words(), align="L")
        self.write_at(_MARGIN, self.h - _MARGIN + 3, f"Pawnstorm. {self.sheet.label}.", 8)
        self.write_at(right, self.h - _MARGIN + 3, f"Page {self.page_no()}", 8, anchor=1)

    def exercise_page(self, exercises: list[tuple[int, Exercise]], per_page: int) -> None:
        self.begin_page(self.sheet.label)
        y, middle = _MARGIN + _HEADER - 6, _MARGIN + 0.62 * self.epw
        for label, left, right in (
            ("Name", _MARGIN, middle - _GAP),
            ("Date", middle, self.w - _MARGIN),
        ):
            self.write_at(left, y, label, 10)
            self.rule(left + 12, right, y + 0.5)

        columns = 1 if per_page == 2 else 2
        width = (self.epw - _GAP * (columns - 1)) / columns
        height = (self.h - 2 * _MARGIN - _HEADER - _FOOTER + _GAP) / (per_page // columns)
        for place, (number, exercise) in enumerate(exercises):
            row, column = divmod(place, columns)
            left, top = _MARGIN + column * (width + _GAP), _MARGIN + _HEADER + row * height
            self.exercise(number, exercise, left, top, width, height - _GAP / 2, per_page != 4)

    def exercise(
        self,
        number: int,
        exercise: Exercise,
        left: float,
        top: float,
        width: float,
        height: float,
        beside: bool,
    ) -> None:
        """The caption, the diagram, and lines for the answer beside or below it."""
        self.write_at(left, top + 4.5, f"{number}. {exercise.task}", 10.5, "B")
        top, height = top + _CAPTION, height - _CAPTION - _COORDINATES - 3
        size = (
            min(height, 0.64 * width)
            if beside
            else min(height - 3 * _ANSWER_LINE, width - _COORDINATES)
        )
        self.diagram(exercise.board, left + _COORDINATES, top, size)
        self.write_at(left + _COORDINATES, top + size + _COORDINATES + 3, exercise.note, 8, "I")
        start = left + _COORDINATES + (size + 4 if beside else 0)
        y = top + _ANSWER_LINE + (0 if beside else size + _COORDINATES + 2)
        while y <= top + (size if beside else height + _COORDINATES + 3):
            self.rule(start, left + width, y)
            y += _ANSWER_LINE

    def diagram(self, board: chess.Board, left: float, top: float, size: float) -> None:
        """White is at the bottom."""
        step = size / 8
        self.set_fill_color(_DARK_SQUARE)
        for square in chess.SquareSet(chess.BB_DARK_SQUARES):
            self.rect(left + square % 8 * step, top + (7 - square // 8) * step, step, step, "F")
        self.set_fill_color(0)
        self.set_draw_color(0)
        self.set_line_width(0.35)
        self.rect(left, top, size, size)
        for index in range(8):
            along = (index + 0.5) * step
            self.write_at(left + along, top + size + 3.4, chess.FILE_NAMES[index], 8, anchor=0.5)
            self.write_at(
                left - 2.3, top + size - along + 1, chess.RANK_NAMES[index], 8, anchor=0.5
            )
        for square, piece in board.piece_map().items():
            drawing = GraphicsContext()
            drawing.add_item(_figure(piece.symbol()).base_group, clone=False)
            place = left + square % 8 * step, top + (7 - square // 8) * step
            drawing.transform = Transform.scaling(step / chess.svg.SQUARE_SIZE).translate(*place)
            self.draw_path(drawing)

    def key_page(self) -> None:
        """It goes on to another page if it has to."""
        for number, exercise in enumerate(self.sheet.exercises, 1):
            text, width = f"{exercise.answer}\n{exercise.reason}".strip(), self.epw - 9
            if number == 1 or self.y + self._height_of(text, width) > self.h - _MARGIN - _FOOTER:
                self.begin_page(f"Answer key. {self.sheet.label}")
                self.set_y(_MARGIN + _HEADER - 8)
            heading = f"{exercise.task}." + f" Idea: {exercise.idea}." * bool(exercise.idea)
            self.write_at(_MARGIN + 6, self.y + 3.5, f"{number}.", 10, "B", anchor=1)
            self.write_at(_MARGIN + 9, self.y + 3.5, heading, 10, "B")
            self.set_font(_FONT, size=10)
            self.set_xy(_MARGIN + 9, self.y + _KEY_LINE + 0.2)
            self.multi_cell(width, _KEY_LINE, text, align="L")
            self.set_y(self.y + 3.5)

    def _height_of(self, text: str, width: float) -> float:
        """With a heading."""
        lines = self.multi_cell(width, _KEY_LINE, text, dry_run=True, output="LINES")
        return (len(cast(list[str], lines)) + 1) * _KEY_LINE
