"""The scenes: every state of the pages that the visual checks cover, and their screen sizes."""

import random
import re
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from playwright.sync_api import expect

from app.engine import Position, read_deal
from app.engine.cards import RANKS
from app.languages import LANGUAGES
from app.web.texts import catalogue

from .child import Child
from .remote import Remote
from .seeing import faults_on
from .table import CHRISTMAS

SCREENS = {
    "small phone": (320, 568),
    "phone": (390, 664),
    "landscape": (844, 340),
    "tablet": (820, 1180),
    "desktop": (1280, 720),
    "short phone": (360, 560),
    "wide tablet": (1180, 820),
    "school screen": (1024, 768),
    "square monitor": (1280, 1024),
    "half a monitor": (960, 900),
    "projector": (1920, 1080),
}
# What a browser's bars leave of the smallest phones.
TINY_SCREENS = {"tiny phone": (320, 454), "low landscape": (640, 280), "tiny landscape": (568, 260)}
TOO_FINE_WHEN_TINY = ".counts, .crown"
_OVERFLOW = "() => document.documentElement.scrollHeight - innerHeight"
# Elements that are hidden on purpose: they are for screen readers, or are prepared for a later
# move.
ON_THE_TABLE = (
    ".unseen, h1, .pile:not(.covered) .rank, #held:not(.holding), #flights, .prerendered, .away, "
    ".at-result, .replaced, .won .counts"
)
IN_THE_LESSON = ".unseen, #lesson-title, #start-again-name, .dimmed, .faded"


class Scene(NamedTuple):
    """One state of a page.

    `reach` takes a new player's `Table` to the state, `hides` selects the elements that are hidden
    on purpose, and `settings` names the settings to turn on first.
    """

    reach: Callable
    hides: str = ".unseen"
    settings: tuple[str, ...] = ()
    # Whether the scene must fit the window, as nobody would think to scroll a table or a lesson.
    must_fit: bool = False


class Setup(NamedTuple):
    screen: str
    language: str
    theme: str
    look: str
    large_print: bool

    def __str__(self):
        return " ".join([*self[:4], *["large print"] * self.large_print])

    def browser_options(self):
        has_touch = any(kind in self.screen for kind in ("phone", "landscape", "tablet"))
        return {"size": self.size, "has_touch": has_touch, "color_scheme": self.theme}

    @property
    def size(self):
        return (SCREENS | TINY_SCREENS)[self.screen]


def step_holding(rank, deal=12):
    """Returns the last step at which a card of this rank is held, when most cards are sorted."""
    start = Position.start(read_deal(deal))
    return next(step for step in range(103, 0, -2) if start.play_on(step).destination == rank)


def at_the_table(reach, *settings, hides=""):
    return Scene(reach, ", ".join(filter(None, [ON_THE_TABLE, hides])), settings, must_fit=True)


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
    """Links the browser to another one by entering its code."""
    code = Remote(table.url).call("POST", "/link-codes").json()["code"]
    table.play(122874).dialog("data").locator("[data-opens=link]").click()
    table.page.fill("#link-text", code)
    table.press("Enter").page.wait_for_selector("#unlinking")
    expect(table.page.locator("#data-note")).to_be_in_viewport(ratio=1)


def erasing(table):
    linked(table)
    table.page.click("#erase")
    table.page.wait_for_selector("#confirm[open]")
    # The visual check covers only the top dialog, so check the one beneath it here.
    expect(table.page.locator("#data-note")).not_to_have_text(
        catalogue(table.language)["data"]["working"]
    )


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


def a_pile_turned_over(table):
    table.play(122874).pile("Q").click()
    table.page.wait_for_selector("#turned-over")


def a_real_deck(table):
    table.visit().dialog("open").locator("#open-deck").click()
    table.page.fill("#open-text", " ".join(read_deal(617).cards))
    table.page.wait_for_selector("#open-note:not(:empty)")


def a_new_best(deal, earlier):
    def reach(table):
        table.give(earlier).visit(deal).until(lambda: table.stored("records"))
        table.space().finish()

    return at_the_table(reach)


def a_week_of_deals(table):
    for deal in (20261124, 1, 20261221, 12, 20261223, 20261224, 20261225):
        table.play(deal)


def the_next_morning(table):
    table.play(20261225).page.clock.set_fixed_time(CHRISTMAS + timedelta(days=1))
    table.reload()


def lesson(query, act=lambda _child: None, hides=""):
    def reach(table):
        large_print = int(table.api("/player")["settings"]["large_print"])
        act(Child(table).open(f"{query}&deal=617&large_print={large_print}"))

    return Scene(reach, ", ".join(filter(None, [IN_THE_LESSON, hides])), must_fit=bool(query))


def slipping(times, **off_by):
    def act(child):
        asked = child.asked()
        for _ in range(times):
            child.give(asked.off_by(**off_by))

    return act


def a_round_with_slips(child):
    for _ in range(5):
        child.give(child.asked().off_by(hours=1))
        child.answer()
    child.answer(7)


def leaving_the_short_hand_behind(times):
    def act(child):
        while (asked := child.asked()).minute <= 30:
            child.answer()
        for _ in range(times):
            child.set_hands(30 * asked.hour, 6 * asked.minute)

    return act


def turning(child):
    child.drag(0.85, 0, 100, 222)
    child.page.click("#show-minutes")


def a_class_link(child):
    child.page.click("#open-class-link")
    child.page.wait_for_selector("#class-qr path")


def page_at(path):
    return Scene(lambda table: table.go_to(f"{table.url}/{table.language}/{path}"))


HELPED = {
    "finding": "find_hour=1",
    "reading": "read_clock=1&minutes=15",
    "setting": "set_clock=1&minutes=15",
}
SCENES = {
    "start": at_the_table(lambda table: table.visit(617)),
    "continue": at_the_table(lambda table: table.play(617, "full-practice", 18).reload()),
    **{f"holding {rank}": holding(rank) for rank in RANKS},
    "a mark under a count": at_the_table(lambda table: table.play(617, steps=17)),
    "restart due": at_the_table(lambda table: table.play(617, "one-restart", 68)),
    "previous deal kept": at_the_table(new_deal_over_a_layout),
    "the third king": at_the_table(lambda table: table.play(122874, steps=6)),
    "the last king": at_the_table(lambda table: table.play(617, steps=67)),
    "one tap": at_the_table(lambda table: table.play(617, steps=2), "one_tap"),
    "the next morning": at_the_table(the_next_morning),
    "a week of deals": at_the_table(a_week_of_deals),
    "a stop": a_new_best(617, earlier=122874),
    "a day's stop": at_the_table(lambda table: table.play(20261204, "one-restart")),
    "a win": a_new_best(12, earlier=1),
    "an exercise": at_the_table(lambda table: table.play(617, "full-practice")),
    "a day's start": at_the_table(lambda table: table.play(617, steps=5).visit(20261204)),
    "a result reopened": at_the_table(lambda table: table.play(617).play(1, steps=5).visit(617)),
    "a pile turned over": at_the_table(a_pile_turned_over, hides="[data-pile], #score, .numeral"),
    "only kings left": at_the_table(lambda table: table.play(12, steps=102)),
    "another rule in play": at_the_table(lambda table: table.play(617, "full-practice", 3)),
    "back to the chosen rule": at_the_table(
        lambda table: table.play(617, "one-restart", 3).until_stocked().page.click("#new-deal")
    ),
    "pause": Scene(lambda table: table.play(617, steps=3).press("p")),
    "menu": open_dialog("menu", "#menu-deal"),
    "settings": open_dialog("settings"),
    "calendar": open_dialog("calendar", "[data-day='2026-12-01'][data-sorted]"),
    "records": open_dialog("records", "#history li"),
    "details": Scene(details),
    "copying by hand": Scene(copying_by_hand),
    "a wrong deck": Scene(a_wrong_deck),
    "a real deck": Scene(a_real_deck),
    "linked": Scene(linked),
    "erasing": Scene(erasing),
    "showing a code": Scene(showing_a_code),
    "a wrong code": Scene(a_wrong_code),
    "guide": Scene(page_at("how-to-play").reach, ".pile:not(.covered) .rank, .layout .counts"),
    "a bad link": page_at("?deal=x"),
    "lesson: choosing": lesson(""),
    "lesson: a class's link": lesson("", a_class_link),
    "lesson: a bad link": page_at("learn?minutes=10"),
    "lesson: finding": lesson("find_hour=1", lambda child: child.answer(3)),
    "lesson: bare clock": lesson(
        "read_clock=1&bare_clock=1", lambda child: child.answer(5), ".minor"
    ),
    "lesson: half past": lesson("read_clock=1&minutes=30", lambda child: child.press("4")),
    "lesson: the minutes' keys": lesson(
        "read_clock=1&minutes=1", lambda child: child.press("4", "5")
    ),
    **{
        f"lesson: {activity} help {stage}": lesson(query, slipping(stage, hours=1))
        for activity, query in HELPED.items()
        for stage in (1, 2, 3, 4)
    },
    "lesson: counting in fives": lesson("read_clock=1&minutes=5", slipping(2, minutes=10)),
    "lesson: read rightly": lesson("read_clock=1&minutes=1", slipping(1), "#keys, #editing"),
    "lesson: setting": lesson("set_clock=1&minutes=1"),
    "lesson: set rightly": lesson("set_clock=1&minutes=5", slipping(1), "#hand-controls"),
    "lesson: a round": lesson("read_clock=1&minutes=5", lambda child: child.answer(12)),
    "lesson: a round to try again": lesson("find_hour=1", a_round_with_slips),
    "lesson: a clock to turn": lesson("free_clock=1", turning),
    "lesson: a clock to turn, hidden": lesson(
        "free_clock=1", lambda child: child.page.click("#cover"), "#asked"
    ),
    "lesson: setting an o'clock": lesson("set_clock=1"),
    **{
        f"lesson: after half past help {stage}": lesson(
            "set_clock=1&minutes=15", leaving_the_short_hand_behind(stage)
        )
        for stage in (1, 2)
    },
}


# Scenes that are near copies of each other. Between them, a series covers the screens anyway.
IN_A_SERIES = {name for name in SCENES if re.search(r"^holding |help \d$", name)}


def crossing(rotations):
    """Yields each scene with one setup for each index in `rotations`.

    The screens rotate through the scenes, so that each screen gets every kind of scene. The
    language, theme, look and Large print are chosen by a seeded random generator.
    """
    screens, looks = list(SCREENS), list(catalogue("en")["look"])
    for index, name in enumerate(SCENES):
        for rotation in rotations:
            screen = screens[(index + 3 * rotation) % len(screens)]
            dice = random.Random(f"{name} {screen}")
            choices = LANGUAGES, ["light", "dark"], looks, [False, True]
            yield name, Setup(screen, *map(dice.choice, choices))


WORDIEST = ["start", "a stop", "a day's stop", "a pile turned over", "a win", "a result reopened"]


def at_their_tightest():
    """Yields the wordiest scenes in Large print on the tightest screens, which chance may miss."""
    for index, screen in enumerate([*TINY_SCREENS, "school screen", "projector"]):
        for offset, name in enumerate(WORDIEST):
            yield name, Setup(screen, LANGUAGES[(index + offset) % 2], "light", "green", True)
    yield "records", Setup("small phone", "ja", "light", "green", True)


def stage(table, name, setup):
    """Brings a browser to a scene. It must have been opened with the setup's options."""
    scene = SCENES[name]
    chosen = {"look": setup.look, "large_print": setup.large_print}
    table.language = setup.language
    table.page.clock.set_fixed_time(CHRISTMAS)
    scene.reach(table.choose(**chosen, **dict.fromkeys(scene.settings, True)))
    if table.result.is_visible():
        table.page.wait_for_selector("#recent > div", state="attached")
    table.page.mouse.move(0, 0)
    return table


def faults_in(table, name, setup):
    """Returns the visual faults of a scene that `stage` has set up."""
    scene = SCENES[name]
    if setup.screen in TINY_SCREENS:
        faults = faults_on(table.page, f"{scene.hides}, {TOO_FINE_WHEN_TINY}", smallest_type=10)
    else:
        faults = faults_on(table.page, scene.hides)
    if scene.must_fit and table.page.evaluate(_OVERFLOW) > 1:
        faults.append("It does not fit the window")
    return faults
