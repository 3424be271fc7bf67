"""Timed friend games in Chromium, through relays that fail at seeded moments.

    PYTHONPATH=tests python benchmarks/bad_network.py [ROUNDS]

Each page types each of its moves once, connected or not. So a lost move stalls its game.
"""

import contextlib
import json
import random
import sys
import tempfile
import time
from collections.abc import Callable

import chess
from browsing import PHONE, Visitor, chromium
from hosting import Person, Server
from playwright.sync_api import Browser
from relaying import Relay

ROUNDS = int(sys.argv[1]) if sys.argv[1:] else 10
GAMES_AT_ONCE, PLIES, SECONDS_OF_FAULTS, SECONDS_APART = 5, 40, 36, 12
PLAYER = """([moves, first]) => {
    const text = (selector) => document.querySelector(selector)?.textContent;
    window.signs = [];
    new MutationObserver(() => {
        const sign = [text(".status") === "No connection", Boolean(text(".away"))];
        const isNew = String(sign) !== String(signs.at(-1)?.slice(1));
        if (isNew) signs.push([Date.now() / 1000, ...sign]);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    let next = first;
    setInterval(() => {
        if (document.querySelectorAll(".moves button").length !== next || !moves[next]) return;
        const form = document.querySelector(".entry");
        form[0].value = moves[next];
        form.requestSubmit();
        next += 2;
    }, 1100);
}"""
SCREEN = """() => [".board", ".moves", ".status", ".over .clock", ".under .clock"].map((part) => {
    const { ariaLabel, textContent } = document.querySelector(`.stage ${part}`);
    return part === ".board" ? ariaLabel : textContent;
})"""

Event = tuple[float, Callable[[], object]]


def random_moves(rng: random.Random) -> list[str]:
    board, moves = chess.Board(), list[str]()
    while len(moves) < PLIES and not board.is_game_over():
        moves.append(board.san_and_push(rng.choice(list(board.legal_moves))))
    return random_moves(rng) if board.is_game_over() else moves


class Side:
    def __init__(self, stack: contextlib.ExitStack, browser: Browser, server: Server) -> None:
        self.person, self.relay = Person(server), stack.enter_context(Relay(server))
        self.visitor = stack.enter_context(Visitor(browser, **PHONE))
        self.drops: list[tuple[str, float]] = []
        token = self.person.cookie["Cookie"].partition("=")[2]
        self.visitor.context.add_cookies([{"name": "pawnstorm", "value": token, "url": server.url}])

    def faults(self, rng: random.Random) -> list[Event]:
        relay, events = self.relay, list[Event]()
        deeds = {
            "discard": relay.discard,
            "replies discarded": lambda: relay.discard(replies_only=True),
            "stall": lambda: relay.stall(6),
            "cut": relay.cut,
        }
        for slot in rng.sample(range(0, SECONDS_OF_FAULTS, SECONDS_APART), 2):
            at, kind, delay = slot + rng.uniform(0, 4), rng.choice(list(deeds)), rng.uniform(0, 0.3)
            events += [
                (at, lambda kind=kind: self.drops.append((kind, time.time()))),
                (at, deeds[kind]),
                (at + 6, relay.mend),
                (at + 6, lambda delay=delay: setattr(relay, "delay", delay)),
            ]
        return events

    def seconds_until(self, column: int, since: float) -> float:
        """Until the page shows that it is cut off (1), or that the opponent is away (2)."""
        signs = self.visitor.run("signs")
        ends = [sign[0] for sign in signs[1:]] + [time.time()]
        shown = [
            sign[0] for sign, end in zip(signs, ends, strict=True) if sign[column] and end > since
        ]
        return max(min(shown, default=float("inf")) - since, 0)


def play_round(browser: Browser, rng: random.Random, found: dict[str, list[float]]) -> int:
    """How many games went right."""
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(Server(stack.enter_context(tempfile.TemporaryDirectory())))
        games = []
        for _ in range(GAMES_AT_ONCE):
            sides, moves = [Side(stack, browser, server) for _ in "WB"], random_moves(rng)
            game = sides[0].person.invite(clock="3+2")
            for side in sides:
                side.visitor.page.goto(f"{side.relay.url}/#friends={game}")
            sides[1].visitor.press("Accept and play")
            games.append((game, sides, moves))
        everybody = [side for _, sides, _ in games for side in sides]
        for _, sides, moves in games:
            for first, side in enumerate(sides):
                side.visitor.expect_count(".entry", 1)
                side.visitor.page.evaluate(PLAYER, [moves, first])

        def kill() -> None:
            for side in everybody:
                side.drops.append(("restart", time.time()))
            server.kill()

        events = [event for side in everybody for event in side.faults(rng)]
        for at in (rng.uniform(5, 15), rng.uniform(25, 35)):
            events += [(at, kill), (at + 1, server.start)]
        start = time.monotonic()
        for at, deed in sorted(events, key=lambda event: event[0]):
            time.sleep(max(start + at - time.monotonic(), 0))
            deed()

        right = 0
        for game, sides, moves in games:
            for side in sides:
                side.visitor.expect_plies(PLIES)
            sides[0].visitor.choose("Resign")
            sides[0].visitor.press("Yes, resign")
            for side, other in (sides, sides[::-1]):
                side.visitor.expect_text(".status", "White resigned")
                for kind, moment in side.drops:
                    found.setdefault(kind, []).append(side.seconds_until(1, moment))
                    is_alone = all(abs(moment - other_drop) > 7 for _, other_drop in other.drops)
                    if kind in ("discard", "stall") and is_alone:
                        found.setdefault("the opponent", []).append(other.seconds_until(2, moment))
            white, black = (side.visitor.page.evaluate(SCREEN) for side in sides)
            played = sides[0].person.open(game).last["state"]["san"]
            is_right = played == moves and white == [*black[:3], black[4], black[3]]
            right += is_right
            if not is_right:
                print(json.dumps([moves, played, white, black]))
        return right


def main() -> None:
    found: dict[str, list[float]] = {}
    right = 0
    with chromium() as browser:
        for number in range(ROUNDS):
            right += play_round(browser, random.Random(number), found)
            print(f"{right} of {(number + 1) * GAMES_AT_ONCE} games right", flush=True)
    for kind, seconds in found.items():
        print(f"{kind}: {len(seconds)} times, shown within {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
