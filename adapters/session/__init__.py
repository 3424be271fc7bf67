"""One set of JSON messages for every front end."""

from .session import Session

__all__ = ["Session"]
