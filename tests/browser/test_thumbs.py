"""Reveal and Place, as thumbs really press them."""

import pytest
from playwright.sync_api import expect

from tests.support.table import centre


class Thumbs:
    def __init__(self, table):
        self._screen = table.page.context.new_cdp_session(table.page)
        self._down = {}
        self.reveal, self.place = (centre(table.button(name)) for name in ("Reveal", "Place"))

    def press(self, thumb, x, y):
        kind = "touchMove" if thumb in self._down else "touchStart"
        self._down[thumb] = {"id": thumb, "x": x, "y": y}
        self._send(kind, list(self._down.values()))

    def lift(self, thumb):
        self._send("touchEnd", [self._down.pop(thumb)])

    def pinch_open(self):
        self._screen.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 2})

    def _send(self, kind, points):
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.fixture
def thumbs(phone):
    phone.play(617, steps=0)
    for name in ("Reveal", "Place"):
        phone.button(name).tap()
    phone.expect_step(2)
    return Thumbs(phone)


def test_two_thumbs_that_overlap_lose_no_move(phone, thumbs):
    for _ in range(3):
        thumbs.press(1, *thumbs.reveal)
        thumbs.press(2, *thumbs.place)
        thumbs.lift(1)
        thumbs.lift(2)
    phone.expect_layout(617, step=8)
    assert phone.focus == "reveal"


@pytest.mark.parametrize(("slide", "step"), [(35, 3), (120, 2)])
def test_a_thumb_may_slide_a_little_but_can_slide_away(phone, thumbs, slide, step):
    x, y = thumbs.reveal
    thumbs.press(1, x, y)
    thumbs.press(1, x, y - slide)
    thumbs.lift(1)
    phone.space().expect_step(step + 1)


def test_a_double_tap_does_not_fall_through_continue(phone, thumbs):
    phone.space().reload()
    for _ in range(2):
        thumbs.press(1, *thumbs.place)
        thumbs.lift(1)
    expect(phone.button("Place")).to_be_focused()
    phone.space().expect_step(4)


def test_zoomed_in_a_thumb_on_a_button_drags_the_page(phone, thumbs):
    phone.page.evaluate("() => addEventListener('touchstart', (event) => (window.last = event))")
    thumbs.pinch_open()
    phone.until(lambda: phone.page.evaluate("() => visualViewport.scale") == 2)
    phone.page.evaluate("() => document.querySelector('#reveal').scrollIntoView()")
    x, y = thumbs.reveal
    left, top = phone.page.evaluate("() => [visualViewport.offsetLeft, visualViewport.offsetTop]")
    thumbs.press(1, x - left, y - top)
    touched = "() => window.last && [last.target.id, last.defaultPrevented]"
    assert phone.until(lambda: phone.page.evaluate(touched)) == ["reveal", False]
