"""Sizes and positions on the play screen, and screens and fonts that the scenes leave out."""

from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.scenes import ON_THE_TABLE
from tests.support.seeing import faults_on
from tests.support.table import centre

# Window sizes, each with the minimum width of its piles. The last four are what a browser's bars
# leave of a phone, and 640 by 360 is a desktop at 200% zoom.
SIZES = {
    (320, 568): 44,
    (360, 640): 44,
    (1024, 768): 44,
    (1920, 1080): 44,
    (568, 320): 38,
    (640, 360): 38,
    (375, 553): 44,
    (320, 454): 37,
    (800, 280): 33,
    (640, 280): 33,
}
# Each is a window size and the browser's font size. The last is a phone at 200% zoom.
LARGE_TEXT = [((1280, 590), 24), ((1280, 720), 32), ((390, 664), 32), ((195, 332), 16)]
MEASURE = (Path(__file__).parent.parent / "support" / "measure.js").read_text()


def overlap(a, b):
    wide = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return wide > 0 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 0


def places(seen):
    return [(round(pile["left"], 1), round(pile["bottom"], 1)) for pile in seen["piles"]]


def measured(table):
    return table.page.evaluate(MEASURE)


def assert_fits(table, least_pile, insets=(0, 0, 0, 0)):
    seen, size = measured(table), table.page.viewport_size
    top, right, bottom, left = insets
    for box in [seen["clock"], *seen["buttons"].values()]:
        assert left <= box["left"] < box["right"] <= size["width"] - right
        assert top <= box["top"] < box["bottom"] <= size["height"] - bottom
    assert not seen["scrolls"]
    assert seen["piles"][0]["width"] >= least_pile
    for part in ("rank", "suit") if seen["held"] else ():
        assert seen["held_" + part] >= 1.3 * seen["pile_" + part]
    large = [seen["buttons"].get(name) for name in ("begin", "reveal", "place", "restart")]
    assert all(button["height"] >= 56 for button in large if button)
    return seen


def assert_seen(table):
    """Asserts that the table is readable, with a minimum font size that suits the screen.

    A pile of under 42 px has no room for 12 px counts. At 200% zoom, 6 px is painted as 12.
    """
    smallest = 12 if table.pile("K").bounding_box()["width"] >= 42 else 10
    is_zoomed = table.page.viewport_size["width"] < 200
    assert faults_on(table.page, ON_THE_TABLE, 6 if is_zoomed else smallest) == []


def set_font_size(table, pixels):
    devtools = table.page.context.new_cdp_session(table.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.wide
def test_nothing_shifts_from_the_start_to_the_result(new_table, size):
    table = new_table(size=size, device_scale_factor=2 if min(size) < 500 else 1)
    table.language = ["en", "ja"][list(SIZES).index(size) % 2]
    start = assert_fits(table.visit(617, "one-restart"), SIZES[size])
    first = assert_fits(table.space(), SIZES[size])
    # These steps reach a four, a ten and a court card in hand, and then a restart.
    for steps in (1, 18, 2, 47):
        seen = assert_fits(table.advance(steps), SIZES[size])
        assert places(seen) == places(start)
        assert all(seen["buttons"][name] == first["buttons"][name] for name in ("place", "undo"))
    assert_seen(table)
    ended = assert_fits(table.finish(), SIZES[size])
    assert_seen(table)
    assert places(ended) == places(start)
    assert ended["buttons"]["result-undo"] == pytest.approx(first["buttons"]["undo"], abs=1)
    were_there = [first["buttons"][name] for name in ("reveal", "place")]
    assert not any(overlap(*pair) for pair in product(were_there, ended["buttons"].values()))


def test_a_phones_counts_and_numerals_and_its_results_buttons_are_large(phone):
    playing = measured(phone.play(617, steps=1))
    assert (playing["count"] >= 14, playing["numeral"] >= 17) == (True, True)
    ended = measured(phone.finish())
    heights = {box["height"] for name, box in ended["buttons"].items() if "result" in name}
    assert min(heights) >= 44
    heading = phone.result.get_by_role("heading").bounding_box()
    assert heading["y"] >= ended["clock"]["bottom"]


@pytest.mark.parametrize("family", ["DejaVu Serif", "Noto Sans CJK JP", "monospace"])
@pytest.mark.wide
def test_the_table_and_the_score_are_readable_in_any_font(new_table, family):
    def restyle(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=f"{reply.text()}*{{font-family:{family}!important}}")

    table = new_table(size=(360, 640))
    table.give({"deal": 122874, "rule": "one-restart"}).page.route("**/play.css", restyle)
    assert_seen(table.play(617, "one-restart", steps=19))
    assert_seen(table.finish())
    for text in table.page.locator("#score b, [data-hour='1'] text, .index").all()[:8]:
        expect(text).to_have_css("font-variant-numeric", "lining-nums")


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)], ids=str)
@pytest.mark.wide
def test_a_desktops_settings_leave_the_table_in_view(new_table, size):
    table = new_table(size=size).play(617, steps=1)
    before = table.page.locator("#cloth").screenshot()
    settings = table.dialog("settings").bounding_box()
    assert settings["x"] >= measured(table)["clock"]["right"]
    spot = (100, 300)
    after = table.page.locator("#cloth").screenshot()
    assert len({Image.open(BytesIO(each)).getpixel(spot) for each in (before, after)}) == 1


def test_a_tablet_has_larger_text_and_dialogs(new_table):
    table = new_table(size=(820, 1180), has_touch=True).play(617, steps=1)
    sizes = measured(table)["type"]
    assert (sizes["message"] >= 22, sizes["undo"] >= 16) == (True, True)
    assert table.dialog("records").bounding_box()["width"] >= 0.8 * 820


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (820, 1180), (390, 664)], ids=str)
@pytest.mark.wide
def test_zooming_in_makes_nothing_smaller(new_table, size):
    table, before = new_table(size=size).play(617, steps=1), {}
    for zoom in [zoom for zoom in (1, 1.25, 1.5, 2, 3, 4) if size[0] / zoom >= 195]:
        table.page.set_viewport_size(
            {"width": round(size[0] / zoom), "height": round(size[1] / zoom)}
        )
        seen = measured(table)
        widths = {part: seen[part][0]["width"] for part in ("piles", "held", "numerals")}
        now = {name: zoom * each for name, each in (widths | seen["type"]).items()}
        # The window's size is rounded to whole pixels.
        assert {name: zoom for name in before if now[name] < 0.99 * before[name]} == {}
        before = before or now


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("size", [(390, 664), (1280, 720)], ids=str)
@pytest.mark.wide
def test_large_print_enlarges_all_text_and_still_fits(new_table, size, language):
    table = new_table(size=size).play(617, "one-restart", 19, language)
    usual = measured(table)["type"]
    table.dialog("settings").locator("[name=large_print]").check()
    large = assert_fits(table.press("Escape"), 44)["type"]
    assert [name for name in usual if large[name] < 1.1 * usual[name]] == []
    expect(table.page.locator(".pile .face:not(.plain)")).to_have_count(0)
    assert_fits(table.finish(), 44)


@pytest.mark.parametrize(
    ("size", "insets"), [((390, 844), (47, 0, 34, 0)), ((844, 340), (0, 47, 21, 47))], ids=str
)
@pytest.mark.wide
def test_everything_is_clear_of_notches(new_table, size, insets):
    table = new_table(size=size, has_touch=True, is_mobile=True)
    named = dict(zip(("top", "right", "bottom", "left"), insets, strict=True))
    emulation = table.page.context.new_cdp_session(table.page)
    emulation.send("Emulation.setSafeAreaInsetsOverride", {"insets": named})
    assert_fits(table.play(617, steps=1), 38, insets)
    assert_fits(table.finish(), 38, insets)


def test_turning_the_phone_lays_the_table_out_again(phone):
    phone.play(617, steps=1).page.set_viewport_size({"width": 844, "height": 340})
    assert_fits(phone, 38)


def test_fast_taps_neither_zoom_nor_select_and_pinching_is_allowed(phone):
    phone.play(617, steps=0)
    for target in (phone.message, phone.pile("9")):
        phone.page.mouse.dblclick(*centre(target))
    assert phone.page.evaluate("() => getSelection().toString()") == ""
    expect(phone.page.locator("main")).to_have_css("touch-action", "manipulation")
    viewport = phone.page.get_attribute("meta[name=viewport]", "content")
    assert "user-scalable" not in viewport
    assert "maximum-scale" not in viewport


@pytest.mark.parametrize(("size", "font"), LARGE_TEXT, ids=str)
@pytest.mark.wide
def test_every_state_and_dialog_can_be_read_and_reached_in_large_text(new_table, size, font):
    table = new_table(size=size, device_scale_factor=3 if size[0] < 300 else 1)
    language = ["en", "ja"][LARGE_TEXT.index((size, font)) % 2]
    set_font_size(table, font)
    seen = measured(table.give(1, 2, 3, 4, 5).play(617, "one-restart", 68, language))
    assert seen["font"] == font
    assert all(seen["buttons"][name]["bottom"] <= size[1] for name in ("undo", "place", "pause"))
    assert_seen(table)
    assert_seen(table.finish())

    spill = "(element) => element.scrollWidth - element.clientWidth"
    for name in ("details", "menu", "settings", "records", "calendar", "open", "data"):
        table.page.locator(f"[data-opens={name}]").first.dispatch_event("click")
        assert table.page.wait_for_selector(f"#{name}[open]").evaluate(spill) == 0, name
        table.press("Escape")
    table.go_to(f"{table.url}/{language}/how-to-play")
    assert table.page.locator("html").evaluate(spill) == 0


def test_a_phones_header_has_no_deal_number_and_the_longest_rule_on_one_line(new_table):
    table = new_table(size=(320, 568)).visit(123456789, "full-practice")
    assert "123456789" not in table.page.inner_text("main")
    assert table.page.locator("header").bounding_box()["height"] == 44


@pytest.mark.parametrize(("device", "theme"), [("light", "Dark"), ("dark", "Light")])
def test_a_chosen_theme_applies_before_any_script_has_loaded(new_table, device, theme):
    table = new_table(color_scheme=device).visit()
    colours = {"light": "rgb(244, 239, 227)", "dark": "rgb(19, 22, 21)"}
    page = table.page.locator("html")
    expect(page).to_have_css("background-color", colours[device])
    table.turn_on(theme).page.route("**/*.js", lambda route: route.abort())
    for path in ("", "how-to-play"):
        table.go_to(f"{table.url}/en/{path}")
        expect(page).to_have_css("background-color", colours[theme.lower()])
        bars = (
            "(all) => all.flatMap((it) => (matchMedia(it.media).matches ? it.dataset.scheme : []))"
        )
        assert table.page.locator("meta[name=theme-color]").evaluate_all(bars) == [theme.lower()]
    expect(table.page.locator("meta[name=darkreader-lock]")).to_have_count(1)


def test_a_browser_that_is_too_old_gets_a_plain_sentence(table):
    """Simulates an old browser by making the feature test use a unit that no browser knows."""

    def age(route):
        route.fulfill(response=(reply := route.fetch()), body=reply.text().replace("1dvh", "1old"))

    expect(table.visit().page.locator("#too-old")).to_be_hidden()
    table.page.route("**/static/**/{play.css,main.js}", age)
    table.page.reload()
    expect(table.page.get_by_text("This browser is too old")).to_be_visible()
    expect(table.page.locator("#line")).to_have_css("opacity", "0")


SMALLEST_IN_PANEL = """() => Math.min(...[...document.querySelectorAll("main *")]
  .filter((it) => !it.closest("#cloth, #over-cloth") && it.checkVisibility())
  .filter((it) => [...it.childNodes].some((node) => node.data?.trim()))
  .map((it) => parseFloat(getComputedStyle(it).fontSize)))"""


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.wide
def test_large_print_on_a_school_screen_is_at_least_18_px(new_table, language):
    table = new_table(size=(1024, 768)).choose(large_print=True)
    sizes = [table.visit(20261204, "one-restart", language).page.evaluate(SMALLEST_IN_PANEL)]
    sizes.append(table.space().advance(46).page.evaluate(SMALLEST_IN_PANEL))
    table.finish().page.wait_for_selector("#recent small")
    assert min(*sizes, table.page.evaluate(SMALLEST_IN_PANEL)) >= 18


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1366, 650), (1920, 1080)], ids=str)
@pytest.mark.wide
def test_in_large_print_on_a_wide_screen_undo_stays_in_place_at_the_result(new_table, size):
    table = new_table(size=size).choose(large_print=True)
    for deal, language in product((12, 617), ("en", "ja")):
        undo = measured(table.play(deal, steps=1, language=language))["buttons"]["undo"]
        ended = assert_fits(table.finish(), 44)
        assert ended["buttons"]["result-undo"] == pytest.approx(undo, abs=1), (deal, language)
        table.press(*"z" * 4)


def test_a_phones_start_has_its_own_row_under_the_extras(phone):
    extras = phone.visit(617).page.locator("#start .tile")
    expect(extras).to_have_text(["How to play", "Today's deal", "One tap a card", "Large print"])
    assert phone.button("Start").bounding_box()["width"] > 370
    phone.button("One tap a card").tap()
    phone.button("Start").tap()
    assert phone.space(2).step == 3


@pytest.mark.parametrize("size", [(320, 568), (844, 340)], ids=str)
@pytest.mark.wide
def test_the_other_language_is_in_sight_when_settings_opens(new_table, size):
    settings = new_table(size=size).visit().dialog("settings")
    expect(settings.get_by_role("link", name="日本語")).to_be_in_viewport(ratio=1)


def test_choose_a_deal_raises_no_keyboard_on_a_touch_screen(phone, table):
    expect(table.visit().dialog("open").get_by_role("textbox")).to_be_focused()
    expect(phone.visit().dialog("open").get_by_role("textbox")).not_to_be_focused()
