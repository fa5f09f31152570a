import subprocess
from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from app.engine import Position, read_deal
from tests.support.table import CHRISTMAS, centre


def test_the_result_compares_a_deal_with_others_unless_it_did_worse_than_most(table):
    table.give(2, 3, 4, 12).visit().until(lambda: table.stored("records"))
    for deal, rule, words in [
        (1, "classic", "Further than 72 deals in 100."),
        (617, "classic", "Further than 15 deals in 100."),
        (122874, "classic", "The fourth king came before the clock was full."),
        (8, "one-restart", "About 1 deal in 3 ends this well."),
        (8, "full-practice", "Fewer restarts than 68 deals in 100."),
        (12, "full-practice", "About 1 deal in 13 ends this well."),
        (617, "full-practice", "Every card found its place."),
        (89353, "full-practice", "Every card found its place."),
    ]:
        expect(table.play(deal, rule).result.get_by_text(words, exact=True)).to_be_visible()


def test_a_new_best_is_noted_and_restarts_are_shown_only_under_practice_rules(phone):
    assert "New best" not in phone.play(122874).page.inner_text("main")
    reason = phone.play(617).page.locator("#result-reason")
    expect(reason).to_contain_text("New best! The fourth king")
    shown = phone.page.inner_text("main")
    assert [shown.count(part) for part in ("34\nof 52", "New best", "restart")] == [1, 1, 0]
    expect(phone.result.locator(".primary:visible")).to_have_text("New deal")


def test_details_turns_the_cards_over_marks_the_loops_and_walks_the_route(table):
    table.play(617).button("Details").click()
    piles = Position.start(read_deal(617)).play_on().piles
    left = [card for pile in piles.values() for card in reversed(pile.down)]
    faces = table.page.locator("#left-piles svg")
    expect(faces).to_have_count(18)
    named = "(all) => all.map((each) => each.firstElementChild.dataset.card)"
    assert faces.evaluate_all(named) == left
    assert faces.last.bounding_box()["y"] < table.page.locator("#details-why").bounding_box()["y"]
    routes, said = table.page.locator("#map .route"), table.page.locator("#map-caption")
    expect(routes).to_have_count(9)
    expect(table.page.locator("#map .bold")).to_have_count(4)
    expect(said).to_contain_text("go round in circles")
    expect(table.page.locator("#details-why")).to_contain_text("the last king came first")

    table.page.get_by_role("slider").press("ArrowLeft")
    expect(routes).to_have_count(3)
    table.press("Home")
    expect(said).to_have_text("Card 1 of 34: Four of hearts, from the centre to four o'clock.")
    table.press("z", "Escape").expect_layout(617)


@pytest.mark.parametrize("size", [(320, 454), (1280, 720)], ids=str)
@pytest.mark.wide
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


def test_the_heading_fits_the_result(phone):
    for deal, rule, heading in [
        (617, "one-restart", "One card short"),
        (1, "classic", "Just 3 cards short"),
        (20261204, "classic", "29 cards left face down"),
        (122874, "classic", "An early stop: 48 cards left"),
    ]:
        expect(phone.play(deal, rule).result.get_by_role("heading")).to_have_text(heading)


@pytest.mark.parametrize("rank", "A9")
def test_a_tap_on_an_unfinished_pile_turns_over_what_was_left(phone, rank):
    phone.play(617).pile(rank).tap()
    left = Position.start(read_deal(617)).play_on().piles[rank].down[::-1]
    faces = phone.page.locator("#turned-over .face")
    assert faces.evaluate_all("(all) => all.map((each) => each.dataset.card)") == list(left)
    tray = phone.page.locator("#turned-over").bounding_box()
    assert 0 <= tray["x"] < tray["x"] + tray["width"] <= 390
    expect(phone.message).to_contain_text("Left at")
    expect(phone.result.get_by_text("These cards were left at")).to_be_visible()
    expect(phone.press("Escape").page.locator("#turned-over")).to_be_hidden()


def test_a_results_buttons_stay_the_same_and_its_header_leads_to_the_days_deals(phone):
    phone.page.clock.set_fixed_time(CHRISTMAS)
    carry_on = ["Carry on as practice"]
    for deal, offered, daily in [
        (617, carry_on, "Today's deal"),
        (20261225, carry_on, "Calendar"),
        (12, [], "Calendar"),
    ]:
        buttons = phone.play(deal).result.get_by_role("button")
        expect(buttons).to_have_text(["New deal", "Share", *offered, "Undo", "Details"])
        expect(phone.page.locator("#deal-buttons").get_by_role("button")).to_have_text([daily])


def test_a_newcomers_stopped_deals_are_explained_and_details_offers_a_deal_that_comes_out(phone):
    why, shuffle = "The fourth king came before the clock was full.", "The shuffle decided it."
    for deal in (1, 617, 8):
        expect(phone.play(deal).result.get_by_text(f"{why} {shuffle}")).to_be_visible()
    expect(phone.play(122874).result).not_to_contain_text(shuffle)
    phone.button("Details").click()
    phone.button("A deal sure to be complete").click()
    expect(phone.message).to_contain_text("This one is sure to be complete.")
    expect(phone.finish().result).to_contain_text("The clock is complete!")
    expect(phone.result).not_to_contain_text("1 deal in 13")
    phone.button("Details").click()
    expect(phone.page.locator("#details-why")).to_be_visible()
    expect(phone.button("A deal sure to be complete")).to_be_hidden()


def test_the_last_seven_results_of_the_rule_are_drawn_with_no_request(phone):
    phone.page.clock.set_fixed_time(CHRISTMAS)
    deals = [8, 122874, 1, 12, 20261104, 617, 20261224, 20261225]
    for deal in deals[:-1]:
        phone.play(deal)
    phone.play(617, "one-restart").play(deals[-1], steps=3).dialog("menu")
    phone.press("Escape").page.context.set_offline(True)
    clocks = phone.finish().page.locator("#recent [data-sorted]:visible")
    counts = [Position.start(read_deal(deal)).play_on().sorted for deal in deals[1:]]
    expect(clocks.locator("b")).to_have_text([str(count).replace("52", "★") for count in counts])
    expect(clocks.locator("small")).to_have_text(["", "", "", "11/4", "", "Thu", "Fri"])
    picture = phone.result.get_by_role("img", name="oldest first: 4 sorted; 49 sorted; complete")
    expect(picture).to_be_visible()
    expect(picture.get_by_role("button")).to_have_count(0)


def test_back_to_previous_deal_takes_the_place_of_the_recent_results(phone):
    place = centre(phone.play(617).page.locator("#recent"))
    expect(phone.play(1, steps=5).visit(617).page.locator("#recent")).to_be_hidden()
    phone.page.touchscreen.tap(*place)
    phone.expect_layout(1, step=5)


def test_the_calendar_opens_on_the_month_of_the_day_on_the_table(phone):
    phone.page.clock.set_fixed_time(CHRISTMAS)
    for deal, month in [(20261225, "December 2026"), (20261104, "November 2026"), (1, "December")]:
        phone.play(deal).button("Calendar").click()
        expect(phone.page.locator("#month")).to_contain_text(month)


LARGEST_TEXT = """() => [...document.querySelectorAll("main :not(svg, svg *)")]
  .filter((it) => it.checkVisibility({ visibilityProperty: true }) && it.offsetWidth > 1)
  .filter((it) => getComputedStyle(it).clipPath === "none")
  .map((it) => [parseFloat(getComputedStyle(it).fontSize), it])
  .filter(([, it]) => [...it.childNodes].some((node) => node.data?.trim()))
  .sort(([a], [b]) => b - a)[0][1].id"""


@pytest.mark.parametrize("size", [(390, 664), (1280, 720), (844, 340), (320, 568)], ids=str)
@pytest.mark.wide
def test_after_a_win_the_heading_is_the_largest_text_and_the_counts_are_hidden(new_table, size):
    table = new_table(size=size).play(1).play(12, steps=103)
    count, clock = table.pile("3").locator(".counts"), table.page.locator("#cloth").bounding_box()
    expect(count).to_be_visible()
    assert table.finish().page.evaluate(LARGEST_TEXT) == "result-heading"
    assert table.page.locator("#cloth").bounding_box() == clock
    expect(count).to_be_hidden()
    expect(table.press("z").pile("3").locator(".counts")).to_be_visible()


def test_a_new_day_opens_on_todays_deal_face_down_and_offers_the_result_back(phone):
    phone.page.clock.set_fixed_time(CHRISTMAS)
    phone.visit().button("Today's deal").tap()
    phone.expect_layout(20261225, step=0)
    expect(phone.finish().button("Today's deal")).to_be_hidden()
    phone.page.clock.set_fixed_time(CHRISTMAS + timedelta(days=1))
    # A tab that was left open, and then a new visit.
    phone.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.button("Start")).to_be_visible()
    table = phone.new_tab().visit()
    expect(table.message).to_have_text("A new day, and a new deal.")
    expect(table.page.get_by_text("Dec 26, 2026").locator("visible=true")).to_be_visible()
    table.expect_layout(20261226, step=0)
    table.button("Back to previous deal").click()
    table.expect_layout(20261225)


def test_details_under_one_restart_blames_no_king_and_prints_each_pile_with_its_cards(table):
    table.play(89353, "one-restart").button("Details").click()
    expect(table.page.locator("#details-why")).to_contain_text("One restart was not enough")
    expect(table.page.locator("#details-why")).not_to_contain_text("king")
    names = table.page.locator("#left-piles small").all_inner_texts()
    for height in range(500, 1000, 100):
        pdf = table.page.pdf(width="600px", height=f"{height}px")
        text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
        [page] = [each for each in text.stdout.decode().split("\f") if "Left face down" in each]
        assert all(name in page for name in names)


def test_an_early_fourth_king_glows_and_is_announced_as_the_last(phone):
    def glow():
        box = phone.held.bounding_box()
        beside = {"x": box["x"] + box["width"] / 2, "y": box["y"] - 6, "width": 1, "height": 1}
        red, green, _ = (
            Image.open(BytesIO(phone.page.screenshot(clip=beside))).convert("RGB").getpixel((0, 0))
        )
        return red > green

    phone.play(122874, steps=5)
    assert not glow()
    expect(phone.space().message).to_contain_text("One more ends the game")
    expect(phone.space().message).to_contain_text("The last king came too soon")
    assert glow()
    expect(phone.held.locator("use[href='#court-K']")).to_be_visible()
