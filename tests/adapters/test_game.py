import string
import threading

import chess
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from support import PATIENCE, eventually

from pawnstorm import Game, GameError, PawnWarsBoard

SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]


class Time:
    def __init__(self):
        self.seconds = 0

    def __call__(self):
        return self.seconds


def played(moves, **options):
    game = Game(human="both", **options)
    for move in moves:
        game.move(move)
    return game


class TwoPeople(RuleBasedStateMachine):
    """The game against a model made of a python-chess board and a few numbers."""

    @initialize(
        board=st.sampled_from(
            [
                chess.Board(),
                chess.Board("7k/R7/8/8/8/8/8/1R4K1 w - - 94 80"),
                chess.Board("8/8/8/8/8/1k6/p7/K7 w - - 0 1"),
                PawnWarsBoard("8/8/2pp4/8/8/2PP4/8/8 w"),
            ]
        ),
        clock=st.sampled_from([None, "1+2"]),
    )
    def start(self, board, clock):
        self.board, self.time, self.offer, self.declared = board.copy(), Time(), None, None
        self.left = {True: 60, False: 60} if clock else None
        self.game = Game(human="both", fen=board.fen(), clock=clock, now=self.time)

    def result(self):
        drawn = self.board.is_repetition(3) or self.board.is_fifty_moves()
        shown = self.board.result()
        return self.declared or ("1/2-1/2" if shown == "*" and drawn else shown)

    def attempt(self, allowed, action, *arguments):
        if allowed:
            action(*arguments)
        else:
            with pytest.raises(ValueError):
                action(*arguments)
        return allowed

    @rule(choices=st.lists(st.integers(0, 40), min_size=1, max_size=3))
    def move(self, choices):
        for choice in choices:
            moves = list(self.board.pseudo_legal_moves) or [chess.Move(0, 1)]
            move, mover = moves[choice % len(moves)], self.board.turn
            if self.attempt(
                self.result() == "*" and self.board.is_legal(move), self.game.move, move
            ):
                self.board.push(move)
                self.offer = self.offer if self.offer == mover else None
                if self.left:
                    self.left[mover] += 2

    @rule(seconds=st.sampled_from([1, 7, 25]))
    def wait(self, seconds):
        self.time.seconds += seconds
        turn = self.board.turn
        if self.left and self.result() == "*":
            self.left[turn] = max(self.left[turn] - seconds, 0)
            if not self.left[turn]:
                helpless = self.board.has_insufficient_material(not turn)
                self.declared = "1/2-1/2" if helpless else "0-1" if turn else "1-0"

    @rule()
    def take_back(self):
        allowed = not self.left and bool(self.board.move_stack or self.declared)
        if self.attempt(allowed, self.game.take_back):
            self.offer = self.declared = None
            if self.board.move_stack:
                self.board.pop()

    @rule(color=st.booleans())
    def offer_draw(self, color):
        if self.attempt(self.result() == "*", self.game.offer_draw, color):
            self.declared = "1/2-1/2" if self.offer == (not color) else None
            self.offer = color

    @rule(color=st.booleans(), accept=st.booleans())
    def answer(self, color, accept):
        action = self.game.accept_draw if accept else self.game.decline_draw
        if self.attempt(self.result() == "*" and self.offer == (not color), action, color):
            self.offer, self.declared = None, "1/2-1/2" if accept else None

    @rule(color=st.booleans(), really=st.integers(0, 5))
    def resign(self, color, really):
        if really == 5 and self.attempt(self.result() == "*", self.game.resign, color):
            self.declared = "0-1" if color else "1-0"

    @invariant()
    def agrees(self):
        state, running = self.game.state(), self.result() == "*"
        assert (state["fen"], state["result"]) == (self.board.fen(), self.result())
        assert state["legal"] == sorted(move.uci() for move in self.board.legal_moves if running)
        offer = self.offer if running else None
        assert state["draw_offer"] == {True: "white", False: "black", None: None}[offer]
        if self.left:
            assert {
                side: state["clock"][chess.COLOR_NAMES[side]] for side in self.left
            } == self.left

    def teardown(self):
        if hasattr(self, "game"):
            keys = ("fen", "moves", "result", "termination", "rules")
            for twin in (Game.from_link(self.game.link()), Game.from_pgn(self.game.pgn())):
                assert [twin.state()[key] for key in keys] == [
                    self.game.state()[key] for key in keys
                ]


TestTwoPeople = TwoPeople.TestCase
TestTwoPeople.settings = settings(max_examples=150, stateful_step_count=30)


def test_threefold_ends_the_game_when_it_has_happened():
    game = played(SHUFFLE + SHUFFLE[:3])
    assert game.board.can_claim_threefold_repetition() and game.result == "*"
    game.move("Ng8")
    assert (game.result, game.termination) == ("1/2-1/2", "threefold_repetition")


@pytest.mark.parametrize(
    ("fen", "move", "result", "termination"),
    [
        ("7k/R7/8/8/8/8/8/1R4K1 w - - 99 80", "Rb8", "1-0", "checkmate"),
        ("7k/R7/8/8/8/8/8/1R4K1 w - - 99 80", "Rb2", "1/2-1/2", "fifty_moves"),
        ("7k/8/8/8/8/8/5Q2/K7 w - - 0 1", "Qf7", "1/2-1/2", "stalemate"),
        ("7k/8/8/8/8/8/1q6/K1N5 w - - 0 1", "Kxb2", "1/2-1/2", "insufficient_material"),
        ("8/P6p/8/8/8/8/8/8 w", "a8", "1-0", "promotion"),
    ],
)
def test_endings(fen, move, result, termination):
    game = played([move], fen=fen)
    assert (game.result, game.termination) == (result, termination)


@pytest.mark.parametrize(
    ("fen", "result"),
    [
        ("7k/8/8/8/8/8/Q7/K7 w - - 0 1", "1/2-1/2"),
        ("7k/7p/8/8/8/8/Q7/K7 w - - 0 1", "0-1"),
        ("8/8/8/7p/7P/8/P7/8 w", "0-1"),
    ],
)
def test_flag_fall(fen, result):
    time = Time()
    game = Game(fen=fen, clock=0.5, now=time)
    time.seconds = 29.9
    assert game.result == "*"
    time.seconds = 30
    assert game.result == result and game.termination.startswith("time")


def test_the_computer_has_its_own_clock():
    time = Time()
    game = Game(level="easy", clock="3+2", now=time)
    game.move("e4")
    time.seconds = 10
    game.reply()
    assert game.state()["clock"] == {
        "control": "3+2",
        "white": 182,
        "black": 172,
        "running": "white",
    }
    assert Game.from_pgn(game.pgn(), now=time).state() == game.state()


def test_take_back_against_the_computer():
    game = Game(level="beginner", human="black")
    game.reply()
    with pytest.raises(GameError, match="no move to take back"):
        game.take_back()
    before = game.state()
    for finish in (lambda: None, game.reply, game.resign):
        game.move("Nf6")
        finish()
        game.take_back()
        assert game.state() == before
    with pytest.raises(GameError, match="off"):
        played(["e4"], take_backs=False).take_back()


def test_take_back_after_being_mated():
    game = Game(fen="1r4k1/r7/8/8/8/8/8/7K w - - 0 1", level="normal")
    while game.result == "*":
        game.move(game.state()["legal"][0])
        before = len(game.board.move_stack) - 1
        game.reply()
    game.take_back()
    assert game.result == "*" and len(game.board.move_stack) == before


def test_take_back_while_the_computer_thinks():
    game, replies = Game(level="expert"), []
    game.move("e4")
    thinker = threading.Thread(target=lambda: replies.append(game.reply()))
    thinker.start()
    eventually(lambda: game._thinking or replies)
    game.take_back()
    thinker.join(PATIENCE)
    assert len(replies) == 1 and game.state() == Game(level="expert").state()


def test_turns_are_kept():
    game = Game()
    with pytest.raises(GameError, match="not the computer's"):
        game.reply()
    game.move("e4")
    for action, argument in ((game.move, "e5"), (game.resign, "black")):
        with pytest.raises(GameError, match="computer"):
            action(argument)


def test_touch_move():
    game = Game(touch_move=True)
    game.touch("a1")
    game.touch("g1")
    assert game.state()["legal"] == ["g1f3", "g1h3"]
    for action, argument in ((game.move, "e4"), (game.touch, "e2")):
        with pytest.raises(GameError, match="knight on g1"):
            action(argument)
    game.move("Nf3")
    assert game.state()["touched"] is None


@pytest.mark.parametrize(
    ("options", "accepted"),
    [
        ({}, False),
        ({"odds": "queen"}, True),
        ({"odds": "queen", "odds_by": "white"}, False),
        ({"fen": "4k3/4r3/8/8/8/8/3R4/3K4 w - - 0 1"}, True),
        ({"fen": "8/8/8/7p/8/7P/P7/8 w"}, True),
        ({"variant": "pawnwars", "human": "black"}, False),
    ],
)
def test_the_computer_answers_a_draw_offer_by_its_view(options, accepted):
    game = Game(**options)
    assert game.offer_draw() is accepted
    assert (game.termination, game.state()["draw_offer"]) == (
        "agreement" if accepted else None,
        None,
    )


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ({"odds": "pawn"}, "rnbqkbnr/ppppp1pp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"),
        ({"odds": "Rook", "human": "black"}, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq"),
        ({"odds": "knight", "human": "both"}, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w"),
        ({"start": "six", "odds": 1}, "8/1ppppp2/8/8/8/8/1PPPPPP1/8 w"),
        ({"variant": "pawnwars", "odds": 3}, "8/1ppppp2/8/8/8/8/PPPPPPPP/8 w"),
        ({"variant": "Pawn Wars", "start": "four", "odds": "1"}, "8/2ppp3/8/8/8/8/2PPPP2/8 w"),
    ],
)
def test_odds(options, start):
    assert Game(**options).board.fen().startswith(start)


def test_chess960_follows_the_seed():
    starts = [Game("chess960", seed=seed).board.chess960_pos() for seed in (1, 1, 2)]
    assert starts[0] == starts[1] != starts[2]


@pytest.mark.parametrize(
    "options",
    [
        {"level": "wizard"},
        {"human": 3},
        {"clock": "0"},
        {"clock": "inf"},
        {"odds": "king"},
        {"variant": "pawnwars", "odds": 4},
        {"seed": -1},
        {"take_backs": "no"},
        {"fen": 7},
    ],
    ids=str,
)
def test_bad_settings_are_named(options):
    with pytest.raises(ValueError, match=list(options)[-1]):
        Game(**options)


def test_a_damaged_link_never_opens():
    code = played(["e4", "e5", "Nf3", "Nc6", "Bb5"]).link()
    damaged = {code[:end] for end in range(len(code))} | {code + "A", "x" * 10**6}
    for place in range(len(code)):
        damaged |= {
            code[:place] + other + code[place + 1 :] for other in string.ascii_letters + "2-_!"
        }
        damaged.add(code[:place] + code[place + 1 :])
    for text in damaged - {code}:
        with pytest.raises(GameError, match="link"):
            Game.from_link(text)


def test_a_game_that_played_on_past_a_claim_opens_whole():
    game = Game.from_pgn(" ".join(SHUFFLE * 3) + " e4 1-0")
    assert (len(game.board.move_stack), game.termination) == (13, "resignation")
    assert game.board_at(1).peek().uci() == "g1f3"
