import pytest
from playwright.sync_api import expect

from app.engine.cards import DECK
from tests.support.table import CHRISTMAS

SHEET = "navigator.share = async (data) => { window.shared = data }"
REFUSING = "navigator.share = async () => { throw new DOMException('', '%s') }"
CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text }"
NO_CLIPBOARD = "navigator.clipboard.writeText = async () => { throw new DOMException('') }"


def result_of_617(table):
    return (
        "🕰️ Clock Patience · Deal #617\nClassic clock: 34 of 52 sorted\n"
        f"⚪⚪🕒🕓⚪⚪⚪⚪⚪⚪🕚⚪👑\n{table.url}/en/?deal=617&rule=classic"
    )


def shared(table):
    return table.page.wait_for_function("() => window.shared").json_value()


def test_share_prefers_the_devices_share_sheet(table):
    table.page.add_init_script(SHEET)
    table.play(617).button("Share").click()
    assert shared(table) == {"text": result_of_617(table)}
    table.visit(617, "one-restart").menu("Share this deal")
    assert shared(table)["url"] == f"{table.url}/en/?deal=617&rule=one-restart"


def test_share_waits_for_its_script_or_says_that_the_server_cannot_be_reached(table):
    held = []
    table.page.add_init_script(SHEET)
    table.page.route("**/dialogs.js*", lambda route: held.append(route))
    table.play(617).button("Share").click()
    table.until(lambda: held).pop().abort()
    expect(table.message).to_contain_text("cannot be reached")
    table.button("Share").click()
    table.until(lambda: held).pop().continue_()
    assert shared(table) == {"text": result_of_617(table)}


def test_a_days_result_is_shared_by_its_date_in_the_pages_language(table):
    table.page.add_init_script(SHEET)
    table.page.clock.set_fixed_time(CHRISTMAS)
    table.play(20261222, "one-restart", language="ja").button("共有").click()
    assert shared(table)["text"].splitlines()[:3] == [
        "🕰️ 時計ソリティア・2026/12/22",
        "延長1回の練習：52枚中52枚、延長0回",
        "🕐🕑🕒🕓🕔🕕🕖🕗🕘🕙🕚🕛👑",
    ]


@pytest.mark.parametrize(("refusal", "copies"), [("AbortError", False), ("NotAllowedError", True)])
def test_a_refused_share_sheet_falls_back_to_copying_and_a_cancelled_one_does_not(
    table, refusal, copies
):
    table.page.add_init_script(f"{REFUSING % refusal}; {CLIPBOARD}")
    table.play(617).button("Share").click()
    expect(table.message).to_have_text("Your result is copied, ready to paste." if copies else "")
    table.expect_finished(1)
    assert table.page.evaluate("() => window.copied") == (result_of_617(table) if copies else None)


def test_with_no_share_sheet_or_clipboard_the_result_is_selected_in_a_box(table):
    table.page.add_init_script(f"delete Navigator.prototype.share; {NO_CLIPBOARD}")
    table.play(617).button("Share").click()
    expect(table.page.locator("#share[open] textarea")).to_have_value(result_of_617(table))
    assert table.page.evaluate("() => getSelection().toString()") == result_of_617(table)


def test_a_copied_link_opens_the_same_cards(new_table):
    table = new_table(permissions=["clipboard-read", "clipboard-write"])
    table.page.add_init_script("delete Navigator.prototype.share")
    table.visit("".join(DECK)).menu("Share this deal")
    expect(table.message).to_contain_text("copied")
    friend = new_table()
    friend.go_to(table.page.evaluate("() => navigator.clipboard.readText()"))
    friend.ready().space(4).expect_layout(" ".join(DECK), step=3)


@pytest.mark.parametrize("size", [(390, 664), (1280, 720)], ids=str)
def test_copy_is_offered_even_if_the_device_has_a_share_sheet(new_table, size):
    table = new_table(size=size)
    table.page.add_init_script(f"{SHEET}; {CLIPBOARD}")
    table.play(617)
    table.button("Details").click()
    table.button("Copy").click()
    expect(table.message).to_contain_text("result is copied")
    assert table.page.evaluate("() => copied") == result_of_617(table)
    table.menu("Copy link")
    expect(table.message).to_contain_text("link to this deal is copied")
    assert table.page.evaluate("() => [copied, window.shared]") == [
        f"{table.url}/en/?deal=617&rule=classic",
        None,
    ]
