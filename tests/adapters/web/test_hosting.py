import re
import sys
from pathlib import Path

import httpx
from support import Client, refusal


def test_the_local_server_serves_only_the_page(built_page):
    client = Client("web", "--port", "0", "--no-open")
    try:
        url = re.search(r"http://127\.0\.0\.1:(\d+)", client.until("Pawnstorm")[0])
        with httpx.Client(base_url=url[0], trust_env=False) as web:
            assert "<title>Pawnstorm" in web.get("/?x=1").text
            assert web.head("/worker.js").headers["content-type"].startswith("text/javascript")
            assert {web.get(path).status_code for path in ("/%2e%2e/", f"/{sys.executable}")} == {
                404
            }
        assert "cannot listen" in refusal("web", "--port", url[1], "--no-open")
    finally:
        client.process.kill()


def test_export_leaves_another_site_alone(built_page, tmp_path):
    Path(tmp_path, "index.html").write_text("mine")
    assert "of its own" in refusal("web", "--export", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_export_is_small(built_page):
    sizes = {path.name: path.stat().st_size for path in built_page.iterdir()}
    later = sum(sizes[name] for name in ("pdf.bin", "book.bin"))
    assert sum(sizes.values()) - later <= 7.3e6 and sum(sizes.values()) <= 15e6
