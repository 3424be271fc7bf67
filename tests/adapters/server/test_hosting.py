"""The server's files, its disk, and a proxy before it."""

import contextlib
import os
import re
import socket
import subprocess

import httpx
import pytest
from browsing import Visitor
from hosting import Person, Server
from support import ROOT, eventually, peer, refusal

from pawnstorm.adapters.common.files import make_folder, replace_file
from pawnstorm.adapters.server import database

pytestmark = pytest.mark.usefixtures("built_page")


def test_files_are_compressed_and_validated(tmp_path, built_page):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as web:
        for path in built_page.iterdir():
            first = web.get(f"/{path.name}?v=1")
            is_pack = first.content.startswith(b"\x1f\x8b")
            assert is_pack != (first.headers.get("content-encoding") == "gzip"), path.name
            again = web.get(f"/{path.name}", headers={"If-None-Match": first.headers["etag"]})
            assert (again.status_code, again.content) == (304, b"")
        for accepted in ("identity", "gzip;q=0, br"):
            plain = web.get("/", headers={"Accept-Encoding": accepted, "If-None-Match": '"old"'})
            assert "content-encoding" not in plain.headers and 'content="yes"' in plain.text


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Chess.example.org:443/", "https://chess.example.org"),
        ("http://chess.example.org:80", "http://chess.example.org"),
        ("https://sch\xe4ch.example:8443", "https://xn--schch-ira.example:8443"),
    ],
)
def test_a_public_url_as_people_write_it(tmp_path, url, origin):
    with Server(tmp_path, "--public-url", url) as server:
        person, fields = Person(server, signs_up=False), {"name": "Ann", "secret": "1234"}
        headers = {"Host": origin.split("//")[1], "Origin": origin}
        response = person.request("POST", "sign_up", headers, json=fields)
        assert ("Secure" in response.headers["set-cookie"]) == url.startswith("https")
        foreign = headers | {"Origin": "https://chess.example.org:444"}
        assert person.request("POST", "sign_out", foreign).status_code == 403
    assert "must look like" in refusal("serve", "--data", tmp_path, "--public-url", "https://a:b")


def test_a_proxy_elsewhere_is_believed_once_it_is_named(tmp_path, monkeypatch):
    def statuses():
        flags, limit = ("--public-url", "https://a.example"), {"REQUESTS_PER_ADDRESS": (1, 99)}
        proxy = httpx.HTTPTransport(local_address="127.0.0.2")
        with Server(tmp_path, *flags, **limit) as server, httpx.Client(transport=proxy) as web:
            visitors = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in (1, 2)]
            return [web.get(f"{server.url}/api/me", headers=one).status_code for one in visitors]

    assert statuses() == [200, 429]
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "127.0.0.2")
    assert statuses() == [200, 200]


def test_a_new_file_is_synced_with_its_folder(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    make_folder(folder := tmp_path / "a" / "b")
    replace_file(folder / "game.pgn", "*")
    paths = (folder.parent, tmp_path, folder / "game.pgn", folder, folder)
    with contextlib.closing(database.connect(folder)) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone()[0] == 1
    assert synced == [path.stat().st_ino for path in paths]


@contextlib.contextmanager
def nginx(folder, server):
    """With the manual's settings, on a free port of loopback. Gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server.flags = ("--public-url", f"https://localhost:{port}")
    key = ("-newkey", "rsa:2048", "-nodes", "-keyout", "chess.key", "-subj", "/CN=localhost")
    making = [peer("openssl"), "req", "-x509", *key, "-out", "chess.pem"]
    subprocess.run(making, cwd=folder, check=True, capture_output=True)
    manual = (ROOT / "docs" / "server.md").read_text(encoding="utf-8")
    with server:
        site = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
        site = site.replace("443", f"127.0.0.1:{port}").replace("8641", str(server.port))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        places = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; {places} {site.replace('/etc/ssl', str(folder))} }}"
        )
        command = [peer("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as proxy:
            try:
                eventually((folder / "nginx.pid").exists)
                yield f"https://localhost:{port}"
            finally:
                proxy.terminate()


def test_a_whole_game_behind_nginx(browser, tmp_path):
    with (
        nginx(tmp_path, Server(tmp_path / "data")) as address,
        Visitor(browser, ignore_https_errors=True) as host,
        Visitor(browser, ignore_https_errors=True) as guest,
    ):
        host.page.goto(f"{address}/#friends")
        host.sign_up("Ann")
        host.press("Invite a friend")
        host.set("You play", "white")
        host.set("Clock", "5")
        host.press("Make the link")
        guest.page.goto(host.copied("Copy link"))
        guest.sign_up("Bo")
        guest.press("Accept and play")
        for ply, move in enumerate(["f3", "e5", "g4", "Qh4"]):
            (guest if ply % 2 else host).expect_text(".status", "Your move")
            (guest if ply % 2 else host).type_move(move)
        host.expect_text(".status", "Black wins by checkmate")
        assert host.context.cookies()[0]["secure"]
        host.press("Review the game")
        host.expect_text(".review", "g4 allows mate")
