"""The ways to play, and the link that carries them. tests/page has their rules."""

import re

import pytest
import segno
from playwright.sync_api import expect

from app.engine.cards import RANKS
from tests.support.table import centre
from tests.support.thumbs import Thumbs

TYPE_SIZE = "(text) => parseFloat(getComputedStyle(text).fontSize)"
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
    show_me, place = (phone.button(name).bounding_box() for name in ("Show me", "Place"))
    assert show_me["y"] + show_me["height"] <= place["y"]
    expect(phone.page.locator(".due")).to_have_count(0)
    expect(phone.page.locator("[data-target], .mark:visible")).to_have_count(0)
    expect(phone.page.get_by_role("img", name="Place here")).to_have_count(0)
    expect(phone.page.locator("[data-hand]:visible")).to_have_count(0)
    # On the next pile, though within a near miss of the right one.
    jack = phone.pile("J").bounding_box()
    thumbs = Thumbs(phone).tap(jack["x"] + jack["width"] - 1, jack["y"] + 20)
    expect(phone.message).to_have_text("That is eleven o'clock. Try again!")
    expect(phone.page.locator("[data-target]")).to_have_count(0)
    thumbs.tap(*centre(phone.pile("5")))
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
    assert table.space().press("ArrowLeft", key, "ArrowLeft", key).step == 3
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


def times(table):
    return table.page.get_by_role("button", name=re.compile(r"^\d+:\d\d$"))


def test_read_the_clock_asks_with_the_hands_alone_and_the_right_time_turns_the_card(phone):
    phone.choose(read_clock=True).play(617, steps=1)
    expect(times(phone)).to_have_count(3)
    expect(phone.page.locator("#held .face, [data-target], #time:visible")).to_have_count(0)
    expect(phone.held).to_have_accessible_name("In hand: a card, face down")
    expect(phone.message).to_contain_text("The short hand points to 4, and the long hand to 12.")
    assert phone.hand("hour").evaluate(POSE)["angle"] == pytest.approx(120, abs=5)

    thumbs, wrong = Thumbs(phone), times(phone).filter(has_not_text="4:00").first
    thumbs.tap(*centre(wrong))
    expect(phone.message).to_contain_text(f"Not {wrong.inner_text()}. Look at the short hand")
    expect(wrong).to_have_attribute("aria-disabled", "true")
    # The second tap is a bounce, which must not press whatever has come under it.
    right = centre(phone.button("4:00"))
    thumbs.tap(*right).tap(*right, after=120)
    expect(phone.message).to_have_text("Yes, it is four o'clock! Four of hearts goes there.")
    expect(phone.held.locator(".index")).to_have_text("4")
    expect(phone.pile("4").locator(".mark")).to_be_visible()
    thumbs.tap(*centre(phone.button("Place")))
    phone.expect_layout(617, step=2)


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_whole_deal_is_read_by_keys(table, key):
    table.choose(read_clock=True, one_tap=True).play(20261204, steps=1)
    while held := table.layout()["held"]:
        if held[0] != "K":
            place = times(table).all_inner_texts().index(f"{RANKS.index(held[0]) + 1}:00")
            table.press(*["ArrowRight"] * (place + 1), key)
        table.press(key)
    table.expect_layout(20261204)


def test_a_links_ways_hold_for_its_tab_alone_and_change_no_setting(phone):
    phone.choose(find_hour=True).visit()
    own = phone.api("/player")["settings"]
    phone.page.goto(f"{phone.url}/en/?rule=full-practice&read_clock=1&large_print=1")
    expect(phone.message).to_have_text("This link turned on Read the clock and Large print.")
    phone.reload().until_stocked().new_deal().expect_finished(0)
    expect(phone.page.locator("#rule")).to_contain_text("Full sorting")
    expect(phone.visit(617, "full-practice").space(2).button("4:00")).to_be_visible()
    assert phone.api("/player")["settings"] | {"rule": None} == own

    expect(phone.new_tab().visit().space().button("Show me")).to_be_visible()
    phone.reload().button("Use my settings").tap()
    expect(phone.reload().space().button("Show me")).to_be_visible()


def test_a_link_with_ways_does_not_choose_its_rule(table):
    table.page.goto(f"{table.url}/en/?deal=617&rule=one-restart&one_tap=1")
    table.ready().space(3).until_saved(617, 3, "one-restart")
    assert set(table.api("/player")["settings"].values()) == {None}


def test_a_links_rule_stays_in_its_tab_and_goes_with_its_ways(table):
    table.page.goto(f"{table.url}/en/?rule=full-practice&read_clock=1")
    table.ready().until_stocked().new_deal()
    expect(table.page.locator("#rule")).to_contain_text("Full sorting")
    other = table.new_tab().visit().new_deal()
    expect(other.page.locator("#rule")).to_contain_text("Classic")
    table.reload().button("Use my settings").click()
    expect(table.new_deal().page.locator("#rule")).to_contain_text("Classic")


def test_a_class_link_with_no_ways_on_turns_a_pupils_off_and_leaves_their_settings(new_table):
    teacher, pupil = new_table(), new_table().choose(find_hour=True, large_print=True)
    # The link is right at once, even while its QR code is awaited.
    teacher.page.route("**/qr-codes", lambda _route: None)
    teacher.visit(617, "full-practice").open_from("settings", "A link for a class")
    teacher.page.get_by_label("Give everyone this deal").check()
    own = pupil.visit().api("/player")["settings"]
    pupil.page.goto(teacher.page.text_content("#class-address"))
    pupil.ready().space(3).until_saved(617, 2, "full-practice")
    expect(pupil.page.locator("html")).to_contain_class("large-print")
    assert pupil.api("/player")["settings"] == own


def test_a_choice_in_settings_outranks_the_links(table):
    table.page.goto(f"{table.url}/en/?read_clock=1&one_tap=1")
    settings = table.ready().turn_on("Find the hour").reload().dialog("settings")
    checked = "(all) => all.map(({ name }) => name)"
    ways = settings.locator("fieldset [type=checkbox]:checked").evaluate_all(checked)
    assert ways == ["one_tap", "find_hour"]


def test_settings_shows_the_link_as_a_large_code_that_prints_on_one_page(table):
    table.choose(read_clock=True, large_print=True).visit(617, "full-practice")
    dialog = table.open_from("settings", "A link for a class").page.locator("#class-link")
    ways = "one_tap=0&find_hour=0&read_clock=1&bare_clock=0&large_print=1"
    address = f"{table.url}/en/?rule=full-practice&{ways}"
    expect(dialog.get_by_text(address)).to_be_visible()
    dialog.get_by_label("Give everyone this deal").check()
    squares = segno.make(address.replace("?", "?deal=617&"), micro=False).matrix
    drawn = [(x, y) for y, row in enumerate(squares) for x, dark in enumerate(row) if dark]
    path = "".join(f"M{x} {y}h1v1h-1Z" for x, y in drawn)
    expect(dialog.locator(".qr path")).to_have_attribute("d", path)
    assert dialog.locator(".qr").bounding_box()["height"] >= 0.75 * 720
    for paper in ("A4", "Letter"):
        assert table.page.pdf(format=paper).count(b"/Type /Page\n") == 1


def test_the_start_screen_offers_large_print(phone):
    usual = phone.visit().button("Start").evaluate(TYPE_SIZE)
    phone.button("Large print").tap()
    expect(phone.button("Large print")).to_have_attribute("aria-pressed", "true")
    assert phone.button("Start").evaluate(TYPE_SIZE) > 1.1 * usual


def test_the_second_result_offers_one_tap_a_card(phone):
    phone.play(122874).play(617).button("One tap a card").tap()
    expect(phone.message).to_contain_text("One tap a card is on")
    assert phone.play(1, steps=2).step == 3
