"""When Python collects garbage. A full collection stalls every game."""

import asyncio
import gc

_SECONDS_BETWEEN = 900
_NEVER = 1 << 30


async def collect_seldom() -> None:
    """Young objects are still collected as they come. Never returns."""
    gc.freeze()
    gc.set_threshold(2000, 5, _NEVER)
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN)
        gc.collect()
