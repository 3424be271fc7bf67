"""Starts PyChess itself, under Debian's Python, and has the engine play and analyse in it."""

import asyncio
import os
import runpy
import subprocess
import sys
import traceback

executable, pychess = sys.argv[1:]


async def until(condition):
    while not condition():
        await asyncio.sleep(0.2)


async def drive():
    from pychess.perspectives import perspective_manager
    from pychess.Players.engineNest import discoverer
    from pychess.Utils import const
    from pychess.Utils.GameModel import GameModel
    from pychess.Utils.TimeModel import TimeModel
    from pychess.Variants.normal import NormalBoard

    await asyncio.sleep(8)
    discoverer.addEngine("pawnstorm", executable, "uci", None, None)
    discoverer.discover()
    await until(lambda: "options" in discoverer.getEngineByName("pawnstorm"))
    engine, game = discoverer.getEngineByName("pawnstorm"), GameModel(TimeModel(15, 0))
    players = [
        (
            const.ARTIFICIAL,
            discoverer.initPlayerEngine,
            [engine, color, level, NormalBoard, 15],
            "Pawnstorm",
        )
        for color, level in ((const.WHITE, 20), (const.BLACK, 2))
    ]
    await perspective_manager.get_perspective("games").generalStart(game, *players)
    await until(lambda: game.status in (const.WHITEWON, const.BLACKWON, const.DRAW))
    print("game", game.status == const.WHITEWON, game.reason == const.WON_MATE, game.ply)
    subprocess.run(["import", "-window", "root", f"{os.environ['SHOT']}-game.png"], check=True)

    lines = []
    analyser = await discoverer.initAnalyzerEngine(engine, const.ANALYZING, NormalBoard)
    analyser.connect("analyze", lambda _, found: lines.extend(filter(None, found)))
    ready = asyncio.Event()
    analyser.setOptionInitialBoard(GameModel())
    analyser.start(ready, set())
    await ready.wait()
    analyser.setBoard(game.boards[4])
    await until(lambda: lines and int(lines[-1][3] or 0) >= 12)
    print("analysis", *lines[-1][1])
    analyser.kill(const.UNKNOWN_REASON)


async def guarded():
    try:
        await drive()
    except Exception:
        traceback.print_exc()
    sys.stdout.flush()
    os._exit(0)


def starting(frame, event, _):
    """PyChess makes its own event loop, and then runs it for ever."""
    if event == "call" and frame.f_code.co_name == "run_forever":
        sys.setprofile(None)
        starting.task = asyncio.get_event_loop().create_task(guarded())


sys.argv = [pychess, "--no-version-check"]
sys.setprofile(starting)
runpy.run_path(pychess, run_name="__main__")
