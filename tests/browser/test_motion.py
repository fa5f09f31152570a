import pytest
from playwright.sync_api import expect

from tests.support.table import centre, layout_at

# Notes each animation that a script starts, and holds it at its beginning when told to.
WATCH_MOTION = """
  window.moved = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    const animation = animate.apply(this, how);
    moved.push(this.id || (this.querySelector(".spark") ? "spark" : "card"));
    if (window.frozen) animation.pause();
    return animation;
  };
"""

# Where a layer shows at the start and at the end of its animation, or null if it is edge on.
WAY = """(layer) => {
  const [animation] = layer.getAnimations();
  return [0, animation.effect.getTiming().duration - 1].map((time) => {
    animation.currentTime = time;
    const { x, y, width, height } = layer.getBoundingClientRect();
    return width > 1 ? [x + width / 2, y + height / 2] : null;
  });
}"""

COUNT_TONES = """
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };
"""


@pytest.fixture
def lively(new_table):
    table = new_table(reduced_motion="no-preference")
    table.page.add_init_script(WATCH_MOTION)
    return table


def moved(table):
    return table.page.evaluate("() => moved")


def settle(table):
    """Waits until nothing moves or is about to, and forgets what has moved so far."""
    expect(table.page.locator(".moving, .awaited")).to_have_count(0)
    table.page.evaluate("() => (moved.length = 0)")
    return table


def way(table, side):
    layer = table.page.locator(f"#held-{side}")
    table.until(lambda: layer.evaluate("(each) => each.getAnimations().length"))
    return [spot and pytest.approx(tuple(spot), abs=2) for spot in layer.evaluate(WAY)]


def test_fifty_rapid_presses_leave_the_right_layout(lively):
    lively.play(12, steps=50)
    assert lively.layout() == layout_at(12, step=50)
    assert lively.press(*"z" * 9).layout() == layout_at(12, step=41)
    settle(lively)
    assert centre(lively.held.locator(".face > use").first) == pytest.approx(
        centre(lively.held), abs=4
    )
    assert lively.page.locator("#held-back").bounding_box()["width"] == 0


def test_a_card_goes_to_each_hour_in_the_deal(lively):
    lively.play(12, steps=0).until(lambda: moved(lively) == ["card"] * 12)
    expect(settle(lively).page.locator("#flights > *")).to_have_count(1)


def test_a_move_in_the_middle_of_the_deal_shows_every_pile_at_once(lively):
    lively.play(12, steps=1)
    assert lively.page.locator(".awaited").count() == 0


def test_a_card_flips_and_glides_and_undo_runs_backwards(lively):
    settle(lively.play(617, steps=0)).page.evaluate("() => (window.frozen = true)")
    source, destination = (centre(lively.pile(rank).locator(".badge")) for rank in "K4")
    hand = centre(lively.space().held)
    assert (way(lively, "back"), way(lively, "face")) == ([source, None], [None, hand])
    assert way(lively.space(), "face") == [hand, destination]
    assert way(lively.press("z"), "face") == [destination, hand]
    lively.press("z")
    assert (way(lively, "face"), way(lively, "back")) == ([hand, None], [None, source])


def test_the_hand_is_empty_while_its_card_glides_and_then_nothing_is_left(lively):
    lively.play(617, steps=1).page.evaluate("() => (window.frozen = true)")
    way(lively.space(), "face")
    assert (lively.held.is_visible(), lively.held.locator(".face").is_visible()) == (False, True)
    lively.page.evaluate("() => document.getAnimations().forEach((each) => each.finish())")
    expect(lively.held.locator(".face")).to_be_hidden()


def test_a_group_and_a_complete_deal_are_celebrated(lively):
    lively.play(12, steps=70).until(lambda: "spark" in moved(lively))
    assert moved(lively).count("spark") == 1
    # Eleven more groups, and then every pile at once.
    lively.space(34).until(lambda: moved(lively).count("spark") == 12 + 13)
    assert "resting-hands" in moved(lively)


def test_reduced_motion_moves_nothing(table):
    table.page.add_init_script(WATCH_MOTION)
    table.play(12).press("z", "z").until_saved(12, 102)
    assert moved(table) == []
    expect(table.page.locator("#hand")).to_have_css("transition-duration", "0s")


def test_the_hand_points_to_the_pile_that_is_due(table):
    hand = table.play(12, steps=1).page.locator("#hand")
    expect(hand).to_have_attribute("style", "transform: rotate(120deg) scale(1);")
    table.space(8)
    expect(hand).to_have_attribute("style", "transform: rotate(0deg) scale(1);")


def test_sound_is_off_until_it_is_turned_on(table):
    table.page.add_init_script(COUNT_TONES)
    table.play(12, steps=4)
    assert table.page.evaluate("() => tones") == 0
    table.dialog("settings").get_by_label("Sound").check()
    table.press("Escape").reload().space(3)
    assert table.page.evaluate("() => tones") == 2
