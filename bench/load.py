"""Measures a first visit until the table is playable: round trips, requests, bytes and time."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tools import chromium
from tools.server import Server

from .page import phone, settle

LATENCY = 400


@dataclass
class _Request:
    began: float
    ended: float = float("inf")
    size: int = 0


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    with Server(folder) as server, sync_playwright() as playwright:
        # Over plain HTTP by name, as on a home network, there is only gzip and no service worker.
        browser = chromium.launch(playwright, "--host-resolver-rules=MAP clock.test 127.0.0.1")
        home = f"http://clock.test:{server.port}"
        for name, url in {
            "/en/, Brotli": f"{server.url}/en/",
            "/ja/, gzip": f"{home}/ja/",
            "/, gzip": f"{home}/",
            "A deal's link, gzip": f"{home}/en/?deal=617&rule=classic",
            "The lesson, gzip": f"{home}/ja/learn?read_clock=1",
        }.items():
            page = phone(browser)
            yield name, _visit(page, url)
            page.goto("about:blank")
            yield "  again", _visit(page, url)
            page.context.close()


def _visit(page: Page, url: str) -> str:
    """Loads a page and summarises its requests.

    Bytes are counted on the wire, with headers. The round trips are the longest chain of requests
    in which each begins after the previous one has ended.
    """
    sent: dict[str, _Request] = {}
    redirected: list[_Request] = []
    devtools = page.context.new_cdp_session(page)
    offsets: list[float] = []

    def began(event: dict[str, Any]) -> None:
        offsets.append(event["wallTime"] - event["timestamp"])
        if earlier := sent.get(event["requestId"]):
            earlier.ended, earlier.size = (
                event["timestamp"],
                event["redirectResponse"]["encodedDataLength"],
            )
            redirected.append(earlier)
        sent[event["requestId"]] = _Request(event["timestamp"])

    def ended(event: dict[str, Any]) -> None:
        request = sent[event["requestId"]]
        request.ended, request.size = event["timestamp"], event["encodedDataLength"]

    devtools.on("Network.requestWillBeSent", began)
    devtools.on("Network.loadingFinished", ended)
    devtools.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", unlimited | {"latency": LATENCY})
    page.goto(url)
    settle(page)
    devtools.detach()

    origin, took = page.evaluate("() => [performance.timeOrigin / 1000, seen.playableAt / 1000]")
    playable = origin + took - offsets[0]
    made = [each for each in [*redirected, *sent.values()] if each.size and each.began <= playable]
    trips, reached = 0, 0.0
    for request in sorted(made, key=lambda each: each.ended):
        if reached <= request.began and request.ended <= playable:
            trips, reached = trips + 1, request.ended
    size = sum(request.size for request in made) / 1000
    return f"{trips} round trips, {len(made)} requests, {size:.1f} kB, {took:.2f} s at {LATENCY} ms"
