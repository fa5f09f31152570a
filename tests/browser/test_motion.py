import pytest
from playwright.sync_api import expect

from tests.support.table import layout_at

# Presses a key and reports, in the same task, what is in flight.
FLIGHTS = """(key) => {
  document.getAnimations().forEach((animation) => animation.cancel());
  dispatchEvent(new KeyboardEvent("keydown", { key }));
  return document.getAnimations().filter(({ effect }) => effect.target.closest("#flights"))
    .map(({ effect }) =>
      effect.target.querySelector(".spark") ? "spark" : effect.getTiming().direction);
}"""

COUNT_TONES = """
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };
"""


@pytest.fixture
def lively(new_table):
    return new_table(reduced_motion="no-preference")


def test_fifty_rapid_presses_leave_the_right_layout(lively):
    lively.play(12, steps=50)
    assert lively.layout() == layout_at(12, step=50)
    assert lively.press(*"z" * 9).layout() == layout_at(12, step=41)
    expect(lively.page.locator("#flights > *")).to_have_count(0)
    expect(lively.held).to_have_css("opacity", "1")


def test_cards_are_dealt_flipped_and_flipped_back(lively):
    lively.visit(12)
    assert len(lively.page.evaluate(FLIGHTS, " ")) == 12
    assert set(lively.page.evaluate(FLIGHTS, " ")) == {"normal"}
    assert set(lively.page.evaluate(FLIGHTS, "z")) == {"reverse"}


def test_a_group_and_a_complete_deal_are_celebrated(lively):
    lively.play(12, steps=67)
    assert "spark" not in lively.page.evaluate(FLIGHTS, " ")
    lively.space()
    assert "spark" in lively.page.evaluate(FLIGHTS, " ")
    lively.space(33).page.evaluate("() => document.querySelector('#flights').replaceChildren()")
    lively.space().page.wait_for_selector("#flights .spark", state="attached")


def test_reduced_motion_moves_nothing(table):
    table.visit(12)
    assert [table.page.evaluate(FLIGHTS, key) for key in "   z"] == [[]] * 4
    expect(table.page.locator("#hand")).to_have_css("transition-duration", "0s")


def test_the_hand_points_to_the_pile_that_is_due(table):
    table.play(12, steps=1)
    hand = table.page.locator("#hand")
    assert "rotate(120deg) scale(1)" in hand.get_attribute("style")
    table.space(8)
    assert "rotate(0deg) scale(1)" in hand.get_attribute("style")


def test_sound_is_off_until_it_is_turned_on(table):
    table.page.add_init_script(COUNT_TONES)
    table.play(12, steps=4)
    assert table.page.evaluate("() => tones") == 0
    table.dialog("settings").get_by_label("Sound").check()
    table.press("Escape").reload().space(3)
    assert table.page.evaluate("() => tones") == 2
