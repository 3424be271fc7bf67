"""What the engine declares to XBoard: its games and its options."""

from ... import __version__
from ...uci.options import OPTIONS, Option
from ...variants import VARIANTS, Variant

_HAVE_COMMANDS = ("Hash", "Threads", "Ponder", "SyzygyPath", "UCI_Variant", "UCI_Chess960")
_ONLY_FOR_UCI = ("UCI_AnalyseMode", "UCI_ShowWDL")
_FEATURES = (
    "ping=1 setboard=1 playother=1 usermove=1 analyze=1 exclude=1 draw=1 memory=1 smp=1 debug=1"
    ' colors=0 sigint=0 nps=1 egt="syzygy"'
)
USUAL, SHUFFLED = "normal", "fischerandom"


def _name_of(kind: type[Variant]) -> str:
    is_first = kind is next(iter(VARIANTS.values()))
    return USUAL if is_first else SHUFFLED if kind.chess960_of else kind.name


GAMES = {_name_of(kind): kind for kind in VARIANTS.values()}
"""By XBoard's names. It knows the rules of the first two only."""


def _declaration(option: Option) -> str:
    if option.default is None:
        kind = "-button"
    elif isinstance(option.default, bool):
        kind = f"-check {option.default:d}"
    elif option.span:
        kind = "-spin {} {} {}".format(option.default, *option.span)
    elif option.choices:
        marked = ("*" * (choice == option.default) + choice for choice in option.choices)
        kind = f"-combo {' /// '.join(marked)}"
    else:
        kind = f"-file {option.default}"
    return f'option="{option.name} {kind}"'


def features() -> str:
    own = (option for option in OPTIONS if option.name not in _HAVE_COMMANDS + _ONLY_FOR_UCI)
    names = f'myname="Pawnstorm {__version__}" variants="{",".join(GAMES)}"'
    parts = (names, _FEATURES, *map(_declaration, own), "done=1")
    return "\n".join(f"feature {part}" for part in parts)


def setup(variant: Variant) -> str:
    """Tells XBoard the board of a game that it does not know. It must be run with `-xlegal`.

    The parent game has no king to mate, or XBoard would write each move with a `#`. As it
    promotes to a king, that piece gets the queen's letter.
    """
    return f"setup (PNBR.Qpnbr.q) 8x8+0_giveaway {variant.board().fen()}"
