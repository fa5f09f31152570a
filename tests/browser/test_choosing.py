"""Opening a particular deal: today's, one that comes out, or one that is typed in."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from app.engine import Deal

CARDS = " ".join(Deal.numbered(617).cards)


def type_in(table, text):
    table.dialog("open").get_by_role("textbox").fill(text)
    table.button("Open").click()


def origin(table):
    return table.until(lambda: table.api("/games")["games"])[0]["origin"]


@pytest.mark.wide
@pytest.mark.parametrize(
    ("zone", "number"), [("Asia/Tokyo", 20261225), ("America/Denver", 20261224)]
)
def test_todays_deal_is_the_local_date(new_table, zone, number):
    table = new_table(timezone_id=zone)
    table.page.clock.set_fixed_time(datetime(2026, 12, 24, 20, tzinfo=UTC))
    table.visit().open_from("calendar", "Today's deal")
    expect(table.page.locator("#deal-name")).to_have_text(f"Dec {number % 100}, 2026")
    assert (origin(table), table.server_step(number)) == ("daily", 0)


def test_a_deal_that_is_sure_to_be_complete_completes_and_is_marked_as_picked(table):
    table.play(617, steps=3).open_from("open", "A deal sure to be complete")
    expect(table.page.locator("#message")).to_contain_text("This one is sure to be complete.")
    table.until(lambda: table.api("/games")["total"] == 2)
    assert origin(table) == "picked"
    expect(table.finish().result).to_contain_text("The clock is complete")
    records = table.dialog("records")
    expect(records.locator("#history li").first).to_contain_text("Sure to be complete")
    expect(records).to_contain_text("Counted apart: 1 deal")
    expect(records.locator("#records-complete")).to_have_text("0")


def test_a_spare_deal_counts_as_shuffled(table):
    table.visit().until_stocked().new_deal()
    assert origin(table) == "shuffled"


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("＃６１７", "classic"),
        ("Try? https://example.org/ja/?deal=617&amp;rule=full-practice.", "full-practice"),
        (CARDS.replace("T", "10").replace(" ", ",\n").replace("S", "♠").lower(), "classic"),
    ],
    ids=["number", "link", "cards"],
)
def test_one_field_opens_a_number_a_link_or_cards(table, text, rule):
    type_in(table.visit(), text)
    expect(table.page.locator("#controls")).to_be_focused()
    table.advance(68).expect_layout(617, rule, 68)


def test_typing_the_cards_of_a_deal_that_only_the_server_has_opens_that_game(table):
    table.play(617, steps=9).new_deal().until(lambda: table.api("/games")["total"] == 2)
    table.go_to(f"{table.url}/en/how-to-play")
    table.page.evaluate("() => localStorage.clear()")
    type_in(table.visit(), CARDS)
    table.expect_layout(617, step=9)
    assert table.deal == 617


def test_unreadable_input_is_explained_and_never_treated_as_markup(table):
    dialog = table.play(12, steps=3).dialog("open")
    for text, complaint in [
        (CARDS.replace("7D", ""), "Missing: Seven of diamonds."),
        (CARDS.replace("7D", "AD"), "Repeated: Ace of diamonds. Missing: Seven of diamonds."),
        ("AS 2S <b>3S", "“<b>3S”, at card 3, could not"),
        ("todya", "Type a number such as 617"),
        ("6l7", "“6l7” is not a deal number."),
        ("/en/?deal=1228\n74", "not clear where that link ends"),
        ("..", "Type a number"),
        ("Ace of spades, Quen of hearts, two of clubs", "“Quen of hearts”, at card 2,"),
        ("2026-11-31", "does not exist"),
        ("Febuary 14, 2026", "The month could not be read"),
        ("3/4/2026", "more than one day"),
        ("AS", "and 45 more"),
        ("1000000000", "from 1 to 999,999,999"),
        ("/en/?deal=1&rule=constructor", "names a rule"),
        ("/en/?deal=1&rlue=classic", "spelling of “rlue”"),
        ("/en/?deal=1&voice=2", "must be 1 or 0"),
        ("/en/learn?deal=1&minutes=7", "lesson that does not exist"),
        ("\n".join(f"{card},{card[1]}" for card in Deal.numbered(617).cards), "begins “D, D, C”"),
        ("あ" * 30_000, "too long"),
        ("http://example.org/en/how-to-play", "has no deal in it"),
        (" ", "Type a number"),
    ]:
        dialog.get_by_role("textbox").fill(text)
        table.button("Open").click()
        expect(dialog.get_by_role("alert")).to_contain_text(complaint)
        expect(dialog.get_by_role("textbox")).to_have_value(text)
    dialog.get_by_role("textbox").fill("AS 2S")
    table.press("Escape").expect_layout(12, step=3)
    expect(table.dialog("open").get_by_role("textbox")).to_have_value("AS 2S")


def test_enter_submits_without_a_line_break_and_names_the_missing_card(table):
    dialog = table.visit().dialog("open")
    field = dialog.get_by_role("textbox")
    field.fill(CARDS[3:])
    table.press("Enter")
    expect(dialog.get_by_role("alert")).to_have_text("Missing: Seven of diamonds.")
    expect(field).to_have_value(CARDS[3:])
    table.press("Shift+Enter")
    expect(field).to_have_value(f"{CARDS[3:]}\n")
    field.fill("617.")
    # Safari sends this for the Enter that confirms Japanese input.
    field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(dialog.get_by_text("Deal 617", exact=True)).to_be_visible()
    table.press("Enter")
    expect(dialog).to_be_hidden()
    assert table.deal == 617


def test_the_faulty_card_is_selected_and_scrolled_into_view_so_that_typing_replaces_it(table):
    cards = CARDS.split()
    type_in(table.visit(), "\n".join(["My deck 🎴", *cards[:29], "Quen of harts", *cards[30:]]))
    field = table.page.locator("#open-text")
    expect(table.page.locator("#open-error")).to_contain_text("at card 30")
    top, bottom = field.evaluate(
        "(it) => [0, it.clientHeight].map((y) => (53 * (it.scrollTop + y)) / it.scrollHeight)"
    )
    assert top < 30.5 < bottom
    table.page.keyboard.type(cards[29])
    table.press("Enter")
    expect(field).to_be_hidden()
    table.finish().expect_layout(617)


def test_the_typed_deal_is_previewed_before_it_is_opened(table):
    dialog = table.play(12, steps=3).dialog("open")
    for text, reading in [
        ("Deal no. 617", "Deal 617"),
        ("14 Mar 85", "The deal of Mar 14, 1985"),
        ("/en/?deal=8&rule=one-restart", "Deal 8, under One restart practice"),
    ]:
        dialog.get_by_role("textbox").fill(text)
        expect(dialog.get_by_text(reading, exact=True)).to_be_visible()
    table.press("Escape").expect_layout(12, step=3)


def test_yesterday_is_in_the_players_time_zone(new_table):
    table = new_table(timezone_id="Asia/Tokyo")
    table.page.clock.set_fixed_time(datetime(2026, 12, 24, 20, tzinfo=UTC))
    type_in(table.visit(), "yesterday")
    expect(table.page.locator("#deal-name")).to_have_text("Dec 24, 2026")


def test_a_deck_listed_from_the_bottom_opens_in_reverse(table):
    dialog = table.visit().dialog("open")
    advice = dialog.get_by_text("The first card goes to one o'clock")
    expect(advice).to_be_hidden()
    table.button("Enter a real deck").click()
    expect(advice).to_be_visible()
    dialog.get_by_role("textbox").fill(" ".join(reversed(CARDS.split())))
    dialog.get_by_label("Reverse the order").check()
    expect(dialog.get_by_text("52 cards, beginning 7♦ A♦ 5♣ 3♠")).to_be_visible()
    table.button("Open").click()
    expect(dialog).to_be_hidden()
    table.finish().expect_layout(617)


@pytest.mark.parametrize("stalls", ["read-deal", "deals/12"])
def test_closing_the_dialog_cancels_the_deal_that_it_was_waiting_for(table, stalls):
    held = []
    table.play(617, steps=5).page.route(f"**/api/v1/{stalls}", lambda route: held.append(route))
    type_in(table, "12")
    expect(table.page.locator("#open-note")).to_have_text("Waiting for the cards…")
    table.until(lambda: held)
    with table.press("Escape").page.expect_request_finished(lambda sent: stalls in sent.url):
        held[0].continue_()
    table.expect_finished(0)
    assert (table.deal, table.step) == (617, 5)
