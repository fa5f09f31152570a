"""Returning to a game: after a reload, under another rule, or in another language."""

import pytest
from playwright.sync_api import expect

from tests.support.table import Table
from tools import chromium


def test_a_first_visit_offers_start_has_a_guide_and_sets_no_cookie(table):
    table.visit().until_stocked()
    expect(table.button("Start")).to_be_visible()
    expect(table.page.locator("#rule")).to_contain_text("Classic clock")
    assert table.page.context.cookies() == []
    table.dialog("menu").get_by_role("link", name="How to play").click()
    expect(table.page.get_by_role("heading", level=1)).to_have_text("How to play")


@pytest.mark.parametrize(("key", "step"), [("Space", 5), ("z", 4), ("Escape", 4)])
def test_after_a_reload_the_held_card_can_be_played_without_pressing_continue(table, key, step):
    expect(table.play(617, steps=5).reload().button("Continue")).to_be_visible()
    table.press(key).expect_layout(617, step=step)
    expect(table.button("Continue")).to_be_hidden()


def test_a_reloaded_finished_deal_shows_its_result(table):
    expect(table.play(617).reload().result).to_contain_text("34 of 52 sorted")
    assert (table.focus, table.button("Continue").count()) == ("result-heading", 0)
    table.press("z").expect_layout(617, step=67)


def test_an_idle_tab_follows_another(table):
    idle = table.play(617, steps=4)
    idle.new_tab().visit().advance(21)
    idle.expect_layout(617, step=24)
    expect(idle.message).to_contain_text("also played this deal on another screen")


@pytest.mark.sweep
def test_a_closed_browser_and_a_restarted_server_keep_the_game(playwright, own_server, tmp_path):
    def launch():
        return playwright.chromium.launch_persistent_context(
            tmp_path / "profile", executable_path=chromium.find(playwright), args=chromium.ARGUMENTS
        )

    with launch() as context:
        Table(context.new_page(), own_server.url).play(617, steps=7).until_saved(617, 7)
    own_server.stop()
    own_server.start()
    with launch() as context:
        table = Table(context.new_page(), own_server.url).visit()
        table.button("Continue").click()
        table.expect_layout(617, step=7)
        assert table.server_step(617) == 7


def test_each_rule_keeps_its_own_layout(table):
    table.play(617, steps=5).until_stocked().choose_rule("one-restart")
    expect(table.page.locator("#rule")).to_contain_text("One restart practice")
    table.button("Start").click()
    other = table.space(2).deal
    table.choose_rule("classic")
    expect(table.button("Continue")).to_be_visible()
    table.expect_layout(617, step=5)
    table.choose_rule("one-restart")
    table.visit().expect_layout(other, "one-restart", 2)


def test_replay_and_new_deal_say_that_the_layout_is_kept_and_offer_it_back(table):
    table.play(617, steps=9).menu("Replay this deal")
    table.expect_layout(617, step=0)
    expect(table.message).to_have_text("Your previous deal is kept. Press Reveal to play this one.")
    table.new_deal().space().press("Escape")
    expect(table.message).to_contain_text("Put back. Press Reveal")
    table.button("Back to previous deal").click()
    table.expect_layout(617, step=9)
    expect(table.button("Back to previous deal")).to_be_hidden()


def test_opening_a_finished_deal_offers_replay_first(table):
    table.play(122874).new_deal().visit(122874)
    expect(table.button("Replay this deal")).to_be_focused()
    table.space().expect_layout(122874, step=0)


def test_a_link_destroys_no_game_and_a_reload_returns_to_what_is_then_on_the_table(table):
    table.play(617, steps=5).visit(12)
    assert table.reload().deal == 12
    table.button("Back to previous deal").click()
    table.reload().expect_layout(617, step=5)
    deal = table.visit(8).new_deal().deal
    assert table.reload().deal == deal


def test_the_service_worker_lets_the_server_correct_or_refuse_a_link(new_table):
    table = new_table(service_workers="allow").visit().until_kept_offline()
    table.go_to(f"{table.url}/en/?deal=122,874&amp;rule=one-restart")
    table.ready().advance(6).expect_layout(122874, "one-restart", 5)
    table.play(617, steps=5).go_to(f"{table.url}/en/?deal=0")
    expect(table.page.get_by_role("heading")).to_contain_text("That link does not name")
    table.page.get_by_role("link", name="Go to the table").click()
    table.ready().expect_layout(617, step=5)


@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_the_languages_share_the_layout_settings_and_records(new_table, service_workers):
    table = new_table(service_workers=service_workers).play(122874, "one-restart")
    table.play(617, "one-restart", steps=5).dialog("settings").get_by_text("日本語").click()
    expect(table.button("続きから")).to_be_visible()
    table.expect_layout(617, "one-restart", 5)
    table.expect_finished(1)
    table.go_to(table.url)
    assert table.page.url == f"{table.url}/ja/"


def test_another_browser_or_a_cleared_one_starts_empty(table, new_table):
    table.play(122874).expect_finished(1)
    other = new_table().visit()
    expect(other.button("Start")).to_be_visible()
    other.expect_finished(0)
    table.until_saved(122874, 8)
    # Leave the game's page first, so that no late response can set the cookie again.
    table.go_to(f"{table.url}/en/how-to-play").page.context.clear_cookies()
    table.page.evaluate("() => { localStorage.clear(); sessionStorage.clear() }")
    expect(table.visit().button("Start")).to_be_visible()
    table.expect_finished(0)


def test_a_rule_that_differs_from_the_chosen_one_is_shown_in_the_header_and_settings(table):
    aside = table.page.get_by_text("This deal only")
    expect(table.play(617).page.locator("#rule")).to_be_visible()
    expect(aside).to_be_hidden()
    table.button("Carry on").click()
    expect(aside).to_be_visible()
    expect(table.dialog("settings")).to_contain_text("This deal uses One restart practice.")
    table.press("Escape").button("Back to previous deal").click()
    expect(table.page.locator("#result-reason")).to_have_css("opacity", "1")
    table.play(8, "one-restart", steps=3).new_deal()
    expect(table.message).to_contain_text("Back to your rule, Classic clock.")
    expect(aside).to_be_hidden()
