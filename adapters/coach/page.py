"""Reviews as one HTML page with diagrams and graphs. It has no script and fetches nothing."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import chess
import chess.svg

from ..common.records import color_name
from ..common.templates import render
from ..formats.notation import numbered
from ..formats.pgn import ReadGame
from .records import Review
from .summary import PlayerSummary

_GRAPH_WIDTH, _GRAPH_HEIGHT = 600, 100
_SIGNS = {"find": "!", "inaccuracy": "?!", "mistake": "?", "blunder": "??"}

Point = tuple[float, float]


class _Arrow(NamedTuple):
    kind: str
    start: Point
    end: Point


class _Card(NamedTuple):
    """A remark, with the position before its move."""

    ply: int
    grade: str
    heading: str
    text: str
    fen: str
    pieces: list[tuple[str, Point]]
    arrows: list[_Arrow]
    dot: Point


class _Side(NamedTuple):
    color: str
    name: str
    accuracy: float | None
    files: str
    ranks: str
    cards: list[_Card]


class Chapter(NamedTuple):
    """One game of the page."""

    number: int
    title: str
    details: str
    graph: list[Point]
    sides: list[_Side]
    spans: list[str]
    moves: str


def chapter(game: ReadGame, review: Review, whites: Sequence[bool]) -> Chapter:
    """With remarks only for these players."""
    tags, board, words = game.tags, game.board.root(), []
    signs = {remark.ply: _SIGNS[remark.grade] for remark in review.remarks()}
    boards = {}
    for ply, move in enumerate(game.board.move_stack):
        if ply in signs:
            boards[ply] = board.copy(stack=False)
        word = numbered(board, move) if board.turn or not ply else board.san(move)
        words.append(word.replace(" ", "\xa0") + signs.get(ply, ""))
        board.push(move)
    known = {ply: score.white_expectation for ply, score in enumerate(review.scores) if score}
    graph = {
        ply: (
            round(_GRAPH_WIDTH * ply / max(len(words), 1), 1),
            round(_GRAPH_HEIGHT * (1 - share), 1),
        )
        for ply, share in known.items()
    }
    sides = [
        _Side(
            color_name(white),
            tags.get(color_name(white).title(), "?"),
            review.accuracy[color_name(white)],
            "abcdefgh"[:: 1 if white else -1],
            "87654321"[:: 1 if white else -1],
            list(_cards(review, white, boards, graph)),
        )
        for white in whites
    ]
    details = (tags.get(name, "").strip("?. ") for name in ("Event", "Date"))
    return Chapter(
        game.source.number,
        game.title,
        ", ".join(filter(None, details)),
        list(graph.values()),
        sides,
        [span.text for span in review.unproven],
        " ".join(words),
    )


def _cards(
    review: Review, white: bool, boards: dict[int, chess.Board], graph: dict[int, Point]
) -> Iterator[_Card]:
    def place(square: chess.Square) -> Point:
        file, rank = chess.square_file(square), chess.square_rank(square)
        return (file, 7 - rank) if white else (7 - file, rank)

    def arrow(kind: str, text: str) -> _Arrow:
        move = chess.Move.from_uci(text)
        return _Arrow(kind, place(move.from_square), place(move.to_square))

    arrows = {find.ply: [arrow("better", find.move)] for find in review.finds}
    for one in review.mistakes:
        answer = [
            arrow("answer", move) for move in one.refutation[:1] if one.idea.startswith("allowed")
        ]
        arrows[one.ply] = [arrow("better", one.better), *answer, arrow("played", one.move)]
    for ply, color, grade, text in review.remarks():
        if color == color_name(white):
            pieces = [(_id_of(piece), place(at)) for at, piece in boards[ply].piece_map().items()]
            heading, fen = review.heading(ply, grade), boards[ply].fen()
            yield _Card(ply, grade, heading, text, fen, pieces, arrows[ply], graph[ply + 1])


def _id_of(piece: chess.Piece) -> str:
    return f"{color_name(piece.color)[0]}{piece.symbol().upper()}"


def review_page(chapters: list[Chapter], players: list[PlayerSummary]) -> str:
    pieces = map(chess.Piece.from_symbol, "PNBRQKpnbrqk")
    return render(
        Path(__file__).with_name("review.html.jinja"),
        chapters=chapters,
        players=players,
        figures={_id_of(piece): chess.svg.piece(piece) for piece in pieces},
        width=_GRAPH_WIDTH,
        height=_GRAPH_HEIGHT,
    )
