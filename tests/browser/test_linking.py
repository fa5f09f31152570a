"""Linking two devices. `make test-postgres` also runs the first test."""

import json

import pytest
from playwright.sync_api import expect

from app.web.texts import catalogue
from tests.support.api import export_of


@pytest.fixture
def devices(request, new_table):
    needs_own = request.config.getoption("postgres")
    url = request.getfixturevalue("own_server" if needs_own else "server").url
    return new_table(url, size=(390, 664), has_touch=True), new_table(url)


def show_code(table):
    table.dialog("data")
    table.button("Show a code").click()
    expect(table.page.locator("#qr")).to_be_visible()
    return table.page.text_content("#code-letters")


def link(host, guest, guest_follows=False):
    code = show_code(host)
    guest.dialog("data")
    guest.button("Enter a code").click()
    guest.page.get_by_role("textbox").fill(code.lower())
    guest.button("Link this browser").click()
    expect(guest.page.locator("#data-note")).to_contain_text("Linked.")
    expect(guest.page.locator("#linked-count")).to_contain_text("2 browsers")
    # Escape counts as a press, after which the host's deal would be offered instead of laid.
    if guest_follows:
        guest.until(lambda: guest.layout() == host.layout())
    host.press("Escape")
    guest.press("Escape")


def return_to_tab(table):
    table.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    return table


@pytest.mark.sweep
def test_one_deal_is_played_by_turns_with_each_offline_for_a_while(devices):
    phone, desktop = devices
    desktop.play(122874).play(1)
    link(phone.play(1).play(617, steps=10), desktop, guest_follows=True)
    desktop.expect_layout(617, step=10)

    for player, other, step in [(desktop, phone, 30), (phone, desktop, 50)]:
        player.page.context.set_offline(True)
        while player.step < step:
            player.advance(1)
        expect(player.mark).to_be_visible()
        player.page.context.set_offline(False)
        other.until_saved(617, step)
        return_to_tab(other).expect_layout(617, step=step)

    desktop.finish().until_saved(617, 68)
    return_to_tab(phone).expect_layout(617)
    figures = []
    for table in devices:
        table.expect_finished(3)
        figures.append(table.page.locator("#records-figures dd").all_text_contents())
    assert figures[0] == figures[1]


def test_a_scanned_code_links_nothing_until_it_is_confirmed(devices):
    phone, desktop = devices
    code = show_code(desktop.play(122874))
    expect(desktop.page.locator("#code")).to_contain_text("--lan")
    phone.go_to(f"{phone.url}/#link={code}")
    expect(phone.page.locator("#link[open]")).to_contain_text("will be one player")
    assert (phone.api("/player")["id"], phone.page.url) == (None, f"{phone.url}/en/")
    phone.button("Link this browser").click()
    expect(desktop.page.locator("#code-note")).to_contain_text("Linked.")
    expect(desktop.page.locator("#qr")).to_be_hidden()
    phone.press("Escape").expect_layout(122874)

    phone.go_to(f"{phone.url}/en/#link={code}")
    phone.button("Link this browser").click()
    expect(phone.page.locator("#link-error")).to_contain_text("wrong, used or")


def test_an_erase_warns_of_linked_browsers_and_reaches_one_that_was_offline(devices):
    phone, desktop = devices
    link(desktop.play(122874), phone.visit())
    phone.page.context.set_offline(True)
    phone.press("z")
    desktop.page.context.set_offline(True)
    desktop.dialog("data")
    desktop.page.context.set_offline(False)
    desktop.button("Erase my data").press("Enter")
    # The question says "every" or "any", depending on whether the page knows of the link yet.
    expect(desktop.page.get_by_role("alertdialog")).to_contain_text("linked browser too")
    with desktop.page.expect_event("load"):
        desktop.button("Erase everything").click()
    with phone.page.expect_event("load"):
        phone.page.context.set_offline(False)
    expect(phone.ready().button("Start")).to_be_visible()
    expect(phone.message).to_contain_text("erased from a linked device")
    phone.expect_finished(0)


@pytest.mark.wide
@pytest.mark.parametrize("button", ["Unlink this browser", "Unlink all the others"])
def test_unlinked_browsers_keep_separate_records(devices, button):
    phone, desktop = devices
    link(desktop.play(122874), phone.visit())
    phone.dialog("data")
    for answer, note, count in [("Stay linked", "", 2), ("Yes, unlink", "Unlinked.", 1)]:
        phone.button(button).click()
        expect(phone.page.locator("#data-note")).to_be_empty()
        phone.button(answer).click()
        expect(phone.page.locator("#data-note")).to_contain_text(note)
        assert phone.api("/player")["browsers"] == count
    expect(phone.page.locator("#unlinking")).to_be_hidden()
    phone.press("Escape").play(617).expect_finished(2)
    desktop.expect_finished(1)


def enter(table, code):
    table.open_from("data", "Enter a code").page.get_by_role("textbox").fill(code)
    table.button("Link this browser").click()


def lose_reply(table, path):
    def lose(route):
        route.fetch()
        route.abort()

    table.page.route(f"**/api/v1/{path}", lose, times=1)


def test_a_lost_reply_to_a_link_an_unlink_or_an_import_is_not_reported_as_a_failure(devices):
    phone, desktop = devices
    note = phone.visit().page.locator("#data-note")
    lose_reply(phone, "links")
    enter(phone, f"{phone.url}/en/#link={show_code(desktop.play(122874))}")
    expect(note).to_contain_text("Linked.")
    assert desktop.api("/player")["browsers"] == 2

    lose_reply(phone, "links?*")
    phone.button("Unlink this browser").click()
    phone.button("Yes, unlink").click()
    expect(note).to_contain_text("Unlinked.")

    lose_reply(phone, "import")
    file = {"name": "a.json", "mimeType": "", "buffer": json.dumps(export_of(1)).encode()}
    phone.page.set_input_files("#import-file", file)
    expect(note).to_contain_text("may or may not have worked")


def test_a_link_that_changes_the_language_is_reported_on_that_page(devices):
    phone, desktop = devices
    code = show_code(desktop.choose(language="ja").play(122874))
    enter(phone.visit(), code)
    phone.page.wait_for_url("**/ja/")
    expect(phone.page.get_by_text(catalogue("ja")["link"]["done"])).to_be_visible()


def test_a_link_with_an_unknown_outcome_says_so_and_a_retry_finds_that_it_worked(devices):
    phone, desktop = devices
    code = show_code(desktop.play(122874))
    phone.play(617, steps=1).until_saved(617, 1)
    phone.page.route("**/api/v1/player", lambda route: route.abort())
    lose_reply(phone, "links")
    enter(phone, code)
    expect(phone.page.locator("#link-error")).to_contain_text("may or may not have worked")
    phone.page.unroute_all()
    phone.button("Link this browser").click()
    expect(phone.page.locator("#data-note")).to_contain_text("Linked.")


def test_a_slow_link_shows_progress_is_sent_once_and_opens_no_dialog_afterwards(devices):
    phone, desktop = devices
    held = []
    phone.visit().page.route("**/api/v1/links", lambda route: held.append(route))
    enter(phone, show_code(desktop.play(617, steps=3)))
    expect(phone.page.locator("#link-error")).to_have_text("One moment…")
    phone.until(lambda: held)
    phone.button("Link this browser").click()
    phone.press("Escape")
    held[0].continue_()
    phone.expect_layout(617, step=3)
    assert (len(held), phone.page.locator("dialog[open]").count()) == (1, 0)


def test_entering_a_browsers_own_code_links_nothing_and_says_so(devices):
    phone, _ = devices
    code = show_code(phone.visit())
    enter(phone.press("Escape"), code)
    expect(phone.page.locator("#link-error")).to_contain_text("from this browser")


def test_a_visible_idle_page_follows_a_linked_device_by_polling(devices):
    phone, desktop = devices
    desktop.page.clock.install()
    link(phone.play(617, steps=10), desktop.visit(), guest_follows=True)
    desktop.expect_layout(617, step=10)
    while phone.step < 20:
        phone.advance(1)
    phone.until_saved(617, 20)
    desktop.page.clock.run_for(10_000)
    desktop.expect_layout(617, step=20)


def test_after_a_press_the_other_devices_deal_is_only_offered_but_its_settings_apply(devices):
    phone, desktop = devices
    desktop.page.clock.install()
    link(phone.play(617, steps=10), desktop.visit(), guest_follows=True)
    desktop.expect_layout(617, step=10)
    settings = desktop.dialog("settings")
    phone.choose_rule("one-restart")
    deal = phone.space(3).deal
    phone.until_saved(deal, 2, "one-restart")
    desktop.page.clock.run_for(10_000)
    expect(settings.get_by_role("radio", name="One restart")).to_be_checked()
    expect(settings).to_contain_text("This deal uses Classic clock.")
    desktop.press("Escape").expect_layout(617, step=10)
    desktop.button("Go to that deal").click()
    desktop.expect_layout(deal, "one-restart", 2)


def test_a_scanned_code_survives_the_reload_that_clears_an_erased_browser(devices, new_table):
    phone, desktop = devices
    link(desktop.play(122874), phone.visit())
    phone.go_to("about:blank")
    assert desktop.page.request.delete(f"{desktop.url}/api/v1/player").ok
    code = show_code(new_table(phone.url).visit())
    phone.go_to(f"{phone.url}/en/#link={code}")
    expect(phone.message).to_contain_text("erased from a linked device")
    expect(phone.page.get_by_role("textbox")).to_have_value(code)
    phone.button("Link this browser").click()
    expect(phone.page.locator("#data-note")).to_contain_text("Linked.")


@pytest.mark.parametrize("is_closed", [True, False])
def test_a_refused_code_does_not_come_back_after_an_erase_elsewhere(devices, is_closed):
    phone, desktop = devices
    link(desktop.play(1), phone.visit())
    phone.open_from("data", "Enter a code").page.get_by_role("textbox").fill("BBBB-CCCC")
    expect(phone.press("Enter").page.locator("#link-text")).to_have_attribute(
        "aria-invalid", "true"
    )
    if is_closed:
        phone.press("Escape").until_history_is_still()
    assert desktop.ask("DELETE", "/player").ok
    expect(return_to_tab(phone).message).to_contain_text("erased from a linked device")
    # By now the page would have opened the dialog.
    phone.until_stocked()
    expect(phone.page.locator("#link")).to_be_hidden()
