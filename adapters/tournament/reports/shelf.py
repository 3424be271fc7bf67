"""The games that a report lets one step through: the latest, and the forfeits."""

import contextlib
import functools
import json
from collections import deque
from typing import Any

from ....variants import Variant
from ...formats.pgn import GameText, read_game
from ..comments import Thought, moves_with_comments, read_comment
from ..referee import GameRecord
from ..steps import letters_of, step_of
from ..summaries import Summary

_MOST_FORFEITS = 100
_MOST_REPLAYED = 200
"""Of games that come without steps, and so have to be played through."""

_board = functools.lru_cache(16)(Variant.board)


class Game:
    def __init__(self, number: int, summary: Summary, record: GameRecord | None = None) -> None:
        self.number, self.summary, self.record = number, summary, record
        fields = summary.tags.get("FEN", "").split()
        self.white_begins = fields[1:2] != ["b"]

    @functools.cached_property
    def moves(self) -> list[tuple[str, Thought]]:
        found = moves_with_comments(self.summary.text[self.summary.moves_at :])
        return [
            (move, read_comment(comment, self.white_begins != bool(ply % 2)))
            for ply, (move, comment) in enumerate(found)
        ]

    def as_json(self, variant: Variant | None) -> dict[str, Any] | None:
        """None if its moves cannot be read."""
        summary, record = self.summary, self.record
        if record and record.steps and variant:
            board, steps, moves = _board(variant, record.opening.fen), record.steps, self.moves
        else:
            try:
                tree = read_game(GameText(self.number, 1, summary.text), variant).tree
            except ValueError:
                return None
            board, replay, listed, moves = tree.board(), tree.board(), [], []
            for node in tree.mainline():
                thought = read_comment("".join(node.comments[:1]).strip(), replay.turn)
                listed.append(step_of(replay, node.move))
                moves.append((replay.san_and_push(node.move), thought))
            steps = " ".join(listed)
        return {
            "number": self.number,
            **{key: getattr(summary, key) for key in ("white", "black", "result", "reason")},
            "board": letters_of(board),
            "ply": board.ply(),
            "steps": steps,
            "moves": [[move, *thought[:4]] for move, thought in moves],
            "lastLines": record.last_lines if record else "",
        }


class Shelf:
    def __init__(self, size: int, variant: Variant | None = None) -> None:
        self._variant, self._latest = variant, deque[Game](maxlen=size)
        self._forfeits: list[Game] = []
        self._written: dict[Game, str] = {}

    def add(self, game: Game) -> None:
        is_forfeit = game.record and game.record.last_lines
        has_room = len(self._forfeits) < _MOST_FORFEITS
        (self._forfeits if is_forfeit and has_room else self._latest).append(game)

    def written(self) -> list[str]:
        """Each game as JSON that is safe in a page's script element."""
        earlier, self._written, replayed = self._written, {}, 0
        for game in (*self._forfeits, *reversed(self._latest)):
            has_steps = game.record and game.record.steps
            if not has_steps and (replayed := replayed + 1) > _MOST_REPLAYED:
                continue
            if (text := earlier.get(game)) is None:
                found = game.as_json(self._variant)
                text = (
                    json.dumps(found, separators=(",", ":")).replace("<", "\\u003c")
                    if found
                    else ""
                )
                with contextlib.suppress(AttributeError):
                    del game.moves  # the text is far smaller
            self._written[game] = text
        ordered = sorted(self._written.items(), key=lambda item: item[0].number)
        return [text for _, text in ordered if text]
