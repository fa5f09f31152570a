"""One tap a card, Large print, and URL settings. tests/page covers their logic."""

from playwright.sync_api import expect

from tests.support.table import centre
from tests.support.thumbs import Thumbs

TYPE_SIZE = "(text) => parseFloat(getComputedStyle(text).fontSize)"


def test_one_wide_button_plays_a_complete_deal_in_53_taps(phone):
    thumbs = Thumbs(phone)
    phone.visit(12).button("Settings").click()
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


def test_a_link_with_url_settings_does_not_change_the_chosen_rule(table):
    table.go_to(f"{table.url}/en/?deal=617&rule=one-restart&one_tap=1")
    table.ready().space(3).until_saved(617, 3, "one-restart")
    assert set(table.api("/player")["settings"].values()) == {None}


def test_the_start_screen_offers_large_print(phone):
    usual = phone.visit().button("Start").evaluate(TYPE_SIZE)
    phone.button("Large print").tap()
    expect(phone.button("Large print")).to_have_attribute("aria-pressed", "true")
    assert phone.button("Start").evaluate(TYPE_SIZE) > 1.1 * usual


def test_url_settings_apply_while_they_are_in_the_url_and_are_not_saved(table):
    table.go_to(f"{table.url}/en/?deal=617&rule=classic&one_tap=1&large_print=1")
    table.ready().space(3).until_saved(617, 3)
    assert table.page.url == f"{table.url}/en/?one_tap=1&large_print=1"
    assert table.reload().space(2).step == 5
    assert set(table.api("/player")["settings"].values()) == {None}
    expect(table.new_tab().visit().button("Large print")).to_have_attribute("aria-pressed", "false")

    table.dialog("settings").get_by_label("One tap a card").uncheck()
    table.press("Escape").until_history_is_still()
    expect(table.page).to_have_url(f"{table.url}/en/?large_print=1")
    assert table.reload().space(2).step == 6


def test_the_menu_leads_to_the_lesson(phone):
    phone.visit().dialog("menu").get_by_role("link", name="Learn the time").tap()
    expect(phone.page.get_by_label("Find the hour")).to_be_checked()
