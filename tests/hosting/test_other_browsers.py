"""A deal in Firefox and in WebKitGTK, which Playwright cannot drive as Debian builds them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from tests.support.waiting import until
from tools.server import ROOT

pytestmark = pytest.mark.other_browsers


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"Install {names[0]}: see docs/architecture.md"
    return found


@pytest.fixture
def display(monkeypatch):
    ours, theirs = os.pipe()
    command = [program("Xvfb"), "-displayfd", str(theirs), "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, pass_fds=[theirs]) as xvfb, os.fdopen(ours) as announced:
        os.close(theirs)
        monkeypatch.setenv("DISPLAY", f":{announced.readline().strip()}")
        yield
        xvfb.terminate()


def firefox(_request, binary=None):
    options = webdriver.FirefoxOptions()
    options.binary_location = binary or program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # It has no business anywhere but on loopback.
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def firefox_115(request):
    """The oldest that the game supports. `make test-browsers` fetches it."""
    return firefox(request, program(str(ROOT / ".tools/bin/FirefoxApp/firefox")))


def webkit(request):
    request.getfixturevalue("display")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


@pytest.fixture(params=[firefox, firefox_115, webkit])
def browser(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    driver = request.param(request)
    driver.set_window_size(1280, 800)
    yield driver
    driver.quit()


def test_a_deal_by_piles_buttons_and_keys_with_a_reload(browser, own_server, tmp_path):
    def find(selector):
        return until(lambda: browser.find_elements(By.CSS_SELECTOR, selector))[0]

    def box_of(selector):
        script = "return arguments[0].getBoundingClientRect().toJSON()"
        return browser.execute_script(script, find(selector))

    def click(selector):
        # By its place on the screen: WebKit's driver will not aim at an SVG element.
        box = box_of(selector)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        mouse = ActionBuilder(browser, duration=0)
        mouse.pointer_action.move_to_location(round(x), round(y)).click()
        mouse.perform()

    def press(keys):
        ActionChains(browser).send_keys(keys).perform()

    browser.get(f"{own_server.url}/en/?deal=617&rule=classic")
    click("#begin.due")
    for due in ["[data-source]", "[data-target]"] * 3 + ["#reveal", "#place"] * 3:
        click(due)
    find("#table[data-step='12']")
    # Each browser leaves the focus somewhere else after a click. Space must play on from all.
    for clicked in ("#undo", "#pause", "#message", "[data-pile='9']"):
        click(clicked)
        step = int(find("#table").get_attribute("data-step"))
        press(Keys.SPACE * (2 if clicked == "#pause" else 1))
        find(f"#table[data-step='{step + 1}']")
    press(Keys.SPACE + "z")
    find("#table[data-step='15']")

    browser.refresh()
    find("#table[data-step='15']")
    browser.save_screenshot(str(tmp_path / "holding.png"))
    press(Keys.SPACE * 60)
    find("#table[data-phase='stopped']")
    assert find("#result-sorted").get_attribute("textContent") == "34"
    figure, caption = box_of("#result-sorted"), box_of("#score-foot")
    assert figure["y"] + figure["height"] <= caption["y"] + 1
    browser.save_screenshot(str(tmp_path / "stopped.png"))
    assert browser.switch_to.active_element.get_attribute("id") == "result-heading"

    click("#open-menu")
    click("#menu[open] [data-opens=records]")
    assert "34 sorted" in find("#history li").text
    assert find("#records-finished").text == "1"
