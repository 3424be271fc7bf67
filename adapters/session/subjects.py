"""Which position a message asks about."""

import chess

from ..common.boards import starting_board
from ..common.records import Message, VariantOptions, read_fields
from ..formats.notation import play_typed
from ..game import Game
from .envelope import no_game
from .messages import Subject


def board_meant(name: str | None, game: Game | None, fields: Message) -> chess.Board:
    if read_fields([Subject, VariantOptions], fields):
        if "ply" in fields:
            raise ValueError("ply is for the game's position, so it cannot go with another")
        options = read_fields([VariantOptions], fields)
        board = starting_board(fields.get("variant"), options, fields.get("fen"))[1]
    elif game:
        board = game.board_at(fields["ply"]) if "ply" in fields else game.board
    else:
        raise no_game(name)
    play_typed(board, fields.get("moves", ()))
    return board
