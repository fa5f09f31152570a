"""The lesson's hands, by raw touch and by key. tests/page/setting.test.js tries every time."""

import pytest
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

    def check(self):
        self.child.wait(400)
        self.thumbs.tap(*centre(self.child.button("Check")))
        return self


@pytest.fixture
def child(phone):
    return Child(phone)


@pytest.fixture
def fingers(child):
    return Fingers(child)


# Each sets 4:30, from 10:00.
METHODS = {
    "long, then a tap beside the 4": lambda it: it.drag(MARK, 0, 183).tap(116),
    "a tap on the 4, then on the 6": lambda it: it.tap(124).tap(176),
    "short to the 4, long clockwise": lambda it: it.drag(SHAFT, 300, 117).drag(MARK, 0, 180),
    "short to the 4, long backwards": lambda it: it.drag(SHAFT, 300, 123).drag(MARK, 0, -180),
    "short to its true place": lambda it: it.drag(SHAFT, 300, 139),
    "long, then short to its true place": lambda it: it.drag(MARK, 0, 177).drag(SHAFT, 315, 131),
    "long's shaft, the 6, then the 4": lambda it: it.tap(0, SHAFT).tap(180).tap(120),
}


@pytest.mark.parametrize("method", METHODS)
def test_a_right_method_is_marked_right(child, fingers, method):
    assert child.open("set_clock=1&minutes=30&deal=617").asked() == Time(4, 30)
    METHODS[method](fingers)
    assert child.hands() == Time(4, 30)
    fingers.check()
    expect(child.message).to_contain_text("Yes! It is half past four.")


@pytest.mark.parametrize("angle", [106, 134])
def test_either_half_of_an_oclocks_red_part_is_that_hour(child, fingers, angle):
    child.open("set_clock=1&deal=617")
    fingers.check().check()
    expect(child.page.locator("#wedge")).to_be_visible()
    fingers.drag(SHAFT, 300, angle).check()
    expect(child.message).to_contain_text("Yes!")


def test_a_finger_winds_the_long_hand_across_twelve_and_the_short_one_follows(child, fingers):
    child.open("set_clock=1&minutes=5&deal=617")
    assert fingers.drag(MARK, 4, -88).child.hands() == Time(9, 45)
    assert fingers.drag(MARK, -90, 421).child.hands() == Time(11, 10)
    assert fingers.drag(SHAFT, 335, 430).child.hands() == Time(2, 10)
    assert child.page.evaluate("() => scrollY") == 0


@pytest.mark.parametrize("rests_first", [True, False])
@pytest.mark.parametrize("resting_on", ["#message", "[data-hour='7']"])
def test_a_resting_finger_neither_stops_a_drag_nor_zooms(child, fingers, resting_on, rests_first):
    rest = centre(child.open("set_clock=1&minutes=15&deal=617").page.locator(resting_on))
    if rests_first:
        fingers.thumbs.press(2, *rest)
    fingers.hold(MARK, 0, 45).thumbs.press(2, *rest)
    fingers.hold(MARK, 45, 90).thumbs.lift(1, 2)
    assert (child.hands(), child.page.evaluate("() => visualViewport.scale")) == (Time(10, 15), 1)


def test_two_fingers_zoom_away_from_the_clock(child, fingers):
    x, y = centre(child.open("set_clock=1&deal=617").message)
    for apart in range(20, 140, 20):
        fingers.thumbs.press(1, x - apart, y).press(2, x + apart, y)
    fingers.thumbs.lift(1, 2)
    child.table.until(lambda: child.page.evaluate("() => visualViewport.scale") > 1.5)


def test_the_arrow_keys_and_a_screen_readers_sliders_set_the_hands(child):
    child.open("set_clock=1&minutes=15&deal=617").table.press("ArrowLeft")
    expect(child.page.get_by_role("status").last).to_have_text("The long hand points to 9.")
    short, long = (child.page.get_by_role("slider", name=name) for name in ("short", "long"))
    expect(short).to_have_attribute(
        "aria-valuetext", "The short hand has passed 9, on its way to 10."
    )
    # As TalkBack does, with no key.
    short.fill("4")
    long.focus()
    child.table.press("ArrowDown", "ArrowDown")
    expect(long).to_have_value("15")
    child.table.press("Enter")
    expect(child.message).to_contain_text("Yes! It is quarter past four.")


def test_after_the_hands_have_shown_the_way_they_are_where_the_child_left_them(child):
    child.open("set_clock=1&minutes=15&deal=617")
    for _ in range(3):
        child.give(Time(9, 15))
    child.wait(4500)
    assert child.hands() == Time(4, 15)
    # Check does not judge hands that the child has not set.
    child.button("Check").click()
    assert (child.hands(), child.answered) == (Time(9, 15), 0)
    expect(child.message).to_contain_text("Then you do it.")


def test_a_clock_to_turn_tells_its_time_until_that_is_hidden(child, fingers):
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
