import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from app.engine import Position, read_deal
from tests.support.table import CHRISTMAS


def test_the_result_says_how_usual_it_was(table):
    table.choose(one_tap=False)
    for deal, rule, words in [
        (617, "classic", "About 15 deals in 100 stop sooner."),
        (122874, "classic", "Hardly any deal stops so soon."),
        (8, "one-restart", "About 1 deal in 3 is complete like this."),
        (8, "full-practice", "About 8 deals in 100 need fewer restarts."),
        (12, "full-practice", "About 1 deal in 13 is complete like this."),
        (89353, "full-practice", "Almost every deal needs fewer restarts."),
    ]:
        expect(table.play(deal, rule).result).to_contain_text(words)


def test_a_new_best_is_noted_and_restarts_only_in_practice(phone):
    assert "New best" not in phone.play(122874).page.inner_text("main")
    shown = phone.play(617).page.inner_text("main")
    assert [shown.count(part) for part in ("34", "New best", "restart")] == [1, 1, 0]
    expect(phone.result.locator(".primary:visible")).to_have_text("New deal")


def test_details_turns_the_cards_over_marks_the_loops_and_walks_the_route(table):
    table.play(617).button("Details").click()
    piles = Position.start(read_deal(617)).play_on().piles
    left = [card for pile in piles.values() for card in reversed(pile.down)]
    faces = table.page.locator("#left-piles svg")
    expect(faces).to_have_count(18)
    named = "(all) => all.map((each) => each.firstElementChild.dataset.card)"
    assert faces.evaluate_all(named) == left
    routes, said = table.page.locator("#map .route"), table.page.locator("#map-caption")
    expect(routes).to_have_count(9)
    expect(table.page.locator("#map .bold")).to_have_count(4)
    expect(said).to_contain_text("(A → 7 → 2 → A) (5 → 5)")
    expect(table.page.locator("#details-why")).to_contain_text("Why did it stop?")

    table.page.get_by_role("slider").press("ArrowLeft")
    expect(routes).to_have_count(3)
    table.press("Home")
    expect(said).to_have_text("Card 1 of 34: Four of hearts, from the centre to four o'clock.")
    table.press("z", "Escape").expect_layout(617)


@pytest.mark.parametrize("size", [(320, 454), (1280, 720)], ids=str)
def test_carrying_on_keeps_the_layout_and_each_rules_record(new_table, size):
    table = new_table(size=size).play(617)
    for rule, step in [("one-restart", 68), ("full-practice", 103)]:
        table.button("Carry on").press("Enter")
        expect(table.result).to_be_hidden()
        table.expect_layout(617, rule, step)
        table.finish()
    table.until_saved(617, 106, "full-practice")
    expect(table.button("Carry on")).to_be_hidden()
    assert [record["best_sorted"] for record in table.api("/records").values()] == [34, 51, 52]
    expect(table.new_deal().page.locator("#rule")).to_contain_text("Classic clock")


def test_the_heading_fits_the_result_which_names_its_deal_or_day(phone):
    phone.page.clock.set_fixed_time(CHRISTMAS)
    for deal, rule, heading, name in [
        (617, "one-restart", "One card short", "Deal #617"),
        (1, "classic", "Just 3 cards short", "Deal #1"),
        (20261204, "classic", "29 cards left face down", "Dec 4, 2026"),
        (122874, "classic", "An early stop: 48 cards left", "Deal #122874"),
    ]:
        expect(phone.play(deal, rule).result.get_by_role("heading")).to_have_text(heading)
        expect(phone.result.get_by_text(name)).to_be_visible()


@pytest.mark.parametrize("rank", "A9")
def test_a_tap_on_an_unfinished_pile_turns_over_what_was_left(phone, rank):
    phone.play(617).pile(rank).tap()
    left = Position.start(read_deal(617)).play_on().piles[rank].down[::-1]
    faces = phone.page.locator("#turned-over .face")
    assert faces.evaluate_all("(all) => all.map((each) => each.dataset.card)") == list(left)
    tray = phone.page.locator("#turned-over").bounding_box()
    assert 0 <= tray["x"] < tray["x"] + tray["width"] <= 390
    expect(phone.message).to_contain_text("Left at")
    expect(phone.press("Escape").page.locator("#turned-over")).to_be_hidden()


def test_a_phones_result_offers_all_that_applies(phone):
    phone.choose(one_tap=False).page.clock.set_fixed_time(CHRISTMAS)
    for deal, offered in [
        (617, ["Today's deal", "Carry on"]),
        (20261225, ["Calendar", "Carry on"]),
        (12, []),
    ]:
        buttons = phone.play(deal).result.get_by_role("button")
        expect(buttons).to_have_text(["New deal", *offered, "Share", "Undo", "Details"])


def test_a_stop_says_why_and_that_the_shuffle_decided_it(phone):
    expect(phone.play(617).result.get_by_text("The fourth king came too soon")).to_be_visible()
    expect(phone.result.get_by_text("The shuffle decided it")).to_be_visible()
    expect(phone.play(12).result).not_to_contain_text("shuffle")


def test_todays_deal_is_on_the_start_screen_and_greets_the_next_morning(phone):
    phone.page.clock.set_fixed_time(CHRISTMAS)
    phone.choose(one_tap=False).visit().button("Today's deal").tap()
    phone.expect_layout(20261225, step=0)
    expect(phone.finish().button("Today's deal")).to_be_hidden()
    phone.page.clock.set_fixed_time(CHRISTMAS + timedelta(days=1))
    # A tab that was left open, and then a new visit.
    phone.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    for table in (phone, phone.new_tab().visit()):
        expect(table.message).to_have_text("It is a new day, and today's deal is ready.")
        expect(table.result.locator(".primary:visible")).to_have_text("Today's deal")
    table.space().expect_layout(20261226, step=0)
    table.finish().button("Calendar").click()
    expect(table.page.locator("[data-day='2026-12-26'] b")).to_have_text(re.compile(r"\d"))
