"""The fields and JSON types of the release's answers, and positions whose facts are proven."""

from release.pinned import Each

NUMBER = int | float
CHESS = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
CLASSIC = "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1"
SIX = "8/1pppppp1/8/8/8/8/1PPPPPP1/8 w - - 0 1"
FOUR = "8/2pppp2/8/8/8/8/2PPPP2/8 w - - 0 1"
BREAKTHROUGH = "8/ppp5/8/PPP5/8/8/8/8 w - - 0 1"
MATE_IN_ONE = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4"
THROWN_AWAY = f'[Variant "Pawn Wars"]\n[FEN "{BREAKTHROUGH}"]\n\n1. a6 *\n'


def rules(double_step=True, en_passant=True, no_move="draw"):
    return {"double_step": double_step, "en_passant": en_passant, "no_move": no_move}


STATE = {
    **dict.fromkeys(("variant", "level", "human", "start_fen", "fen", "turn", "result"), str),
    **dict.fromkeys(("check", "computer_to_move", "can_take_back", "touch_move"), bool),
    **dict.fromkeys(("moves", "san", "legal"), list),
    **dict.fromkeys(("termination", "winner", "message", "draw_offer", "touched"), str | None),
    **dict.fromkeys(("rules", "clock"), dict | None),
}
MATING_HINT = {
    "move": "h5f7",
    "san": "Qxf7#",
    "reason": str,
    "kind": "mate",
    "square": str | None,
    "result": "win",
    "line": ["h5f7"],
}
THREATS = {"moves": Each(str), "hanging": {"white": Each(str), "black": list}, "text": str}
REVIEW = {
    "mistakes": [
        {
            "ply": 0,
            "color": "white",
            "move": "a5a6",
            "better": "b5b6",
            "kind": "blunder",
            "text": str,
        }
    ],
    "unproven": [],
}
SOLUTION = {
    "result": "win",
    "proven": True,
    "fen": BREAKTHROUGH,
    "move": "b5b6",
    "moves": {"a5a6": "draw", "b5b6": "win", "c5c6": "draw"},
    "line": Each(str),
    "distance": int,
    "race": {"white": [], "black": []},
    "game_over": False,
    "nodes": int,
    "seconds": NUMBER,
}
SHEET = {
    "format": 1,
    "number": int,
    **dict.fromkeys(("difficulty", "variant", "title", "label", "rules"), str),
    "exercises": Each(
        {**dict.fromkeys(("fen", "move", "task", "note", "answer", "idea"), str), "line": Each(str)}
    ),
}
PUZZLE = {
    **dict.fromkeys(("date", "fen", "theme", "difficulty", "task", "solution"), str),
    "line": Each(str),
}
