"""One set of JSON messages for every front end."""

from .messages import Session

__all__ = ["Session"]
