"""PGN in and out.

python-chess's reader passes over what it cannot understand, and so can turn a mistyped game into
another one. Here it only makes the moves and holds the tree, and anything unclear is refused with
its line.

`games_in` cuts a file into `GameText`s quickly and in constant memory, without reading a move.
They can be sent to other processes. `read_game` reads one, and `read_each` all that it can.
"""

from .draft import read_tags
from .reading import ReadGame, find_game, read_each, read_game, read_games
from .results import RESULTS, termination_tag
from .splitting import MAX_GAME_LENGTH, BadGame, GameText, games_in, split_games
from .writing import write_game, write_tree

__all__ = [
    "MAX_GAME_LENGTH",
    "RESULTS",
    "BadGame",
    "GameText",
    "ReadGame",
    "find_game",
    "games_in",
    "read_each",
    "read_game",
    "read_games",
    "read_tags",
    "split_games",
    "termination_tag",
    "write_game",
    "write_tree",
]
