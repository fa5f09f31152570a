"""Every screen size, in both languages."""

from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.table import centre

SIZES = [
    *((320, 568), (360, 640), (390, 664), (568, 320), (844, 340)),
    *((768, 1024), (820, 1180), (1024, 768), (1280, 640), (1920, 1080)),
    # 1280 by 720 at 200% zoom, and what a browser's bars leave of a small phone.
    *((640, 360), (320, 454), (800, 280)),
]
# A window, and the browser's font size. The last is a phone at 200% zoom.
LARGE_TEXT = [((1280, 590), 24), ((1280, 720), 32), ((390, 664), 32), ((195, 332), 16)]

SPILLING_RANKS = """() => [...document.querySelectorAll(".index, [data-hour] text")]
  .filter((text) => {
    const [{ x, width }, half] = [text.getBBox(), text.closest("[data-hour]") ? 10 : 50];
    return x < -half || x + width > half;
  })
  .map((text) => text.textContent)"""
MEASURE = (Path(__file__).parent.parent / "support" / "measure.js").read_text()


def overlap(a, b):
    wide = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return wide > 0 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 0


def overlapping(boxes):
    return [pair for pair in combinations(boxes, 2) if overlap(*pair)]


def places(seen):
    return [(round(pile["left"], 1), round(pile["bottom"], 1)) for pile in seen["piles"]]


def measured(table):
    return table.page.evaluate(MEASURE)


def assert_fits(table, least_pile, insets=(0, 0, 0, 0)):
    seen, size = measured(table), table.page.viewport_size
    top, right, bottom, left = insets
    solid = [*seen["piles"], *seen["held"], *seen["buttons"].values(), *seen["words"]]
    for box in [seen["clock"], *solid]:
        assert left <= box["left"] < box["right"] <= size["width"] - right
        assert top <= box["top"] < box["bottom"] <= size["height"] - bottom
    assert overlapping([*solid, *seen["score"]]) == []
    assert overlapping([*seen["held"], *seen["numerals"]]) == []
    assert (seen["scrolls"], seen["covered"], seen["spilt"]) == (False, [], [])
    assert min(min(pile["width"], pile["height"]) for pile in seen["piles"]) >= least_pile
    assert min(seen["counts"]) >= (12 if least_pile >= 38 else 10)
    if seen["held"]:
        for part in ("rank", "suit"):
            assert seen["held_" + part] >= 1.3 * seen["pile_" + part]
    large = [seen["buttons"].get(name) for name in ("begin", "reveal", "place", "restart")]
    assert all(button["height"] >= 56 for button in large if button)
    return seen


def set_font_size(table, pixels):
    devtools = table.page.context.new_cdp_session(table.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_everything_fits_in_every_state_and_nothing_shifts(new_table, size, language):
    table = new_table(size=size, has_touch=size[0] < 1000)
    least_pile = {280: 34, 454: 37}.get(size[1], 38 if size[1] <= 360 else 44)
    assert_fits(table.visit(617, "one-restart", language), least_pile)
    first = assert_fits(table.space(), least_pile)
    # A four, a ten and a court card in hand, the longest messages, and a restart due.
    held = set()
    for steps in (1, 1, 2, 15, 2, 47):
        seen = assert_fits(table.advance(steps), least_pile)
        held |= {(card["left"], card["top"]) for card in seen["held"]}
        assert places(seen) == places(first)
        assert all(seen["buttons"][name] == first["buttons"][name] for name in ("place", "undo"))
    assert len(held) == 1
    assert abs(first["buttons"]["undo"]["top"] - first["buttons"]["new-deal"]["bottom"]) > 70

    assert places(assert_fits(table.reload(), least_pile)) == places(first)
    table.page.click("#new-deal")
    table.page.wait_for_selector("#bring-back")
    assert places(assert_fits(table, least_pile)) == places(first)
    table.page.click("#bring-back")
    table.expect_step(68)
    ended = assert_fits(table.finish(), least_pile)
    assert places(ended) == places(first)
    assert ended["buttons"]["result-undo"] == pytest.approx(first["buttons"]["undo"], abs=1)
    were_there = [first["buttons"][name] for name in ("reveal", "place")]
    assert overlapping([*were_there, *ended["buttons"].values()]) == []

    # The fullest ending: a finished deal that is opened over a part-played one.
    table.play(1, "one-restart", 5, language).visit(617, "one-restart", language)
    expect(table.message).not_to_be_empty()
    assert {"result-replay", "result-back"} <= assert_fits(table, least_pile)["buttons"].keys()


@pytest.mark.parametrize("family", ["DejaVu Serif", "Noto Sans CJK JP", "monospace"])
@pytest.mark.parametrize("size", [(360, 640), (1280, 720)], ids=str)
def test_the_table_and_the_score_hold_under_any_font(new_table, size, family):
    def restyle(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=f"{reply.text()}*{{font-family:{family}!important}}")

    table = new_table(size=size).give({"deal": 122874, "rule": "one-restart"})
    table.page.route("**/play.css", restyle)
    assert_fits(table.play(617, "one-restart", steps=19), 44)
    assert_fits(table.finish(), 44)
    assert table.page.evaluate(SPILLING_RANKS) == []
    for text in table.page.locator("#score b, [data-hour='1'] text, .index").all()[:8]:
        expect(text).to_have_css("font-variant-numeric", "lining-nums")


def test_a_tablet_has_type_and_dialogs_to_match_its_table(new_table):
    table = new_table(size=(820, 1180), has_touch=True).play(617, steps=1)
    sizes = measured(table)["type"]
    assert (sizes["message"] >= 22, sizes["undo"] >= 16) == (True, True)
    assert table.dialog("records").bounding_box()["width"] >= 0.8 * 820


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (820, 1180), (390, 664)], ids=str)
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


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(("size", "font"), [((320, 568), 16), *LARGE_TEXT], ids=str)
def test_every_state_and_dialog_can_be_read_and_reached_in_large_text(
    new_table, size, font, language
):
    table = new_table(size=size)
    set_font_size(table, font)
    table.give(1, 2, 3, 4, 5).visit(617, "one-restart", language)
    for steps in (0, 2, 67, 40):
        seen = measured(table.advance(steps))
        assert seen["font"] == font
        assert (overlapping(seen["buttons"].values()), seen["spilt"]) == ([], [])
        assert all(0 <= box["left"] < box["right"] <= size[0] for box in seen["buttons"].values())
        in_play = [seen["buttons"].get(name) for name in ("undo", "place", "pause")]
        assert all(box["bottom"] <= size[1] for box in in_play if box)

    spill = "(element) => element.scrollWidth - element.clientWidth"
    for name in ("details", "menu", "settings", "records", "calendar", "open", "data"):
        table.page.locator(f"[data-opens={name}]").first.dispatch_event("click")
        assert table.page.wait_for_selector(f"#{name}[open]").evaluate(spill) == 0, name
        table.press("Escape")
    table.page.goto(f"{table.url}/{language}/how-to-play")
    assert table.page.locator("html").evaluate(spill) == 0


def test_a_phones_header_has_no_deal_number_and_the_longest_rule_on_one_line(new_table):
    table = new_table(size=(320, 568)).visit(123456789, "full-practice")
    assert "123456789" not in table.page.inner_text("main")
    assert table.page.locator("header").bounding_box()["height"] == 44


@pytest.mark.parametrize(("device", "theme"), [("light", "Dark"), ("dark", "Light")])
def test_a_chosen_theme_is_there_before_any_script_has_arrived(new_table, device, theme):
    table = new_table(color_scheme=device).visit()
    colours = {"light": "rgb(244, 239, 227)", "dark": "rgb(19, 22, 21)"}
    page = table.page.locator("html")
    expect(page).to_have_css("background-color", colours[device])
    table.turn_on(theme).page.route("**/*.js", lambda route: route.abort())
    for path in ("", "how-to-play"):
        table.page.goto(f"{table.url}/en/{path}")
        expect(page).to_have_css("background-color", colours[theme.lower()])
    expect(table.page.locator("meta[name=darkreader-lock]")).to_have_count(1)


def test_a_browser_that_is_too_old_gets_a_plain_sentence(table):
    """Made old by being told of a unit that no browser knows."""

    def age(route):
        route.fulfill(response=(reply := route.fetch()), body=reply.text().replace("1dvh", "1old"))

    expect(table.visit().page.locator("#too-old")).to_be_hidden()
    table.page.route("**/static/**/{play.css,main.js}", age)
    table.page.reload()
    expect(table.page.get_by_text("This browser is too old")).to_be_visible()
    expect(table.page.locator("#line")).to_have_css("opacity", "0")
