"""`make pictures`: every scene on every screen, as contact sheets in screenshots/.

Each scene also gets the visual check, and one with faults is labelled in red. Any arguments
select only the scenes and setups whose names contain all of them.
"""

import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tools import chromium
from tools.server import ROOT, Server

from .scenes import SCREENS, TINY_SCREENS, at_their_tightest, crossing, faults_in, stage
from .table import open_table

FOLDER = ROOT / "screenshots"
SHEET = (2000, 1450)
LABEL = 24
WIDEST = 660


def pictures(browser, url, cases):
    for name, setup in cases:
        table = stage(open_table(browser, url, **setup.browser_options()), name, setup)
        faults = faults_in(table, name, setup)
        for fault in faults:
            print(f"{name}, {setup}: {fault}", flush=True)
        picture = Image.open(BytesIO(table.page.screenshot()))
        width, height = setup.size
        picture.thumbnail((min(width, WIDEST), min(height, 700)))
        yield picture, f"{name}: {setup}", "red" if faults else "black"
        table.page.context.close()


def lay_out(labelled, screen):
    width, height = labelled[0][0].width + 6, labelled[0][0].height + LABEL
    across, down = SHEET[0] // width, SHEET[1] // height
    for number, first in enumerate(range(0, len(labelled), across * down), 1):
        these = labelled[first : first + across * down]
        sheet = Image.new("RGB", (across * width, -(-len(these) // across) * height), "white")
        for index, (picture, label, colour) in enumerate(these):
            x, y = index % across * width, index // across * height
            ImageDraw.Draw(sheet).text((x + 2, y + 6), label, colour, font_size=12)
            sheet.paste(picture, (x, y + LABEL))
        sheet.save(FOLDER / f"{screen.replace(' ', '-')}-{number}.png")


def main(wanted):
    FOLDER.mkdir(exist_ok=True)
    cases = [
        (name, setup)
        for name, setup in [*crossing(range(len(SCREENS))), *at_their_tightest()]
        if all(word in f"{name}: {setup}" for word in wanted)
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        for screen in SCREENS | TINY_SCREENS:
            if these := [case for case in cases if case[1].screen == screen]:
                lay_out(list(pictures(browser, server.url, these)), screen)


if __name__ == "__main__":
    main(sys.argv[1:])
