"""What the page costs a player with a long history, beside a newcomer."""

from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from tools import chromium
from tools.server import Server

from .page import phone, settle

GAMES = 20_000
ROUNDS = 9

# Version 2 of the save held every game, so it is how a browser comes to have this many.
_WRITE_OLD_GAMES = """(count) => {
  for (let deal = 1; deal <= count; deal++) {
    const data = JSON.stringify(["shuffled", 2, true, 40, 1.7e12 + deal, 1, false]);
    const check = [...data].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, 0);
    localStorage[`clock:2:game:classic:${deal}`] = `{"check":${check},"data":${data}}`;
  }
}"""


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    with Server(folder) as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        newcomer, veteran = phone(browser), phone(browser)
        veteran.goto(f"{server.url}/robots.txt")
        veteran.evaluate(_WRITE_OLD_GAMES, GAMES)
        for page in (newcomer, veteran):
            page.goto(f"{server.url}/en/")
            page.wait_for_function("() => localStorage.length < 1000", timeout=300_000)
            settle(page)
        if veteran.request.get(f"{server.url}/api/v1/games").json()["total"] != GAMES:
            raise RuntimeError("Not every game reached the server")
        for name, work in {"A load": _load, "New deal": _new_deal, "A save": _save}.items():
            times = [[_cpu(page, work) for page in (veteran, newcomer)] for _ in range(ROUNDS)]
            long, short = (median(each) for each in zip(*times, strict=True))
            yield (
                f"{name}, {GAMES:,} games",
                f"{long / short:.2f}×: {long:.0f} against {short:.0f} ms",
            )


def _cpu(page: Page, work: Callable[[Page], None]) -> float:
    """Milliseconds of the page's main thread, until what the work set off has finished."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    work(page)
    page.wait_for_timeout(1500)
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    devtools.detach()
    return 1000 * float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))


def _load(page: Page) -> None:
    page.reload()


def _new_deal(page: Page) -> None:
    page.touchscreen.tap(300, 24)


def _save(page: Page) -> None:
    with page.expect_response("**/saves"):
        page.keyboard.press("Space")
