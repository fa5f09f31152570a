"""Moving the lesson's hands by touch and by key. tests/page/setting.test.js covers all times."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.child import Child, Time
from tests.support.table import centre
from tests.support.thumbs import Thumbs

SHAFT, NUMERAL, MARK = 0.35, 0.72, 0.88


class Fingers:
    def __init__(self, child):
        self.child = child
        self.thumbs = Thumbs(child.table, radius=12)

    def tap(self, angle, radius=NUMERAL):
        self.child.wait(400)
        self.thumbs.tap(*self.child.spot(angle, radius))
        return self

    def hold(self, radius, start, end):
        moves = max(3, abs(end - start) // 30)
        for move in range(moves + 1):
            self.thumbs.press(1, *self.child.spot(start + (end - start) * move / moves, radius))
        return self

    def drag(self, radius, start, end):
        self.hold(radius, start, end).thumbs.lift(1)
        return self

    def press(self, name):
        self.child.wait(400)
        self.thumbs.tap(*centre(self.child.button(name)))
        return self

    def check(self):
        return self.press("Check")

    def expect_hands_at(self, short, long):
        for painted, angle in zip(self.child.angles(), (short, long), strict=True):
            assert abs((painted - angle + 180) % 360 - 180) < 2, (painted, angle)
        return self


@pytest.fixture
def child(phone):
    return Child(phone)


@pytest.fixture
def fingers(child):
    return Fingers(child)


# Each method moves the short hand to 124° and the long hand to the 6, starting from 10:00.
METHODS = {
    "two taps": lambda it: it.tap(124).tap(176),
    "two drags": lambda it: it.drag(SHAFT, 300, 124).drag(MARK, 0, -183),
    "a drag of the long hand, and a tap": lambda it: it.drag(MARK, 0, 183).tap(124),
    "the long hand's button, and two taps": lambda it: it.press("The long").tap(184).tap(124),
}


@pytest.mark.parametrize("method", METHODS)
def test_the_hands_stay_where_they_are_put_until_they_are_marked_right(child, fingers, method):
    assert child.open("set_clock=1&minutes=30&deal=617").asked() == Time(4, 30)
    METHODS[method](fingers).expect_hands_at(124, 180).check()
    expect(child.message).to_contain_text("Yes! It is half past four.")
    fingers.expect_hands_at(135, 180)


def test_a_wrong_answer_is_marked_wrong_and_the_wrong_hand_is_lit(child, fingers):
    child.open("set_clock=1&minutes=5&deal=103")
    short, long = child.button("The short hand"), child.button("The long hand")
    expect(child.message).to_have_text("Make it three fifty-five.")
    expect(child.page.locator("#asked")).to_contain_text("3:55 three fifty-five")
    fingers.tap(119).check().expect_hands_at(119, 0)
    expect(child.message).to_contain_text("Move the long blue hand.")
    expect(long).to_have_attribute("aria-pressed", "true")
    fingers.tap(330).press("The short").tap(92).check().expect_hands_at(92, 330)
    expect(short).to_have_attribute("aria-pressed", "true")
    fingers.drag(SHAFT, 92, 110).check()
    expect(child.message).to_contain_text("Yes!")


def shaded(child):
    """Returns the first and the last angle at which the face is shaded."""
    picture = Image.open(BytesIO(child.page.screenshot())).convert("RGB")
    box = child.face.bounding_box()
    colours = {angle: picture.getpixel(child.spot(angle, 0.5, box)) for angle in range(360)}
    pink = [angle for angle, (red, green, blue) in colours.items() if red - 40 > green > 150 < blue]
    return pink[0], pink[-1]


def test_a_short_hand_left_on_its_numeral_gets_advice_and_then_shading(child, fingers):
    assert child.open("set_clock=1&minutes=15&deal=38").asked() == Time(3, 45)
    fingers.tap(90).tap(270).check()
    expect(child.message).to_contain_text("move the short hand on towards 4.")
    fingers.tap(200).check()
    assert shaded(child) == pytest.approx((98, 117), abs=1.5)
    fingers.tap(100, 0.5).check()
    expect(child.message).to_contain_text("Yes!")


def test_at_oclock_only_the_short_hand_can_be_moved(child, fingers):
    child.open("set_clock=1&deal=617")
    expect(child.button("The (short|long) hand")).to_have_count(0)
    fingers.drag(MARK, 0, 90).tap(133).expect_hands_at(120, 0).check()
    expect(child.message).to_contain_text("Yes!")


@pytest.mark.parametrize("rests_first", [True, False])
@pytest.mark.parametrize("resting_on", ["#message", "[data-hour='7']"])
def test_a_resting_finger_neither_stops_a_drag_nor_zooms(child, fingers, resting_on, rests_first):
    rest = centre(child.open("set_clock=1&minutes=15&deal=617").page.locator(resting_on))
    if rests_first:
        fingers.thumbs.press(2, *rest)
    fingers.hold(MARK, 0, 45).thumbs.press(2, *rest)
    fingers.hold(MARK, 45, 90).thumbs.lift(1, 2)
    fingers.expect_hands_at(300, 90)
    assert child.page.evaluate("() => visualViewport.scale") == 1


def test_two_fingers_zoom_away_from_the_clock(child, fingers):
    x, y = centre(child.open("set_clock=1&deal=617").message)
    for apart in range(20, 140, 20):
        fingers.thumbs.press(1, x - apart, y).press(2, x + apart, y)
    fingers.thumbs.lift(1, 2)
    child.table.until(lambda: child.page.evaluate("() => visualViewport.scale") > 1.5)


def test_the_arrow_keys_and_a_screen_readers_sliders_set_the_hands(child):
    child.open("set_clock=1&minutes=15&deal=617").table.press("ArrowLeft")
    expect(child.page.get_by_role("status").last).to_have_text("The long hand points to 11.")
    short, long = (child.page.get_by_role("slider", name=name) for name in ("short", "long"))
    expect(short).to_have_attribute("aria-valuetext", "The short hand points to 10.")
    child.table.press("ArrowDown")
    expect(short).to_have_attribute(
        "aria-valuetext", "The short hand has passed 9, on its way to 10."
    )
    # TalkBack sets a slider's value directly, with no key event.
    short.fill("4")
    long.focus()
    child.table.press(*["ArrowUp"] * 4)
    expect(long).to_have_value("15")
    child.table.press("Enter")
    expect(child.message).to_contain_text("Yes! It is quarter past four.")


def test_enter_checks_after_a_hands_button_is_clicked(child):
    child.open("set_clock=1&minutes=15&deal=617").button("The long hand").click()
    child.table.press("ArrowRight", "Enter")
    expect(child.message).to_contain_text("Put the short red hand just past 4.")


@pytest.fixture
def demonstration(child, fingers):
    """Gives three wrong answers at 10:00, so that the help is about to run from 4:00 to 4:15."""
    child.open("set_clock=1&minutes=15&deal=617")
    return fingers.check().check().check().expect_hands_at(120, 0)


def test_after_a_demonstration_the_hands_go_back_to_where_the_child_left_them(child, demonstration):
    child.wait(4500)
    demonstration.expect_hands_at(127.5, 90)
    child.wait(2000)
    demonstration.expect_hands_at(300, 0)


def test_during_a_demonstration_a_drag_takes_the_hand_that_is_shown(child, demonstration):
    child.wait(4500)
    demonstration.drag(MARK, 90, 180)
    child.wait(5000)
    demonstration.expect_hands_at(127.5, 180)


def test_during_a_demonstration_check_accepts_hands_that_show_the_right_time(child, demonstration):
    child.wait(4000)
    demonstration.check()
    expect(child.message).to_contain_text("Yes!")


def test_check_in_the_middle_of_a_demonstration_is_not_counted(child, demonstration):
    child.wait(2000)
    demonstration.check().expect_hands_at(300, 0)
    expect(child.message).to_contain_text("Then you do it. That was try 3.")


def test_the_free_clock_is_geared_and_has_the_same_taps_and_buttons(child, fingers):
    child.open("free_clock=1")
    # The first tap moves the long hand, and leaves the hour alone.
    fingers.tap(0).expect_hands_at(300, 0)
    fingers.press("The short").tap(120).press("The long").tap(180).expect_hands_at(135, 180)
    fingers.tap(180).expect_hands_at(135, 180)
    fingers.drag(MARK, 180, 420).expect_hands_at(155, 60)
    fingers.press("The short").tap(270).expect_hands_at(275, 60)
    expect(child.page.locator("#asked")).to_contain_text("9:10")


def test_the_free_clock_shows_its_time_until_hide_is_pressed(child, fingers):
    asked, page, requests = child.page.locator("#asked"), child.page, []
    page.on("request", lambda request: requests.append(request.url))
    child.open("free_clock=1")
    fingers.hold(MARK, 0, 330)
    expect(asked).to_contain_text("10:55 ten fifty-five five to eleven", use_inner_text=True)
    fingers.thumbs.lift(1)
    child.button("Hide").tap()
    child.button("Minutes").tap()
    page.reload()
    expect(page.locator("#fives text")).to_have_text([str(5 * five) for five in range(12)])
    expect(page.get_by_text("five to eleven")).to_be_hidden()
    assert child.hands() == Time(10, 55)
    child.button("Hide").tap()
    expect(page.get_by_text("five to eleven")).to_be_visible()
    assert [url for url in requests if "/api/" in url] == []
