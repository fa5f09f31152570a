"""The page in Chromium: time to paint, long tasks, bytes, and how often it saves."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from tools import chromium
from tools.server import Server

# Deal 12 comes out, so it is as long as a Classic deal can be.
STEPS = 104


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    with Server(folder) as server, sync_playwright() as playwright:
        # Over plain HTTP by name, as on a home network, there is only gzip and no service worker.
        browser = chromium.launch(playwright, "--host-resolver-rules=MAP clock.test 127.0.0.1")
        yield from _bytes(browser, "Brotli", server.url)
        yield from _bytes(browser, "gzip", f"http://clock.test:{server.port}")
        yield from _play(browser, server, "Key")
        yield from _play(browser, server, "Key, 400 ms network", latency=400)
        yield from _play(browser, server, "Tap", tap=True)
        yield from _play(browser, server, "Key, CPU slowed 4×", slowdown=4)
        yield from _play(browser, server, "Tap, CPU slowed 4×", slowdown=4, tap=True)


def _phone(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 664}, has_touch=True, is_mobile=True)
    page.add_init_script(path=Path(__file__).with_name("observe.js"))
    return page


def _settle(page: Page) -> None:
    page.wait_for_function("() => seen.playableAt && localStorage.length > 24")
    page.wait_for_load_state("networkidle")


def _bytes(browser: Browser, name: str, url: str) -> Iterator[tuple[str, str]]:
    """Bytes on the wire, headers included, of every request made before the table is playable."""
    page = _phone(browser)
    began: dict[str, tuple[float, str]] = {}
    sizes: dict[str, int] = {}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on(
        "Network.requestWillBeSent",
        lambda sent: began.update({sent["requestId"]: (sent["wallTime"], sent["request"]["url"])}),
    )
    devtools.on(
        "Network.loadingFinished",
        lambda done: sizes.update({done["requestId"]: done["encodedDataLength"]}),
    )
    page.goto(f"{url}/en/")
    _settle(page)
    playable = page.evaluate("() => (performance.timeOrigin + seen.playableAt) / 1000")
    first = sum(sizes.get(key, 0) for key, (at, _) in began.items() if at <= playable)
    yield f"First visit until playable, {name}", f"{first / 1000:.1f} kB"

    page.goto("about:blank")
    began.clear()
    page.goto(f"{url}/en/")
    _settle(page)
    again = sum(sizes.get(key, 0) for key, (_, address) in began.items() if "/static/" in address)
    yield f"Assets on a repeat visit, {name}", f"{again} bytes"
    page.context.close()


def _play(
    browser: Browser,
    server: Server,
    name: str,
    slowdown: int = 1,
    latency: int = 0,
    tap: bool = False,
) -> Iterator[tuple[str, str]]:
    """A whole deal at two actions a second, with motion on."""
    page, saves = _phone(browser), []
    page.on("request", lambda request: saves.append(request.method == "POST"))
    page.goto(f"{server.url}/en/?deal=12&rule=classic")
    _settle(page)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    devtools.send("Network.enable")
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", conditions | {"latency": latency})
    page.keyboard.press("Space")
    page.wait_for_timeout(1500)
    spots = [page.locator(button).bounding_box() for button in ("#reveal", "#place")]

    def act(step: int) -> None:
        if tap and (spot := spots[step % 2]):
            page.touchscreen.tap(spot["x"] + 30, spot["y"] + 30)
        else:
            page.keyboard.press("Space")
        page.wait_for_timeout(480)

    page.evaluate("() => Object.assign(seen, { paints: [], tasks: [], shift: 0 })")
    for step in range(STEPS - 1):
        act(step)
    seen = page.evaluate("() => seen")
    act(STEPS - 1)
    page.wait_for_selector("#result")
    last = page.evaluate("() => seen.paints.at(-1)")
    page.context.close()

    paints, tasks = seen["paints"], seen["tasks"]
    yield (
        name,
        f"to paint: median {median(paints):.1f}, p95 {quantiles(paints, n=20)[-1]:.1f} ms, "
        f"the result {last:.0f} ms; "
        f"tasks over 50 ms: {len(tasks)}, longest {max(tasks, default=0):.0f}; "
        f"layout shift {seen['shift']:.4f}; {sum(saves)} saves",
    )
