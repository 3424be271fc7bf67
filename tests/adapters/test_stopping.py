"""Every search here would take an hour, so a test that ends has stopped it."""

import contextlib
import json
import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import PATIENCE, Client, eventually

from pawnstorm import Game, Session, Solving, Timer, analyse
from pawnstorm.adapters.common.engine_pool import PLACES, POOL
from pawnstorm.adapters.common.stopping import with_table
from pawnstorm.adapters.session.backlog import Backlog, Request

HOUR = {"time": 3600}
HARD = {"op": "new", "double_step": False, "human": "both"}
OPENING = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6"


def stopped(work, stop):
    with ThreadPoolExecutor(1) as threads:
        future = threads.submit(work)
        eventually(lambda: stop() or future.done())
        return future.result(PATIENCE)


def answers(client, *messages):
    client.send(*(json.dumps({"id": number, **each}) for number, each in enumerate(messages)))
    replies = [json.loads(client.until("{")[0]) for _ in messages]
    assert [reply["id"] for reply in replies] == list(range(len(messages)))
    return replies


@contextlib.contextmanager
def full_pool():
    with contextlib.ExitStack() as places:
        assert all(places.enter_context(POOL.place(Timer(), wait=True)) for _ in range(PLACES))
        yield


@pytest.mark.parametrize("settings", [{}, {"double_step": False}], ids=str)
def test_stop_from_another_thread(settings):
    game = Game(human="both", **settings)
    game.move("a3")
    assert stopped(lambda: game.hint(3600), game.stop).move in game.state()["legal"]
    assert stopped(lambda: game.analyse(**HOUR), game.stop).move in game.board.legal_moves
    assert game.hint(nodes=3000) == Game.from_link(game.link()).hint(nodes=3000)


def test_a_stopped_proof_answers_with_what_it_has():
    game = Game(human="both", double_step=False)
    game.move("a3")
    assert stopped(lambda: game.review(3600), game.stop).unproven
    solving = Solving(game.board, hash_mb=1)
    assert stopped(lambda: solving.advance(3600), solving.stop) is False
    session = Session()
    session.game = game
    for stop in (game.stop, lambda: not session.handle({"op": "stop"})):
        reply = stopped(lambda: session.handle({"op": "solve", "hash": 2, **HOUR}), stop)
        assert reply["done"] and not reply["solution"]["proven"]


def test_a_stopped_review_names_the_moves_that_it_has_not_judged():
    timer = Timer()
    timer.stop()
    mistakes, (span,) = Game.from_pgn(OPENING).review(timer=timer)
    assert (mistakes, span.first, span.last) == ([], 0, 5)


def test_a_stop_does_not_wait_for_a_table():
    timer, released = Timer(), threading.Event()

    def make(hash_mb):
        if hash_mb > 1:
            timer.stop()
            released.wait(PATIENCE)
        return hash_mb

    assert (with_table(str, 64, timer), with_table(make, 64, timer)) == ("64", 1)
    released.set()


def test_a_full_pool_holds_up_no_clock_and_no_stop():
    game = Game(odds="queen")
    with full_pool():
        assert game.hint(0.01).move in game.state()["legal"]
        assert stopped(lambda: game.hint(nodes=10**12), game.stop).move in game.state()["legal"]
        # The game stays open to other threads while the computer weighs the offer.
        assert stopped(game.offer_draw, lambda: game.state() and game.stop()) is True


def test_an_offer_lapses_if_the_game_changes_meanwhile():
    class Meddling(Timer):
        def apply(self, limits):
            game.move("e4")
            super().apply(limits)

    game = Game(odds="queen")
    assert game.offer_draw(timer=Meddling()) is False and game.result == "*"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_has_a_pool_of_its_own():
    fen = Game().board.fen()
    expected = analyse(fen, nodes=2000)
    with full_pool(), multiprocessing.get_context("fork").Pool(1) as child:
        assert child.apply_async(analyse, [fen], {"nodes": 2000}).get(PATIENCE) == expected


def test_threads_share_the_pool_without_a_trace():
    def play(seed):
        game = Game(level="easy", seed=seed % 2 + 1)
        for _ in range(3):
            game.hint(0.002)
            game.move(game.hint(nodes=1000).move)
            game.reply()
        return game.link()

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(play, range(8))) == [play(0), play(1)] * 4
    assert len(POOL._idle) <= PLACES


def test_stop_over_pipes_reaches_all_that_is_queued_for_its_game():
    searches = [{"op": op, "game": "a", **HOUR} for op in ("hint", "analyse", "solve", "review")]
    with Client("session") as client:
        replies = answers(
            client,
            HARD | {"game": "a"},
            {"op": "move", "move": "a3", "game": "a"},
            *searches,
            *[{"op": "state", "game": "a"}] * 200,
            {"op": "analyse", "fen": Game().board.fen(), "nodes": 30_000},
            {"op": "stop", "game": "a"},
            {"op": "analyse", "game": "a", "nodes": 30_000},
        )
    assert all(reply["ok"] for reply in replies)
    assert min(replies[place]["analysis"]["nodes"] for place in (-3, -1)) > 25_000


def test_a_take_back_does_not_wait_behind_a_hint():
    with Client("session") as client:
        *_, hint, _, last = answers(
            client,
            {"op": "open", "pgn": OPENING},
            {"op": "hint", **HOUR},
            {"op": "state"},
            {"op": "take_back"},
        )
    assert hint["hint"]["move"] in hint["state"]["legal"] and len(last["state"]["moves"]) == 5


@pytest.mark.parametrize(
    ("ops", "cut"),
    [
        ("hint move reply take_back", [True, False, True]),
        ("reply move reply take_back", [False, False, True]),
        ("state hint threats take_back", [False, False, False]),
        ("review stop hint", [True, False]),
    ],
)
def test_what_a_later_request_cuts_short(ops, cut):
    backlog = Backlog(lambda game: True)
    first, *others = (Request(json.dumps({"op": op})) for op in ops.split())
    backlog.add(first)
    taken = [backlog.take()]
    for request in others:
        backlog.add(request)
    taken += [backlog.take() for _ in others[:-1]]
    assert [request.timer.is_stopped for request in taken] == cut


def test_a_stop_drops_work_left_in_slices():
    session, message = Session(), {"op": "analyse", "variant": "chess", "slice": 0.01, **HOUR}
    assert not session.handle(message)["done"] and session._slices._unfinished
    session.handle({"op": "stop"})
    assert not session._slices._unfinished
    timer = Timer()
    timer.stop()
    assert session.handle(message, timer)["done"]
