"""500 games at once on loopback, each with a move every two seconds. Linux only.

The players run in this one process, and their own delays count against the server.
"""

import asyncio
import json
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time

import httpx
from common import megabytes
from websockets.asyncio.client import ClientConnection, connect

GAMES, PLAYERS, SECONDS, PAUSE = 500, 100, 40, 2.0


async def begin(address: str, host: str, guest: str, web: httpx.Client) -> list[ClientConnection]:
    choices = {"color": "white", "clock": "15+10"}
    game = web.post("/api/games", json=choices, headers={"Cookie": host}).json()["game"]
    url, tabs = f"ws://{address}/api/games/{game}", []
    for cookie in (host, guest):
        tabs.append(await connect(url, additional_headers={"Cookie": cookie}, proxy=None))
        await tabs[-1].recv()
    await tabs[1].send('{"op": "join"}')
    await tabs[1].recv()
    return tabs


async def play(tabs: list[ClientConnection], rng: random.Random, delays: list[float]) -> None:
    start, seen = time.perf_counter() + rng.uniform(0, PAUSE), json.loads(await tabs[0].recv())
    for ply in range(int(SECONDS / PAUSE)):
        if not seen["state"]["legal"]:
            break
        await asyncio.sleep(start + ply * PAUSE - time.perf_counter())
        mover, opponent = tabs[ply % 2], tabs[1 - ply % 2]
        move = {"op": "move", "move": rng.choice(seen["state"]["legal"]), "revision": ply}
        sent = time.perf_counter()
        await mover.send(json.dumps(move))
        seen = json.loads(await opponent.recv())
        delays.append(time.perf_counter() - sent)
        assert len(seen["state"]["moves"]) == ply + 1 and json.loads(await mover.recv())["ok"]


async def load(address: str) -> list[float]:
    with httpx.Client(base_url=f"http://{address}", trust_env=False) as web:
        answers = (
            web.post("/api/sign_up", json={"name": f"P{n}", "secret": "1234"})
            for n in range(PLAYERS)
        )
        cookies = [f"pawnstorm={answer.cookies['pawnstorm']}" for answer in answers]
        games = [
            await begin(address, cookies[n % PLAYERS], cookies[(n + 1) % PLAYERS], web)
            for n in range(GAMES)
        ]
    delays: list[float] = []
    await asyncio.gather(*(play(tabs, random.Random(n), delays) for n, tabs in enumerate(games)))
    return delays


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pawnstorm", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                delays = asyncio.run(load(re.findall(r"//(\S+)/", server.stdout.readline())[0]))
                peak = megabytes(server.pid, "VmHWM")
            finally:
                server.kill()
    shares = [1000 * share for share in statistics.quantiles(delays, n=100)]
    print(f"{len(delays)} moves: median {shares[49]:.1f} ms, 99% within {shares[98]:.1f} ms")
    print(f"slowest {1000 * max(delays):.0f} ms; the server's peak memory {peak:.0f} MB")


if __name__ == "__main__":
    main()
