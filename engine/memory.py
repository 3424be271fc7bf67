"""Hash tables that fit the machine."""

import os
import sys

from .core import Table

MAX_HASH_MB = 131_072


def physical_megabytes() -> int | None:
    """The machine's memory, or None where the system does not tell."""
    if sys.platform == "win32":
        import ctypes

        kilobytes = ctypes.c_ulonglong()
        ctypes.windll.kernel32.GetPhysicallyInstalledSystemMemory(ctypes.byref(kilobytes))
        return kilobytes.value >> 10 or None
    try:
        return max(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), 0) >> 20 or None
    except (AttributeError, OSError, ValueError):
        return None


def require_room_for(megabytes: int) -> None:
    """Raises ValueError for a table that would leave the machine less than a tenth."""
    physical = physical_megabytes()
    if not 1 <= megabytes <= MAX_HASH_MB:
        raise ValueError(f"the hash size must be from 1 to {MAX_HASH_MB} MB, not {megabytes}")
    if physical and megabytes > physical * 0.9:
        raise ValueError(f"{megabytes} MB is too much for this machine, which has {physical} MB")


def new_table(megabytes: int) -> Table:
    """Raises ValueError if there is no room."""
    require_room_for(megabytes)
    try:
        return Table(megabytes)
    except MemoryError:
        raise ValueError(f"{megabytes} MB of memory is not available") from None
