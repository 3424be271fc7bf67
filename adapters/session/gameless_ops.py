"""The ops that have nothing to do with a session's games, and answer at one go."""

import base64
from collections.abc import Callable
from typing import cast

from ...uci import measure
from ..common.records import Message, VariantOptions, read_fields
from ..common.text import decoded
from ..exercises.daily import Attempt, daily_json, puzzle_for, read_date
from ..exercises.layout import Layout
from ..exercises.lessons import LessonChoice, teach
from ..exercises.practice import PracticeChoice, practise
from ..exercises.sheets import Sheet, SheetChoice, make_sheet
from ..formats.pasted import identify
from .messages import Identified, Printed, Puzzled


def printed(sheet: Sheet, fields: Message) -> Printed:
    if not fields.get("pdf"):
        return {"sheet": sheet.as_json()}
    from ..exercises.pdf import sheet_pdf

    pdf = sheet_pdf(sheet, Layout(**read_fields([Layout], fields)))
    return {"sheet": sheet.as_json(), "pdf": base64.b64encode(pdf).decode()}


def _sheet(fields: Message) -> Printed:
    return printed(make_sheet(**read_fields([SheetChoice, VariantOptions], fields)), fields)


def _puzzle(fields: Message) -> Puzzled:
    date = read_date(fields.get("date"))
    attempt = Attempt(puzzle_for(date), fields.get("moves", ()))
    return {"puzzle": daily_json(date), "attempt": attempt.as_json()}


def _identify(fields: Message) -> Identified:
    if ("text" in fields) == ("file" in fields):
        raise ValueError("identify needs either a text or a file")
    try:
        text = fields["text"] if "text" in fields else decoded(base64.b64decode(fields["file"]))
    except ValueError:
        raise ValueError("file must be in base64") from None
    return {"found": identify(text)}


GAMELESS_OPS: dict[str, Callable[[Message], object]] = {
    "sheet": _sheet,
    "puzzle": _puzzle,
    "practice": lambda fields: practise(cast(PracticeChoice, fields)),
    "lesson": lambda fields: teach(cast(LessonChoice, fields)),
    "identify": _identify,
    "bench": lambda fields: {"bench": measure.bench()},
}
