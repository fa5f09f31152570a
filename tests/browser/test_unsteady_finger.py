"""Simulates an unsteady finger on every button of every scene: slides, pinches, double taps."""

import pytest

from tests.support.assistive import activate
from tests.support.scenes import IN_A_SERIES, SCENES, Setup, stage
from tests.support.thumbs import Thumbs

TABLET = Setup("tablet", "en", "light", "green", large_print=False)
SLIDE = 20
# These have the same buttons as another scene.
REPEATS = IN_A_SERIES - {"holding 4", "lesson: reading help 4"} | {
    *("a mark under a count", "the third king", "the last king", "only kings left", "an exercise"),
    *(
        "a day's start",
        "a week of deals",
        "lesson: bare clock",
        "lesson: counting in fives",
        "lesson: read rightly",
    ),
    *("lesson: set rightly", "lesson: a clock to turn, hidden"),
}
WITHOUT_SCRIPT = {"guide", "a bad link", "lesson: a bad link"}
NAMES = [name for name in SCENES if name not in REPEATS | WITHOUT_SCRIPT]

# Records each click that the page's press handling lets through. With `isStopped` it also stops the
# click, so that the scene does not change.
NOTE_CLICKS = """(isStopped) => {
  window.clicked = [];
  window.isStopped = isStopped;
  window.noting ??= !document.addEventListener("click", (event) => {
    const pressed = event.target.closest("label") ?? event.target.closest("button, a");
    // A label passes its click on to its input, and that is one press.
    const isPassedOn = !window.isStopped && pressed?.control && pressed.control !== event.target;
    if (event.detail > 0 && !isPassedOn) clicked.push(pressed ?? event.target);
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
    # Playwright's fake time also sets event timestamps, so pausing it fixes the gap between taps.
    table.page.clock.pause_at(table.page.evaluate("() => Date.now()") / 1000 + 1)
    return table, Thumbs(table, radius=12)


def buttons_in_view(page):
    return list(page.evaluate_handle(BUTTONS_IN_VIEW).get_properties().values())


def expect_only_click(table, button):
    """Waits for a click, which also shows that the page has received every earlier touch."""
    table.until(lambda: table.page.evaluate("() => clicked.length"))
    clicked = table.page.evaluate("() => clicked.map((it) => it.outerHTML.slice(0, 80))")
    assert button.evaluate("(button) => clicked.length === 1 && clicked[0] === button"), clicked
    table.page.evaluate(NOTE_CLICKS, True)
    table.page.clock.run_for(400)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.wide
def test_each_button_accepts_a_deliberate_press_once_and_ignores_a_pinch_or_a_flick(
    new_table, name
):
    table, thumbs = staged(new_table, name)
    buttons = buttons_in_view(table.page)
    assert buttons
    table.page.evaluate(NOTE_CLICKS, True)
    for index, button in enumerate(buttons):
        x, y = button.evaluate(MIDDLE)
        # Only the large buttons accept a press that slides.
        slide = SLIDE * (-1) ** index if button.get_attribute("data-large") is not None else 0
        thumbs.press(1, x, y, after=400).press(1, x + slide, y).lift(1)
        expect_only_click(table, button)
    # These come last, because a browser treats a tap just after a flick as stopping the scroll.
    for button in buttons:
        x, y = button.evaluate(MIDDLE)
        # The fingers move together, so that the page is not zoomed for the next button.
        far_y = 300 if y > 600 else 900
        thumbs.pinch((x, y), (5, far_y), ((5 + x) / 2, (far_y + y) / 2)).flick(x, y)
        activate(button)
        expect_only_click(table, button)


# Each of these scenes has buttons that put something else under the finger when pressed.
CHANGING = [
    *("start", "continue", "previous deal kept", "restart due", "a stop", "pause", "menu"),
    *("erasing", "lesson: choosing", "lesson: the minutes' keys"),
]


@pytest.mark.parametrize("name", CHANGING)
@pytest.mark.sweep
def test_the_second_tap_of_a_double_tap_does_not_press_what_the_first_brought_up(new_table, name):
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
