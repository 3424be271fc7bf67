"""Games as clubs keep them: each is read with its own moves, or refused with the cause."""

import pickle

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pawnstorm import Game, GameError
from pawnstorm.adapters.common import text as text_files
from pawnstorm.adapters.formats.pgn import (
    MAX_GAME_LENGTH,
    BadGame,
    games_in,
    read_each,
    read_games,
    split_games,
)

MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"
GOOD = '[Event "Good"]\n[White "Ann"]\n\n1. d4 {fine} d5 1-0\n'
PROMOTES = '[FEN "7k/4P3/8/8/8/8/8/K7 w - - 0 1"]\n'
CASTLES = '[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]\n'
SHUFFLED = '[FEN "r3k1r1/pppppppp/8/8/8/8/PPPPPPPP/R3K1R1 w GAga - 0 1"]\n'
EVERY_PIECE = (
    "1. e4 a6 2. e5 d5 3. exd6 Nf6 4. dxc7 e6 5. cxb8=N Be7 6. Nf3 O-O 7. Bd3 Rxb8 8. Ke2 Qxd3+"
    " 9. cxd3 b5 10. Nc3 Bb7 11. Nxb5 axb5 12. Qc2 Rfc8"
)
LETTERS = {"French": "RDTFC", "German": "KDTLS", "Spanish": "RDTAC", "Dutch": "KDTLP"}


def san(board):
    replay = board.root()
    return " ".join(map(replay.san_and_push, board.move_stack))


def outline(text):
    """Each game's moves and result, or "bad"."""
    found = []
    for game in read_each(split_games(text), lambda error: found.append("bad")):
        found.append(f"{san(game.board)} {game.tags.get('Result', '?')}".strip())
    return found


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ('[Result "0-0"]\n\n0-0', ["*"]),
        ("0-0", ["*"]),
        ('[White "Ann"]\n\n{no show} 0-0\n\n' + GOOD, ["*", "d4 d5 1-0"]),
        ('[Result "0-0"]\n\n0-0 *', ["*"]),
        ('[Result "+/-"]\n\n+/-', ["1-0"]),
        ('[Result "-:+"]\n\n', ["0-1"]),
        (f'{CASTLES}[Result "0-0"]\n0-0', ["*"]),
        (f'{CASTLES}[Result "0-0"]\n1. 0-0', ["O-O *"]),
        (f"{CASTLES}0-0", ["O-O ?"]),
        ('[Result "0-0"]\n1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 0-0', ["e4 e5 Nf3 Nf6 Be2 Be7 *"]),
        ("1. e4 1-0 1-0", ["e4 1-0"]),
        ("1. e4 1-0\n\n1-0\n\n1. d4 * *", ["e4 1-0", "d4 *"]),
        ("1. e4 * 0-1", ["e4 0-1"]),
        ('[Result "*"] 1. e4 1-0', ["e4 1-0"]),
        ('[Result "0-1"] 1. e4 *', ["e4 0-1"]),
        ('[Result "\xbd-\xbd"] 1. e4', ["e4 1/2-1/2"]),
        ('[Result " 1 - 0 "] 1. e4 1:0', ["e4 1-0"]),
        ('[Result "?"] 1. e4 0.5-0.5', ["e4 1/2-1/2"]),
        ("1. e4 1/2 1. d4 \xbd:\xbd 1. c4 0\u20141", ["e4 1/2-1/2", "d4 1/2-1/2", "c4 0-1"]),
        (f"{MATE}1-0", ["e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7# 1-0"]),
        ("1.e4! e5?! 2.Nf3+- Nc6= 3.Bb5\xb1 a6-/+ 4.Ba4$14 N", ["e4 e5 Nf3 Nc6 Bb5 a6 Ba4 ?"]),
        ("1. \u2659e4 \u265fe5 2. \u2658f3 \u265f\ufe0ed6", ["e4 e5 Nf3 d6 ?"]),
        ("1 e4, e5, 2 Nf3 2. ... d5 3. N\xd7e5 3\u2026 de4:", ["e4 e5 Nf3 d5 Nxe5 dxe4 ?"]),
        ("1. e4 a6 2. e5 d5 3. exd6e.p. b5 4. h4 b4 5. c4 bxc3 ep", [
            "e4 a6 e5 d5 exd6 b5 h4 b4 c4 bxc3 ?"
        ]),
        *((f"{PROMOTES}1. {move}", ["e8=Q+ ?"]) for move in ("e8(Q)", "e8 (Q)+", "e8/Q", "e8=D")),
        ('[FEN ""]\n[Variant ""]\n1. e4', ["e4 ?"]),
        ('[Variant "Odds Chess"]\n1. e4', ["e4 ?"]),
        (f"{CASTLES}37. Kd2 Kd7 38. Kd3", ["Kd2 Kd7 Kd3 ?"]),
        ('[FEN "4k3/8/8/8/8/8/8/4K2R b - - 0 9"]\n1. Kd7 Kd2 2. Kd6', ["Kd7 Kd2 Kd6 ?"]),
        # Where games begin and end
        (f'[Event "a"]\n{CASTLES}[Event "a"]\n[Site "x"]\n[Site "y"]\n1. O-O', ["O-O ?"]),
        (f'[Event "a"]\n{CASTLES}\n[Event "a"]\n{CASTLES}\n1. O-O', ["O-O ?"]),
        (f'[Event "a"]\n{CASTLES}[Event "b"]\n\n1. O-O', ["O-O ?"]),
        (f'[Event "a"]\n{CASTLES}\n\n{GOOD}', ["?", "d4 d5 1-0"]),
        ('[White "a"][Black "b"][White "c"][Black "d"] 1. e4', ["?", "e4 ?"]),
        (f'{CASTLES}[Event "a"],\n[Site "x"]-\n[Round "1"]\n1. O-O', ["O-O ?"]),
        ("1. N\u2013f3 1.-e5 2. N-c3", ["Nf3 e5 Nc3 ?"]),
        (f"1. e4 e5\n{GOOD}", ["e4 e5 ?", "d4 d5 1-0"]),
        ("1. e4 e5\n\n1. d4 d5\n\n\n2. c4", ["e4 e5 ?", "d4 d5 c4 ?"]),
        ("1. e4 *" + "\n\n{note} ;a;b" * 99 + "\n1. d4", ["e4 *", "d4 ?"]),
        ("e4 e5 1-0\nd4 d5 0-1", ["e4 e5 1-0", "d4 d5 0-1"]),
        ("1. f3 e5 2. g3 (2. g4 Qh4# 0-1) d5 *\n1. c4", ["f3 e5 g3 d5 *", "c4 ?"]),
        ("1. e4 (\n\n1. d4) e5 1-0 (1... c5)", ["e4 e5 1-0"]),
        (f"1. e4 {{as in\n{GOOD[:30]} *}} e5 *", ["e4 e5 *"]),
        (f"1. e4 ; 1-0 {{\n% 0-1\ne5 *\n{GOOD}", ["e4 e5 *", "d4 d5 1-0"]),
        (f"Group A1\n\n{GOOD}\n*** Round 2 ***\nAnn - Bob 1-0\n{GOOD}\nEnd", ["d4 d5 1-0"] * 2),
        ("WHITE: Ann\nBLACK: Bob\n\n 1. e4 ... ; wins\n ...\n\nWHITE: \n1. d4", ["e4 ?", "d4 ?"]),
        ("\ufeff" + GOOD.replace("\n", "\r\n") * 2, ["d4 d5 1-0"] * 2),
    ],
)  # fmt: skip
def test_what_is_read(text, games):
    assert outline(text) == games


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e4 e5\n2. Ke3 *", "line 2: bad move 2. 'Ke3': the king on e1 cannot move to e3"),
        ("1... e4", "'1...' stands where White's move 1 is due"),
        ("1. ... e4", "White's move 1 is due"),
        ("1. e4 e5\n3. Nf3", "line 2: '3.' stands where White's move 2 is due"),
        ("1. e4 2. d5", "Black's move 1 is due"),
        ("1. e4 e5 2. Nf3 Nc6 2. Bb5", "White's move 3 is due"),
        ("5. e4", "White's move 1 is due"),
        (f"{CASTLES}37. Kd2 Kd7 39. Kd3", "White's move 38 is due"),
        ('[Result "1-0"]\n1. e4\n0-1', "line 3: the result is both 1-0 in the tag and 0-1 after"),
        ("1. e4 1-0 \xbd-\xbd", "both 1-0 and 1/2-1/2"),
        ('[Result "1-0"][Result "0-1"] *', "two Result tags"),
        (f"{CASTLES}{PROMOTES}*", "two FEN tags"),
        ("1. e4 e5 1-0 2. Nf3", "'Nf3' comes after the result"),
        ("1. e4 {oops e5 1-0", "a comment is never closed"),
        ("1. e4 1-0 {oops", "a comment is never closed"),
        ("1. e4 (1. d4 e5 1-0", "a variation is never closed"),
        ("1. e4 ) e5", "closes no variation"),
        ("1. e4 {a {b} } e5", "closes no comment"),
        ("1. e4 [1. d4] e5", r"bad move 1\.\.\. '\['"),
        ("1. e4 -- 2. d4", "null move"),
        ('[Event Club]\n[Site "x"]\n1. e4', "line 1: a tag must"),
        ('[Event "Club\nnight"]\n[Site "x"]\n1. e4', "line 1: a tag must"),
        ('[Event "a"]\nSite "x"]\n[Round "1"]\n1. e4', "line 2: a tag must"),
        ('[Variant "Atomic"] 1. e4', "'Atomic', which Pawnstorm does not play"),
        ('[FEN "8/8 w"] *', "8 ranks"),
        ("1. e4 e5 2. N f3", r"write 2\. Nf3 without a space"),
        ("1. /f3", "bad move 1. '/f3'"),
        (f'{CASTLES}Board two\n[Site "x"]\n1. O-O', "line 2: bad move 1. 'Board'"),
        ("1. P-K4 P-K4 1-0", "bad move 1. 'P-K4'"),
        ("e4 e5\n\nd4 d5", "unclear if a game ends here"),
        (f"{CASTLES}1. Kh1", "your own rook on h1"),
        ("1. d4 e5 2. Dxe5", r"'Dxe5' \(read as French\): the queen on d1 cannot move to e5"),
        ("1. d4 e5 2. Nf3 Nc6 3. Dxe5", "'Dxe5': that is French or .* pieces are K, Q, R, B, N"),
        ("1. e4 e5 2. Sf3 Sc6 3. Lb5 Sf5", r"'Sf5' \(read as German\): no knight"),
        ("1. Pf3 Pf6", r"could be 1\. Nf3 in Dutch, or f3 in English with P"),
        ("1. d4 e5 2. cf3 a6 3. dd3 a5 4. de3 a4 5. dxe5", r"could be dxe5 or Qxe5"),
        ("1. e4 " + "(1. d4 " * 201 + ")" * 201, "at most 200 deep"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_game_is_named_and_spoils_only_itself(text, cause):
    with pytest.raises(BadGame, match=cause):
        next(read_games(text))
    assert outline(f'{GOOD}\n[Round "2"]\n{text}\n\n{GOOD}')[::2] == ["d4 d5 1-0"] * 2
    assert outline(f"{text}\n\n{GOOD}") == ["bad", "d4 d5 1-0"]


@pytest.mark.parametrize("letters", LETTERS.values(), ids=LETTERS)
@pytest.mark.parametrize("case", [str, str.upper], ids=["usual", "capitals"])
def test_languages(letters, case):
    game = EVERY_PIECE + " (12... Bxf3+ 13. Kxf3)"
    (english,) = read_games(game)
    (found,) = read_games(case(game.translate(str.maketrans("KQRBN", letters))))
    assert str(found.tree) == str(english.tree) and not found.problems


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1. e4 e5 2. Cc3 Cc6", "e4 e5 Nc3 Nc6"),
        ("1. e4 e5 2. cc3 cf6 3. fc4", "e4 e5 Nc3 Nf6 Bc4"),
        ("1. E4 E5 2. CC3 CC6", "e4 e5 Nc3 Nc6"),
        ("1. e4 e5 2. Pf3 Pc6", "e4 e5 Nf3 Nc6"),
        ("1. Pe4 Pe5 2. Pf3", "e4 e5 f3"),
        ("1. d4 e5 2. e3 a6 3. Dh5 a5 4. Dxe5+", "d4 e5 e3 a6 Qh5 a5 Qxe5+"),
        ("1. D4 E5 2. DXE5 NC6", "d4 e5 dxe5 Nc6"),
        ("1. E4 d5 2. Exd5", "e4 d5 exd5"),
        ("1. e4 e5 2. Re2", "e4 e5 Ke2"),
        (f"{CASTLES}1. Rf1", "Rf1"),
        (f"{CASTLES}1. Rf1 Rd7", "Kf1 Kd7"),
        ("1. e2-e4 e7e5 2. Sg1-f3 Sb8c6", "e4 e5 Nf3 Nc6"),
    ],
)
def test_which_language(text, moves):
    assert outline(text) == [f"{moves} ?"]


def test_only_a_variation_tells_the_language():
    (game,) = read_games("1. e4 e5 (1... Sf6)")
    assert "( 1... Nf6 )" in str(game.tree) and not game.problems


@pytest.mark.parametrize("tag", ["", "Freestyle", "Freestyle Chess", "From Position", "Chess 960"])
def test_chess960(tag):
    game = Game.from_pgn(f'[Variant "{tag}"]\n{SHUFFLED}1. O-O O-O-O')
    assert game.variant.name == "chess960" and game.state()["moves"] == ["e1g1", "e8a8"]


@pytest.mark.parametrize(
    ("line", "tags"),
    [
        (r'[Site "C:\games\"]', {"Site": "C:\\games\\"}),
        (r'[Site "a\"] [Round "2"]', {"Site": "a\\", "Round": "2"}),
        (r'[Site "a\"] b\\"]', {"Site": 'a"] b\\'}),
        ('[White "Ann "Rook" Lee"]', {"White": 'Ann "Rook" Lee'}),
        ("[ white \u201eAnn\u201c ]", {"White": "Ann"}),
        ('[Site "1-0 {"][Time-Zone "x"]', {"Site": "1-0 {", "Time-Zone": "x"}),
        ('[White "Ann"][White ""]', {"White": "Ann"}),
    ],
)
def test_tags(line, tags):
    (game,) = read_games(f"{line}\n1. e4")
    assert game.tags == tags and san(game.board) == "e4"


@pytest.mark.parametrize(
    ("result", "termination", "expected"),
    [
        ("1-0", "Mortimer won by resignation", "resignation"),
        ("1-0", "Mortimer a gagn\xe9 par abandon", "resignation"),
        ("1-0", "Mortimer hat auf Zeit gewonnen", "time"),
        ("1-0", "Time won by resignation", "resignation"),
        ("1-0", "Time won", "resignation"),
        ("1-0", "Time won on time", "time"),
        ("0-1", "Abandoned won on time", "time"),
        ("0-1", "Abandoned resigned", "resignation"),
        ("0-1", "won by Abandoned", "abandoned"),
        ("0-1", "Time_Forfeit won", "resignation"),
        ("0-1", "Time forfeit", "time"),
        ("0-1", "Abandoned", "abandoned"),
        ("0-1", "Abandoned won - game abandoned", "abandoned"),
        ("1/2-1/2", "abandoned", "abandoned"),
        ("1/2-1/2", "Game drawn by agreement", "agreement"),
        ("1/2-1/2", "timeout vs insufficient material", "time_against_insufficient_material"),
        ("1-0", "Rules infraction", "rules_infraction"),
        ("1/2-1/2", "adjudication", "adjudication"),
        ("1-0", "Normal", "resignation"),
        ("*", "Abandoned", None),
    ],
)  # fmt: skip
def test_terminations(result, termination, expected):
    tags = f'[White "Time"][Black "Abandoned"][Termination "{termination}"]'
    game = Game.from_pgn(f"{tags} 1. e4 {result}")
    twins = [game, Game.from_pgn(game.pgn()), Game.from_link(game.link())]
    twins.append(Game.from_pgn(twins[-1].pgn()))
    assert {(twin.result, twin.termination) for twin in twins} == {(result, expected)}
    assert bool(game.state()["message"]) == bool(expected)


def test_a_comment_that_may_have_swallowed_moves_is_named():
    (problem,) = Game.from_pgn("1. e4 {good e5 2. Nf3 {also good} *").problems
    assert "line 1: a comment holds moves" in problem


def test_a_result_against_the_board_is_named():
    game = Game.from_pgn(f"{MATE} 0-1")
    assert game.result == "1-0" and "given as 0-1, but the board counts" in game.problems[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "not plain text"),
        (b"{\\rtf1 1. e4 *}", "not plain text"),
        (b'[\n{\n"Event" : "a"}]', "JSON"),
        (chess.STARTING_FEN.encode(), "holds a position"),
    ],
)
def test_other_formats_are_named(tmp_path, content, cause):
    (tmp_path / "games").write_bytes(content)
    with pytest.raises(GameError, match=cause):
        next(games_in(tmp_path / "games"))


@pytest.mark.parametrize("filler", ["{%s}", "%s", '[Site "%s"]'])
def test_the_limit_is_on_a_game(filler):
    long = f'[Event "long"]\n{filler % ("x " * MAX_GAME_LENGTH)}\n1. e4 *\n\n'
    assert outline(GOOD + long + GOOD) == ["d4 d5 1-0", "bad", "d4 d5 1-0"]
    with pytest.raises(GameError, match="game 1, line 1: a game has at most 1,000,000 characters"):
        Game.from_pgn(long)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_is_read_in_pieces(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(text_files, "_BLOCK_BYTES", 7)
    monkeypatch.setattr(text_files, "MAX_FILE_MB", 0)
    text = f"{GOOD}\n" * 9 + GOOD.replace("Ann", "Zo\xeb \u2013")
    (tmp_path / "games.pgn").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    games = list(games_in(tmp_path / "games.pgn"))
    assert games == list(split_games(text)) and games[-1][:2] == (10, 46)


def test_games_come_before_the_file_is_read_to_its_end():
    game, pieces = GOOD.replace("fine", "x" * 9000), iter(range(10_000))
    sources = split_games(game for _ in pieces)
    assert [next(sources) for _ in range(300)][-1] == (300, 1197, game.strip())
    assert next(pieces) < 500


def test_a_refusal_can_come_from_another_process():
    error = pickle.loads(pickle.dumps(BadGame(2, 30, "why")))
    assert (error.code, error.number, str(error)) == ("bad_pgn", 2, "game 2, line 30: why")


PIECES = '1. 1... 2. e4 e5 Nf3 Cc3 N ( ) { } ; [ ] " \\ * 1-0 0-0 -- $1 ! +- % x'


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", "\n", "\n\n", '[Site "a"]', CASTLES])))
def test_any_text_is_read_or_refused(pieces):
    for source in split_games("".join(pieces)):
        try:
            game = Game.from_pgn(source.text)
        except GameError as error:
            assert error.code == "bad_pgn"
        else:
            again = Game.from_pgn(game.pgn())
            assert (again.state(), again.pgn()) == (game.state(), game.pgn())


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1. e4 e5 2. Bxc4", "'Bxc4' takes nothing, and is read as 2. Bc4"),
        ("1. e4 e5 2. Bc4 Bc5 3. Bxf7# 1-0", "marked #, but is no checkmate"),
        ("1. e4 e5; 2. Nf3 Nc6; 3. Bb5 a6 1-0", "a ; makes the rest of its line a comment"),
        ('[Result "2-0"] 1. e4', "the Result tag '2-0' is no result"),
    ],
)
def test_signs_of_a_miscopied_game_are_named(text, problem):
    (named,) = Game.from_pgn(text).problems
    assert problem in named


def test_a_pawns_capture_is_never_a_bishops_quiet_move():
    assert outline("1. e4 e5 2. bxc4") == ["bad"]
    assert outline("1. e4 b5 2. bxb5") == ["e4 b5 Bxb5 ?"]


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("1. e4 e5 1-0 Black lost on time\n\n" + GOOD, "1. e4 e5 { Black lost on time } 1-0"),
        ("1. e4 (5) e5 (12)", "1. e4 { (5) } 1... e5 { (12) } *"),
        ("1. e4 =\u221e e5 ?!?", "1. e4 $44 e5 { ?!? } *"),
        ("1. Nf3N e5N 2. Ng1N", "1. Nf3 $146 e5 $146 2. Ng1 $146 *"),
        ("1. e4\u25a1 e5 \u2192 2. d4 (\u23132. f4)", "1. e4 $7 e5 $40 2. d4 ( $142 2. f4 ) *"),
        ("1. e4\u200b e5", "1. e4 e5 *"),
        (f"{MATE[:-1]} mate", f"{MATE} 1-0"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 0-0", "3. Bc4 Bc5 *"),
        ('[Result "1-O"] 1. e4', "1. e4 1-0"),
        ('[Result "+/-"]', '[Termination "abandoned"]'),
    ],
)
def test_what_scoresheets_add(text, saved):
    game = Game.from_pgn(text)
    assert saved in game.pgn() and not game.problems
