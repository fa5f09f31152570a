"""Makes the icons, the link preview and the README's pictures from the running game."""

import base64
import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from . import chromium
from .server import ROOT, Server

IMAGES = ROOT / "static" / "images"
# The queen of spades is in hand, and the table is part sorted.
DEAL, STEP = 12, 65


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        for size in (192, 512):
            _save(_icon(browser, size), IMAGES / f"icon-{size}.png")
        _save(_table(browser, server, 1200, 630), IMAGES / "preview.png")
        _save(_table(browser, server, 1280, 720), ROOT / "docs/images/desktop.png")
        _save(_table(browser, server, 390, 664, phone=True), ROOT / "docs/images/phone.png")
        _save(_lesson(browser, server), ROOT / "docs/images/lesson.png")


def _icon(browser: Browser, size: int) -> bytes:
    """Draw the icon with a margin, so that a launcher may crop it to any shape."""
    page = browser.new_page(viewport={"width": size, "height": size})
    source = base64.b64encode((IMAGES / "icon.svg").read_bytes()).decode()
    page.set_content(
        '<body style="margin:0;background:#123f38">'
        f'<img src="data:image/svg+xml;base64,{source}" style="display:block;width:80%;margin:10%">'
    )
    return page.screenshot()


def _table(browser: Browser, server: Server, width: int, height: int, phone: bool = False) -> bytes:
    page = browser.new_page(
        viewport={"width": width, "height": height},
        device_scale_factor=2 if phone else 1,
        color_scheme="dark" if phone else "light",
        has_touch=phone,
        reduced_motion="reduce",
    )
    page.goto(f"{server.url}/en/?deal={DEAL}&rule=classic")
    page.click("#begin")
    for _ in range(STEP):
        page.click(".due")
    page.mouse.move(0, 0)
    return page.screenshot()


def _lesson(browser: Browser, server: Server) -> bytes:
    page = browser.new_page(viewport={"width": 1024, "height": 768}, reduced_motion="reduce")
    page.goto(f"{server.url}/en/learn?read_clock=1&minutes=15&deal=617")
    page.wait_for_selector("#lesson[data-answered]")
    return page.screenshot()


def _save(png: bytes, path: Path) -> None:
    Image.open(io.BytesIO(png)).convert("RGB").save(path, optimize=True)
    print(path.relative_to(ROOT))


if __name__ == "__main__":
    main()
