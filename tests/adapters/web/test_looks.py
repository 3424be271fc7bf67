"""Every screen, at each size, for every visitor."""

import re

import pytest
from browsing import PHONE, Visitor, serious_findings

SIZES = {
    "upright": PHONE | {"color_scheme": "light"},
    "sideways": {"viewport": {"width": 740, "height": 360}, "color_scheme": "dark"},
    "desktop": {"viewport": {"width": 1280, "height": 720}, "color_scheme": "dark"},
}
BOXES = """(selector) => [...document.querySelectorAll(selector)].map(
    (part) => part.getBoundingClientRect().toJSON())"""
SCREENS = {
    "train": ".tiles",
    "train=fork": "cg-board piece",
    "learn": ".tiles",
    "learn=castling": "cg-board piece",
    "analysis": ".best li",
    "games": ".past li",
    "exercises": ".key",
}


def boxes(visitor, selector):
    return visitor.page.evaluate(BOXES, selector)


def check_screen(visitor):
    assert serious_findings(visitor) == []
    assert visitor.run("document.documentElement.scrollWidth <= innerWidth")
    if visitor.count(".stage"):
        size = visitor.page.viewport_size
        assert visitor.run("document.documentElement.scrollHeight <= innerHeight")
        assert boxes(visitor, "cg-board")[0]["width"] >= 0.7 * min(size.values())
        for box in boxes(visitor, ".stage > .board, .clock, .coach, .tools button"):
            assert box["top"] >= 0 and box["bottom"] <= size["height"] and box["height"] > 20


@pytest.mark.parametrize("size", SIZES)
def test_each_screen_fits_and_is_accessible(browser, address, size):
    with Visitor(browser, **SIZES[size]) as visitor:
        visitor.open(address)
        check_screen(visitor)
        places = boxes(visitor, ".tools button, cg-board")
        visitor.press("Pawn wars")
        for label, value in (("Start", "four"), ("Clock", "5"), ("Own position", True)):
            visitor.set(label, value)
        check_screen(visitor)
        visitor.set("Own position", False)
        visitor.press("Start")
        visitor.expect_count(".clock", 2)
        visitor.type_move("c3")
        visitor.expect_plies(2)
        visitor.switch("Coach's view", True)
        for step in "123":
            visitor.press("Hint")
            visitor.expect_text(".advice", f"Hint {step}")
        check_screen(visitor)
        assert boxes(visitor, ".tools button, cg-board") == places
        visitor.choose("Review the game")
        visitor.expect_text(".status", "The review")
        check_screen(visitor)
        for fragment, sign in SCREENS.items():
            visitor.go(fragment)
            visitor.seen(sign).first.wait_for()
            check_screen(visitor)


def luminance(css):
    parts = [int(part) / 255 for part in css.strip("rgb()").split(",")]
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    return sum(share * part for share, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_by_keyboard_alone_and_with_readable_coordinates(visitor):
    def reach(name):
        label = "document.activeElement.ariaLabel ?? document.activeElement.innerText.trim()"
        for _ in range(40):
            if visitor.run(label) == name:
                return
            visitor.page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {name}")

    def use(*names):
        for name in names:
            reach(name)
            visitor.page.keyboard.press("Enter")

    use("Chess", "Start")
    visitor.expect_count("dialog", 0)
    reach("Type a move")
    visitor.page.keyboard.type("f3\n")
    visitor.expect_plies(2)
    use("Hint")
    visitor.expect_text(".advice", "Hint 1")
    use("More", "Resign", "Yes, resign")
    visitor.expect_text(".status", "resigned")
    use("Learn")
    visitor.expect_count(".stage", 0)

    visitor.go("play")
    visitor.expect_count("coord", 16)
    inks = visitor.run(
        "[...document.querySelectorAll('coord')].map((c) => getComputedStyle(c).color)"
    )
    squares = visitor.run("getComputedStyle(document.querySelector('cg-board')).backgroundImage")
    grounds = re.findall(r"rgb\(.*?\)", squares)
    assert min(map(luminance, grounds)) + 0.05 >= 4.5 * (max(map(luminance, inks)) + 0.05)
