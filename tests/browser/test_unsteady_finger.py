"""An unsteady finger, on every button of every scene: it slides, and it taps twice."""

from contextlib import suppress

import pytest

from tests.support.scenes import IN_A_SERIES, SCENES, Setup, stage
from tests.support.thumbs import Thumbs

TABLET = Setup("tablet", "en", "light", "green", large_print=False)
SLIDE = 20
# These have the same buttons as another scene.
REPEATS = IN_A_SERIES - {"holding 4", "lesson: reading help 4"} | {
    *("a mark under a count", "the third king", "the last king", "only kings left", "an exercise"),
    *("lesson: bare clock", "lesson: counting in fives", "lesson: read rightly"),
    *("lesson: set rightly", "lesson: a clock to turn, hidden"),
}
WITHOUT_SCRIPT = {"guide", "a bad link", "lesson: a bad link"}
NAMES = [name for name in SCENES if name not in REPEATS | WITHOUT_SCRIPT]

# Notes each click that gets past the page's own guard. It may also stop it, to keep the scene.
NOTE_CLICKS = """(isStopped) => {
  window.clicked = [];
  window.isStopped = isStopped;
  window.noting ??= !document.addEventListener("click", (event) => {
    const pressed = event.target.closest("label") ?? event.target.closest("button, a");
    if (event.detail > 0) clicked.push(pressed ?? event.target);
    // The scene must stay on the page.
    if (window.isStopped || pressed?.matches("a")) event.preventDefault();
    if (window.isStopped) event.stopPropagation();
  }, { capture: true });
}"""
BUTTONS_IN_VIEW = """() => [...document.querySelectorAll("button, a, label:has(input)")].filter(
  (button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const isHit = button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return isHit && !button.querySelector("[type=range]");
  })"""
HAS_COME = """() => !document.querySelector("#lesson:not([hidden])[data-phase=loading]")"""
MIDDLE = """(button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


def staged(new_table, name):
    table = stage(new_table(**TABLET.browser_options(), is_mobile=True), name, TABLET)
    # A page's clock also dates its events, so this sets the gap between two taps.
    table.page.clock.pause_at(table.page.evaluate("() => Date.now()") / 1000 + 1)
    return table, Thumbs(table, radius=12)


def buttons_in_view(page):
    return list(page.evaluate_handle(BUTTONS_IN_VIEW).get_properties().values())


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.wide
def test_a_slide_presses_each_button_once(new_table, name):
    table, thumbs = staged(new_table, name)
    buttons, missed = buttons_in_view(table.page), []
    for turn, button in enumerate(buttons):
        table.page.evaluate(NOTE_CLICKS, True)
        x, y = button.evaluate(MIDDLE)
        # Sideways, since a slide that scrolls a long dialog is rightly no press.
        table.page.clock.run_for(400)
        thumbs.press(1, x, y, after=400).press(1, x + SLIDE * (-1) ** turn, y).lift(1)
        # The browser does not wait for the page to hear the end of a touch that slid.
        with suppress(AssertionError):
            table.until(lambda: table.page.evaluate("() => clicked.length"))
        if not button.evaluate("(button) => clicked.length === 1 && clicked[0] === button"):
            missed.append(button.evaluate("(button) => button.outerHTML.slice(0, 80)"))
    assert (len(buttons) > 0, missed) == (True, [])


# Each of these has buttons that bring something else under the finger.
CHANGING = [
    *("start", "continue", "previous deal kept", "restart due", "a stop", "pause", "menu"),
    *("erasing", "lesson: choosing", "lesson: the minutes' keys"),
]


@pytest.mark.parametrize("name", CHANGING)
@pytest.mark.sweep
def test_the_second_half_of_a_double_tap_acts_on_nothing_that_the_first_brought(new_table, name):
    table, thumbs = staged(new_table, name)
    count = len(buttons_in_view(table.page))
    for index in range(count):
        button = buttons_in_view(table.page)[index]
        if button.evaluate(
            "(it) => it.matches('.due, [data-repeats], [data-command=undo], .danger')"
        ):
            continue
        x, y = button.evaluate(MIDDLE)
        table.page.evaluate(NOTE_CLICKS, False)
        table.page.clock.run_for(400)
        thumbs.tap(x, y)
        table.until(lambda page=table.page: page.evaluate(HAS_COME))
        table.page.clock.run_for(150)
        thumbs.tap(x + 10, y + 5, after=150)
        assert table.page.evaluate("() => clicked.length") == 1, index
        table.page.context.close()
        table, thumbs = staged(new_table, name)
