"""Lighthouse's mobile scores: the median of three runs."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tools import chromium
from tools.server import Server

CATEGORIES = ("performance", "accessibility", "best-practices", "seo")


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    with sync_playwright() as playwright:
        browser = chromium.find(playwright) or ""
    with Server(folder) as server:
        for path in ("/en/", "/ja/", "/en/how-to-play"):
            runs = [_scores(browser, server.url + path) for _ in range(3)]
            scores = (f"{name} {median(run[name] for run in runs):.0f}" for name in runs[0])
            yield path, ", ".join(scores)


def _scores(browser: str, url: str) -> dict[str, float]:
    flags = ["--headless", *chromium.ARGUMENTS]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = [
        *(str(Path(__file__).with_name("node_modules") / ".bin" / "lighthouse"), url),
        *("--quiet", "--output=json", "--no-enable-error-reporting"),
        f"--only-categories={','.join(CATEGORIES)}",
        f"--chrome-flags={' '.join(flags)}",
    ]
    report = json.loads(subprocess.check_output(command, env=os.environ | {"CHROME_PATH": browser}))
    scores = {name: 100 * each["score"] for name, each in report["categories"].items()}
    return scores | {"machine's CPU index": report["environment"]["benchmarkIndex"]}
