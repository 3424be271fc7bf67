"""Pawnstorm with a tuning build's core, and a UCI option for each margin: engine.py CORE"""

import importlib.util
import sys
from pathlib import Path

_LEAST_SHARE, _MOST_SHARE = 0.25, 2.5
"""Of a margin's value. It never reaches zero, as some are divisors."""


def main() -> None:
    path = Path(sys.argv.pop(1))
    name = f"pawnstorm.engine.core.{path.name.partition('.')[0]}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    core = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(core)

    # Only now, so that they find this core.
    from pawnstorm import __main__
    from pawnstorm.uci import options

    class Margin(options.Option):
        def parse(self, text: str) -> options.Value:
            core.set_margin(self.name, value := super().parse(text))
            return value

    for margin, value in core.MARGINS.items():
        low, high = sorted(round(share * value) or value for share in (_LEAST_SHARE, _MOST_SHARE))
        options.OPTIONS += (Margin(margin, value, (low, high)),)
    __main__.main()


if __name__ == "__main__":
    main()
