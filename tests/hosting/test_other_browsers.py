"""Both pages in Firefox and WebKitGTK, which Playwright cannot drive as Debian builds them."""

import math
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from tests.support.course import course_page
from tests.support.desktop import program
from tests.support.network import Network
from tests.support.waiting import until
from tools.server import ROOT, Server

pytestmark = pytest.mark.other_browsers


def firefox(_request, binary=None):
    options = webdriver.FirefoxOptions()
    options.binary_location = binary or program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # Turn DNS off, so that Firefox can reach nothing but loopback.
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def firefox_115(request):
    """The oldest Firefox that the game supports. `make test-browsers` fetches it."""
    return firefox(request, program(str(ROOT / ".tools/bin/FirefoxApp/firefox")))


def webkit(request):
    request.getfixturevalue("display")
    # With no GPU, WebKit's painting threads crash Mesa's software driver in about half of all runs.
    request.getfixturevalue("monkeypatch").setenv("WEBKIT_SKIA_ENABLE_CPU_RENDERING", "1")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Window:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector))[0]

    def box_of(self, selector):
        script = "return arguments[0].getBoundingClientRect().toJSON()"
        return self.driver.execute_script(script, self.find(selector))

    def spot(self, selector, angle=0, radius=0):
        """Returns the point at an angle from twelve and at a share of the element's radius."""
        box = self.box_of(selector)
        reach = radius * box["width"] / 2
        x = box["x"] + box["width"] / 2 + reach * math.sin(math.radians(angle))
        y = box["y"] + box["height"] / 2 - reach * math.cos(math.radians(angle))
        return round(x), round(y)

    def click(self, selector, angle=0, radius=0):
        # Click by coordinates, because WebKit's driver cannot target an SVG element.
        mouse = ActionBuilder(self.driver, duration=0)
        mouse.pointer_action.move_to_location(*self.spot(selector, angle, radius)).click()
        mouse.perform()

    def press(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()


@pytest.fixture(params=[firefox, firefox_115, webkit])
def browser(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    driver = request.param(request)
    driver.set_window_size(1280, 800)
    yield driver
    driver.quit()


def test_a_deal_by_piles_buttons_and_keys_with_a_reload(browser, own_server, tmp_path):
    window = Window(browser)
    browser.get(f"{own_server.url}/en/?deal=617&rule=classic")
    until(window.find("#begin").is_displayed)
    window.click("#begin")
    for due in ["[data-source]", "[data-target]"] * 3 + ["#reveal", "#place"] * 3:
        window.click(due)
    window.find("#table[data-step='12']")
    # Browsers differ in where a click leaves the focus. Space must play on in all of them.
    for clicked in ("#undo", "#pause", "#message", "[data-pile='9']"):
        window.click(clicked)
        step = int(window.find("#table").get_attribute("data-step"))
        window.press(Keys.SPACE * (2 if clicked == "#pause" else 1))
        window.find(f"#table[data-step='{step + 1}']")
    window.press(Keys.SPACE + "z")
    window.find("#table[data-step='15']")

    browser.refresh()
    window.find("#table[data-step='15']")
    browser.save_screenshot(str(tmp_path / "holding.png"))
    window.press(Keys.SPACE * 60)
    window.find("#table[data-phase='stopped']")
    assert window.find("#result-sorted").get_attribute("textContent") == "34"
    figure, caption = window.box_of("#result-sorted"), window.box_of("#score-foot")
    assert figure["y"] + figure["height"] <= caption["y"] + 1
    browser.save_screenshot(str(tmp_path / "stopped.png"))
    assert browser.switch_to.active_element.get_attribute("id") == "result-heading"

    window.click("#open-menu")
    window.click("#menu[open] [data-opens=records]")
    assert "34 sorted" in window.find("#history li").text
    assert window.find("#records-finished").text == "1"


def test_the_hands_are_set_with_the_mouse(browser, own_server, tmp_path):
    window = Window(browser)
    browser.get(f"{own_server.url}/en/learn?set_clock=1&minutes=5&deal=617")
    for answered in range(2):
        window.find(f"#lesson[data-answered='{answered}']")
        hour, minute = (int(window.find(f"#asked-{part}").text) for part in ("hour", "minutes"))
        window.click("#face", angle=30 * hour + minute / 2, radius=0.72)
        window.click("#face", angle=6 * minute, radius=0.9)
        browser.save_screenshot(str(tmp_path / "set.png"))
        window.click("#check")
    window.find("#lesson[data-answered='2']")


def test_a_child_who_mashes_the_keys_breaks_nothing(browser, own_server):
    window = Window(browser)
    browser.get(f"{own_server.url}/en/learn?read_clock=1&minutes=5&deal=617")
    window.find("#lesson[data-answered='0']")
    window.press("9" * 200 + Keys.BACKSPACE * 4 + "4:10" + Keys.ENTER)
    window.find("#lesson[data-answered='1']")
    window.click("#to-chooser")
    until(window.find("#start").is_displayed)


@pytest.mark.parametrize("proxy", ["none", "passes Host", "changes Host"])
@pytest.mark.parametrize("browser", [webkit], indirect=True)
def test_the_lesson_works_in_a_sandboxed_frame(browser, tmp_path, proxy):
    with Server(tmp_path, CLOCK_TRUSTED_PROXIES="1") as server, Network(server) as network:
        network.changes_host = proxy == "changes Host"
        with course_page(server.url if proxy == "none" else network.url) as course:
            window = Window(browser)
            browser.get(f"{course}/sandboxed/en/learn?set_clock=1&deal=617")
            browser.switch_to.frame(window.find("iframe"))
            window.find("#lesson[data-answered='0']")
            assert (window.find("#asked-hour").text, window.find("#unsupported").text) == ("4", "")
