"""The Play screen, and the games that it keeps."""

import re

from browsing import Visitor, expect

from pawnstorm import Game

CASTLES = "r3k2r/P7/8/8/8/8/8/R3K2R w KQkq"


def moves_kept(visitor):
    visitor.go("games")
    games = visitor.saved("Export all").read_text(encoding="utf-8").split("[Event ")[1:]
    return sorted(" ".join(Game.from_pgn(f"[Event {game}").state()["san"]) for game in games)


def test_two_tabs_and_links_destroy_no_game(visitor, address):
    first = visitor.page
    visitor.new_game(You_play="both")
    visitor.play("e4")
    visitor.new_tab()
    visitor.open(address)
    visitor.expect_plies(1)
    visitor.play("c5")
    visitor.page = first
    visitor.play("e5")
    link = visitor.copied("Copy link")
    visitor.open(f"{address}#game={Game.from_pgn('1. d4').link()}")
    visitor.expect_plies(1)
    visitor.page.goto(link[:-2])
    visitor.expect_text("#notice", "cut off or altered")
    visitor.press("OK")
    visitor.choose("Open…")
    visitor.set("Paste", f"Look at this: {link}. Good, no?")
    visitor.press("Open")
    visitor.expect_plies(2)
    assert moves_kept(visitor) == ["d4", "e4 c5", "e4 e5"]

    visitor.choose("Delete")
    visitor.press("Yes, delete")
    visitor.expect_count(".past li", 2)
    visitor.press("Open…")
    pgn = '[White "Zo\xeb <b>"]\r\n\r\n1. c4 *\r\n\r\n[White "Al"]\r\n\r\n1. b3 *'.encode("cp1252")
    visitor.seen("[type=file]").set_input_files({"name": "a.pgn", "mimeType": "", "buffer": pgn})
    visitor.expect_text("dialog h2", "There are 2 games")
    visitor.press("Open")
    visitor.expect_text(".under", "Zo\xeb <b>")


def test_two_people_with_a_clock(visitor):
    visitor.new_game(You_play="both", Clock="15+10", Odds="knight")
    visitor.play("e4", "e5", "Nf3")
    visitor.expect_text("#spoken", "White: knight f3.")
    visitor.choose("Offer draw")
    visitor.press("White offers")
    visitor.expect_text(".offer", "White offers Black a draw")
    visitor.page.reload()
    visitor.press("Decline")
    visitor.expect_count(".offer", 0)
    visitor.expect_count(".clock", 2)
    visitor.choose("Resign")
    visitor.press("White resigns")
    visitor.expect_text(".status", "White resigned")
    visitor.press("New game")
    expect(visitor.page.get_by_label("Clock")).to_have_value("15+10")


def test_stepping_back_resigning_and_the_coach(visitor):
    visitor.new_game(Level="hard")
    visitor.switch("Coach speaks up", True)
    visitor.type_move("e3")
    visitor.expect_plies(2)
    visitor.type_move("Ba6")
    visitor.expect_text(".advice", "Your move 2. Ba6 leaves the bishop")
    visitor.page.reload()
    visitor.press("Take it back")
    visitor.expect_plies(2)

    visitor.page.keyboard.press("ArrowLeft")
    visitor.expect_text(".status", "An earlier position")
    visitor.type_move("d4")
    visitor.expect_text(".advice", "Go back to the game to move")
    for step in "12":
        visitor.press("Hint")
        visitor.expect_text(".advice", f"Hint {step}")
    assert re.search(r"on [a-h][78]", visitor.text(".advice"))
    visitor.press("Back to the game")

    visitor.choose("Resign")
    visitor.press("Yes, resign")
    visitor.expect_text(".status", "resigned")
    visitor.press("Take back")
    visitor.expect_text(".status", "Your move")
    visitor.expect_plies(2)


def test_a_typed_position_stays(visitor):
    field = visitor.page.get_by_label("Position (FEN)")
    visitor.press("New game")
    visitor.set("Own position", True)
    visitor.set("Position", "<img/src=x> w")
    visitor.press("Start")
    visitor.expect_text("dialog .problem", "Rank 8 has '<'")
    visitor.set("Position", "r...k..r/8/8/8/8/8/8/R...K..R w Kq")
    visitor.expect_count("dialog cg-board piece:not(.ghost)", 6)
    for label, value in (("Game", "pawnwars"), ("Game", "chess"), ("To move", "black")):
        visitor.set(label, value)
    expect(field).to_have_value("r...k..r/8/8/8/8/8/8/R...K..R b Kq")
    visitor.set("Position", "\n".join(["....k...", *["........"] * 6, "R...K..."]))
    visitor.press("Start")
    visitor.expect_count("dialog", 0)
    assert '[FEN "4k3/8/8/8/8/8/8/R3K3 w - ' in visitor.copied("Copy PGN")

    visitor.press("New game")
    visitor.press("Clear the board")
    for piece, square in (("white king", "e1"), ("black king", "h6"), ("white pawn", "a7")):
        visitor.press(piece)
        visitor.tap(square)
    visitor.set("Touch-move", True)
    visitor.press("Start")
    visitor.expect_count("dialog", 0)
    visitor.tap("a7")
    visitor.expect_text(".status", "you touched a7")
    visitor.tap("a8")
    visitor.press("Rook")
    expect(visitor.seen(".moves button").first).to_have_text("a8=R")


def test_castling_by_the_rook_and_a_flag_during_a_promotion(visitor, address):
    visitor.new_game(You_play="both", Own_position=True, Position=CASTLES)
    visitor.tap("e1", "h1")
    visitor.expect_text(".moves", "O-O")
    visitor.open(f"{address}#game={Game(fen=CASTLES, human='both').link()}")
    visitor.expect_plies(0)
    visitor.drag(visitor.spot("e1"), "c1")
    visitor.expect_text(".moves", "O-O-O")

    visitor.choose("Open…")
    time = [0]
    game = Game(fen="7k/P7/8/8/8/8/8/K7 w", human="both", clock="5", now=lambda: time[0])
    game.move("Kb1")
    game.move("Kh7")
    time[0] = 295
    visitor.set("Paste", game.pgn())
    visitor.press("Open")
    visitor.expect_plies(2)
    visitor.tap("a7", "a8")
    visitor.expect_text("dialog", "Promote to")
    visitor.expect_text(".status", " time")
    visitor.expect_count("dialog", 0)
    visitor.expect_piece("a7")


def test_moves_sound_unless_that_is_switched_off(browser, address):
    with Visitor(browser) as visitor:
        visitor.page.add_init_script(
            """window.heard = 0;
            const { start } = AudioScheduledSourceNode.prototype;
            AudioScheduledSourceNode.prototype.start = function (...times) {
                window.heard++;
                start.apply(this, times);
            };"""
        )
        visitor.open(address)
        visitor.new_game(You_play="both")
        visitor.play("e4")
        heard = visitor.run("heard")
        visitor.switch("Sounds", False)
        visitor.play("e5")
        assert visitor.run("heard") == heard > 0


def test_a_finished_game_outlasts_take_backs_and_analysis(visitor):
    visitor.go("games")
    visitor.press("Open…")
    visitor.set("Paste", '[White "Ann"]\n\n1. e4 e5 2. Nf3 1-0\n\n[White "Bo"]\n\n1. d4 0-1')
    visitor.press("Open")
    visitor.press("Keep them all as past games")
    visitor.expect_count(".past li", 2)
    visitor.seen(".past li", "Ann").get_by_role("button", name="Reopen").click()
    visitor.expect_plies(3)
    visitor.choose("Analyse")
    visitor.expect_text(".moves.tree", "Nf3")
    visitor.press("Previous move")
    visitor.press("More")
    expect(visitor.seen("dialog")).not_to_contain_text(re.compile("Delete|main line"))
    visitor.go("play")
    for _ in range(2):
        visitor.press("Take back")
    expect(visitor.seen(".moves")).not_to_contain_text("Nf3")
    kept = moves_kept(visitor)
    assert len(kept) == 3 and {"d4", "e4 e5 Nf3"} < set(kept)


def test_a_premove_in_a_game_with_a_clock(visitor):
    visitor.new_game(Clock="5", Level="expert")
    visitor.type_move("a3")
    visitor.expect_text(".status", "thinking")
    visitor.tap("h2", "h3")
    visitor.expect_plies(4)
