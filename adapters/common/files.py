"""Files that are never left half written, and folders that one process has to itself."""

import contextlib
import errno
import os
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

_SECONDS_BETWEEN_TRIES = (0.05, 0.15, 0.3, 0.5)


def require_place_for(path: Path) -> None:
    """Raises OSError. Long work asks before it begins."""
    if path.is_dir():
        raise OSError(errno.EISDIR, "that is a folder; give the name of a file", str(path))
    if not path.parent.is_dir():
        raise OSError(errno.ENOENT, f"there is no folder {path.parent}", str(path))


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """The system names no file when a write fails. An OSError from this block does."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def sync_folder(folder: Path) -> None:
    """Until then, a power cut can take a new or renamed file away, although it was synced itself.

    Windows and some network drives cannot do it, nor can a user who may not list the folder.
    """
    if sys.platform != "win32":
        try:
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                with naming(folder):
                    os.fsync(descriptor)
            finally:
                os.close(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EACCES):
                raise


def make_folder(folder: Path, mode: int = 0o777) -> None:
    """With its parents, unless it is there, and on disk."""
    new = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(mode, parents=True, exist_ok=True)
    for path in new:
        sync_folder(path.parent)


def _rename(draft: Path, path: Path) -> None:
    """Windows cannot replace a file that is open, as a new one briefly is in a virus scanner."""
    if sys.platform == "win32":
        for seconds in _SECONDS_BETWEEN_TRIES:
            with contextlib.suppress(PermissionError):
                draft.replace(path)
                return
            time.sleep(seconds)
        raise OSError(errno.EACCES, "it is open in another program, or read-only")
    draft.replace(path)


def replace_file(path: Path, content: str | bytes | Iterable[bytes]) -> None:
    """The old file stays until the new one is whole and on disk."""
    require_place_for(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    content = content.encode() if isinstance(content, str) else content
    try:
        with naming(path):
            with draft.open("wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            _rename(draft, path)
            sync_folder(path.parent)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Raises ValueError if it is taken. The system frees it however the process ends."""
    import filelock  # slow to import, and most callers of this module lock nothing

    # Unlike `FileLock`, this never deletes the file, nor falls back on a marker that a kill leaves.
    with (folder / ".lock").open("ab") as file:
        if not filelock.lock_descriptor(file.fileno(), blocking=False):
            raise ValueError(f"another run is using {folder}")
        yield
