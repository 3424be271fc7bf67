"""What a line wins by force, where that is settled, and by which motifs."""

import functools
from collections import Counter

import chess

from ....engine.records import Line
from ... import tactics
from ...tactics import WORTH
from ...variation import Variation
from ...wording import listed
from . import attacks, defenders, mates
from .pieces import Idea

LONGEST_MATE = 5
"""In moves. A longer one teaches nothing."""
PIECE_GAIN = 2
"""In pawns: the exchange, or a piece for a pawn."""
_LONGEST_TACTIC, _LONGEST_PAWN_TACTIC = 9, 3
_WINNING = 100
"""In centipawns."""
_LONGEST_ATTACK, _LASTING_PLIES = 5, 4
_MOTIFS = (
    mates.mate,
    defenders.attraction,
    attacks.double_check,
    attacks.discovered_attack,
    attacks.skewer,
    attacks.fork,
    defenders.capturing_defender,
    defenders.deflection,
    attacks.trapped_piece,
    attacks.hanging_piece,
    attacks.pin,
    defenders.intermezzo,
    defenders.sacrifice,
    defenders.promotion,
)
"""Of several in one move, the first is the one to tell."""
_COMMON = ("pin", "skewer", "attraction", "deflection")
"""Late in a line, these mostly come by chance."""
_NUMBERS = ("no", "a", "two", "three", "four", "five")


class Combination:
    """`plies` of the line, ending with our move, mate or win `gain`. It is 0 if they do neither."""

    def __init__(self, board: chess.Board, found: Line) -> None:
        self.score, mate = found.score, found.score.mate
        self.line = line = Variation(board, found.moves[: _LONGEST_TACTIC + _LASTING_PLIES + 3])
        ends_in_mate = bool(line.steps) and len(line) % 2 and line[-1].after.is_checkmate()
        self.mate = mate if mate and 0 < mate <= LONGEST_MATE and ends_in_mate else None
        self.plies = len(line) if self.mate else self._settled()
        self.gain = self._kept(self.plies - 1) if self.plies else 0

    def _kept(self, ply: int) -> int:
        """Our gain after this step of ours and the answer to it."""
        line = self.line
        if ply + 1 < len(line):
            return line.lead(ply + 2)
        return self._in_sight(ply)

    def _in_sight(self, ply: int) -> int:
        """Our gain after this step of ours, if the answer takes what hangs."""
        return self.line.lead(ply + 1) - _loose(self.line[ply].after)

    def _wins(self, ply: int, least: int) -> bool:
        """A single pawn is not won while another hangs, though the line may leave it there."""
        lasting = self._lasting(ply) if self.line[ply].gain else 0
        return lasting >= least and (lasting > 1 or self._in_sight(ply) > 0)

    def _lasting(self, ply: int) -> int:
        """As much of that as is not soon given back. An exchange that is under way may finish."""
        line, least = self.line, self._kept(ply)
        for later in range(ply + 2, min(ply + _LASTING_PLIES + 1, len(line) - 2), 2):
            least = min(least, max(self._kept(later), self._kept(later + 2)))
        return least

    def _settled(self) -> int:
        line = self.line
        owed = line.previous.gain if line.previous and self._takes_back_at() == 0 else 0
        for least, longest in ((owed + PIECE_GAIN, _LONGEST_TACTIC), (1, _LONGEST_PAWN_TACTIC)):
            for ply in range(0, min(len(line), longest), 2):
                if self._wins(ply, least):
                    return self._followed_up(ply) + 1
        return 0

    def _followed_up(self, ply: int) -> int:
        """The last step of ours in a row that wins still more."""
        for later in (ply + 2, ply + 4):
            if later >= min(len(self.line), _LONGEST_TACTIC):
                break
            step = self.line[later]
            if step.gain and self._lasting(later) >= self._lasting(ply) + PIECE_GAIN:
                return self._followed_up(later)
            if not step.is_check:
                break
        return ply

    def _takes_back_at(self) -> int | None:
        previous = self.line.previous
        if not (previous and previous.victim):
            return None
        return self.line.taking(previous.target, 0, 2)

    @property
    def only_takes_back(self) -> bool:
        """The first move answers a capture, and the line wins no more than that had taken."""
        previous = self.line.previous
        return bool(previous and self._takes_back_at() == 0 and self.gain <= previous.gain)

    @property
    def is_exchange(self) -> bool:
        """It is all captures on one square, where the attackers simply outlast the guards."""
        steps = self.line.steps[: self.plies]
        is_on_one_square = all(step.victim and step.target == steps[0].target for step in steps)
        pays = len(steps) > 1 and is_on_one_square and steps[0].exchange_gain > 0
        return pays and not (self.mate or self.told)

    @property
    def is_one_capture(self) -> bool:
        """The first move takes all that is won, and the rest are even trades."""
        line, later = self.line, range(2, self.plies, 2)
        are_trades = all(line[ply].takes(line[ply - 1]) for ply in later)
        is_free = bool(later and line[0].victim) and not line[1].takes(line[0])
        is_even = is_free and line.lead(self.plies) == self.gain == line[0].gain
        return is_even and are_trades and all(not idea.ply for idea in self.told) and not self.mate

    @property
    def is_mostly_one_capture(self) -> bool:
        """The first move simply wins a piece, and what follows wins less."""
        won = self.line[0].exchange_gain if self.plies and self.line[0].victim else 0
        has_trick = any(idea.is_typical and idea.name != "hangingPiece" for idea in self.told)
        least = WORTH[chess.ROOK if has_trick else chess.KNIGHT]
        return won >= least and 2 * won > self.gain and not self.mate

    @property
    def is_direct(self) -> bool:
        """Each of our moves leads on to the gain. Else the line only drifts to it."""
        if not self.plies:
            return False
        line, last = self.line, self.plies - 1
        with_ideas = {idea.ply for idea in self.ideas if idea.works}
        prize = line[last]

        def leads_on(ply: int) -> bool:
            step = line[ply]
            is_runner = (
                prize.move.promotion and line.follow(step.target, ply + 1, last) == prize.origin
            )
            aims = step.after.attacks(step.target)
            attacks_it = any(
                line.taking(square, ply + 1, last) == last
                for square in aims
                if step.after.piece_at(square)
            )
            is_noisy = step.is_check or step.victim
            return bool(is_noisy or ply in with_ideas or is_runner or (attacks_it and last == 2))

        return all(map(leads_on, range(0, last, 2)))

    def _forcing(self) -> int:
        """The plies up to our last check, for as long as we only check and capture."""
        line, end = self.line, min(len(self.line), 1)
        for ply in range(0, min(len(line), _LONGEST_ATTACK), 2):
            if not (line[ply].is_check or line[ply].victim):
                break
            end = ply + 1 if line[ply].is_check else end
        return end

    @functools.cached_property
    def ideas(self) -> list[Idea]:
        """In the order of the line."""
        end = self.plies or self._forcing()
        return [
            idea
            for ply in range(0, end, 2)
            for motif in _MOTIFS
            for idea in motif(self.line, ply, end)
        ]

    @functools.cached_property
    def told(self) -> list[Idea]:
        """What makes the move work: the first move's idea, the next one, and any mate."""
        first: dict[int, Idea] = {}
        for idea in sorted(self.ideas, key=lambda idea: not idea.is_typical):
            if idea.works and (idea.name != "sacrifice" or not idea.ply):
                first.setdefault(idea.ply, idea)
        told = [first[ply] for ply in (0, 2) if ply in first]
        if self.mate:
            return list(dict.fromkeys([*told, first[self.plies - 1]]))
        return told or [first[ply] for ply in (4, 6, 8) if ply in first][:1]

    @property
    def motifs(self) -> list[str]:
        """By lichess's names."""
        names = [
            idea.name
            for idea in self.ideas
            if idea.is_typical
            and (idea.works or self.plies or self.score.centipawns > _WINNING)
            and idea.name != "mate"
            and (idea.ply <= 2 or self.mate or idea in self.told or idea.name not in _COMMON)
        ]
        return list(dict.fromkeys(names + ["mate", f"mateIn{self.mate}"] * bool(self.mate)))

    @property
    def spoils(self) -> str:
        """Such as "a rook for a knight". Nothing if promotions or later captures blur it."""
        steps, taken = self.line.steps[: self.plies + 1], [Counter[str](), Counter[str]()]
        last, reply = self.line[self.plies - 1], self.line.at(self.plies)
        is_open = last.exchange_gain < last.gain and not (reply and reply.takes(last))
        least_loose = 1 if reply and reply.is_check else PIECE_GAIN
        is_put_off = reply and not reply.victim and _loose(last.after) >= least_loose
        is_blurred = self._lasting(self.plies - 1) != self.line.lead(len(steps))
        if is_open or is_put_off or is_blurred or any(step.move.promotion for step in steps):
            return ""
        for ply, step in enumerate(steps):
            if step.victim:
                taken[ply % 2][chess.piece_name(step.victim)] += 1
        won, lost = taken[0] - taken[1], taken[1] - taken[0]
        for one, other in (("knight", "bishop"), ("bishop", "knight")):
            even = min(won[one], lost[other])
            won, lost = won - Counter({one: even}), lost - Counter({other: even})
        return " for ".join(filter(None, map(_amount, (won, lost)))) if won else ""


def _loose(board: chess.Board) -> int:
    """What the side to move can win at once, in pawns."""
    captures = tactics.winning_captures(board).values()
    return max((tactics.exchange_gain(board, move) for move in captures), default=0)


def _amount(pieces: Counter[str]) -> str:
    names = sorted(pieces, key=lambda name: -WORTH[chess.PIECE_NAMES.index(name)])
    return listed([f"{_NUMBERS[pieces[name]]} {name}{'s' * (pieces[name] > 1)}" for name in names])
