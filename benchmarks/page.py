"""The page in Chromium: its speed beside the native build, its size, and how smooth it stays.

It borrows the tests' browser driver, so run it as: PYTHONPATH=tests python benchmarks/page.py
"""

import gzip
import time
from collections.abc import Iterator

from browsing import Visitor, ask_worker, chromium, static_host

from pawnstorm.adapters.web.build import page_folder
from pawnstorm.uci.measure import bench

WATCH_FRAMES = """() => {
    window.longestFrame = 0;
    let last = performance.now();
    const frame = () => {
        window.longestFrame = Math.max(window.longestFrame, performance.now() - last);
        last = performance.now();
        requestAnimationFrame(frame);
    };
    frame();
}"""
WATCH_START = """new MutationObserver(() => {
    if (document.body.dataset.engine === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine"] });"""


def start_visit(visitor: Visitor, address: str) -> None:
    visitor.page.add_init_script(WATCH_START)
    visitor.page.goto(address)


def seconds_to_engine(visitor: Visitor) -> float:
    """By the page's own clock, as Playwright may look only twice a second."""
    visitor.page.wait_for_selector("body[data-engine=ready]")
    return float(visitor.page.evaluate("readyAt")) / 1000


def reply_milliseconds(visitor: Visitor, elo: int) -> Iterator[float]:
    """From the message to its answer, in games against the likeliest moves."""
    for seed in range(1, 5):
        state = ask_worker(visitor, {"op": "new", "elo": elo, "seed": seed})["state"]
        while state["result"] == "*" and len(state["moves"]) < 80:
            move = next(iter(ask_worker(visitor, {"op": "human_moves", "elo": elo})["moves"]))
            ask_worker(visitor, {"op": "move", "move": move})
            started = time.perf_counter()
            state = ask_worker(visitor, {"op": "reply"})["state"]
            yield 1000 * (time.perf_counter() - started)


def main() -> None:
    folder = page_folder(print)
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    raw = sum(map(len, files.values())) / 1e6
    packed = {name: len(gzip.compress(content)) / 1e6 for name, content in files.items()}
    with (
        static_host(folder) as (_, address, asked),
        chromium() as browser,
        Visitor(browser) as visitor,
    ):
        started = time.perf_counter()
        start_visit(visitor, address)
        visitor.seen("cg-board piece").first.wait_for()
        board = time.perf_counter() - started
        print(f"board after {board:.2f} s, engine after {seconds_to_engine(visitor):.1f} s")
        first = sum(
            packed.get(name, 0) for name in {request[5:] or "index.html" for request in asked}
        )
        whole = f"{sum(packed.values()):.1f} MB ({raw:.1f} uncompressed)"
        print(f"gzipped: {first:.1f} MB before the engine answers, {whole} in all")

        visitor.new_game(Level="expert")
        visitor.page.evaluate(WATCH_FRAMES)
        for turn, move in enumerate(("e3", "a3", "h3"), 1):
            visitor.type_move(move)
            visitor.expect_plies(2 * turn)
        print(f"longest frame while Expert thinks: {visitor.page.evaluate('longestFrame'):.0f} ms")

        for elo in (400, 800, 1350):
            times = sorted(reply_milliseconds(visitor, elo))
            print(f"a move at {elo}: {times[len(times) // 2]:.0f} ms, at most {times[-1]:.0f}")

        runs = [(ask_worker(visitor, {"op": "bench"})["bench"], bench()) for _ in range(4)]
        there = max(run["nodes_per_second"] for run, _ in runs)
        here = max(native.nodes_per_second for _, native in runs)
        print(f"bench nodes: page {runs[0][0]['nodes']}, native {runs[0][1].nodes}")
        print(f"page {there / 1e6:.2f} M/s, native {here / 1e6:.2f} M/s, ratio {there / here:.2f}")


if __name__ == "__main__":
    main()
