"""Starting engines so that none can outlive its starter."""

import contextlib
import ctypes
import os
import shlex
import shutil
import signal
import sys
from collections.abc import Callable
from typing import Any

from ...variants.wording import quoted
from . import windows_jobs

_GAMES_FOLDERS = ("/usr/games", "/usr/local/games")
"""Debian puts engines here, and leaves them out of root's PATH."""
_SET_PARENT_DEATH_SIGNAL = 1

_running: dict[int, Callable[[], object]] = {}
"""What kills each engine, with any process that it started."""


def command_line(command: str | None, folder: str | None = None) -> list[str]:
    """A path, with or without arguments. None is Pawnstorm. Raises ValueError if it is missing.

    The program is looked for in its working folder first.
    """
    if folder and not os.path.isdir(folder):
        raise ValueError(f"there is no folder {quoted(folder)} for dir=")
    if command is None:
        is_standalone = getattr(sys, "frozen", False)
        return [sys.executable] if is_standalone else [sys.executable, "-P", "-m", "pawnstorm"]
    search_path = os.pathsep.join([*os.get_exec_path(), *_GAMES_FOLDERS])
    readings = [[command]]
    with contextlib.suppress(ValueError):
        readings.append([word.strip('"') for word in shlex.split(command, posix=os.name != "nt")])
    for program, *arguments in filter(None, readings):
        program = os.path.expanduser(program)
        for place in (os.path.join(folder, program), program) if folder else (program,):
            if found := shutil.which(place, path=search_path):
                return [os.path.abspath(found), *arguments]
    if os.path.exists(os.path.join(folder or "", command)):
        raise ValueError(f"{quoted(command)} is not an executable file")
    raise ValueError(f"cannot find the executable {quoted(command)}, and no level has that name")


def isolation() -> dict[str, Any]:
    """Popen arguments: a group of its own, and on Linux death when its parent is killed.

    `adopt` has to follow.
    """
    if sys.platform == "linux":
        prctl = ctypes.CDLL(None).prctl
        return {
            "start_new_session": True,
            "preexec_fn": lambda: prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL),
        }
    if sys.platform == "win32":
        return {"creationflags": windows_jobs.CREATION_FLAGS}
    return {"start_new_session": True}


def adopt(pid: int) -> None:
    if sys.platform == "win32":
        _running[pid] = windows_jobs.confine(pid)
    else:
        _running[pid] = lambda: os.killpg(pid, signal.SIGKILL)


def kill(pid: int) -> None:
    """End a running engine, with any process that it started."""
    if end := _running.pop(pid, None):
        with contextlib.suppress(OSError):
            end()


def kill_all() -> None:
    for pid in list(_running):
        kill(pid)
