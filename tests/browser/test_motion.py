import re

import pytest
from playwright.sync_api import expect

from tests.support.table import centre, layout_at

# Records each animation that a script starts, and pauses it at its start if `frozen` is set.
WATCH_MOTION = """
  window.moved = [];
  window.frozen = false;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    const animation = animate.apply(this, how);
    moved.push(this.id || (this.querySelector(".spark") ? "spark" : "card"));
    if (window.frozen) animation.pause();
    return animation;
  };
"""

# A layer's centre at the start and at the end of its animation, or null where it is edge on.
ENDPOINTS = """(layer) => {
  const [animation] = layer.getAnimations();
  return [0, animation.effect.getTiming().duration - 1].map((time) => {
    animation.currentTime = time;
    const { x, y, width, height } = layer.getBoundingClientRect();
    return width > 1 ? [x + width / 2, y + height / 2] : null;
  });
}"""


@pytest.fixture
def lively(new_table):
    table = new_table(reduced_motion="no-preference")
    table.page.add_init_script(WATCH_MOTION)
    return table


def moved(table):
    return table.page.evaluate("() => moved")


def settle(table):
    """Waits until no animation is running or pending, and clears the record of animations."""
    expect(table.page.locator(".moving, .awaited")).to_have_count(0)
    table.page.evaluate("() => (moved.length = 0)")
    return table


def endpoints(table, side):
    layer = table.page.locator(f"#{side}")
    table.until(lambda: layer.evaluate("(each) => each.getAnimations().length"))
    return [spot and pytest.approx(tuple(spot), abs=2) for spot in layer.evaluate(ENDPOINTS)]


def test_fifty_rapid_presses_leave_the_right_layout(lively):
    lively.play(12, steps=0).space(50)
    assert lively.layout() == layout_at(12, step=50)
    assert lively.press(*"z" * 9).layout() == layout_at(12, step=41)
    settle(lively)
    assert centre(lively.held.locator(".paper").first) == pytest.approx(centre(lively.held), abs=4)
    assert (
        lively.page.locator("#turning").evaluate("(back) => getComputedStyle(back).opacity") == "0"
    )


def test_dealing_animates_a_card_to_each_hour(lively):
    lively.play(12, steps=0).until(lambda: moved(lively) == ["card"] * 12)
    expect(settle(lively).page.locator("#flights > *")).to_have_count(2)


def test_a_move_during_the_dealing_animation_shows_every_pile_at_once(lively):
    lively.play(12, steps=1)
    assert lively.page.locator(".awaited").count() == 0


def test_a_card_flips_and_glides_and_undo_runs_backwards(lively):
    settle(lively.play(617, steps=0)).page.evaluate("() => (window.frozen = true)")
    source, destination = (centre(lively.pile(rank).locator(".empty")) for rank in "K4")
    hand = centre(lively.space().held)
    assert (endpoints(lively, "turning"), endpoints(lively, "held-face")) == (
        [source, None],
        [None, hand],
    )
    assert endpoints(lively.space(), "leaving") == [hand, destination]
    expect(lively.held).to_be_hidden()
    assert endpoints(lively.press("z"), "held-face") == [destination, hand]
    lively.press("z")
    assert (endpoints(lively, "leaving"), endpoints(lively, "turning")) == (
        [hand, None],
        [None, source],
    )


def test_with_one_tap_both_cards_move_and_stop_within_a_third_of_a_second(lively):
    settle(lively.play(617, steps=1).turn_on("One tap")).page.evaluate("() => (frozen = true)")
    hand, pile = centre(lively.held), centre(lively.pile("4").locator(".empty"))
    lively.space()
    assert (endpoints(lively, "leaving"), endpoints(lively, "held-face")) == (
        [hand, pile],
        [None, hand],
    )
    flip = "(face) => face.getAnimations()[0].effect.getTiming().duration"
    assert lively.page.locator("#held-face").evaluate(flip) < 333


def test_a_complete_group_sparkles_and_a_win_sends_the_cards_round_the_clock(lively):
    lively.play(12, steps=70).until(lambda: "spark" in moved(lively))
    assert moved(lively).count("spark") == 1
    settle(lively).finish().until(lambda: moved(lively).count("card") == 48)
    # No card is both in the air and on its pile.
    expect(lively.pile("3")).to_have_css("opacity", "0")
    expect(lively.pile("K")).to_have_css("opacity", "1")
    lively.press("z")
    expect(lively.page.locator("#flights > :not([id]) .face")).to_have_count(0)
    expect(lively.pile("3")).to_have_css("opacity", "1")


def test_reduced_motion_moves_nothing(table):
    table.page.add_init_script(WATCH_MOTION)
    table.play(12).until_saved(12, 104)
    expect(table.page.locator("#rays")).to_be_visible()
    assert table.page.evaluate("() => document.getAnimations().length") == 0
    table.press("z", "z").expect_finished(1)
    assert moved(table) == []
    expect(table.hand("hour")).to_have_css("transition-duration", "0s")


def test_the_hand_points_to_the_pile_that_is_due(table):
    hand = table.play(12, steps=1).hand("hour")
    expect(hand).to_have_attribute("style", re.compile(r"rotate\(120deg\)"))
    table.space(8)
    expect(hand).to_have_attribute("style", re.compile(r"rotate\(0deg\)"))
