"""What a screen asks the session, so that it needs no rule of its own."""

import base64

import pytest

from pawnstorm import Game, Session

LINK = Game.from_pgn("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6").link()
FEN = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
NOTED = '[White "Ann"]\n[Result "1-0"]\n\n1. e4! { Best } e5 ( 1... c5 { Sharp } 2. Nf3 ) 2. d4 1-0'


def found(**fields):
    reply = Session().handle({"op": "identify", **fields})
    return reply["found"] if reply["ok"] else reply["error"]["message"]


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f"Look at my game: https://club.example/chess/#game={LINK}. Good, no?",
        f"(https://club.example/#{LINK}) 1. e4 was my move",
        f"<https://club.example/#game={LINK[:9]}\r\n{LINK[9:]}>\nSent from my phone",
        f"https://club.example/#game={LINK} and then\nmore words",
        f"We are #1! The code is {LINK}!",
    ],
)
def test_a_link_with_words_around_it(text):
    assert found(text=text)[0]["link"] == LINK


@pytest.mark.parametrize(
    ("text", "fen"),
    [
        (f"\ufeff {FEN}\r\n", FEN),
        (f'Try "{FEN}", please', FEN),
        (f"https://lichess.org/analysis/{FEN.replace(' ', '_')}", FEN),
        ("FEN: 8/ppp5/8/PPP5/8/8/8/8 b because", "8/ppp5/8/PPP5/8/8/8/8 b"),
        ("8/ppp...../8/PPP5/8/8/8/8 w", "8/ppp...../8/PPP5/8/8/8/8 w"),
        ("4k3/8/8/8/8/8/8/4K2R w K", "4k3/8/8/8/8/8/8/4K2R w K"),
    ],
)
def test_a_position_with_words_around_it(text, fen):
    assert found(text=text)[0]["fen"] == fen


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_games_of_a_file(encoding):
    text = f'[White "Zo\xeb"]\r\n[FEN "{FEN}"]\r\n\r\n1. O-O *\r\n\r\n{NOTED}'
    games = found(file=base64.b64encode(text.encode(encoding)).decode())
    assert [game["title"] for game in games] == ["1. Zo\xeb - ?", "2. Ann - ?, 1-0"]
    assert [Game.from_pgn(game["pgn"]).state()["san"][0] for game in games] == ["O-O", "e4"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"See https://club.example/#game={LINK[:-3]} please", "cut off"),
        ("https://lichess.org/abcdefgh", "holds no game"),
        ("Hello there", "no game, position or link"),
        ("1. e4 *\n\n" * 501, "more than 500 games"),
        (" " * (9 << 20), "limit of 8 MB"),
    ],
    ids=range(5),
)
def test_what_cannot_be_opened(text, cause):
    assert cause in found(text=text)


def test_castling_is_told_by_the_rooks_square():
    session = Session()
    state = session.handle({"op": "new", "fen": FEN, "human": "both"})["state"]
    assert state["castles"] == {"e1h1": "e1g1", "e1a1": "e1c1"}
    spot = session.handle({"op": "position", "moves": ["O-O"]})["spot"]
    assert (spot["move"], spot["san"], spot["castles"]) == ("e1g1", "O-O", {"e8a8": "e8c8"})


def test_only_the_resignation_is_taken_back():
    game = Game.from_pgn("1. e4 e5", human="white")
    game.resign()
    game.take_back(only_ending=True)
    assert (game.result, game.state()["san"]) == ("*", ["e4", "e5"])
    game.take_back(only_ending=True)
    assert game.state()["san"] == []


def test_a_tree_is_listed_and_written_with_its_notes():
    session = Session()
    session.handle({"op": "open", "pgn": NOTED})
    nodes = session.handle({"op": "tree"})["nodes"]
    assert [(node["parent"], node["san"], node["comment"]) for node in nodes] == [
        (None, None, ""),
        (0, "e4", "Best"),
        (1, "e5", ""),
        (2, "d4", ""),
        (1, "c5", "Sharp"),
        (4, "Nf3", ""),
    ]
    assert nodes[1]["nags"] == [1] and "c7c6" not in nodes[5]["legal"]

    def written(*lines):
        return session.handle({"op": "write_tree", "lines": list(lines)})

    assert written("e2e4 e7e5 d2d4", "e4 e6")["pgn"].endswith(
        "1. e4 $1 { Best } 1... e5 ( 1... e6 ) 2. d4 1-0\n"
    )
    assert written("e4 c5", "e4 e5")["pgn"].endswith("1... c5 { Sharp } ( 1... e5 ) *\n")
    assert "2. 'Ke3'" in written("e4 e5 Ke3")["error"]["message"]
