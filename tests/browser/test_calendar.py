import math
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from app.engine import Position, read_deal
from tests.support.table import CHRISTMAS
from tests.support.waiting import until


def test_the_calendar_shows_each_days_result_and_opens_any_day_up_to_today(table):
    table.page.clock.set_fixed_time(CHRISTMAS)
    calendar = table.give(20261204, 20261222, 20261130).visit(617).dialog("calendar")

    def day(date):
        return calendar.locator(f'[data-day="2026-{date}"]')

    expect(day("12-04")).to_have_attribute("data-sorted", "23")
    expect(day("12-22")).to_have_accessible_name("Dec 22, 2026: complete, all 52 sorted")
    expect(calendar.locator("[data-sorted]")).to_have_count(2)
    expect(calendar.locator("[data-day]")).to_have_count(25)
    expect(table.button("Later month")).to_have_attribute("aria-disabled", "true")
    day("12-25").press("ArrowUp")
    table.press("ArrowLeft")
    expect(day("12-17")).to_be_focused()
    table.button("Earlier month").click()
    expect(calendar.locator("[data-sorted]")).to_have_attribute("data-day", "2026-11-30")
    day("11-03").click()
    expect(table.page.locator("#deal-name")).to_have_text("Nov 3, 2026")
    table.finish().expect_layout(20261103)
    table.choose_rule("one-restart")
    expect(table.dialog("calendar").locator("[data-sorted]")).to_have_count(0)


def test_todays_deal_has_the_focus_and_shows_its_result_however_it_was_opened(table):
    table.page.clock.set_fixed_time(CHRISTMAS)
    table.visit(20261225).dialog("calendar")
    expect(table.button("Today")).to_be_focused()
    expect(table.button("Today")).to_contain_text("not played yet")
    table.press("Escape").space().finish().dialog("calendar")
    expect(table.button("Today")).to_contain_text(table.page.text_content("#result-sorted"))
    row = table.press("Escape").dialog("records").locator("#history li")
    expect(row).to_contain_text("Deal of Dec 25, 2026 · Played ")


def test_under_full_sorting_each_day_shows_its_restarts(table):
    table.page.clock.set_fixed_time(CHRISTMAS)
    table.give(*({"deal": day, "rule": "full-practice"} for day in (20261204, 20261222)))
    days = table.choose(rule="full-practice").visit().dialog("calendar").locator("[data-sorted]")
    restarts = Position.start(read_deal(20261204), "full-practice").play_on().restarts
    expect(days.locator("b")).to_have_text([str(restarts), "★"])
    expect(days).to_have_class(["ended", "complete"])


def test_after_carry_on_the_calendar_still_shows_the_chosen_rule(table):
    table.page.clock.set_fixed_time(CHRISTMAS)
    table.play(20261204).button("Carry on").click()
    expect(table.page.locator("#rule")).to_contain_text("One restart")
    expect(table.dialog("calendar").locator("[data-sorted]")).to_have_attribute("data-sorted", "23")


@pytest.mark.wide
@pytest.mark.parametrize(
    ("locale", "language", "names", "column"),
    [
        ("en-GB", "en", "MTWTFSS", 2),
        ("en-US", "en", "SMTWTFS", 3),
        ("ja-JP", "ja", "日月火水木金土", 3),
    ],
)
def test_the_week_begins_on_the_first_weekday_of_the_browsers_region(
    new_table, locale, language, names, column
):
    table = new_table(locale=locale)
    table.page.clock.set_fixed_time(CHRISTMAS)
    calendar = table.visit(language=language).dialog("calendar")
    expect(calendar.locator("#days > small")).to_have_text(list(names))
    expect(calendar.locator('[data-day="2026-12-01"]')).to_have_css(
        "grid-column-start", str(column)
    )


def test_the_arrows_cross_a_months_edge_and_stop_at_today(table):
    table.page.clock.set_fixed_time(CHRISTMAS)
    table.visit().dialog("calendar").locator('[data-day="2026-12-01"]').focus()
    for keys, day in [(["ArrowLeft"], "11-30"), (["ArrowDown"] * 5, "12-21")]:
        expect(table.press(*keys).page.locator(":focus")).to_have_attribute(
            "data-day", f"2026-{day}"
        )


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("deal", [20261205, 123456789])
def test_typing_a_deals_displayed_name_opens_that_deal(table, deal, language):
    table.page.clock.set_fixed_time(CHRISTMAS)
    name = table.visit(deal, language=language).page.text_content("#deal-name")
    read = table.page.request.post(f"{table.url}/api/v1/read-deal", data={"text": name})
    assert read.json()["deal"] == deal


def box_of(clock):
    clock.evaluate("(clock) => clock.scrollIntoView({ block: 'center' })")
    return clock.bounding_box()


def gold_hours(clock):
    """Returns the hours that are bright in a screenshot of a small clock."""
    # Capture by position, because the server's response may replace the element meanwhile.
    picture = Image.open(BytesIO(clock.page.screenshot(clip=until(lambda: box_of(clock)))))
    picture = picture.convert("L")
    half = picture.width / 2
    angles = {hour: math.radians(30 * hour) for hour in range(1, 13)}

    def shade(angle, radius):
        across, down = radius * math.sin(angle), -radius * math.cos(angle)
        return picture.getpixel((half * (1 + across), half * (1 + down)))

    return [hour for hour, at in angles.items() if abs(shade(at, 0.78) - shade(0, 0.58)) > 100]


@pytest.mark.parametrize("colours", ["none", "active"])
def test_a_day_and_its_row_in_the_history_are_clocks_with_the_complete_hours_lit(
    new_table, colours
):
    table = new_table(device_scale_factor=2, forced_colors=colours)
    table.page.clock.set_fixed_time(CHRISTMAS)
    calendar = table.give(20261203).visit().dialog("calendar")
    piles = Position.start(read_deal(20261203)).play_on().piles.values()
    complete = [hour for hour, pile in enumerate(piles, 1) if len(pile.sorted) == 4 and hour < 13]
    assert 0 < len(complete) < 12
    assert gold_hours(calendar.locator("[data-sorted] svg")) == complete
    assert gold_hours(table.press("Escape").dialog("records").locator("#history svg")) == complete


def test_a_calendar_left_open_overnight_offers_the_new_day(table):
    table.page.clock.install(time=CHRISTMAS)
    calendar = table.visit().dialog("calendar")
    expect(calendar.locator("[data-day]")).to_have_count(25)
    table.page.clock.fast_forward("24:00:00")
    calendar.get_by_role("button", name="Dec 26, 2026").click()
    table.expect_layout(20261226, step=0)
