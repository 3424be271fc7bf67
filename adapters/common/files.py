"""Files that are never left half written, and folders that one process has to itself."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path


def replace_file(path: Path, content: str | bytes) -> None:
    """The old file stays until the new one is whole and on disk."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """Raises ValueError if it is taken. The system frees it however the process ends."""
    import filelock  # slow to import, and most callers of this module lock nothing

    # Unlike `FileLock`, this never deletes the file, nor falls back on a marker that a kill leaves.
    with (folder / ".lock").open("ab") as file:
        if not filelock.lock_descriptor(file.fileno(), blocking=False):
            raise ValueError(f"another run is using {folder}")
        yield
