"""The menu, the dialogs, the browser's Back button, and the pages other than the game."""

import re
import subprocess
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect


def entries(table):
    return table.page.evaluate("() => history.length")


def until_no_dialog(table):
    table.page.wait_for_function("() => !history.state && !document.querySelector('dialog[open]')")


def test_the_menu_has_seven_entries_and_the_buttons_for_the_current_deal(table):
    table.visit(617).button("Menu").click()
    expect(table.page.locator("#menu .menu-group > *")).to_have_count(7)
    buttons = table.page.get_by_role("group", name="Deal #617").get_by_role("button")
    expect(buttons).to_have_text(["Replay this deal", "Share this deal", "Copy link"])


def test_back_closes_a_dialog_and_history_entries_do_not_accumulate(table):
    table.go_to(f"{table.url}/en/how-to-play")
    before = entries(table.play(617, steps=3))
    for close in (table.page.go_back, lambda: table.press("Escape")) * 2:
        for show in (lambda: table.dialog("records"), lambda: table.press("p")):
            show()
            table.page.wait_for_function("() => history.state")
            close()
            until_no_dialog(table)
    assert (table.space().step, entries(table)) == (4, before + 1)
    table.page.go_back()
    assert table.page.url.endswith("how-to-play")


@pytest.mark.parametrize("method", ["reload", "language"])
def test_leaving_the_page_from_a_dialog_leaves_no_history_entry_behind(table, method):
    table.go_to(f"{table.url}/en/how-to-play")
    settings = table.visit().dialog("settings")
    with table.page.expect_event("load"):
        table.page.reload() if method == "reload" else settings.get_by_text("日本語").click()
    until_no_dialog(table.ready())
    table.page.go_back()
    assert table.page.url.endswith("how-to-play")


@pytest.mark.parametrize(("device", "theme"), [("dark", "Device"), ("light", "Dark")])
def test_the_dark_theme_reaches_the_error_page_and_prints_as_the_light(new_table, device, theme):
    table = new_table(color_scheme=device).visit()
    table.dialog("settings").get_by_label(theme, exact=True).check()
    for path, text in [("how-to-play", "h1"), ("missing", "h1"), ("", "#records-title")]:
        table.go_to(f"{table.url}/en/{path}")
        for media, colour in [("print", "rgb(36, 38, 31)"), ("screen", "rgb(236, 230, 214)")]:
            table.page.emulate_media(media=media)
            expect(table.page.locator(text)).to_have_css("color", colour)


def test_large_numbers_have_thousands_separators(table):
    table.give(*range(1, 1201)).visit().expect_finished("1,200")
    expect(table.page.locator("#chart-rate")).to_contain_text("of 1,200 were")


def test_forward_returns_to_the_guide_that_the_menu_opened(table):
    table.visit().dialog("menu").get_by_role("link", name="How to play").click()
    table.page.wait_for_url("**/how-to-play")
    table.page.go_back()
    until_no_dialog(table.ready())
    table.page.go_forward()
    expect(table.page.get_by_role("heading", level=1)).to_have_text("How to play")


def printed(table):
    """Prints the page to PDF, and returns the text of each sheet."""
    text = subprocess.check_output(["pdftotext", "-", "-"], input=table.page.pdf(format="A5"))
    return text.decode().split("\f")[:-1]


def test_a_long_dialog_prints_in_full_and_without_the_table(table):
    table.give(*range(1, 11)).play(617).dialog("records").locator("#history li").first.wait_for()
    pages = printed(table)
    assert (len(pages) > 1, "".join(pages).count("Deal #")) == (True, 10)
    assert "New deal" not in "".join(pages)
    table.press("Escape").button("Details").click()
    table.page.wait_for_selector("#details[open]")
    assert "Each arrow shows" in printed(table)[-1]


def test_the_score_prints_in_its_own_colour(table):
    pdf = table.play(617).page.pdf(width="1280px", height="720px", page_ranges="1")
    page = subprocess.check_output(["pdftoppm", "-r", "96", "-png"], input=pdf)
    x, y, width, height = table.page.locator("#result-sorted").bounding_box().values()
    figure = Image.open(BytesIO(page)).convert("L").crop((x, y, x + width, y + height))
    darkest, lightest = figure.getextrema()
    assert (darkest < 100, lightest > 220) == (True, True)


def test_with_a_slow_server_erase_asks_at_once_and_nothing_opens_later(table):
    held = []
    table.play(617, steps=3).until_saved(617, 3)
    table.page.route("**/api/v1/player", lambda route: held.append(route))
    table.open_from("data", "Erase my data")
    expect(table.page.get_by_role("alertdialog")).to_contain_text("in any linked browser too")
    table.page.go_back()
    table.until(lambda: held)
    with table.page.expect_request_finished():
        held[0].continue_()
    table.space().expect_step(4)
    expect(table.page.locator("dialog[open]")).to_have_count(0)


def test_a_dialog_whose_script_comes_late_does_not_open_over_play(table):
    held = []
    table.page.route("**/dialogs.js", lambda route: held.append(route))
    table.play(617, steps=1).button("Menu").click()
    table.space().until(lambda: held)
    with table.page.expect_request_finished(lambda sent: "dialogs.js" in sent.url):
        held[0].continue_()
    table.dialog("settings")
    table.press("Escape").space().expect_step(3)


def test_an_erase_that_works_says_so(table):
    table.play(617, steps=3).open_from("data", "Erase my data").button("Erase everything").click()
    expect(table.message).to_have_text("Your data is erased. This is a fresh start.")


def test_settings_begins_with_the_rule_and_has_letter_keys_only_with_a_keyboard(phone):
    settings = phone.visit().dialog("settings")
    expect(settings.locator("input").first).to_have_accessible_name(re.compile("Classic clock"))
    expect(settings.get_by_text("Letter keys")).to_be_hidden()
    expect(
        phone.press("Escape").space().dialog("settings").get_by_text("Letter keys")
    ).to_be_visible()
