"""Every screen that a player meets, and the devices and settings that they meet it on."""

import random
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from playwright.sync_api import expect

from app.engine import Position, read_deal
from app.engine.cards import RANKS
from app.languages import LANGUAGES
from app.web.texts import catalogue

from .remote import Remote
from .table import CHRISTMAS

SCREENS = {
    "small phone": (320, 568),
    "phone": (390, 664),
    "landscape": (844, 340),
    "tablet": (820, 1180),
    "desktop": (1280, 720),
}
# For screen readers alone, or kept ready for a later move.
ON_THE_TABLE = (
    ".unseen, h1, .pile:not(.covered) .rank, #held:not(.holding), #flights, .rehearsed, .away"
)
BARE_NUMERALS = ".numeral:not(:nth-child(3n)) text"
_FIND = """(steps) => {
  const { dataset } = document.querySelector("#table");
  while (dataset.step < steps && document.querySelector("#result").hidden) {
    const due = dataset.held ? `[data-pile="${dataset.held[0]}"]` : "#controls";
    document.querySelector(due).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
}"""


class Scene(NamedTuple):
    """`reach` takes a new player's table there. `hides` names what is not meant to be seen."""

    reach: Callable
    hides: str = ".unseen"
    settings: tuple[str, ...] = ()


class Setup(NamedTuple):
    screen: str
    language: str
    theme: str
    look: str
    large_print: bool

    def __str__(self):
        return " ".join([*self[:4], *["large print"] * self.large_print])

    def browser_options(self):
        has_touch = self.screen != "desktop"
        return {"size": SCREENS[self.screen], "has_touch": has_touch, "color_scheme": self.theme}


def step_holding(rank, deal=12):
    """Late in the deal, when the piles have sorted cards."""
    start = Position.start(read_deal(deal))
    return next(step for step in range(103, 0, -2) if start.play_on(step).destination == rank)


def at_the_table(reach, *settings, hides=""):
    return Scene(reach, ", ".join(filter(None, [ON_THE_TABLE, hides])), settings)


def holding(rank):
    return at_the_table(lambda table: table.play(12, steps=step_holding(rank)))


def with_a_history(table):
    days = [{"deal": day, "origin": "daily"} for day in range(20261201, 20261224)]
    begun = {"deal": 20261224, "step": 9, "ended": False, "played_at": "2026-12-24T12:00:00Z"}
    return table.give(*days, begun, *range(123456001, 123456040))


def open_dialog(name, ready=""):
    def reach(table):
        with_a_history(table).play(20261225).dialog(name)
        table.page.wait_for_selector(f"#{name} {ready}")

    return Scene(reach)


def linked(table):
    """Has just entered another browser's code."""
    code = Remote(table.url).call("POST", "/link-codes").json()["code"]
    table.play(122874).dialog("data").locator("[data-opens=link]").click()
    table.page.fill("#link-text", code)
    table.press("Enter").page.wait_for_selector("#unlinking")
    expect(table.page.locator("#data-note")).to_be_in_viewport(ratio=1)


def erasing(table):
    linked(table)
    table.page.click("#erase")
    table.page.wait_for_selector("#confirm[open]")


def showing_a_code(table):
    table.visit().dialog("data").locator("#show-code").click()
    table.page.wait_for_selector("#qr")
    expect(table.page.locator("#code-note")).to_be_empty()


def a_wrong_code(table):
    table.visit().dialog("data").locator("[data-opens=link]").click()
    table.page.fill("#link-text", "BBBB-CCCC")
    refusal = catalogue(table.language)["link"]["bad_code"]
    expect(table.press("Enter").page.locator("#link-error")).to_have_text(refusal)


def a_wrong_deck(table):
    table.visit().dialog("open").get_by_role("textbox").fill("AS 2S Quen of hearts")
    table.press("Enter").page.wait_for_selector("#open-error:not(:empty)")


def details(table):
    table.play(617).page.click("#open-details")
    table.page.wait_for_selector("#details[open]")


def copying_by_hand(table):
    table.page.add_init_script("delete Navigator.prototype.share")
    table.page.add_init_script("delete Navigator.prototype.clipboard")
    table.play(617).page.locator("[data-shares=result]").first.dispatch_event("click")
    table.page.wait_for_selector("#share[open]")


def new_deal_over_a_layout(table):
    table.play(617, steps=9).page.click("#new-deal")
    table.page.wait_for_selector("#bring-back")


def finding(steps):
    """Finds each card's hour, and stops at that step or at the deal's end."""

    def reach(table):
        table.play(617, "one-restart", steps=0).page.evaluate(_FIND, steps)

    return reach


def after_a_wrong_time(table):
    table.play(617, steps=1).page.click("#times button:not([data-value='4:00'])")


def from_a_link(table):
    ways = "read_clock=1&bare_clock=1&one_tap=1"
    table.page.goto(f"{table.url}/{table.language}/?rule=full-practice&{ways}")
    return table.ready()


def a_link_for_a_class(table):
    from_a_link(table).dialog("settings").locator("[data-opens=class-link]").click()
    table.page.wait_for_selector("#class-qr path")


def the_next_morning(table):
    table.play(20261225).page.clock.set_fixed_time(CHRISTMAS + timedelta(days=1))
    table.reload()


def page_at(path):
    return Scene(lambda table: table.page.goto(f"{table.url}/{table.language}/{path}"))


SCENES = {
    "start": at_the_table(lambda table: table.visit(617)),
    "continue": at_the_table(lambda table: table.play(617, "full-practice", 18).reload()),
    **{f"holding {rank}": holding(rank) for rank in RANKS},
    "a mark under a count": at_the_table(lambda table: table.play(617, steps=17)),
    "restart due": at_the_table(lambda table: table.play(617, "one-restart", 68)),
    "previous deal kept": at_the_table(new_deal_over_a_layout),
    "finding": at_the_table(finding(3), "find_hour"),
    "finding, one tap": at_the_table(finding(3), "find_hour", "one_tap"),
    "bare clock": at_the_table(
        finding(19),
        "find_hour",
        "bare_clock",
        hides=f".pile :is(.rank, .index), {BARE_NUMERALS}",
    ),
    "reading, after a slip": at_the_table(after_a_wrong_time, "read_clock"),
    "reading, answered": at_the_table(
        lambda table: table.play(12, steps=1).page.click("[data-value='4:00']"), "read_clock"
    ),
    "from a link": at_the_table(from_a_link, hides=BARE_NUMERALS),
    "the next morning": at_the_table(the_next_morning, hides="#result-note"),
    "the last card's time": at_the_table(finding(200), "find_hour", "one_tap"),
    "a stop": at_the_table(lambda table: table.give(122874).play(617)),
    "a day's stop": at_the_table(lambda table: table.play(20261204, "one-restart")),
    "a win": at_the_table(lambda table: table.give(1).play(12)),
    "an exercise": at_the_table(lambda table: table.play(617, "full-practice")),
    "a result reopened": at_the_table(
        lambda table: table.play(617).play(1, steps=5).visit(617),
        hides="#result-note",
    ),
    "pause": Scene(lambda table: table.play(617, steps=3).press("p")),
    "menu": open_dialog("menu", "#menu-deal"),
    "settings": open_dialog("settings"),
    "a link for a class": Scene(a_link_for_a_class),
    "calendar": open_dialog("calendar", "[data-day='2026-12-01'][data-sorted]"),
    "records": open_dialog("records", "#history li"),
    "details": Scene(details),
    "copying by hand": Scene(copying_by_hand),
    "a wrong deck": Scene(a_wrong_deck),
    "linked": Scene(linked),
    "erasing": Scene(erasing),
    "showing a code": Scene(showing_a_code),
    "a wrong code": Scene(a_wrong_code),
    "guide": Scene(page_at("how-to-play").reach, ".pile:not(.covered) .rank, .layout .counts"),
    "a bad link": page_at("?deal=x"),
}


def crossing(screens_a_scene):
    """Each scene on so many screens, taken in turn, with the rest of its setup drawn by lot."""
    screens, looks = list(SCREENS), list(catalogue("en")["look"])
    for index, name in enumerate(SCENES):
        for turn in range(screens_a_scene):
            screen = screens[(index + 2 * turn) % len(screens)]
            lot = random.Random(f"{name} {screen}")
            choices = LANGUAGES, ["light", "dark"], looks, [False, False, True]
            yield name, Setup(screen, *map(lot.choice, choices))


def stage(table, name, setup):
    """Takes a browser that was opened with the setup's options to the scene."""
    scene = SCENES[name]
    chosen = {"look": setup.look, "large_print": setup.large_print}
    table.language = setup.language
    table.page.clock.set_fixed_time(CHRISTMAS)
    scene.reach(table.choose(**chosen, **dict.fromkeys(scene.settings, True)))
    table.page.mouse.move(0, 0)
    return table
