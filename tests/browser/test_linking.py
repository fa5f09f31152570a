"""Two devices. `make test-postgres` runs these too."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def devices(new_table, own_server):
    phone = new_table(own_server.url, size=(390, 664), has_touch=True)
    return phone, new_table(own_server.url)


def show_code(table):
    table.dialog("data")
    table.button("Show a code").click()
    expect(table.page.locator("#qr")).to_be_visible()
    return table.page.text_content("#code-letters")


def link(host, guest):
    code = show_code(host)
    guest.dialog("data")
    guest.button("Enter a code").click()
    guest.page.get_by_role("textbox").fill(code.lower())
    guest.button("Link this browser").click()
    expect(guest.page.locator("#data-note")).to_contain_text("Linked.")
    expect(guest.page.locator("#linked-count")).to_contain_text("2 browsers")
    host.press("Escape")
    guest.press("Escape")


def look_again(table):
    table.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    return table


def test_one_deal_is_played_by_turns_with_each_offline_for_a_while(devices):
    phone, desktop = devices
    desktop.play(122874).play(1)
    link(phone.play(1).play(617, steps=10), desktop)
    desktop.expect_layout(617, step=10)

    for player, other, step in [(desktop, phone, 30), (phone, desktop, 50)]:
        player.page.context.set_offline(True)
        while player.step < step:
            player.advance(1)
        expect(player.mark).to_be_visible()
        player.page.context.set_offline(False)
        other.until_saved(617, step)
        look_again(other).expect_layout(617, step=step)

    desktop.finish().until_saved(617, 68)
    look_again(phone).expect_layout(617)
    figures = []
    for table in devices:
        table.expect_finished(3)
        figures.append(table.page.locator("#records-figures dd").all_text_contents())
    assert figures[0] == figures[1]


def test_a_scanned_code_links_nothing_until_it_is_confirmed(devices):
    phone, desktop = devices
    code = show_code(desktop.play(122874))
    expect(desktop.page.locator("#code")).to_contain_text("--lan")
    phone.page.goto(f"{phone.url}/#link={code}")
    expect(phone.page.locator("#link[open]")).to_contain_text("will be one player")
    assert (phone.api("/player")["id"], phone.page.url) == (None, f"{phone.url}/en/")
    phone.button("Link this browser").click()
    expect(desktop.page.locator("#code-note")).to_contain_text("Linked.")
    phone.press("Escape").expect_layout(122874)

    phone.page.goto(f"{phone.url}/en/#link={code}")
    phone.button("Link this browser").click()
    expect(phone.page.locator("#link-error")).to_contain_text("wrong, used or")


def test_an_erase_says_that_it_reaches_a_linked_browser_and_does_though_it_was_away(devices):
    phone, desktop = devices
    link(desktop.play(122874), phone.visit())
    phone.page.context.set_offline(True)
    phone.press("z")
    desktop.dialog("data")
    desktop.button("Erase my data").press("Enter")
    expect(desktop.page.get_by_text("every linked browser")).to_be_visible()
    with desktop.page.expect_event("load"):
        desktop.button("Erase everything").click()
    with phone.page.expect_event("load"):
        phone.page.context.set_offline(False)
    expect(phone.ready().button("Start")).to_be_visible()
    phone.expect_finished(0)


@pytest.mark.parametrize("button", ["Unlink this browser", "Unlink all the others"])
def test_unlinked_browsers_go_on_apart(devices, button):
    phone, desktop = devices
    link(desktop.play(122874), phone.visit())
    phone.dialog("data")
    phone.button(button).click()
    expect(phone.page.locator("#unlinking")).to_be_hidden()
    phone.press("Escape").play(617).expect_finished(2)
    desktop.expect_finished(1)
