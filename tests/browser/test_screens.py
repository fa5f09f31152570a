"""Every screen size, in both languages."""

from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.table import centre

SIZES = [
    (320, 568),
    (360, 640),
    (390, 664),
    (568, 320),
    (844, 340),
    (768, 1024),
    (1280, 640),
    (1920, 1080),
]
# 1280 by 720 at 200% zoom.
ZOOMED = (640, 360)

MEASURE = (Path(__file__).parent.parent / "support" / "measure.js").read_text()


def overlap(a, b):
    wide = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return wide > 0 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 0


def places(seen):
    return [(round(pile["left"], 1), round(pile["bottom"], 1)) for pile in seen["piles"]]


def assert_fits(table, least_pile, insets=(0, 0, 0, 0)):
    seen, size = table.page.evaluate(MEASURE), table.page.viewport_size
    top, right, bottom, left = insets
    solid = [*seen["piles"], *seen["held"], *seen["buttons"].values()]
    for box in [seen["clock"], *solid, *seen["panels"]]:
        assert left <= box["left"] < box["right"] <= size["width"] - right
        assert top <= box["top"] < box["bottom"] <= size["height"] - bottom
    assert [pair for pair in combinations(solid, 2) if overlap(*pair)] == []
    assert not any(overlap(panel, pile) for panel in seen["panels"] for pile in seen["piles"])
    assert (seen["scrolls"], seen["missed"], seen["spilt"]) == (False, 0, [])
    assert min(min(pile["width"], pile["height"]) for pile in seen["piles"]) >= least_pile
    assert min(seen["counts"]) >= 12
    large = [seen["buttons"].get(name) for name in ("begin", "reveal", "place", "restart")]
    assert all(button["height"] >= 56 for button in large if button)
    return seen


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("size", [*SIZES, ZOOMED], ids=str)
def test_everything_fits_in_every_state_and_nothing_shifts(new_table, size, language):
    table = new_table(size=size, has_touch=size[0] < 1000)
    least_pile = 38 if size[1] <= 360 else 44
    assert_fits(table.visit(617, "one-restart", language), least_pile)
    first = assert_fits(table.space(), least_pile)
    # Holding on either side, the longest messages, and a restart due.
    for steps in (1, 1, 17, 49):
        seen = assert_fits(table.space(steps), least_pile)
        assert places(seen) == places(first)
        assert all(seen["buttons"][name] == first["buttons"][name] for name in ("place", "undo"))
    assert abs(first["buttons"]["undo"]["top"] - first["buttons"]["new-deal"]["bottom"]) > 88

    table.page.click("#new-deal")
    table.page.wait_for_selector("#bring-back")
    assert places(assert_fits(table, least_pile)) == places(first)
    assert_fits(table.play(617, language=language), least_pile)
    assert_fits(table.visit(617, language=language), least_pile)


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
def test_no_dialog_or_page_scrolls_sideways_on_the_smallest_phone(new_table, language):
    table = new_table(size=(320, 568)).play(122874, language=language)
    spill = "(element) => element.scrollWidth - element.clientWidth"
    for name in ("settings", "records", "open", "data"):
        assert table.dialog(name).evaluate(spill) == 0
        table.press("Escape")
    table.page.goto(f"{table.url}/{language}/how-to-play")
    assert table.page.locator("html").evaluate(spill) == 0
