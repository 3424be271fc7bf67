"""The page in Chromium: its speed beside the native build, its size, and how smooth it stays.

It borrows the tests' browser driver, so run it as: PYTHONPATH=tests python benchmarks/page.py
"""

import gzip
import random
import time
from collections.abc import Iterable, Iterator

from browsing import PHONE, Visitor, ask_worker, chromium, static_host

from pawnstorm.adapters.web.build import page_folder
from pawnstorm.uci.measure import bench

NOT_FOR_THE_FIRST_REPLY = ("pdf.bin", "book.bin", "pawnstorm.d.ts")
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


def milliseconds_to_show(visitor: Visitor, deed: str) -> float:
    """From a deed until the frame after the one in which the board changes."""
    script = f"""() => new Promise((resolve) => {{
        const [board, started] = [document.querySelector(".stage .board"), performance.now()];
        const shown = () => requestAnimationFrame(() => resolve(performance.now() - started));
        new MutationObserver(shown).observe(board, {{ attributeFilter: ["aria-label"] }});
        {deed};
    }})"""
    visitor.page.wait_for_timeout(random.randrange(300, 700))
    return float(visitor.page.evaluate(script))


def typing(move: str) -> str:
    form = "document.querySelector('.entry')"
    return f"{form}[0].value = '{move}'; {form}.requestSubmit()"


def pressing(label: str) -> str:
    return f"document.querySelector('[aria-label=\"{label}\"]').click()"


def smoothness(visitor: Visitor) -> None:
    def report(work: str, deeds: Iterable[str] = ()) -> None:
        times = [milliseconds_to_show(visitor, deed) for deed in deeds]
        shown = (
            f"; {len(times)} moves and steps back show within {max(times):.0f} ms" if times else ""
        )
        print(f"{work}: longest frame {visitor.run('longestFrame'):.0f} ms{shown}")

    def watch() -> None:
        visitor.page.wait_for_timeout(300)
        visitor.run("longestFrame = 0")

    visitor.page.evaluate(WATCH_FRAMES)
    visitor.new_game(Level="expert")
    watch()
    for turn, move in enumerate(("e3", "a3", "h3"), 1):
        visitor.type_move(move)
        visitor.expect_plies(2 * turn)
    report("Expert thinks")
    visitor.choose("Review the game")
    visitor.expect_text(".status", "The review")
    report("and the review")
    visitor.go("analysis")
    visitor.expect_count(".best li", 3)
    watch()
    opening = ("e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O", "Be7")
    report("chess analysis", [*map(typing, opening), *[pressing("Previous move")] * 5])
    visitor.go("play")
    visitor.new_game(Game="pawnwars", You_play="both")
    visitor.switch("Coach's view", True)
    watch()
    steps = ("a3", "h6", "h3", "a6", "d3", "e6", "e3", "d6")
    report("pawn-wars proofs", [*map(typing, steps), *[pressing("Take back")] * 8])


def main() -> None:
    folder = page_folder(print)
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    packed = {name: len(gzip.compress(content)) / 1e6 for name, content in files.items()}
    first = sum(packed.values()) - sum(packed[name] for name in NOT_FOR_THE_FIRST_REPLY)
    whole = f"{sum(packed.values()):.1f} MB ({sum(map(len, files.values())) / 1e6:.1f} as files)"
    print(f"gzipped: {first:.2f} MB for the first reply, {whole} in all")
    with (
        static_host(folder) as (_, address, _),
        chromium() as browser,
        Visitor(browser, **PHONE, reduced_motion="no-preference") as visitor,
    ):
        started = time.perf_counter()
        start_visit(visitor, address)
        visitor.seen("cg-board piece").first.wait_for()
        board = time.perf_counter() - started
        print(f"board after {board:.2f} s, engine after {seconds_to_engine(visitor):.1f} s")
        smoothness(visitor)
        visitor.switch("Coach's view", False)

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
