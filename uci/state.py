"""What a UCI client has set up: its options and its position."""

import contextlib
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from .. import variants
from ..engine.chess.network import use_chess_network
from ..engine.levels import LEVELS, Strength
from ..engine.records import Limits, Position, Syzygy
from ..engine.search import Engine, Search
from ..engine.tablebases import open_tablebases
from ..variants import Variant, make_variant, variant_for_fen
from ..variants.placement import flipped_fen
from ..variants.wording import quoted
from .commands import Setup
from .options import OPTIONS, Value, find_option

if TYPE_CHECKING:
    from ..variants.chess.opening_book import OpeningBook

_PASS = "0000"


class State:
    def __init__(self, tell: Callable[[object], None]) -> None:
        """`tell` passes a remark on to the client."""
        self.tell = tell
        self.engine = Engine()
        self.options: dict[str, Any] = {option.name: option.default for option in OPTIONS}
        self.book: OpeningBook | None = None
        self._told: set[str] = set()
        self._warm: set[tuple[type[Search], bool]] = set()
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
                use_chess_network(path)
                self.engine.forget()
            case "SyzygyPath", str(paths):
                self._told.clear()
                self.tell_once(open_tablebases(paths, afresh=True).problems if paths else ())
                self.engine.forget()

    def tell_once(self, problems: Iterable[str]) -> None:
        for problem in problems:
            if problem not in self._told:
                self._told.add(problem)
                self.tell(problem)

    @property
    def syzygy(self) -> Syzygy | None:
        names = ("SyzygyPath", "SyzygyProbeDepth", "SyzygyProbeLimit", "Syzygy50MoveRule")
        syzygy = Syzygy(*(self.options[name] for name in names))
        return syzygy if syzygy.folders else None

    @property
    def strength(self) -> Strength:
        if self.options["UCI_LimitStrength"]:
            return Strength(self.options["UCI_Elo"])
        if self.options["Level"] != "Full":
            return LEVELS[self.options["Level"]]
        return Strength.of_skill(self.options["Skill Level"])

    def get_ready(self) -> None:
        """Load what a search needs now, so that its first move is as quick as the others."""
        with contextlib.suppress(ValueError):  # `go` will say what is wrong
            variant, position = self.position()
            if (need := (variant.search, self.strength.elo is None)) not in self._warm:
                self._warm.add(need)
                if self.strength.elo is None:
                    self.engine.evaluate(variant.search, position)
                else:
                    self.engine.search(variant.search, position, Limits(1), strength=self.strength)

    def set_position(self, setup: Setup) -> None:
        """Raises ValueError as `position` does."""
        earlier, resolved = self._setup, self._resolved
        self._setup, self._resolved = setup, None
        # A client sends the whole game for every move, and only its end is new.
        if resolved and isinstance(earlier, Setup) and setup.continues(earlier):
            variant, position = resolved
            self._resolved = variant, _played(position, setup.moves, len(earlier.moves))
        self.position()

    def flip(self) -> None:
        """Swap the colours. Raises ValueError as `position` does."""
        variant, position = self.position()
        self.set_position(Setup(flipped_fen(variant.fen(position))))

    def refuse_position(self, reason: str) -> None:
        self._setup, self._resolved = reason, None

    def position(self) -> tuple[Variant, Position]:
        """Under the options as they are now. Raises ValueError if there is no valid position."""
        if isinstance(self._setup, str):
            raise ValueError(self._setup)
        if self._resolved is None:
            self._resolved = self._resolve(self._setup)
        return self._resolved

    @property
    def _rules(self) -> dict[str, Any]:
        return {name: self.options[option.uci_name] for name, option in variants.OPTIONS.items()}

    @property
    def variant(self) -> Variant:
        """The one that the options choose. A position may be of another."""
        name = self.options["UCI_Variant"]
        if self.options["UCI_Chess960"]:
            kinds = variants.VARIANTS.values()
            name = next((kind.name for kind in kinds if kind.chess960_of == name), name)
        return make_variant(name, **self._rules)

    def _resolve(self, setup: Setup) -> tuple[Variant, Position]:
        variant = self.variant
        fen = variant.start_fen if setup.fen is None else setup.fen
        variant = variant_for_fen(fen, variant, **self._rules)
        return variant, _played(variant.position(fen), setup.moves, 0)


def _played(position: Position, moves: tuple[str, ...], done: int) -> Position:
    """After all the moves, of which `done` have led to the given position."""
    for number, move in enumerate(moves[done:], done + 1):
        try:
            position = position.passed() if move == _PASS else position.after(move)
        except ValueError:
            why = "is illegal" if position.legal_moves() else "comes after the game is over"
            if move == _PASS and position.legal_moves():
                why = "passes the turn in check"
            raise ValueError(f"move {number} of the list, {quoted(move)}, {why}") from None
    return position


def _open_book(path: str) -> "OpeningBook":
    from ..variants.chess.opening_book import OpeningBook

    return OpeningBook(path)
