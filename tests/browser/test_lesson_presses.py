"""The lesson with a scrolling finger, a screen reader, and a browser that blocks speech."""

import pytest

from tests.support.assistive import POINTERS, activate
from tests.support.child import Child
from tests.support.course import course_page
from tests.support.table import Table, centre
from tests.support.thumbs import Thumbs
from tests.support.voices import DEVICE_VOICES, spoken

# As in Chromium, nothing is spoken until a touch has ended as a tap.
SILENT_UNTIL_A_TAP = """
  const speak = speechSynthesis.speak;
  let hasTapped = false;
  addEventListener("click", () => (hasTapped = true), { capture: true });
  speechSynthesis.speak = (utterance) => hasTapped && speak(utterance);
"""


@pytest.mark.parametrize("pointer", POINTERS)
def test_a_screen_reader_answers_by_activating_a_numeral(table, pointer):
    child = Child(table).open("find_hour=1&deal=617")
    child.answer(2, lambda time: activate(child.button(rf"{time.hour}$"), POINTERS[pointer]))


def test_the_question_is_still_spoken_if_the_first_touch_is_a_swipe(phone):
    phone.page.add_init_script(f"{DEVICE_VOICES}; install(); {SILENT_UNTIL_A_TAP}")
    child = Child(phone).open("read_clock=1&voice=1")
    Thumbs(phone).flick(*centre(child.message)).tap(*centre(child.message))
    phone.until(lambda: child.wait(100) or phone.page.evaluate("() => spoken.length"))
    assert spoken(phone) == ["en: What time is it?"]


@pytest.mark.parametrize(
    ("activity", "answer"), [("find_hour", "[data-hour='4']"), ("read_clock", "#keys [value='4']")]
)
def test_in_a_frame_a_swipe_answers_nothing_and_a_tap_does(new_table, server, activity, answer):
    page = new_table(size=(1020, 600), has_touch=True).page
    with course_page(server.url) as course:
        page.goto(f"{course}/plain/en/learn?{activity}=1&deal=617")
    child = Child(Table(page, course), page.frame_locator("iframe")).ready()
    question, thumbs = child.message.text_content(), Thumbs(child.table)
    for swiped in (child.scope.locator(answer), child.message):
        x, y = centre(swiped)
        thumbs.drag((x, y), (x, y - 40)).press(1, x, y - 40, after=300).lift(1)
    child.table.until(lambda: page.evaluate("() => scrollY"))
    assert (child.message.text_content(), child.answered) == (question, 0)
    thumbs.tap(*centre(child.scope.locator(answer)))
    child.table.until(lambda: child.answered == 1)
