"""One tap a card, Find the hour and the calendar. tests/page has their rules."""

from playwright.sync_api import expect

from tests.support.table import CHRISTMAS, centre
from tests.support.thumbs import Thumbs


def test_one_wide_button_plays_a_complete_deal_in_53_taps(phone):
    thumbs = Thumbs(phone)
    phone.visit(12).button("Ways to play").click()
    phone.page.get_by_label("One tap a card").check()
    start = phone.press("Escape").button("Start").bounding_box()
    spot = centre(phone.button("Start"))
    thumbs.tap(*spot, after=1000)
    assert phone.button("Reveal").bounding_box() == start
    thumbs.tap(*spot, after=200).tap(*spot, after=300)
    assert (phone.button("Place").bounding_box(), phone.button("Reveal").count()) == (start, 0)
    for _ in range(50):
        thumbs.tap(*spot, after=300)
    assert phone.step == 103
    thumbs.tap(*spot, after=300)
    phone.expect_layout(12)


def test_find_the_hour_gives_nothing_away_until_it_is_asked(phone):
    phone.play(12, steps=8).turn_on("Find the hour").space()
    expect(phone.message).to_have_text("Queen of diamonds. Find its pile and press it.")
    expect(phone.page.locator("[data-target], .mark:visible")).to_have_count(0)
    expect(phone.page.get_by_role("img", name="Place here")).to_have_count(0)
    phone.until(lambda: "scale(0.2)" in phone.page.get_attribute("#hand", "style"))
    # On the next pile, though within a near miss of the right one.
    jack = phone.pile("J").bounding_box()
    thumbs = Thumbs(phone).tap(jack["x"] + jack["width"] - 1, jack["y"] + 20)
    expect(phone.message).to_have_text(
        "Queen of diamonds counts as 12. Place it at twelve o'clock."
    )
    expect(phone.pile("Q")).to_have_attribute("data-target", "")
    phone.space(2)
    thumbs.drag(centre(phone.held), centre(phone.pile(phone.layout()["held"][0]))).lift(1)
    phone.expect_layout(12, step=12)


def test_the_arrows_and_enter_find_the_hour_unseen(table):
    table.play(617, steps=0).turn_on("Find the hour").space().press(*["ArrowRight"] * 4)
    expect(table.message).to_have_text("Press Enter for four o'clock.")
    expect(table.pile("4").locator(".outline")).to_be_visible()
    assert table.press("Enter").step == 2
    assert table.space().press("ArrowLeft", "Enter").step == 3
    assert table.press("Enter").step == 4


def test_the_calendar_shows_each_days_result_and_opens_any_day_up_to_today(table):
    table.page.clock.set_fixed_time(CHRISTMAS)
    calendar = table.give(20261204, 20261222, 20261130).visit().dialog("calendar")

    def day(date):
        return calendar.locator(f'[data-day="2026-{date}"]')

    expect(day("12-04")).to_have_attribute("data-sorted", "23")
    expect(day("12-22")).to_have_accessible_name("Dec 22, 2026: came out, all 52 sorted")
    expect(calendar.locator("[data-sorted]")).to_have_count(2)
    expect(calendar.locator("[data-day]")).to_have_count(25)
    expect(table.button("Later month")).to_have_attribute("aria-disabled", "true")
    table.press("ArrowUp", "ArrowLeft")
    expect(day("12-17")).to_be_focused()
    table.button("Earlier month").click()
    expect(calendar.locator("[data-sorted]")).to_have_attribute("data-day", "2026-11-30")
    day("11-03").click()
    expect(table.page.locator("#deal-name")).to_have_text("Nov 3, 2026")
    table.finish().expect_layout(20261103)
    table.choose_rule("one-restart")
    expect(table.dialog("calendar").locator("[data-sorted]")).to_have_count(0)


def test_the_menu_shows_whether_todays_is_done_however_it_was_opened(table):
    table.page.clock.set_fixed_time(CHRISTMAS)
    table.visit(20261225).button("Menu").click()
    expect(table.button("Today")).to_contain_text("Not played")
    table.press("Escape").space().finish().button("Menu").click()
    expect(table.button("Today")).to_contain_text(f"✓ {table.page.text_content('#result-sorted')}")
    expect(table.press("Escape").dialog("records").locator("#history li")).to_contain_text(
        "Deal of the day"
    )
