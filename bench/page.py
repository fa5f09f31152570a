"""The page in Chromium: time to paint, long tasks, and how often it saves."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any, NamedTuple
from urllib.parse import quote

from playwright.sync_api import Browser, Page, sync_playwright

from app.engine import Deal
from app.engine.timeline import Timeline
from tools import chromium
from tools.server import Server

# Deal 12 comes out, so it is as long as a Classic deal can be.
_PILES_DUE = [
    f'[data-pile="{position.destination or position.source}"]'
    for position in Timeline.of(Deal.numbered(12)).positions[:-1]
]
_ONE_BUTTON = (
    '<meta name="viewport" content="width=device-width">'
    '<button autofocus style="padding: 40px" onclick="this.textContent++">0</button>'
)


class _Play(NamedTuple):
    name: str
    tap: bool = False
    piles: bool = False
    slowdown: int = 1
    latency: int = 0


_PLAYS = [
    _Play("Key"),
    _Play("Key, 400 ms network", latency=400),
    _Play("Tap", tap=True),
    _Play("Key, CPU slowed 4×", slowdown=4),
    _Play("Tap, CPU slowed 4×", tap=True, slowdown=4),
    _Play("Tap on a pile, CPU slowed 4×", tap=True, piles=True, slowdown=4),
]


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    with Server(folder) as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright, whole=True)
        for how in _PLAYS:
            yield from _play(browser, server, how)
            if not (how.latency or how.piles):
                yield from _yardstick(browser, how)


def phone(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 664}, has_touch=True, is_mobile=True)
    page.add_init_script(path=Path(__file__).with_name("observe.js"))
    return page


def settle(page: Page) -> None:
    page.wait_for_function("() => seen.playableAt && localStorage.length > 24")
    page.wait_for_load_state("networkidle")


def _play(browser: Browser, server: Server, how: _Play) -> Iterator[tuple[str, str]]:
    """A whole deal at two actions a second, with motion on, and then New deal."""
    page, saves = phone(browser), []
    page.on("request", lambda request: saves.append(request.method == "POST"))
    page.goto(f"{server.url}/en/?deal=12&rule=classic")
    settle(page)
    _hinder(page, how)
    page.keyboard.press("Space")
    page.wait_for_timeout(1500)

    buttons = _PILES_DUE if how.piles else ["#reveal", "#place"] * 52
    play = _act(page, how, buttons[:-1])
    result = _act(page, how, buttons[-1:])
    page.wait_for_selector("#result")
    # Until the celebration is over.
    page.wait_for_timeout(7500)
    saved = sum(saves)
    page.keyboard.press("Tab")
    new_deal = _act(page, how, ["#result .primary"], "Enter")
    page.context.close()

    yield how.name, f"{_summary(play)}; layout shift {play['shift']:.4f}; {saved} saves"
    for name, seen in {"the result": result, "New deal": new_deal}.items():
        yield f"  {name}", f"{seen['paints'][0]:.0f} ms; {_long_tasks(seen)}"


def _yardstick(browser: Browser, how: _Play) -> Iterator[tuple[str, str]]:
    """What the browser and the machine take by themselves: one button that counts its presses."""
    page = phone(browser)
    page.goto(f"data:text/html,{quote(_ONE_BUTTON)}")
    _hinder(page, how)
    _act(page, how, ["button"], "Enter")
    yield "  a page of one button", _summary(_act(page, how, ["button"] * 40, "Enter"))
    page.context.close()


def _hinder(page: Page, how: _Play) -> None:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": how.slowdown})
    devtools.send("Network.enable")
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", conditions | {"latency": how.latency})


def _act(page: Page, how: _Play, buttons: list[str], key: str = "Space") -> Any:
    """Taps each button, or presses the key as often, and returns what the page saw meanwhile."""
    spots = {button: page.locator(button).bounding_box() for button in set(buttons)}
    page.wait_for_timeout(480)
    page.evaluate("() => Object.assign(seen, { paints: [], tasks: [], shift: 0 })")
    for button in buttons:
        if how.tap and (spot := spots[button]):
            page.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
        else:
            page.keyboard.press(key)
        page.wait_for_timeout(480)
    seen = page.evaluate("() => seen")
    if len(seen["paints"]) != len(buttons):
        raise RuntimeError(f"{len(seen['paints'])} of {len(buttons)} presses were painted")
    return seen


def _summary(seen: Any) -> str:
    paints = seen["paints"]
    slow = quantiles(paints, n=20)[-1]
    times = f"median {median(paints):.1f}, p95 {slow:.1f}, worst {max(paints):.0f} ms"
    return f"to paint: {times}; {_long_tasks(seen)}"


def _long_tasks(seen: Any) -> str:
    return f"tasks over 50 ms: {[round(task) for task in seen['tasks']] or 'none'}"
