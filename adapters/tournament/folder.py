"""A tournament's folder. All but its manifest can be made again from `games.jsonl`."""

import contextlib
import itertools
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from ...variants import Variant
from ...variants.wording import counted
from ..common.files import locked_folder, make_folder, naming, replace_file
from ..formats.pgn import RESULTS, GameText, games_in, read_game
from .journal import Journal, append
from .manifest import MATCH, TUNING, read_manifest
from .openings import Opening
from .plan import Plan
from .referee import GameRecord, Played
from .summaries import Summary, summary_of

FORFEITS = "forfeits.log"
_OUR_FILES = ("games.jsonl", "games.pgn", "results.json", "report.html", "openings.json")
_OUR_GAME = '[Event "Pawnstorm match"]\n'


def require_room(plan: Plan) -> None:
    """Raises ValueError if a new run would spoil anything."""
    names = () if plan.stored else (MATCH, TUNING, *_OUR_FILES)
    if found := [name for name in names if (plan.out / name).exists()]:
        raise ValueError(f"{plan.out} already has a {found[0]} of its own; choose another --out")


@contextlib.contextmanager
def claimed(plan: Plan, name: str) -> Iterator[None]:
    """Raises ValueError if another run has the folder, or had it since the plan was made."""
    make_folder(plan.out)
    with locked_folder(plan.out):
        if read_manifest(plan.out, name) != plan.stored:
            raise ValueError(f"another run has just changed {plan.out}; try again")
        yield


def keep_logs(folder: Path, title: str, played: Played) -> None:
    """A forfeit's last lines, and with --log all of them."""
    if played.record.last_lines:
        append(folder / FORFEITS, f"== {title}\n{played.record.last_lines}\n")
    for name, text in played.logs.items():
        make_folder(folder / "logs")
        stem = re.sub(r"[^\w.-]+", "_", name).strip(".")[:60]
        append(folder / "logs" / f"{stem}.log", f"== {name}: {title}\n{text}\n")


class Games:
    """`games.jsonl` and `games.pgn`. Each makes up for what the other has lost."""

    def __init__(self, folder: Path, variant: Variant, tell: Callable[[str], None]) -> None:
        self._journal, self._pgn = Journal(folder / "games.jsonl"), folder / "games.pgn"
        self._variant, self._tell = variant, tell

    def replay(self, accept: Callable[[GameRecord, Summary], bool]) -> None:
        """Offer each stored game. `accept` refuses a repeated or foreign one."""
        numbers, length, agrees = list[int](), 0, True
        with naming(self._pgn), self._pgn.open("a+b") as pgn:
            pgn.seek(0)
            for place, record in enumerate(self._records()):
                with contextlib.suppress(_Unreadable):
                    if accept(record, _summary(record.pgn)):
                        numbers.append(place)
                        text = record.pgn.encode() + b"\n"
                        there = pgn.read(len(text)) if agrees else b""
                        agrees &= text.startswith(there)
                        length += len(text) - len(there)
            agrees &= not pgn.read(1)
        if agrees and not length:
            return
        kept = set(numbers)
        texts = (one.pgn for place, one in enumerate(self._records()) if place in kept)
        recovered = [] if agrees else self._recover(set(map(hash, texts)), accept)
        texts = (one.pgn for place, one in enumerate(self._records()) if place in kept)
        everything = itertools.chain(texts, (record.pgn for record in recovered))
        replace_file(self._pgn, (text.encode() + b"\n" for text in everything))

    def add(self, record: GameRecord) -> None:
        self._journal.add(_entry(record))
        append(self._pgn, record.pgn + "\n")

    def _records(self) -> Iterator[GameRecord]:
        for entry in self._journal:
            try:
                record = GameRecord(**entry)
                fen, moves = record.opening
                record = record._replace(opening=Opening(fen, tuple(moves)))
            except (ValueError, TypeError):
                continue
            texts = record.pgn, record.termination, record.steps, record.last_lines
            if type(record.number) is int and all(isinstance(text, str) for text in texts):
                yield record

    def _recover(
        self, known: set[int], accept: Callable[[GameRecord, Summary], bool]
    ) -> list[GameRecord]:
        """The games that only the PGN has. If it holds anything else, a copy of it is kept."""
        recovered, is_edited = [], False
        for source in self._sources():
            text = source.text.strip() + "\n" if source else ""
            if hash(text) in known:
                continue
            try:
                record = self._record_of(source or GameText(0, 0, ""))
            except (ValueError, LookupError, _Unreadable):
                is_torn = text.startswith(_OUR_GAME[: len(text) - 1]) and not _is_whole(text)
                is_edited |= not (source and is_torn)
                continue
            if accept(record, _summary(text)):
                recovered.append(record)
            else:
                is_edited = True
        if recovered:
            self._journal.add(*map(_entry, recovered))
            count = counted(len(recovered), "game")
            self._tell(f"{self._journal.path} lacked {count}, which games.pgn has restored")
        if is_edited:
            copies = (self._pgn.with_name(f"games-edited-{n}.pgn") for n in itertools.count(1))
            with naming(copy := next(path for path in copies if not path.exists())):
                shutil.copyfile(self._pgn, copy)
            self._tell(f"{self._pgn} has been edited; that version is kept as {copy.name}")
        return recovered

    def _sources(self) -> Iterable[GameText | None]:
        """None stands for what is no PGN."""
        count = 0
        with contextlib.suppress(ValueError):
            for source in games_in(self._pgn):
                count += 1
                yield source
        if not count:
            yield None

    def _record_of(self, source: GameText) -> GameRecord:
        text = source.text.strip() + "\n"
        if not _is_whole(text):
            raise _Unreadable
        game, summary = read_game(source, self._variant), _summary(text)
        nodes = list(game.tree.mainline())
        plies = next((ply for ply, node in enumerate(nodes, 1) if "book" in node.comments), 0)
        board = nodes[plies - 1].board() if plies else game.tree.board()
        number = int(game.tags["GameNumber"]) - 1
        return GameRecord(number, summary.result, summary.termination, Opening.of(board), text)


class _Unreadable(Exception):
    pass


def _is_whole(text: str) -> bool:
    return text.rstrip().endswith(RESULTS[:3])


def _summary(text: str) -> Summary:
    try:
        summary = summary_of(GameText(0, 1, text))
    except ValueError:
        raise _Unreadable from None
    if summary.result not in RESULTS[:3]:
        raise _Unreadable
    return summary


def _entry(record: GameRecord) -> dict[str, Any]:
    return {key: value for key, value in record._asdict().items() if value != ""}
