"""Ways to a particular deal, and sharing one."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from app.engine import Deal
from app.engine.cards import DECK

CARDS = " ".join(Deal.numbered(617).cards)


def type_in(table, text):
    table.dialog("open").get_by_role("textbox").fill(text)
    table.button("Open").click()


def origin(table):
    return table.until(lambda: table.api("/games")["games"])[0]["origin"]


def test_share_uses_the_devices_own_sharing_first(table):
    table.page.add_init_script("navigator.share = async (data) => { window.shared = data.url }")
    table.visit(617, "one-restart").menu("Share this deal")
    link = table.page.wait_for_function("() => window.shared").json_value()
    assert link == f"{table.url}/en/?deal=617&rule=one-restart"


def test_share_otherwise_copies_a_link_that_opens_the_same_cards(new_table):
    table = new_table(permissions=["clipboard-read", "clipboard-write"])
    table.page.add_init_script("delete Navigator.prototype.share")
    table.visit("".join(DECK)).menu("Share this deal")
    expect(table.message).to_contain_text("copied")
    friend = new_table()
    friend.page.goto(table.page.evaluate("() => navigator.clipboard.readText()"))
    friend.ready().space(4).expect_layout(" ".join(DECK), step=3)


@pytest.mark.parametrize(
    ("zone", "number"), [("Asia/Tokyo", 20261225), ("America/Denver", 20261224)]
)
def test_todays_deal_is_the_local_date(new_table, zone, number):
    table = new_table(timezone_id=zone)
    table.page.clock.set_fixed_time(datetime(2026, 12, 24, 20, tzinfo=UTC))
    table.visit().menu("Today's deal")
    expect(table.page.locator("#deal-name")).to_have_text(f"Deal #{number}")
    assert origin(table) == "daily"


def test_a_deal_that_comes_out_does_and_is_marked_as_picked(table):
    table.visit().menu("A deal that comes out")
    assert origin(table) == "picked"
    expect(table.finish().result).to_contain_text("The clock is complete")


def test_a_spare_deal_counts_as_shuffled(table):
    table.visit().until_stocked().new_deal()
    assert origin(table) == "shuffled"


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("＃６１７", "classic"),
        ("Try https://example.org/ja/?deal=617&rule=full-practice.", "full-practice"),
        (CARDS.replace("T", "10").replace(" ", ",\n").replace("S", "♠").lower(), "classic"),
    ],
    ids=["number", "link", "cards"],
)
def test_one_field_opens_a_number_a_link_or_cards(table, text, rule):
    type_in(table.visit(), text)
    expect(table.button("Reveal")).to_be_focused()
    table.space(68).expect_layout(617, rule, 68)


def test_typing_the_cards_of_a_deal_that_only_the_server_has_opens_that_game(table):
    table.play(617, steps=9).new_deal().until(lambda: table.api("/games")["total"] == 2)
    table.page.goto(f"{table.url}/en/how-to-play")
    table.page.evaluate("() => localStorage.clear()")
    type_in(table.visit(), CARDS)
    table.expect_layout(617, step=9)
    assert table.deal == 617


def test_anything_else_is_named_and_shown_only_as_text(table):
    dialog = table.play(12, steps=3).dialog("open")
    for text, complaint in [
        (CARDS.replace("7D", ""), "Missing: Seven of diamonds."),
        (CARDS.replace("7D", "AD"), "Repeated: Ace of diamonds. Missing: Seven of diamonds."),
        ("<b>AS</b>", "“<b>AS</b>” is not a card."),
        ("..", "“..” is not a card."),
        ("AS", "and 45 more"),
        ("1000000000", "from 1 to 999,999,999"),
        ("/en/?deal=1&rule=constructor", "names a rule"),
        ("あ" * 1900, "too long"),
        ("http://example.org/en/how-to-play", "“http://example.org/e” is not a card"),
        (" ", "Type a number"),
    ]:
        dialog.get_by_role("textbox").fill(text)
        table.button("Open").click()
        expect(dialog.get_by_role("alert")).to_contain_text(complaint)
        expect(dialog.get_by_role("textbox")).to_have_value(text)
    dialog.get_by_role("textbox").fill("AS 2S")
    table.press("Escape").expect_layout(12, step=3)
    expect(table.dialog("open").get_by_role("textbox")).to_have_value("AS 2S")
