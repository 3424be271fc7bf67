"""The server's routes, and the ops of a game's WebSocket, with the records of what they carry.

`packaging/write_messages.py` makes the page's types and the manual's tables from them.
"""

from typing import Annotated, Literal, NamedTuple, TypedDict

from ..common.checks import Choice
from ..common.records import Color, VariantOptions
from ..game.setup import Opening
from ..session.messages import OPS, Op

Status = Literal["waiting", "playing", "finished", "cancelled"]
Offer = Literal["draw", "take_back", "rematch"]


class Route(NamedTuple):
    method: str
    name: str
    """Its path after /api/."""
    takes: tuple[type, ...] = ()
    gives: type | None = None
    note: str = ""


class Secret(TypedDict):
    secret: str


class Credentials(Secret):
    name: str


class NewSecret(Secret):
    new_secret: str


class Seat(TypedDict, total=False):
    color: Annotated[str, Choice(("white", "black", "random"))]


class Terms(TypedDict, total=False):
    clock: str | float
    take_backs: bool


class Once(TypedDict, total=False):
    once: Annotated[str, "any text; a repeat of it gives the same unfinished game"]


class Paging(TypedDict, total=False):
    page: Annotated[int, "in the query, from 0"]


class Who(TypedDict):
    name: str | None


class Invited(TypedDict):
    game: Annotated[str, "its id"]


class Summary(TypedDict):
    id: str
    status: Status
    you: Color | None
    description: str
    clock: str | None


class Listed(Summary):
    opponent: str | None
    plies: int
    turn: Color | None
    result: str
    created: float


class Games(TypedDict):
    games: list[Listed]
    more: bool


class Table(Summary):
    white: str | None
    black: str | None
    take_backs: bool
    revision: int
    take_back_request: Color | None
    rematch_offer: Color | None
    rematch: str | None
    begun: Annotated[bool, "both have moved"]
    declined: Annotated[Offer | None, "an offer of yours that has just come to nothing"]


class Presence(TypedDict):
    away: Annotated[list[Color], "the players without a live connection"]


class Revision(TypedDict, total=False):
    revision: Annotated[int, "the table's, so that a resent move is refused"]


GAME_CHOICES = (Opening, VariantOptions, Terms)
ROUTES = {
    "me": Route("GET", "me", (), Who, "The name is null for a stranger"),
    "sign_up": Route("POST", "sign_up", (Credentials,), Who, "Sets the cookie"),
    "sign_in": Route("POST", "sign_in", (Credentials,), Who, "Sets the cookie"),
    "sign_out": Route("POST", "sign_out", (), Who),
    "change_secret": Route(
        "POST", "change_secret", (NewSecret,), Who, "A new cookie; other devices are signed out"
    ),
    "delete_account": Route("POST", "delete_account", (Secret,), Who),
    "invite": Route(
        "POST",
        "games",
        (Seat, *GAME_CHOICES, Once),
        Invited,
        "See the [settings](game.md#settings)",
    ),
    "games": Route("GET", "games", (Paging,), Games, "100 to a page"),
}
"""By the name of the method that answers each."""

LOOKING_OPS = {
    "state": OPS["state"]._replace(note="Anybody"),
    "pgn": OPS["pgn"]._replace(note="Anybody"),
    "link": OPS["link"]._replace(note="Anybody, once the game is over"),
}
TAKE_BACK_OPS = {
    "take_back": Op(note="A player, to ask for one"),
    "accept_take_back": Op(note="The other player"),
    "decline_take_back": Op(note="The other player"),
}
REMATCH_OPS = {
    "rematch": Op(note="A player. Once both have sent it, `table.rematch` is the new game"),
    "withdraw_rematch": Op(note="The player who offered it"),
    "decline_rematch": Op(note="The other player"),
}
SOCKET_OPS = {
    "ping": Op(gives=Presence, note="Anybody. Its reply has no `state` or `table`"),
    **LOOKING_OPS,
    "join": Op(note="A signed-in player, for the free seat"),
    "cancel": Op(note="The host, until then"),
    "call_off": Op(note="A player, until both have moved"),
    "move": Op((*OPS["move"].takes, Revision), OPS["move"].gives, "The player to move"),
    **{
        name: OPS[name]._replace(note="A player")
        for name in ("offer_draw", "accept_draw", "decline_draw", "resign")
    },
    **TAKE_BACK_OPS,
    **REMATCH_OPS,
}

STATUSES = {
    "not_signed_in": 401,
    "wrong_secret": 401,
    "not_allowed": 403,
    "no_game": 404,
    "name_taken": 409,
    "stale": 409,
    "too_large": 413,
    "too_many": 429,
    "not_saved": 503,
}
"""The HTTP status of each error code. Any other has 400."""
