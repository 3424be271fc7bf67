"""Talks XBoard's protocol, of version 1 or 2, with one engine."""

import contextlib
import math
import re
from collections.abc import Iterator

import chess
import chess.engine

from ....variants.wording import quoted
from ..conditions import Conditions
from ..players import Pace, Player
from .base import MAX_DECLARATIONS, Engine, Reply
from .options import Declared

_SECONDS_FOR_FEATURES = 2.0
"""The protocol's own rule: who has not said `done=0` by then has no more."""
_UNDERSTOOD = {
    *("ping", "setboard", "usermove", "san", "time", "reuse", "myname", "variants", "option"),
    *("memory", "smp", "egt", "nps", "done", "debug", "sigint", "sigterm", "colors", "draw"),
    *("analyze", "name", "ics", "playother", "pause"),
}
_COMMANDS = {"memory": ("Hash", "memory"), "smp": ("Threads", "cores")}
"""By feature: the UCI option that a user would give, and the command that it becomes."""
_DEPTH_COMMANDS = ("sd", "depth")
"""The protocol's, and that of GNU Chess and its heirs."""
_COMPLAINT, _SECONDS_TO_COMPLAIN = rb"(?i)(?:illegal|invalid|error|unknown).*\b%b\b", 0.2
_HASH_MB = 16
_LONG_SECONDS = 3600
_MATE = 100_000
_FEATURE = re.compile(r'(\w+)=(?:"([^"]*)"?|(\S*))')
_OPTION = re.compile(r"(.+?) -(button|save|reset|check|string|file|path|spin|slider|combo)\b(.*)")
_THINKING = re.compile(rb"(\d{1,4})[.&]?\s+([-+]?\d{1,9})\s+\d{1,9}\s+(\d{1,18})\b")
_TURN_ENDS = re.compile(
    rb"(?:move|\d+\.?\s+\.\.\.)\s+(?P<move>\S+)"
    rb"|(?P<resigns>(?:(?:computer|White|Black) )?resigns?)\b"
    rb"|(?P<claim>1-0|0-1|1/2-1/2)"
    rb"|(?P<refusal>(?:Illegal|Invalid) move|tellusererror Illegal position)"
)
_NAMES_A_MOVE = re.compile(rb"[a-h][1-8]|O-O|position|move\W*$")
"""Old engines call each unknown command an illegal move."""


class XboardEngine(Engine):
    def __init__(self, player: Player, conditions: Conditions) -> None:
        self._features: dict[str, str] = {}
        self._awaited: bytes | None = None
        """`feature`, a `pong`, or `move`."""
        self._thinking: re.Match[bytes] | None = None
        self._variant_name, self._pings = "normal", 0
        self._told: chess.Board
        self._is_playing = self._is_refused = False
        self._complaint: re.Pattern[bytes] | None = None
        self._depth_command = ""
        super().__init__(player, conditions)

    def set_up(self) -> None:
        self._greet()
        options, variant, pace = self.options, self.conditions.variant, self.player.pace
        board, listed = variant.empty_board(), self._features.get("variants", "").split(",")
        name = "fischerandom" if board.chess960 else str(board.uci_variant)
        if name in listed and all(rule in options for rule in variant.uci_options()):
            self._variant_name = name
            for rule, value in variant.uci_options().items():
                options.require(rule, value)
        elif variant.uci_alias() in listed:
            self._variant_name = str(variant.uci_alias())
        elif name != chess.Board.uci_variant:
            raise self._foreign_variant()
        if pace.nodes and not self._has("nps"):
            raise ValueError("it cannot be limited by nodes; give it depth=, movetime= or tc=")
        if pace.nodes and (pace.seconds or pace.movetime):
            raise ValueError("XBoard's protocol limits either nodes or time, not both")
        if self._has("memory") and not self._sets_itself("Hash"):
            options.offer("Hash", _HASH_MB)
        for setting in self.player.options:
            options.set_for_user(*setting)
        if self.conditions.syzygy and "syzygy" in self._features.get("egt", ""):
            self.pipe.tell(f"egtpath syzygy {self.conditions.syzygy}")
        self._synchronise()
        if pace.depth:
            self._depth_command = next(filter(self._takes, _DEPTH_COMMANDS), "")
            if not self._depth_command:
                raise ValueError("it cannot be limited by depth; give it movetime= or tc=")

    def play(self, board: chess.Board, limit: chess.engine.Limit, seconds: float) -> Reply:
        # An engine that is left playing answers a move by itself, and so can ponder.
        goes_by_itself = self._is_playing and self.player.ponder
        if self._is_playing and not goes_by_itself:
            self.pipe.tell("force")
        self.options.press_buttons()
        self._tell_clocks(board.turn, limit)
        self._tell_moves(board)
        self._thinking, self._awaited, self._is_playing = None, b"move", True
        self.pipe.send(*() if goes_by_itself else ["go"])
        (found, thinking), taken = self.pipe.wait(seconds)
        text = found.string.decode(errors="replace")
        if found["resigns"] or found["claim"] == (b"0-1" if board.turn else b"1-0"):
            return Reply(chess.Move.null(), taken)
        if found["claim"]:
            raise self.pipe.fail("rules_infraction", f"claimed {quoted(text)}, which is false")
        if found["refusal"]:
            raise self.pipe.fail("rules_infraction", f"refused what is legal: {quoted(text)}")
        word = found["move"].decode(errors="replace")
        for parse in (board.parse_uci, board.parse_san):
            with contextlib.suppress(ValueError):
                if move := parse(word):
                    self._told.push(move)
                    self.has_moved = True
                    return Reply(move, taken, *_opinion(thinking), goes_by_itself)
        raise self._illegal(word)

    def ponder(self, board: chess.Board, limit: chess.engine.Limit) -> None:
        """It does so by itself."""

    def end_game(self, result: str) -> None:
        self.pipe.send(f"result {result} {{the game is over}}", "force")
        self.is_reusable = self._has("reuse", by_default=True)

    def _has(self, feature: str, by_default: bool = False) -> bool:
        return self._features.get(feature, "1" if by_default else "0") == "1"

    def _hear(self, line: bytes) -> object:
        if (complaint := self._complaint) and complaint.search(line):
            self._is_refused = True
        if self._awaited == b"move":
            if thinking := _THINKING.match(line):
                self._thinking = thinking
            elif (found := _TURN_ENDS.match(line)) and (
                not found["refusal"] or _NAMES_A_MOVE.search(line)
            ):
                self._awaited = None
                return found, self._thinking
        elif (awaited := self._awaited) and awaited in line:  # it may follow a prompt
            if awaited != b"feature " or b"done=1" in line:  # some say everything twice
                self._awaited = None
            return line
        return None

    def _greet(self) -> None:
        self._awaited = b"feature "
        self.pipe.send("xboard", "protover 2")
        for count in range(MAX_DECLARATIONS):
            is_busy = self._features.get("done") == "0"
            wait, patience = self.pipe.wait, self.conditions.timeout
            answer = wait(patience) if is_busy else self.pipe.poll(_SECONDS_FOR_FEATURES)
            if answer is None and not count:  # some drop what comes while they start
                self.pipe.send("protover 2")
                continue
            if answer is None:
                break
            for name, *values in _FEATURE.findall(answer[0].decode(errors="replace")):
                self._features[name] = "".join(values)
                if name == "option" and (found := _OPTION.fullmatch("".join(values))):
                    self.options.declare(_declared(*map(str.strip, found.groups())))
                self.pipe.send(f"{'accepted' if name in _UNDERSTOOD else 'rejected'} {name}")
            if self._has("done"):
                break
        self._awaited = None
        while self.pipe.poll(0):
            pass
        self.name = self._features.get("myname", "")
        for feature, (option, _) in _COMMANDS.items():
            if self._has(feature):
                self.options.declare(Declared(option, "spin", "", 1))

    def _synchronise(self) -> None:
        if self._has("ping"):
            self._pings += 1
            self._awaited = f"pong {self._pings}".encode()
            self.pipe.send(f"ping {self._pings}")
            self.pipe.wait(self.conditions.timeout)
            self._awaited = None
        else:
            self.pipe.send()

    def _takes(self, command: str) -> bool:
        """Silence is consent."""
        self._complaint, self._is_refused = re.compile(_COMPLAINT % command.encode()), False
        self.pipe.tell(f"{command} {self.player.pace.depth}")
        self._synchronise()
        if not self._has("ping"):
            self.pipe.poll(_SECONDS_TO_COMPLAIN)
        self._complaint = None
        return not self._is_refused

    def _send_option(self, option: Declared, text: str) -> None:
        commands = dict(names for feature, names in _COMMANDS.items() if self._has(feature))
        if option.name in commands:
            self.pipe.tell(f"{commands[option.name]} {text}")
        elif option.kind == "button":
            self.pipe.tell(f"option {option.name}")
        else:
            value = int(text == "true") if option.kind == "check" else text
            self.pipe.tell(f"option {option.name}={value}")

    def _announce_game(self, board: chess.Board) -> None:
        tell, self._told, self._is_playing = self.pipe.tell, board.root(), False
        tell("new")
        if self._variant_name != "normal":
            tell(f"variant {self._variant_name}")
        for line in ("force", "hard" if self.player.ponder else "easy", "post"):
            tell(line)
        for line in _limit_lines(self.player.pace, self._depth_command):
            tell(line)
        if self._variant_name != "normal" or self._told.fen() != chess.STARTING_FEN:
            if self._has("setboard"):
                tell(f"setboard {self._told.fen(shredder=board.chess960)}")
            else:
                self._edit(self._told)
        self._tell_moves(board)
        self._synchronise()

    def _edit(self, root: chess.Board) -> None:
        """Raises ValueError if the engine would assume castling rights that are gone."""
        assumed, (board, advance) = root.copy(), _before_double_step(root)
        assumed.castling_rights = chess.BB_CORNERS
        if root.chess960 or assumed.clean_castling_rights() != root.clean_castling_rights():
            raise ValueError(f"it lacks setboard, and cannot be told the rights in {root.fen()}")
        if board.turn == chess.BLACK:  # the one way to say so that all engines know
            self._tell_move(chess.Board(), chess.Move(chess.A2, chess.A3))
        self.pipe.tell("edit")
        self.pipe.tell("#")
        for color in (chess.WHITE, chess.BLACK):
            for square, piece in board.piece_map(mask=board.occupied_co[color]).items():
                self.pipe.tell(piece.symbol().upper() + chess.square_name(square))
            self.pipe.tell("c" if color == chess.WHITE else ".")
        if advance:
            self._tell_move(board, advance)

    def _tell_moves(self, board: chess.Board) -> None:
        for move in board.move_stack[len(self._told.move_stack) :]:
            self._tell_move(self._told, move)
            self._told.push(move)

    def _tell_move(self, board: chess.Board, move: chess.Move) -> None:
        in_san = self._has("san") or (board.chess960 and board.is_castling(move))
        word = board.san(move) if in_san else move.uci()
        word = word if self._has("san") else word.rstrip("+#")
        self.pipe.tell(f"usermove {word}" if self._has("usermove") else word)

    def _tell_clocks(self, white: bool, limit: chess.engine.Limit) -> None:
        clocks = (limit.white_clock, limit.black_clock)[:: 1 if white else -1]
        if self._has("time", by_default=True):
            for word, seconds in zip(("time", "otim"), clocks, strict=True):
                if (left := limit.time if seconds is None else seconds) is not None:
                    self.pipe.tell(f"{word} {max(1, round(100 * left))}")


def _declared(name: str, kind: str, rest: str) -> Declared:
    if kind in ("spin", "slider"):
        default, low, high, *_ = *re.findall(r"[-+]?\d{1,30}", rest), "", "", ""
        least, most = (int(end) if end else None for end in (low, high))
        return Declared(name, "spin", default, least, most)
    if kind == "combo":
        marked = [choice.strip() for choice in rest.split("///")]
        default = next((choice for choice in marked if choice.startswith("*")), marked[0])
        choices = tuple(choice.removeprefix("*") for choice in marked)
        return Declared(name, kind, default.removeprefix("*"), choices=choices)
    if kind == "check":
        return Declared(name, kind, "true" if rest == "1" else "false")
    return Declared(name, "string" if kind in ("string", "file", "path") else "button", rest)


def _limit_lines(pace: Pace, depth_command: str) -> Iterator[str]:
    """The protocol knows whole seconds only. `time` says the rest before each move."""

    def level(moves: int, seconds: float, increment: float) -> str:
        minutes, rest = divmod(math.ceil(seconds), 60)
        return f"level {moves} {minutes}{f':{rest:02}' if rest else ''} {increment:g}"

    if pace.nodes:
        yield from (f"nps {pace.nodes}", "st 1")
    elif pace.seconds:
        yield level(pace.moves or 0, pace.seconds, pace.increment)
    elif pace.movetime and pace.movetime % 1000:
        yield level(1, pace.movetime / 1000, 0)
    else:
        yield f"st {pace.movetime // 1000 if pace.movetime else _LONG_SECONDS}"
    if pace.depth:
        yield f"{depth_command} {pace.depth}"


def _before_double_step(root: chess.Board) -> tuple[chess.Board, chess.Move | None]:
    """`edit` cannot offer an en passant capture, but the pawn's move can."""
    if root.ep_square is None or not root.has_legal_en_passant():
        return root, None
    step, before = -8 if root.turn else 8, root.copy(stack=False)
    move = chess.Move(root.ep_square - step, root.ep_square + step)
    before.set_piece_at(move.from_square, before.remove_piece_at(move.to_square))
    before.turn, before.ep_square = not root.turn, None
    return before, move


def _opinion(
    line: re.Match[bytes] | None,
) -> tuple[chess.engine.Score | None, int | None, int | None]:
    if line is None:
        return None, None, None
    depth, value, nodes = map(int, line.groups())
    moves = abs(value) - _MATE
    is_mate = 0 < moves < 1000
    score = chess.engine.Mate(moves if value > 0 else -moves) if is_mate else chess.engine.Cp(value)
    return score, depth, nodes
