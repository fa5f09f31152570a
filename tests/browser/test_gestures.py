"""The table and its buttons, as thumbs and mice really press them."""

import pytest
from playwright.sync_api import expect

from tests.support.table import centre
from tests.support.thumbs import Thumbs


@pytest.fixture
def thumbs(phone):
    return Thumbs(phone)


def large_buttons(table):
    return [centre(table.page.locator(f"#{name}")) for name in ("reveal", "place")]


@pytest.mark.parametrize("first", ["Start", "Undo"])
@pytest.mark.parametrize("lifts", [(1, 2), (2, 1)], ids=str)
def test_overlapping_thumbs_lose_no_move_from_the_first_tap_on(phone, thumbs, first, lifts):
    phone.visit(617) if first == "Start" else phone.play(617, steps=1)
    thumbs.tap(*centre(phone.button(first)))
    reveal, place = large_buttons(phone)
    for _ in range(3):
        thumbs.press(1, *reveal).press(2, *place).lift(*lifts)
    phone.expect_layout(617, step=6)
    assert phone.focus == "reveal"


@pytest.mark.parametrize(("slide", "step"), [(20, 1), (40, 1), (120, 0)])
def test_a_thumb_may_slide_a_little_but_can_slide_away(phone, thumbs, slide, step):
    thumbs.tap(*centre(phone.visit(617).button("Start")))
    x, y = large_buttons(phone)[0]
    thumbs.press(1, x, y).press(1, x, y - slide).lift(1)
    assert phone.step == step


@pytest.mark.parametrize(("every", "from_top"), [(150, 10), (150, -8), (150, 45), (700, 30)])
def test_a_run_of_taps_never_presses_the_result_and_a_new_tap_does(phone, thumbs, every, from_top):
    (left, _), (right, _) = large_buttons(phone.play(122874, steps=0))
    top = phone.button("Place").bounding_box()["y"]
    for tap in range(13):
        y = top + (max(from_top, 10) if tap < 8 else from_top)
        thumbs.tap(right if tap % 2 else left, y, after=every)
    assert (phone.deal, phone.step, phone.focus) == (122874, 8, "result-heading")
    expect(phone.page.locator("#rule")).to_contain_text("Classic")
    thumbs.tap(*centre(phone.button("New deal")), after=1500)
    phone.expect_step(0)


@pytest.mark.parametrize("size", [(390, 664), (844, 340), (1280, 720)], ids=str)
def test_clicking_on_in_rhythm_leaves_the_result_and_an_aimed_click_undoes(new_table, size):
    table = new_table(size=size).play(122874, steps=6)
    undo = centre(table.button("Undo"))
    for spot in large_buttons(table) * 3:
        table.page.mouse.click(*spot)
    assert (table.deal, table.step, table.focus) == (122874, 8, "result-heading")
    table.page.mouse.dblclick(*undo)
    assert table.step == 6


def test_a_double_tap_does_not_fall_through_continue_but_the_taps_after_it_play(phone, thumbs):
    reveal, place = large_buttons(phone.play(617, steps=1))
    phone.reload()
    thumbs.tap(*place).tap(*place, after=120)
    assert (phone.step, phone.focus) == (1, "place")
    thumbs.tap(*place, after=120).tap(*reveal, after=120)
    assert phone.step == 3


def test_quick_clicks_after_continue_all_count(table):
    spots = large_buttons(table.play(617, steps=2))
    table.reload().button("Continue").click()
    for count, spot in enumerate(spots * 2, 2):
        table.page.mouse.move(*spot)
        table.page.mouse.down(click_count=count)
        table.page.mouse.up(click_count=count)
    assert table.step == 6


@pytest.mark.parametrize(("outside", "step"), [(8, 2), (15, 2), (30, 0)])
def test_a_tap_that_just_misses_the_yellow_pile_places(phone, thumbs, outside, step):
    pile = phone.play(617, steps=1).pile("4").bounding_box()
    thumbs.tap(pile["x"] + pile["width"] - 6, pile["y"] + pile["height"] + outside)
    assert phone.step == step


@pytest.mark.parametrize(("gap", "step"), [(60, 2), (220, 3)])
def test_a_finger_that_bounces_on_a_pile_does_not_reveal(phone, thumbs, gap, step):
    pile = centre(phone.play(617, steps=1).pile("4"))
    thumbs.tap(*pile).tap(*pile, after=gap)
    assert phone.step == step


@pytest.mark.parametrize(("onto", "step"), [("4", 2), ("9", 1), (None, 1)])
def test_a_mouse_drags_the_card_only_onto_its_own_pile(table, onto, step):
    table.play(617, steps=1)
    home, mouse = centre(table.held), table.page.mouse
    mouse.move(*home)
    mouse.down()
    mouse.move(*(centre(table.pile(onto)) if onto else (30, 30)), steps=4)
    assert centre(table.held) != home
    mouse.up()
    table.expect_layout(617, step=step)
    assert step == 2 or centre(table.held) == home


def test_sliding_off_a_pile_does_not_put_the_card_back(table):
    mouse = table.play(617, steps=1).page.mouse
    mouse.move(*centre(table.pile("K")))
    mouse.down()
    mouse.move(*centre(table.pile("4")))
    mouse.up()
    assert table.step == 1


def test_a_drag_from_the_blue_pile_reveals_and_carries(phone, thumbs):
    source, destination = centre(phone.play(617, steps=0).pile("K")), centre(phone.pile("4"))
    thumbs.drag(source, destination)
    phone.until(lambda: phone.step == 1 and centre(phone.held) == pytest.approx(destination, abs=2))
    thumbs.lift(1)
    phone.expect_layout(617, step=2)


def test_a_correct_drop_before_continue_places(phone, thumbs):
    phone.play(617, steps=1).reload()
    thumbs.drag(centre(phone.held), centre(phone.pile("4"))).lift(1)
    phone.expect_layout(617, step=2)


INTERRUPTIONS = {
    "a second finger": lambda phone, thumbs: thumbs.press(2, 30, 120).lift(2, 1),
    "a cancelled touch": lambda phone, thumbs: thumbs.cancel(),
    "another window": lambda phone, _: phone.page.evaluate("dispatchEvent(new Event('blur'))"),
    "keys": lambda phone, _: phone.press("z", "Space"),
}


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_an_interrupted_drag_strands_no_card(phone, thumbs, interruption):
    home = centre(phone.play(617, steps=1).held)
    thumbs.drag(home, (120, 250))
    phone.until(lambda: centre(phone.held) != home)
    INTERRUPTIONS[interruption](phone, thumbs)
    assert (phone.step, centre(phone.held)) == (1, home)
    assert centre(phone.space(2).held) == home


def test_a_click_with_no_pointer_plays_as_a_screen_readers_does(table):
    table.play(617, steps=0).pile("K").dispatch_event("click")
    table.button("Place").dispatch_event("click")
    assert table.step == 2


def test_zoomed_in_a_thumb_on_a_button_may_drag_the_page(phone, thumbs):
    reveal = phone.play(617, steps=0).button("Reveal")
    expect(reveal).to_have_css("touch-action", "none")
    thumbs.pinch_open()
    expect(reveal).to_have_css("touch-action", "manipulation")
