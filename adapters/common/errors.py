"""Refusals that a program can tell apart."""


class GameError(ValueError):
    """A request that the game cannot grant. docs/session.md lists the codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[type["GameError"], tuple[object, ...]]:
        return type(self), (self.code, str(self))
