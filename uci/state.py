"""What a UCI client has set up: its options and its position."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import variants
from ..engine.chess.network import CHESS_NETWORK, use_chess_network
from ..engine.records import Position
from ..engine.search import Engine
from ..variants import Variant, make_variant, variant_for_fen
from ..variants.wording import quoted
from .commands import Setup
from .options import OPTIONS, Value, find_option

if TYPE_CHECKING:
    from ..variants.chess.opening_book import OpeningBook
    from ..variants.chess.tablebase import Tablebase


class State:
    def __init__(self, tell: Callable[[object], None]) -> None:
        """`tell` passes a remark on to the client."""
        self.tell = tell
        self.engine = Engine()
        self.options: dict[str, Any] = {option.name: option.default for option in OPTIONS}
        self.book: OpeningBook | None = None
        self.tablebase: Tablebase | None = None
        self._setup: Setup | str = Setup()
        """Or why the last `position` was refused, so that no older one is played in its place."""
        self._resolved: tuple[Variant, Position] | None = None

    def set_option(self, name: str, text: str) -> None:
        """Raises ValueError, and keeps the old value, if the new one cannot be used."""
        option = find_option(name)
        value = option.parse(text)
        self._apply(option.name, value)
        self.options[option.name] = value
        self._resolved = None

    def _apply(self, name: str, value: Value) -> None:
        match name, value:
            case "Hash", int(megabytes):
                try:
                    self.engine.resize(megabytes)
                except ValueError as error:
                    raise ValueError(f"Hash: {error}") from None
            case "Clear Hash", _:
                self.engine.forget()
            case "Threads", int(threads):
                self.engine.set_threads(threads)
            case "UCI_Variant", _ if value != self.options[name]:
                self._setup = Setup()
            case "Book File", str(path):
                self.book = _open_book(path) if path else None
            case "EvalFile", str(path):
                use_chess_network(path or CHESS_NETWORK)
                self.engine.forget()
            case "SyzygyPath", str(paths):
                if self.tablebase:
                    self.tablebase.close()
                self.tablebase = _open_tablebase(paths) if paths else None
                for problem in self.tablebase.problems if self.tablebase else ():
                    self.tell(problem)

    def set_position(self, setup: Setup) -> None:
        """Raises ValueError as `position` does."""
        self._setup, self._resolved = setup, None
        self.position()

    def refuse_position(self, reason: str) -> None:
        self._setup, self._resolved = reason, None

    def position(self) -> tuple[Variant, Position]:
        """Under the options as they are now. Raises ValueError if there is no valid position."""
        if isinstance(self._setup, str):
            raise ValueError(self._setup)
        if self._resolved is None:
            self._resolved = self._resolve(self._setup)
        return self._resolved

    def _resolve(self, setup: Setup) -> tuple[Variant, Position]:
        options = {name: self.options[option.uci_name] for name, option in variants.OPTIONS.items()}
        name = self.options["UCI_Variant"]
        if self.options["UCI_Chess960"]:
            kinds = variants.VARIANTS.values()
            name = next((kind.name for kind in kinds if kind.chess960_of == name), name)
        variant = make_variant(name, **options)
        fen = variant.start_fen if setup.fen is None else setup.fen
        variant = variant_for_fen(fen, variant, **options)
        position = variant.position(fen)
        for number, move in enumerate(setup.moves, 1):
            try:
                position = position.after(move)
            except ValueError:
                why = "is illegal" if position.legal_moves() else "comes after the game is over"
                raise ValueError(f"move {number} of the list, {quoted(move)}, {why}") from None
        return variant, position


def _open_book(path: str) -> "OpeningBook":
    from ..variants.chess.opening_book import OpeningBook

    return OpeningBook(path)


def _open_tablebase(paths: str) -> "Tablebase":
    from ..variants.chess.tablebase import Tablebase

    return Tablebase(paths)
