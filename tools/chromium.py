"""Finding a Chromium to drive. Run as a module, it obtains one if none is installed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_INSTALLED = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
]
_ADVICE = (
    "The browser tests need Chromium or Chrome. Install one (on Debian: sudo apt-get install "
    "chromium fonts-noto-cjk), or set CHROMIUM to its path."
)


def find(playwright: Playwright) -> str | None:
    names = [os.environ.get("CHROMIUM", ""), *_INSTALLED, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright, *arguments: str, full_browser: bool = False) -> Browser:
    # Prefer the headless shell, which opens a page sooner because it draws no browser window.
    shell = (
        None
        if full_browser or "CHROMIUM" in os.environ
        else shutil.which("chromium-headless-shell")
    )
    path = shell or find(playwright)
    if path is None:
        raise RuntimeError(_ADVICE)
    return playwright.chromium.launch(executable_path=path, args=[*ARGUMENTS, *arguments])


def obtain() -> None:
    installers = [[[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and Path("/etc/debian_version").exists():
        # When running as root on Debian, try apt first: it also installs the system libraries.
        install = [
            "apt-get",
            "install",
            "--yes",
            "chromium",
            "chromium-headless-shell",
            "fonts-noto-cjk",
        ]
        installers.insert(0, [["apt-get", "update"], install])
    with sync_playwright() as playwright:
        while find(playwright) is None:
            if not installers:
                sys.exit(_ADVICE)
            for command in installers.pop(0):
                subprocess.run(command, check=False)


if __name__ == "__main__":
    obtain()
