"""Driving the page in Firefox or WebKitGTK, which Playwright cannot do with Debian's builds."""

import glob

from browsing import Person
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.ui import Select, WebDriverWait
from support import PATIENCE, peer


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = peer("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(peer("geckodriver")))


def webkit():
    options, service = webdriver.WebKitGTKOptions(), peer("WebKitWebDriver")
    options.binary_location = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(service))


class DrivenVisitor(Person):
    def __init__(self, name):
        self.driver = {"firefox": firefox, "webkit": webkit}[name]()
        self.driver.set_window_size(1100, 800)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def until(self, condition, about):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, [WebDriverException])
        return wait.until(lambda _: condition(), f"waited in vain for {about}")

    def open(self, address):
        self.driver.get(address)
        self.expect_count("body[data-engine=ready]", 1)

    def run(self, script):
        return self.driver.execute_script(f"return {script}")

    def seen(self, selector, test="true"):
        """`test` is JavaScript about the element, `it`."""
        found = f"[...document.querySelectorAll({selector!r})]"
        return self.run(f"{found}.filter((it) => it.getClientRects().length && {test})")

    def one(self, selector, test="true"):
        return self.until(lambda: self.seen(selector, test), (selector, test))[-1]

    def press(self, name):
        is_named = f"(it.getAttribute('aria-label') ?? it.innerText.trim()) === {name!r}"
        self.one("button:not(:disabled, [aria-disabled=true])", is_named).click()

    def set(self, label, value):
        found = self.one("label", f"it.innerText.trim().startsWith({label!r})")
        control = found.find_element("css selector", "input, select, textarea")
        if isinstance(value, bool):
            if control.is_selected() != value:
                control.click()
        elif control.tag_name == "select":
            Select(control).select_by_value(value)
        else:
            self.driver.execute_script("arguments[0].focus(); arguments[0].select()", control)
            webdriver.ActionChains(self.driver).send_keys(value).perform()

    def type_move(self, move):
        self.one(".entry input").send_keys(move + webdriver.Keys.ENTER)

    def tap(self, *squares):
        board = self.one("cg-board")
        side = board.rect["width"] / 8
        for square in squares:
            across, down = "abcdefgh".index(square[0]) - 3.5, 4.5 - int(square[1])
            chain = webdriver.ActionChains(self.driver, duration=0)
            chain.move_to_element_with_offset(board, across * side, down * side).click().perform()

    def text(self, selector):
        return self.one(selector).get_property("innerText")

    def count(self, selector):
        return len(self.seen(selector))

    def expect_count(self, selector, count):
        self.until(lambda: self.count(selector) == count, (selector, count))

    def expect_text(self, selector, text):
        self.one(selector, f"it.innerText.includes({text!r})")
