"""Raw touch, pen and mouse input on the table and its buttons."""

import pytest
from playwright.sync_api import expect

from tests.support.assistive import POINTERS, activate
from tests.support.table import centre
from tests.support.thumbs import Thumbs


@pytest.fixture
def thumbs(phone):
    return Thumbs(phone)


def large_buttons(table):
    return [centre(table.page.locator(f"#{name}")) for name in ("reveal", "place")]


@pytest.mark.wide
@pytest.mark.parametrize("first", ["Start", "Undo"])
@pytest.mark.parametrize("lifts", [(1, 2), (2, 1)], ids=str)
def test_overlapping_thumbs_lose_no_move_from_the_first_tap_on(phone, thumbs, first, lifts):
    phone.visit(617) if first == "Start" else phone.play(617, steps=1)
    thumbs.tap(*centre(phone.button(first)))
    reveal, place = large_buttons(phone)
    for _ in range(3):
        thumbs.press(1, *reveal).press(2, *place).lift(*lifts)
    phone.expect_layout(617, step=6)
    assert phone.focus == "controls"


@pytest.mark.parametrize(("slide", "step"), [(20, 1), (25, 1), (38, 0)])
def test_a_short_slide_still_presses_a_button_and_a_long_one_does_not(phone, thumbs, slide, step):
    thumbs.tap(*centre(phone.visit(617).button("Start")))
    x, y = large_buttons(phone)[0]
    thumbs.press(1, x, y).press(1, x, y - slide).lift(1)
    assert phone.step == step


@pytest.mark.wide
@pytest.mark.parametrize(("every", "from_top"), [(150, 10), (150, 45), (700, 3), (1400, 30)])
def test_continued_tapping_at_any_pace_does_not_dismiss_the_result(phone, thumbs, every, from_top):
    (left, _), (right, _) = large_buttons(phone.play(122874, steps=0))
    top = phone.button("Place").bounding_box()["y"]
    for tap in range(13):
        thumbs.tap(right if tap % 2 else left, top + from_top, after=every)
    assert (phone.deal, phone.step, phone.focus) == (122874, 8, "result-heading")


def test_tapping_new_deal_again_and_again_is_ignored_only_at_first(phone, thumbs):
    thumbs.tap(*large_buttons(phone.play(122874, steps=7).until_stocked())[1])
    new_deal, steps = centre(phone.button("New deal")), []
    for _ in range(3):
        thumbs.tap(*new_deal, after=110)
        steps.append(phone.step)
    assert steps == [8, 8, 0]
    thumbs.tap(*centre(phone.button("Back to previous deal")))
    phone.expect_layout(122874)


@pytest.mark.parametrize("size", [(390, 664), (844, 340), (1280, 720)], ids=str)
@pytest.mark.wide
def test_continued_clicking_does_not_dismiss_the_result_but_undo_still_works(new_table, size):
    table = new_table(size=size).play(122874, steps=6)
    undo = centre(table.button("Undo"))
    for spot in large_buttons(table) * 3:
        table.page.mouse.click(*spot)
    assert (table.deal, table.step, table.focus) == (122874, 8, "result-heading")
    table.page.mouse.dblclick(*undo)
    assert table.step == 6


def test_a_double_tap_on_continue_makes_no_move_but_later_taps_do(phone, thumbs):
    reveal, place = large_buttons(phone.play(617, steps=1))
    phone.space().reload()
    thumbs.tap(*reveal).tap(*reveal, after=120)
    assert (phone.step, phone.focus) == (2, "controls")
    thumbs.tap(*reveal, after=220).tap(*place, after=120)
    assert phone.step == 4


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
    thumbs.tap(pile["x"] - outside, pile["y"] + 8)
    assert phone.step == step


@pytest.mark.parametrize(("gap", "step"), [(30, 2), (60, 3)])
def test_a_finger_that_bounces_on_a_pile_does_not_reveal(phone, thumbs, gap, step):
    pile = centre(phone.play(617, steps=1).pile("4"))
    thumbs.tap(*pile).tap(*pile, after=gap)
    assert phone.step == step


@pytest.mark.parametrize(
    ("onto", "step"),
    [
        ("[data-pile='4']", 2),
        ("[data-hour='4']", 2),
        ("[data-pile='9']", 1),
        ("#kings", 0),
        ("h1", 1),
    ],
)
def test_a_drop_counts_as_a_tap_where_it_lands(table, onto, step):
    table.play(617, steps=1)
    home, mouse = centre(table.held), table.page.mouse
    mouse.move(*home)
    mouse.down()
    mouse.move(*centre(table.page.locator(onto)), steps=4)
    assert centre(table.held) != home
    mouse.up()
    table.expect_layout(617, step=step)
    assert step != 1 or centre(table.held) == home


def test_a_second_drag_from_the_blue_pile_carries_the_held_card(phone, thumbs):
    source = centre(phone.play(617, steps=0).pile("K"))
    for onto, step in [("9", 1), ("4", 2)]:
        thumbs.drag(source, centre(phone.pile(onto))).lift(1)
        assert phone.step == step


@pytest.mark.parametrize(("steps", "said"), [(0, "comes from the centre"), (1, "belongs at four")])
def test_a_drag_from_any_other_pile_says_which_pile_to_use(phone, thumbs, steps, said):
    thumbs.drag(centre(phone.play(617, steps=steps).pile("9")), centre(phone.pile("4"))).lift(1)
    expect(phone.message).to_contain_text(said)
    assert phone.step == steps


@pytest.mark.parametrize("pressed", ["[data-source]", "#reveal"])
def test_a_double_click_reveals_and_does_no_more(table, pressed):
    table.play(617, steps=2)
    table.page.mouse.dblclick(*centre(table.page.locator(pressed)))
    expect(table.message).to_contain_text("goes to")
    assert table.step == 3


def test_a_right_click_ends_a_drag_although_the_context_menu_swallows_the_release(table):
    home, mouse = centre(table.play(617, steps=1).held), table.page.mouse
    mouse.move(*home)
    mouse.down()
    mouse.move(200, 200)
    mouse.down(button="right")
    mouse.move(250, 250)
    assert (centre(table.held), table.step) == (home, 1)


@pytest.mark.parametrize("palm_first", [True, False])
def test_a_resting_palm_neither_stops_a_pen_nor_plays(phone, thumbs, palm_first):
    felt = centre(phone.play(617, steps=1).page.locator("#kings"))
    spot = centre(phone.pile("4"))
    if palm_first:
        thumbs.press(2, *felt).pen("mousePressed", *spot)
    else:
        thumbs.pen("mousePressed", *spot).press(2, *felt)
    thumbs.pen("mouseReleased", *spot).pen("mousePressed", *spot, after=200)
    thumbs.pen("mouseReleased", *spot).lift(2)
    assert phone.step == 3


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


@pytest.mark.parametrize("rests_first", [True, False])
@pytest.mark.parametrize("resting_on", ["#kings", "[data-pile='9']", "#message", "#undo"])
@pytest.mark.wide
def test_a_resting_finger_neither_stops_a_drag_nor_zooms(phone, thumbs, resting_on, rests_first):
    home, rest = centre(phone.play(617, steps=1).held), centre(phone.page.locator(resting_on))
    if rests_first:
        thumbs.press(2, *rest).press(1, *home, after=800)
    thumbs.drag(home, (120, 250)).press(2, *rest).drag((120, 250), centre(phone.pile("4")))
    thumbs.lift(1, 2)
    phone.expect_layout(617, step=2)
    assert phone.page.evaluate("() => visualViewport.scale") == 1


def test_a_slide_that_scrolls_a_dialog_presses_nothing(new_table):
    table = new_table(size=(390, 400), has_touch=True, is_mobile=True).visit()
    menu = table.dialog("menu")
    x, y = centre(table.button("Settings"))
    thumbs = Thumbs(table).drag((x, y), (x, y - 24))
    table.until(lambda: menu.evaluate("(menu) => menu.scrollTop") > 0)
    thumbs.lift(1)
    expect(menu).to_be_visible()
    expect(table.page.locator("#settings")).to_be_hidden()


@pytest.mark.parametrize("size", [(640, 280), (568, 260)], ids=str)
@pytest.mark.wide
def test_on_a_short_screen_two_taps_a_second_do_not_dismiss_the_result(new_table, size):
    table = new_table(size=size, has_touch=True, is_mobile=True).play(122874, steps=0)
    boxes = [table.button(name).bounding_box() for name in ("Reveal", "Place")]
    thumbs = Thumbs(table)
    for tap in range(14):
        box, share = boxes[tap % 2], (0.1, 0.5, 0.9)[tap % 3]
        thumbs.tap(box["x"] + box["width"] / 2, box["y"] + share * box["height"], after=500)
    assert (table.deal, table.step) == (122874, 8)


INTERRUPTIONS = {
    "a cancelled touch": lambda phone, thumbs: thumbs.cancel(),
    "another window": lambda phone, _: phone.page.evaluate("dispatchEvent(new Event('blur'))"),
    "keys": lambda phone, _: phone.press("z", "Space"),
}


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_an_interrupted_drag_returns_the_held_card_to_its_place(phone, thumbs, interruption):
    home = centre(phone.play(617, steps=1).held)
    thumbs.drag(home, (120, 250))
    phone.until(lambda: centre(phone.held) != home)
    INTERRUPTIONS[interruption](phone, thumbs)
    assert (phone.step, centre(phone.held)) == (1, home)
    # The next card is a two, which is held on the same side of the clock as this four.
    assert centre(phone.space(2).held) == home


@pytest.mark.parametrize("pointer", POINTERS)
def test_a_screen_readers_activation_acts_on_its_own_target_once(phone, pointer):
    phone.play(617, steps=0)
    for target, step in [
        ("[data-pile=K]", 1),
        ("#held", 0),
        ("#reveal", 1),
        ("[data-hour='4']", 2),
        (":focus", 3),
        (":focus", 4),
        ("#undo", 3),
    ]:
        activate(phone.page.locator(target), POINTERS[pointer])
        assert phone.step == step, target


def test_when_zoomed_in_a_thumb_on_a_button_can_pan_the_page(phone, thumbs):
    reveal = phone.play(617, steps=0).button("Reveal")
    expect(reveal).to_have_css("touch-action", "none")
    thumbs.pinch_open()
    expect(reveal).to_have_css("touch-action", "auto")


@pytest.mark.parametrize(("radius", "step"), [(0.1, 2), (60, 2), (120, 1)])
def test_a_fingertip_of_any_size_can_drag_but_the_side_of_a_hand_cannot(phone, radius, step):
    thumbs = Thumbs(phone, radius)
    thumbs.drag(centre(phone.play(617, steps=1).held), centre(phone.pile("4"))).lift(1)
    phone.expect_layout(617, step=step)


def test_a_pinch_in_settings_zooms_and_changes_no_rule(phone, thumbs):
    x, y = centre(phone.play(617, steps=3).dialog("settings").locator("#choice-one-restart"))
    thumbs.pinch((x, y), (x, y + 60), (x, y + 300))
    phone.until(lambda: phone.page.evaluate("() => visualViewport.scale") > 1)
    expect(phone.page.locator("#settings [value=classic]")).to_be_checked()
    phone.expect_layout(617, step=3)


def test_share_has_user_activation_after_a_slide(phone, thumbs):
    phone.page.add_init_script(
        "navigator.share = async () => console.log(`active: ${navigator.userActivation.isActive}`)"
    )
    x, y = centre(phone.play(122874).button("Share"))
    # Playwright's own scripts grant user activation, and opening a window consumes it.
    phone.page.evaluate("() => window.open().close()")
    with phone.page.expect_console_message(lambda line: "active" in line.text) as said:
        thumbs.press(1, x, y).press(1, x + 20, y).lift(1)
    assert said.value.text == "active: true"


@pytest.mark.parametrize(
    ("down", "up"), [("#new-deal", None), ("#undo", "#place"), ("#reveal", "#place")]
)
def test_a_mouse_that_lets_go_outside_a_button_presses_nothing(table, down, up):
    button, mouse = table.play(617, steps=3).until_stocked().page.locator(down), table.page.mouse
    x, y = centre(button)
    mouse.move(x, y)
    mouse.down()
    mouse.move(*centre(table.page.locator(up)) if up else (x, button.bounding_box()["y"] - 5))
    mouse.up()
    assert (table.deal, table.step) == (617, 3)
    assert (table.space().deal, table.step) == (617, 4)


def test_a_click_between_the_large_buttons_presses_nothing(table):
    box = table.play(617, steps=3).button("Undo").bounding_box()
    table.page.mouse.click(box["x"] + box["width"] + 3, box["y"] + 20)
    assert table.step == 3


@pytest.mark.parametrize("button", ["right", "middle"])
def test_space_plays_on_after_another_mouse_button_on_new_deal(table, button):
    table.play(617, steps=3).until_stocked().button("New deal").click(button=button)
    assert (table.space().deal, table.step) == (617, 4)


def test_a_tap_just_after_a_quick_drag_is_a_click(phone, thumbs):
    thumbs.drag(centre(phone.play(617, steps=1).held), centre(phone.pile("4"))).lift(1)
    thumbs.tap(*centre(phone.button("Menu")))
    expect(phone.page.locator("#menu")).to_be_visible()
