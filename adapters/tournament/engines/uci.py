"""Talks UCI with one engine."""

import contextlib
import re
from typing import NamedTuple

import chess
import chess.engine

from ..conditions import Conditions
from ..players import Player
from .base import MAX_DECLARATIONS, Engine, Reply
from .options import Declared
from .pipe import Fault

_REMARK = b"info string "
_OPPONENT = "UCI_Opponent"
"""Engines forget it at `ucinewgame`, so it is sent after each."""
_NAME = re.compile(r"id\s+name\s+(.*)")
_DECLARATION = re.compile(r"option\s+name\s(.*?)\stype\s+(\S+)(.*)")
_SPIN_FIELD = re.compile(r"\b(default|min|max)\s+([-+]?[0-9]{1,30})(?!\S)")
_VAR = re.compile(r"(?<!\S)var(?!\S)")
_SCORE = re.compile(rb" score (cp|mate) ([-+]?\d{1,9})\b")
_DEPTH = re.compile(rb" depth (\d{1,9})\b")
_NODES = re.compile(rb" nodes (\d{1,18})\b")
_BAFFLED = re.compile(rb"(?i)\b(?:(?:illegal|invalid) move|error \(|unknown command).*\buci\W*$")
_XBOARD_WORDS = (b"tellics", b"telluser", b"tellall", b"tellothers", b"feature ")


class SpeaksXboard(ValueError):
    """The engine took `uci` for a move or an unknown command, or died of it, as Fairy-Max can."""


class _Answer(NamedTuple):
    line: bytes
    scored: bytes
    counted: bytes
    """The last `info` lines with a score, and with nodes."""


class UciEngine(Engine):
    def __init__(self, player: Player, conditions: Conditions) -> None:
        self._awaited: bytes | None = None
        self._declarations: list[str] = []
        self._has_used_xboard_words = False
        self._scored = self._counted = self._last_remark = b""
        self._variant_name = self._expected = ""
        self._pondered: chess.Move | None = None
        self._position: _PositionLine
        super().__init__(player, conditions)

    def set_up(self) -> None:
        options, variant = self.options, self.conditions.variant
        self._greet()
        wanted = variant.empty_board()
        if wanted.chess960 and "UCI_Chess960" not in options:
            raise ValueError("it does not play Chess960")
        name, alias, rules = str(wanted.uci_variant), variant.uci_alias(), variant.uci_options()
        if name != chess.Board.uci_variant and not {name, alias} & set(self._variants()):
            # Fairy-Stockfish lists a variant only once an option has loaded it.
            self._greet()
        if name in self._variants() and all(rule in options for rule in rules):
            self._variant_name = name
            for rule, value in rules.items():
                options.require(rule, value)
        elif alias and alias in self._variants():
            self._variant_name = alias
        elif name != chess.Board.uci_variant:
            raise self._foreign_variant()
        if self.conditions.syzygy and not self._sets_itself("SyzygyPath"):
            options.offer("SyzygyPath", self.conditions.syzygy)
        self._ask("isready", b"readyok")
        # Other engines chat as they start, but Pawnstorm speaks only of what it cannot use.
        if self._last_remark and self.name.startswith("Pawnstorm"):
            raise ValueError(self._last_remark.decode(errors="replace"))

    def play(self, board: chess.Board, limit: chess.engine.Limit, seconds: float) -> Reply:
        is_hit = self._pondered is not None and self._pondered == board.peek()
        if is_hit:
            self._pondered = None
            self.pipe.send("ponderhit")
        else:
            self._stop_pondering()
            self.options.press_buttons()
            self._search(self._position.of(board), "go" + _limits(limit))
        answer, taken = self.pipe.wait(seconds)
        word, _, self._expected = [*answer.line.decode(errors="replace").split(), "", "", ""][1:4]
        if not (move := _legal(board, word)):
            raise self._illegal(word)
        self.has_moved = True
        return Reply(move, taken, *_opinion(answer), is_hit)

    def ponder(self, board: chess.Board, limit: chess.engine.Limit) -> None:
        if self.options.value("Ponder") == "true" and (move := _legal(board, self._expected)):
            position = f"{self._position.of(board)} {move.uci()}"
            board.push(move)
            is_over = self.conditions.variant.ending(board)
            board.pop()
            if not is_over:
                self._pondered = move
                self._search(position, "go ponder" + _limits(limit))

    def end_game(self, result: str) -> None:
        self._stop_pondering()

    def _stop_pondering(self) -> None:
        if self._pondered:
            self._pondered = None
            self.pipe.send("stop")
            self.pipe.wait(self.conditions.timeout)

    def _search(self, position: str, go: str) -> None:
        self._scored = self._counted = b""
        self._awaited = b"bestmove"
        self.pipe.send(position, go)

    def _ask(self, line: str, awaited: bytes) -> bytes:
        self._awaited = awaited
        self.pipe.send(line)
        answer: _Answer = self.pipe.wait(self.conditions.timeout)[0]
        return answer.line

    def _hear(self, line: bytes) -> _Answer | None:
        """Only keeps lines: of a move's many `info`s, just the last are parsed."""
        if line.startswith(b"info"):
            if line.startswith(_REMARK):
                self._last_remark = line.removeprefix(_REMARK)
                return None
            if b" nodes " in line:
                self._counted = line
            if b" score " in line and (b" multipv 1 " in line or b" multipv " not in line):
                self._scored = line
            return None
        if self._awaited and line.startswith(self._awaited):
            self._awaited = None
            return _Answer(line, self._scored, self._counted)
        if line.startswith(_XBOARD_WORDS):  # a greeting may come before `uci` is sent
            self._has_used_xboard_words = True
        if self._awaited == b"uciok":
            if line.startswith((b"id", b"option")):
                self._declarations.append(line.decode(errors="replace"))
            elif not self._declarations and _BAFFLED.search(line[:200]):
                return _Answer(b"", b"", b"")
        return None

    def _greet(self) -> None:
        """Learn the engine's options, and set the player's."""
        self._declarations = []
        try:
            is_understood = bool(self._ask("uci", b"uciok"))
        except Fault:
            if self._declarations or not self._has_used_xboard_words:
                raise
            is_understood = False
        if not is_understood:
            raise SpeaksXboard("it does not speak UCI")
        for line in self._declarations[:MAX_DECLARATIONS]:
            if name := _NAME.match(line):
                self.name = name[1]
            elif found := _DECLARATION.match(line):
                self.options.declare(_declared(*map(str.strip, found.groups())))
        for setting in self.player.options:
            self.options.set_for_user(*setting)

    def _variants(self) -> tuple[str, ...]:
        return option.choices if (option := self.options.get("UCI_Variant")) else ()

    def _send_option(self, option: Declared, text: str) -> None:
        if option.name != _OPPONENT:
            value = "" if option.kind == "button" else f" value {text}"
            self.pipe.tell(f"setoption name {option.name}{value}")

    def _announce_game(self, board: chess.Board) -> None:
        options = self.options
        if not self._sets_itself("UCI_AnalyseMode"):
            options.offer("UCI_AnalyseMode", False)
        options.offer("Ponder", self.player.ponder)
        if self._variant_name:
            options.offer("UCI_Variant", self._variant_name)
        options.offer("UCI_Chess960", board.chess960)
        self.pipe.tell("ucinewgame")
        if self._sets_itself(_OPPONENT):
            self.pipe.tell(f"setoption name {_OPPONENT} value {options.value(_OPPONENT)}")
        self._ask("isready", b"readyok")
        self._position = _PositionLine(board)


class _PositionLine:
    """One game's `position` command. Each move is spelled once."""

    def __init__(self, board: chess.Board) -> None:
        fen = board.root().fen(shredder=board.chess960, en_passant="fen")
        is_usual = board.uci_variant == "chess" and fen == chess.STARTING_FEN
        self._line, self._plies = "position startpos" if is_usual else f"position fen {fen}", 0

    def of(self, board: chess.Board) -> str:
        for move in board.move_stack[self._plies :]:
            self._line += f" {move.uci()}" if self._plies else f" moves {move.uci()}"
            self._plies += 1
        return self._line


def _declared(name: str, kind: str, rest: str) -> Declared:
    if kind == "spin":
        fields = dict(_SPIN_FIELD.findall(rest))
        low, high = (int(fields[end]) if end in fields else None for end in ("min", "max"))
        return Declared(name, kind, fields.get("default", ""), low, high)
    rest = rest.removeprefix("default")
    default, *choices = map(str.strip, _VAR.split(rest) if kind == "combo" else [rest])
    default = default.lower() if kind == "check" else default
    return Declared(name, kind, default, choices=tuple(choices))


def _legal(board: chess.Board, word: str) -> chess.Move | None:
    with contextlib.suppress(ValueError):
        return board.parse_uci(word.lower()) or None
    return None


def _limits(limit: chess.engine.Limit) -> str:
    text = ""
    if limit.white_clock is not None and limit.black_clock is not None:
        text = (
            f" wtime {_milliseconds(limit.white_clock)} btime {_milliseconds(limit.black_clock)}"
            f" winc {round(1000 * (limit.white_inc or 0))}"
            f" binc {round(1000 * (limit.black_inc or 0))}"
        )
    for key, value in (
        ("movestogo", limit.remaining_moves),
        ("depth", limit.depth),
        ("nodes", limit.nodes),
        ("movetime", limit.time and _milliseconds(limit.time)),
    ):
        if value is not None:
            text += f" {key} {value}"
    return text


def _milliseconds(seconds: float) -> int:
    """Never 0, which engines take for no limit."""
    return max(1, round(seconds * 1000))


def _opinion(answer: _Answer) -> tuple[chess.engine.Score | None, int | None, int | None]:
    score, nodes = _SCORE.search(answer.scored), _NODES.search(answer.counted)
    depth = _DEPTH.search(answer.scored) or _DEPTH.search(answer.counted)
    kind = chess.engine.Cp if score and score[1] == b"cp" else chess.engine.Mate
    return (
        kind(int(score[2])) if score else None,
        int(depth[1]) if depth else None,
        int(nodes[1]) if nodes else None,
    )
