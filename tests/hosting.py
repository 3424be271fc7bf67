"""A real `pawnstorm serve` on loopback, and people who use it."""

import itertools
import json
import re
import subprocess
import sys

import httpx
from support import EXECUTABLE, PATIENCE
from websockets.sync.client import connect


class Server:
    def __init__(self, folder, *flags, **limits):
        """The limits take the place of those in `limits.py`, so that a test need not wait."""
        self.folder, self.flags, self.port = folder, flags, 0
        patch = f"from pawnstorm.adapters.server import limits; vars(limits).update({limits})"
        main = "import runpy; runpy.run_module('pawnstorm', run_name='__main__')"
        self._program = [sys.executable, "-c", f"{patch}; {main}"] if limits else [EXECUTABLE]

    def start(self):
        command = [
            *self._program,
            "serve",
            "--data",
            self.folder,
            "--port",
            str(self.port),
            *self.flags,
        ]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        self.port = int(re.search(r":(\d+)/", line)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def kill(self):
        self.process.kill()
        assert "Traceback" not in (errors := self.process.communicate()[1]), errors

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


class Person:
    _numbers = itertools.count(1)

    def __init__(self, server, name=None, secret="1234", signs_up=True):
        self.server, self.name, self.cookie = server, name or f"Player {next(self._numbers)}", {}
        if signs_up:
            assert self.post("sign_up", name=self.name, secret=secret).status_code == 200

    def request(self, method, route, headers=None, **options):
        url, headers = f"{self.server.url}/api/{route}", self.cookie | (headers or {})
        response = httpx.request(
            method, url, headers=headers, timeout=PATIENCE, trust_env=False, verify=False, **options
        )
        if token := response.cookies.get("pawnstorm"):
            self.cookie = {"Cookie": f"pawnstorm={token}"}
        return response

    def post(self, route, **fields):
        return self.request("POST", route, json=fields)

    def invite(self, **choices):
        return self.post("games", **{"color": "white"} | choices).json()["game"]

    def open(self, game, **options):
        url = f"ws://127.0.0.1:{self.server.port}/api/games/{game}"
        socket = connect(
            url, additional_headers=self.cookie, open_timeout=PATIENCE, proxy=None, **options
        )
        return Tab(socket.__enter__())


class Tab:
    def __init__(self, socket):
        self.socket, self._ids = socket, itertools.count(1)
        self.last = self.receive()

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        if "table" in message:
            self.last = message
        return message

    def ask(self, op, **fields):
        number = next(self._ids)
        self.socket.send(json.dumps({"id": number, "op": op, **fields}))
        while (reply := self.receive())["id"] != number:
            pass
        return reply

    def refused(self, op, **fields):
        return self.ask(op, **fields)["error"]["code"]

    def look(self):
        return self.ask("state")

    def move(self, move):
        return self.ask("move", move=move, revision=self.look()["table"]["revision"])


def begun_game(server, **choices):
    """The game's id, its two players, and their tabs."""
    white, black = Person(server), Person(server)
    game = white.invite(**choices)
    tabs = white.open(game), black.open(game)
    assert tabs[1].ask("join")["ok"]
    return game, (white, black), tabs
