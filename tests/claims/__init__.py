"""Replays what the coach says on a python-chess board. It shares no code with the coach."""

from claims.remarks import faults
from claims.samples import Text

__all__ = ["Text", "faults"]
