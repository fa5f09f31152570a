"""Compares the page's time to paint and CPU time in Chromium with those of an earlier commit."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, median, quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from tools import chromium, releases
from tools.server import Server

from . import trace

SLOWDOWN = 4
PAUSE_MS = 480
# Each run plays STEPS steps of deal 12, beginning at one of the starting steps.
STEPS, STARTING_STEPS = 24, (0, 26, 52, 78)
ENDINGS = 15

_ADVANCE = """(steps) => {
  for (let step = 0; step < steps; step++) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
  }
}"""

Samples = dict[str, list[float]]


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    earlier = releases.server_of(
        releases.unpack(releases.AGAINST, folder / "source"), folder / "earlier"
    )
    with Server(folder) as ours, earlier, sync_playwright() as playwright:
        browser = chromium.launch(playwright, full_browser=True)

        def compare(
            play: Callable[[Browser, str, int], Samples], runs: tuple[int, ...] | range
        ) -> Iterator[tuple[str, str]]:
            """Runs the two versions alternately, so that other load affects both equally."""
            now: Samples = {}
            before: Samples = {}
            for each in runs:
                for server, samples in ((ours, now), (earlier, before)):
                    for name, times in play(browser, server.url, each).items():
                        samples.setdefault(name, []).extend(times)
            return ((name, _comparison(now[name], before[name])) for name in now)

        yield from compare(_cpu_time, STARTING_STEPS)
        yield from compare(_keys, STARTING_STEPS)
        yield from compare(_taps, STARTING_STEPS)
        yield from compare(_ending, range(ENDINGS))
        drags, keys = [], []
        for step in STARTING_STEPS:
            drags += _drag(browser, ours.url)
            keys += _keys(browser, ours.url, step)["Key, slowed"]
        yield "A drag of the lesson's hand against the game's key, slowed", _comparison(drags, keys)


def phone(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 664}, has_touch=True, is_mobile=True)
    page.add_init_script(path=Path(__file__).with_name("observe.js"))
    return page


def settle(page: Page) -> None:
    page.wait_for_function("() => seen.playableAt")
    if "/learn" not in page.url:
        # The game goes on to fetch its spare deals.
        page.wait_for_function("() => localStorage.length > 24")
    page.wait_for_load_state("networkidle")


def _table_at(browser: Browser, url: str, deal: int, step: int, slowdown: int = SLOWDOWN) -> Page:
    page = phone(browser)
    page.goto(f"{url}/en/?deal={deal}&rule=classic")
    settle(page)
    page.evaluate(_ADVANCE, 1 + step)
    page.wait_for_timeout(1200)
    _slow_down(page, slowdown)
    return page


def _slow_down(page: Page, rate: int) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})


def _cpu_time(browser: Browser, url: str, step: int) -> Samples:
    page = _table_at(browser, url, 12, step, slowdown=1)
    browser.start_tracing(page=page, categories=trace.CATEGORIES)
    paints = _press(page, [None] * STEPS)
    moves = trace.moves_in(browser.stop_tracing())
    page.context.close()
    return {
        "CPU in the frame that answers a key": [move.frame for move in moves],
        "CPU in a move's raster work": [mean(move.raster for move in moves)],
        "Key, full speed": paints,
    }


def _keys(browser: Browser, url: str, step: int) -> Samples:
    with _table_at(browser, url, 12, step) as page:
        return {"Key, slowed": _press(page, [None] * STEPS)}


def _taps(browser: Browser, url: str, step: int) -> Samples:
    with _table_at(browser, url, 12, step) as page:
        return {"Tap, slowed": _press(page, ["#reveal", "#place"] * (STEPS // 2))}


def _ending(browser: Browser, url: str, _run: int) -> Samples:
    with _table_at(browser, url, 617, 66) as page:
        last = _press(page, ["#reveal", "#place"])[1:]
        page.wait_for_timeout(1500)
        return {
            "The last action, slowed tap": last,
            "New deal, slowed tap": _press(page, ["#result-new"]),
        }


def _drag(browser: Browser, url: str) -> list[float]:
    """Drags the long hand once round the clock, and returns the time to paint of each move."""
    with phone(browser) as page:
        page.goto(f"{url}/en/learn?set_clock=1&minutes=1&deal=617")
        settle(page)
        _slow_down(page, SLOWDOWN)
        screen, face = page.context.new_cdp_session(page), page.locator("#face").bounding_box()
        assert face
        for move in range(STEPS + 1):
            angle, radius = move * math.tau / STEPS, 0.42 * face["width"]
            x = face["x"] + face["width"] / 2 + radius * math.sin(angle)
            y = face["y"] + face["height"] / 2 - radius * math.cos(angle)
            kind = "touchMove" if move else "touchStart"
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
            page.wait_for_timeout(PAUSE_MS / 4)
        paints: list[float] = page.evaluate("() => seen.paints")
        return paints


def _press(page: Page, buttons: list[str] | list[None]) -> list[float]:
    """Taps each button, or for None presses Space, and returns each time to paint."""
    spots = {button: page.locator(button).bounding_box() for button in set(buttons) if button}
    page.wait_for_timeout(PAUSE_MS)
    page.evaluate("() => (seen.paints = [])")
    for button in buttons:
        if button and (spot := spots[button]):
            page.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
        else:
            page.keyboard.press("Space")
        page.wait_for_timeout(PAUSE_MS)
    paints: list[float] = page.evaluate("() => seen.paints")
    if len(paints) != len(buttons):
        raise RuntimeError(f"{len(paints)} of {len(buttons)} presses were painted")
    return paints


def _summary(times: list[float]) -> str:
    slow = f" (p95 {quantiles(times, n=20)[-1]:.1f})" if len(times) >= 20 else ""
    return f"{median(times):.1f} ms{slow}"


def _comparison(now: list[float], before: list[float]) -> str:
    return f"{median(now) / median(before):.2f}×: {_summary(now)} against {_summary(before)}"
