"""One tap a card, Find the hour and the bare clock. tests/page has their rules."""

import pytest
from playwright.sync_api import expect

from app.engine.cards import RANKS
from tests.support.table import centre
from tests.support.thumbs import Thumbs

POSE = """(hand) => {
  const { a, b } = new DOMMatrix(getComputedStyle(hand).transform);
  return { angle: Math.round((Math.atan2(b, a) * 180) / Math.PI), length: hand.offsetHeight };
}"""


def test_one_wide_button_plays_a_complete_deal_in_53_taps(phone):
    thumbs = Thumbs(phone)
    phone.visit(12).button("Ways to play").click()
    phone.page.get_by_label("One tap a card").check()
    spot = centre(phone.press("Escape").button("Start"))
    thumbs.tap(*spot, after=1000)
    wide = phone.button("Reveal").bounding_box()
    thumbs.tap(*spot).tap(*spot, after=300)
    assert (phone.button("Place").bounding_box(), phone.button("Reveal").count()) == (wide, 0)
    for _ in range(50):
        thumbs.tap(*spot, after=300)
    assert phone.step == 103
    thumbs.tap(*spot, after=300)
    phone.expect_layout(12)


def test_find_the_hour_gives_nothing_away_until_it_is_asked(phone):
    phone.play(12, steps=8).turn_on("Find the hour").space()
    expect(phone.message).to_have_text("Queen of diamonds: find its place on the clock.")
    expect(phone.held.locator(".counts-as")).to_have_text("12")
    expect(phone.button("Show me")).to_have_attribute("aria-disabled", "false")
    expect(phone.page.locator("[data-target], .mark:visible")).to_have_count(0)
    expect(phone.page.get_by_role("img", name="Place here")).to_have_count(0)
    expect(phone.page.locator("[data-hand]:visible")).to_have_count(0)
    # On the next pile, though within a near miss of the right one.
    jack = phone.pile("J").bounding_box()
    thumbs = Thumbs(phone).tap(jack["x"] + jack["width"] - 1, jack["y"] + 20)
    expect(phone.message).to_have_text(
        "Queen of diamonds counts as 12, and goes to twelve o'clock."
    )
    expect(phone.pile("Q")).to_have_attribute("data-target", "")
    phone.space(2)
    thumbs.drag(centre(phone.held), centre(phone.pile(phone.layout()["held"][0]))).lift(1)
    phone.expect_layout(12, step=12)


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_the_arrows_are_taught_and_aim_at_a_pile_unseen(table, key):
    table.play(617, steps=0).turn_on("Find the hour").space()
    expect(table.message).to_contain_text("aim with the arrow keys")
    expect(table.page.locator(".aim-keys")).to_be_visible()
    expect(table.press(*["ArrowRight"] * 4).message).to_have_text("Aiming at four o'clock.")
    expect(table.pile("4").locator(".outline")).to_be_visible()
    assert table.press(key).step == 2
    assert table.space().press("ArrowLeft", key).step == 3
    assert table.press(key).step == 4


def test_a_placed_card_shows_its_time_with_two_hands_and_figures(table):
    table.play(617, steps=1).turn_on("Find the hour").page.click('[data-hour="4"]')
    expect(table.page.locator("#time")).to_have_text("4:00")
    expect(table.message).to_contain_text("It is four o'clock.")
    hour, minute = (table.hand(name).evaluate(POSE) for name in ("hour", "minute"))
    assert (hour["angle"], minute["angle"]) == (120, 0)
    assert 0.5 < hour["length"] / minute["length"] < 0.75
    expect(table.space().page.locator("#time")).to_be_hidden()


def test_the_bare_clock_shows_four_numerals_and_no_rank_while_a_card_is_found(table):
    table.play(12, steps=40).turn_on("Bare clock")
    ranks = table.page.locator("[data-pile] :is(.rank, .index, .pips, .frame):visible")
    expect(table.page.locator("[data-hour] text:visible")).to_have_text(["3", "6", "9", "12"])
    expect(ranks).not_to_have_count(0)
    table.space()
    expect(ranks).to_have_count(0)
    table.button("Show me").click()
    expect(ranks).not_to_have_count(0)


def by_touch(table, thumbs, rank):
    numeral = table.page.locator(f'[data-hour="{RANKS.index(rank) + 1}"]')
    thumbs.tap(*centre(table.pile(rank) if rank == "K" else numeral))


def by_drag(table, thumbs, rank):
    thumbs.drag(centre(table.held), centre(table.pile(rank))).lift(1)


def by_keys(table, _thumbs, rank):
    hour = RANKS.index(rank) + 1
    table.press(*(["ArrowRight"] * hour if hour < 7 else ["ArrowLeft"] * (14 - hour)), "Space")


@pytest.mark.parametrize("way", ["Find the hour", "Bare clock"])
@pytest.mark.parametrize("place", [by_touch, by_drag, by_keys])
def test_a_whole_deal_is_found_with_no_help(phone, place, way):
    phone.play(20261204, steps=0).turn_on(way)
    thumbs = Thumbs(phone)
    for step in range(2, 47, 2):
        place(phone, thumbs, phone.space().layout()["held"][0])
        assert phone.step == step
    expect(phone.result).to_be_visible()
