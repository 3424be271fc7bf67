"""Games from their texts: the variant, the language and the moves."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import chess
import chess.pgn

from ....variants import Variant, make_variant, rule_sets, suggested_variant, variant_for_fen
from ....variants.wording import counted, quoted
from ...common.errors import GameError
from ...common.text import printable
from ..languages import ENGLISH, FOREIGN, WITH_PAWN_LETTERS, Language, first_letter, in_english
from ..notation import numbered
from .draft import Draft, Item
from .splitting import BadGame, GameText, split_games
from .tree import Fault, Reading

_MOST_PROBLEMS = 10

for _variant in rule_sets():
    _variant.empty_board()  # loads its class, so that python-chess too reads what we write


class ReadGame(NamedTuple):
    source: GameText
    tags: dict[str, str]
    """As given, but for the spelling of the result and of the names of the usual tags."""
    variant: Variant
    board: chess.Board
    """After the main line."""
    tree: chess.pgn.Game
    """With comments, signs and variations. Its headers give only the start; see `write_tree`."""
    problems: list[str]
    """What is wrong with it, though it could be read."""

    @property
    def title(self) -> str:
        """Such as "Ann - Bob, 1-0", on one line."""
        white, black, result = (self.tags.get(name, "?") for name in ("White", "Black", "Result"))
        return printable(f"{white} - {black}, {result}")


def read_game(source: GameText, assumed: Variant | None = None) -> ReadGame:
    """Raises BadGame. One without a Variant tag is of the assumed variant, if its start allows."""
    draft = Draft(source)
    try:
        variant, start = _start(draft, assumed or make_variant())
    except ValueError as error:
        raise draft.refusal(0, str(error)) from None
    try:
        reading = _only_reading(draft, start)
    except Fault as fault:
        raise draft.refusal(fault.place, fault.cause) from None
    reading.tree.setup(start)
    problems = _problems(draft, variant, reading)
    return ReadGame(source, draft.tags, variant, reading.board, reading.tree, problems)


def read_each(
    sources: Iterable[GameText], skip: Callable[[BadGame], None], assumed: Variant | None = None
) -> Iterator[ReadGame]:
    """The games that can be read, one at a time. `skip` is told of each other one."""
    for source in sources:
        try:
            game = read_game(source, assumed)
        except BadGame as error:
            skip(error)
        else:
            yield game


def read_games(text: str, assumed: Variant | None = None) -> Iterator[ReadGame]:
    """For a text that must be sound: raises BadGame at the first game that is not."""
    return (read_game(source, assumed) for source in split_games(text))


def find_game(sources: Iterable[GameText], number: int) -> GameText:
    """Raises GameError if there are fewer."""
    count = 0
    for source in sources:
        if (count := source.number) == number:
            return source
    others = f" number {number}, but only {counted(count, 'game')}" if count else ""
    raise GameError("bad_pgn", f"the PGN has no game{others}")


def _start(draft: Draft, assumed: Variant) -> tuple[Variant, chess.Board]:
    name, fen = draft.tags.get("Variant", "").strip(" ?-"), draft.fen
    named = (variant for variant in rule_sets() if variant.is_named_by(name))
    if (variant := next(named, None) if name else assumed) is None:
        raise ValueError(
            f"the game is of the variant {quoted(name)}, which Pawnstorm does not play"
        )
    variant = variant_for_fen(fen, suggested_variant(fen, variant))
    return variant, variant.board(fen or None)


def _only_reading(draft: Draft, start: chess.Board) -> Reading:
    """English if that is legal, or else the one legal game that the other languages give."""
    words = [item for item in draft.main_line if item.kind == "word"]
    faults: dict[Language, Fault] = {}

    def read_as(*languages: Language) -> Iterator[Reading]:
        for language in languages:
            try:
                yield Reading(draft, start, language)
            except Fault as fault:
                faults[language] = fault

    def unknown_words(language: Language) -> int:
        return sum(not in_english(word.text, language) for word in words)

    readings = list(read_as(ENGLISH))
    if readings and not readings[0].faults:
        return readings[0]
    others = _distinct((*FOREIGN, WITH_PAWN_LETTERS), draft)
    fitting = [language for language in others if not unknown_words(language)]
    if readings:  # only its variations may be in another language
        moves = readings[0].board.move_stack
        readings += (found for found in read_as(*fitting) if found.board.move_stack == moves)
    else:
        readings = list(read_as(*fitting))
        if len(readings) > 1 and any(not first_letter(word.text).isupper() for word in words):
            # Who writes Pe4 for a pawn does not also write e4.
            readings = [found for found in readings if found.language != WITH_PAWN_LETTERS]
    if not readings:
        if (likeliest := min((ENGLISH, *others), key=unknown_words)) not in faults:
            list(read_as(likeliest))
        raise faults[min(faults, key=lambda tried: (unknown_words(tried), -faults[tried].place))]
    for other in readings[1:]:
        _require_the_same(readings[0], other, words)
    return min(readings, key=lambda found: len(found.faults))


def _require_the_same(one: Reading, other: Reading, words: list[Item]) -> None:
    board = one.board.root()
    for word, move, rival in zip(words, one.board.move_stack, other.board.move_stack, strict=True):
        if move != rival:
            raise Fault(
                word.start,
                f"{quoted(word.text)} could be {numbered(board, move)} in {one.language.name},"
                f" or {board.san(rival)} in {other.language.name}",
            )
        board.push(move)


def _distinct(languages: Iterable[Language], draft: Draft) -> list[Language]:
    """Without those in which every word means what it does in an earlier one."""
    words = {item.text for item in draft.words()}
    first: dict[object, Language] = {}
    for language in languages:
        first.setdefault(tuple(in_english(word, language, True) for word in words), language)
    return list(first.values())


def _problems(draft: Draft, variant: Variant, reading: Reading) -> list[str]:
    kept = "a variation is kept as a comment"
    notes = draft.doubts + reading.doubts
    notes += [(fault.place, f"{kept}: {fault.cause}") for fault in reading.faults]
    if rest := notes[_MOST_PROBLEMS:]:
        notes[_MOST_PROBLEMS:] = [(rest[0][0], f"and {counted(len(rest), 'more problem')}")]
    board, result = reading.board, draft.tags.get("Result", "*")
    shown = None if board.legal_moves or result == "*" else variant.ending(board)
    if shown and shown.result != result:
        ending = shown.describe(board.turn)
        notes.append((0, f"the result is given as {result}, but the board counts. {ending}"))
    return [str(draft.refusal(*note)) for note in notes]
