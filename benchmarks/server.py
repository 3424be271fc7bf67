"""Many games at once on loopback, each with a move every two seconds. Linux only.

    python benchmarks/server.py [GAMES]

The players run in this one process, and their own delays count against the server. They come from
several addresses, keep to every limit, and send the page's heartbeat.
"""

import asyncio
import gc
import json
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import uvloop
from common import megabytes
from websockets.asyncio.client import ClientConnection, connect

GAMES = int(sys.argv[1]) if sys.argv[1:] else 2000
GAMES_PER_PLAYER, GAMES_PER_ADDRESS = 10, 250
SECONDS, PAUSE, BEAT = 80, 2.0, 2.1


class Tab:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.views = socket, asyncio.Queue[tuple[float, str]]()
        self._listener = asyncio.create_task(self._listen())
        self._beat: asyncio.TimerHandle | None = None

    async def _listen(self) -> None:
        async for text in self.socket:
            if '"table"' in text:
                self.views.put_nowait((time.perf_counter(), str(text)))
            else:
                assert '"away"' in text, text

    async def send(self, text: str) -> None:
        """A ping follows whenever nothing else has been sent for a while."""
        if self._beat:
            self._beat.cancel()
        self._beat = asyncio.get_running_loop().call_later(BEAT, self._ping)
        await self.socket.send(text)

    def _ping(self) -> None:
        self._pinging = asyncio.create_task(self.send('{"op": "ping"}'))


async def begin(address: str, source: str, cookies: list[str], web: httpx.AsyncClient) -> list[Tab]:
    choices = {"color": "white", "clock": "15+10"}
    answer = await web.post("/api/games", json=choices, headers={"Cookie": cookies[0]})
    url, tabs = f"ws://{address}/api/games/{answer.json()['game']}", []
    for cookie in cookies:
        socket = await connect(
            url,
            additional_headers={"Cookie": cookie},
            proxy=None,
            ping_interval=None,
            local_addr=(source, 0),
        )
        tabs.append(Tab(socket))
        await tabs[-1].views.get()
    await tabs[1].socket.send('{"op": "join"}')
    await tabs[1].views.get()
    return tabs


async def play(tabs: list[Tab], rng: random.Random, start: float, delays: list[float]) -> None:
    start, seen = start + rng.uniform(0, PAUSE), json.loads((await tabs[0].views.get())[1])
    for ply in range(int(SECONDS / PAUSE)):
        if not seen["state"]["legal"]:
            break
        await asyncio.sleep(start + ply * PAUSE - time.perf_counter())
        mover, opponent = tabs[ply % 2], tabs[1 - ply % 2]
        move = {"op": "move", "move": rng.choice(seen["state"]["legal"]), "revision": ply}
        await mover.send(json.dumps(move))
        arrived, text = await opponent.views.get()
        # From when the move was due, so that a server that falls behind cannot hide it.
        delays.append(arrived - (start + ply * PAUSE))
        seen = json.loads(text)
        assert len(seen["state"]["moves"]) == ply + 1 and await mover.views.get()


async def seat(address: str, first: int) -> list[list[Tab]]:
    """The games of one address."""
    source, games = f"127.0.0.{2 + first // GAMES_PER_ADDRESS}", []
    transport = httpx.AsyncHTTPTransport(local_address=source)
    async with httpx.AsyncClient(base_url=f"http://{address}", transport=transport) as web:
        for number in range(first, min(first + GAMES_PER_ADDRESS, GAMES)):
            if not number % GAMES_PER_PLAYER:
                cookies = []
                for side in "WB":
                    fields = {"name": f"{side}{number}", "secret": "1234"}
                    answer = await web.post("/api/sign_up", json=fields)
                    cookies.append(f"pawnstorm={answer.cookies['pawnstorm']}")
            games.append(await begin(address, source, cookies, web))
    return games


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def load(address: str, server: int) -> None:
    games = [g for first in range(0, GAMES, GAMES_PER_ADDRESS) for g in await seat(address, first)]
    gc.collect()
    gc.disable()
    delays: list[float] = []
    start, before = time.perf_counter() + 1, [processor_seconds(at) for at in (server, os.getpid())]
    await asyncio.gather(*(play(g, random.Random(n), start, delays) for n, g in enumerate(games)))
    seconds = time.perf_counter() - start
    shares = [1000 * share for share in statistics.quantiles(delays, n=100)]
    print(f"{len(delays)} moves: median {shares[49]:.1f} ms, 99% within {shares[98]:.1f} ms")
    print(f"slowest {1000 * max(delays):.0f} ms; peak memory {megabytes(server, 'VmHWM'):.0f} MB")
    for name, pid, used in zip(("server", "players"), (server, os.getpid()), before, strict=True):
        print(f"the {name}: {(processor_seconds(pid) - used) / seconds:.0%} of one core")


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 16_384), most))
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pawnstorm", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                uvloop.run(load(re.findall(r"//(\S+)/", server.stdout.readline())[0], server.pid))
            finally:
                server.kill()


if __name__ == "__main__":
    main()
