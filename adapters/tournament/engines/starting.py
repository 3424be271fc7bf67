"""Starts a player's engine in the protocol that it speaks, and says why that failed."""

from pathlib import Path

from ..conditions import Conditions
from ..players import Player
from ..processes import command_line
from . import fingerprints
from .base import Engine
from .pipe import Fault
from .uci import SpeaksXboard, UciEngine
from .xboard import XboardEngine


class FailedStart(Fault):
    """With the engine, closed by now, for its last lines."""

    def __init__(self, fault: Fault, engine: Engine) -> None:
        super().__init__(fault.kind, str(fault))
        self.engine = engine

    def explanation(self) -> str:
        player, words = self.engine.player, self.engine.pipe.transcript.last_words()
        text = f'it {self}, after writing "{words}".' if words else f"it {self}."
        if self.kind == "hang" and not player.protocol and not self.engine.name:
            text += " If it speaks XBoard's protocol, give it proto=xboard."
        return f"{text} {folder_advice(player)}".strip()


def folder_advice(player: Player) -> str:
    """For an engine that has failed before its first move."""
    if player.folder or player.command is None:
        return ""
    program, *arguments = map(Path, command_line(player.command))
    script = next(filter(_is_file, arguments[:1]), program)
    return f"Give it dir={script.absolute().parent} if it reads files from its own folder"


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def start_engine(player: Player, conditions: Conditions) -> Engine:
    """Raises FailedStart, or ValueError if it cannot be set up as it was asked for."""
    before = fingerprints.files_of(player)
    try:
        kind = XboardEngine if player.protocol == "xboard" else UciEngine
        engine = _set_up(kind(player, conditions))
    except SpeaksXboard:
        if player.protocol:
            raise
        engine = _set_up(XboardEngine(player, conditions))
    # A file that changes as the engine starts is one that it writes.
    after, named = fingerprints.files_of(player), fingerprints.files_of(player, engine.options)
    engine.fingerprint = {
        part: digest for part, digest in named.items() if before.get(part) == after.get(part)
    }
    if player.command is not None:
        engine.fingerprint[fingerprints.NAME] = engine.name
    return engine


def _set_up(engine: Engine) -> Engine:
    try:
        engine.set_up()
    except BaseException as error:
        engine.close()
        if isinstance(error, Fault):
            raise FailedStart(error, engine) from None
        raise
    return engine
