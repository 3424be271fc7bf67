"""How Cython compiles the core. setup.py and the page's build both read this file."""


def cython_directives(checked: bool = False) -> dict[str, int | bool]:
    return {
        "language_level": 3,
        "boundscheck": checked,
        "initializedcheck": checked,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
    }
