"""The records dialog, and the player's own data."""

import json

from playwright.sync_api import expect

from tests.support.api import export_of


def import_file(table, content):
    with table.page.expect_file_chooser() as chooser:
        table.button("Import a file").click()
    chooser.value.set_files({"name": "a.json", "mimeType": "application/json", "buffer": content})
    return table.page.locator("#data-note")


def test_a_newcomer_sees_the_odds_and_what_will_appear(table):
    records = table.visit().dialog("records")
    expect(records.get_by_text("No deal has ended under this rule yet")).to_be_visible()
    expect(records).to_contain_text("Of all deals, 7.7% are complete.")
    records.get_by_label("One restart practice").check()
    expect(records).to_contain_text("Of all deals, 31.6% are complete.")


def test_results_are_charted_in_groups_once_there_are_five_that_were_not_picked(table):
    table.give(
        1, 12, 617, {"deal": 122874, "origin": "picked"}, {"deal": 1, "rule": "full-practice"}
    )
    records = table.visit().dialog("records")
    expect(records.locator("dd:visible")).to_have_text(["4", "1", "52", "34.8", "7"])
    expect(records).to_contain_text("A chart appears after 2 more deals")
    expect(records.locator("#chart")).to_be_hidden()
    expect(records.locator("#history li", has_text="#122874")).to_contain_text("Picked")
    table.press("Escape").give(20261204, 20261211).dialog("records")
    expect(records).to_contain_text("1 of 5 were complete. Of all deals, 7.7% are.")
    expect(records.locator("#chart-rows tr")).to_have_text(
        ["4–2940%9%", "30–3920%22%", "40–440%20%", "45–480%22%", "49–5120%20%", "5220%8%"]
    )
    records.get_by_label("Full sorting practice").check()
    expect(records.locator("#records-average_restarts")).to_have_text("3")


def test_history_is_paged_and_any_deal_can_be_continued_or_replayed(table):
    oldest = {"deal": 617, "step": 9, "ended": False, "played_at": "2020-01-01T00:00:00Z"}
    table.give(*({"deal": deal, "step": 4} for deal in range(1, 12)), oldest)
    rows = table.visit().dialog("records").locator("#history li")
    expect(rows).to_have_count(10)
    table.button("Older").click()
    expect(rows).to_have_count(2)
    table.page.route("**/games?*deal=*", lambda route: route.abort())
    table.button("Continue: Deal #617").click()
    table.expect_layout(617, step=9)

    table.dialog("records")
    replay = table.button("Replay: ").first
    deal = int(replay.get_attribute("aria-label").split("#")[1])
    replay.click()
    table.expect_layout(deal, step=0)


def export_file(table):
    table.dialog("data")
    with table.page.expect_download() as download:
        table.button("Export to a file").click()
    return download.value.path().read_text().encode("utf-16")


def test_a_deal_moves_to_another_browser_and_back(table, new_table):
    file = export_file(table.play(122874).play(12, steps=10).turn_on("Sound"))
    expect(table.page.locator("#data-note")).to_have_text("Exported 2 deals.")
    other = new_table().visit()
    other.dialog("data")
    expect(import_file(other, file)).to_have_text("Added 2 deals. Took the file's settings.")
    expect(import_file(other, file)).to_contain_text("Nothing changed")
    other.press("Escape").expect_layout(12, step=10)
    expect(other.dialog("settings").get_by_label("Sound")).to_be_checked()
    other.press("Escape").expect_finished(1)

    file = export_file(other.advance(61))
    expect(import_file(table, file)).to_have_text("Brought 1 deal up to date.")
    table.expect_layout(12, step=70)


def test_export_import_and_erase_work_while_every_save_is_refused(table):
    table.play(122874).expect_finished(1)
    table.page.route("**/saves", lambda route: route.fulfill(status=400))
    file = export_file(table.play(617, steps=3))
    expect(table.page.locator("#data-note")).to_contain_text("latest moves have not reached")
    expect(import_file(table, file)).to_contain_text("Nothing changed")
    with table.page.expect_event("load"):
        erase(table.press("Escape"))
    assert table.api("/player")["id"] is None


def test_a_refused_file_gives_its_cause(table, tmp_path):
    table.visit().dialog("data")
    for file, cause in [
        (export_of(1, 0), "damaged at deal 2"),
        (export_of() | {"version": 2}, "newer release"),
        ({"name": "something else"}, "not a file exported by this game"),
    ]:
        expect(import_file(table, json.dumps(file).encode())).to_contain_text(cause)
    (tmp_path / "large.json").write_bytes(b" " * (40 * 2**20 + 1))
    table.page.set_input_files("#import-file", tmp_path / "large.json")
    expect(table.page.locator("#data-note")).to_contain_text("The limit is 100,000 deals and 40 MB")
    assert table.api("/games")["total"] == 0


def erase(table):
    table.dialog("data")
    table.button("Erase my data").click()
    table.button("Erase everything").click()


def test_erasing_asks_first_and_needs_the_server(new_table, network):
    table = new_table(network.url).play(122874)
    table.dialog("data")
    table.button("Erase my data").click()
    expect(table.button("Keep my data")).to_be_focused()
    table.press("Enter", "Escape").expect_finished(1)
    network.down = True
    erase(table)
    expect(table.page.locator("#data-note")).to_contain_text("needs the server")
    table.press("Escape").expect_finished(1)


def test_a_second_tap_on_erase_cannot_land_on_the_confirmation(phone):
    phone.play(122874).dialog("data")
    box = phone.button("Erase my data").bounding_box()
    phone.button("Erase my data").tap()
    question = phone.page.locator("#confirm[open]").bounding_box()
    assert question["y"] + question["height"] < box["y"]


def test_history_leaves_out_deals_that_were_never_played(table):
    table.play(122874).new_deal().new_deal()
    expect(table.dialog("records").locator("#history li")).to_have_count(1)


def test_erasing_removes_everything_and_no_other_tab_brings_it_back(table):
    table.play(122874).expect_finished(1)
    (cookie,) = table.page.context.cookies()
    awake, asleep = table.new_tab().visit(), table.new_tab()
    # This tab gets no storage events, as if the browser had frozen it.
    asleep.page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    asleep.play(617, steps=5)

    with table.page.expect_event("load"):
        erase(table)
    expect(table.ready().button("Start")).to_be_visible()
    expect(awake.button("Start")).to_be_visible()
    asleep.space(3).hide()
    asleep.go_to("about:blank")

    table.reload().expect_finished(0)
    # Another tab's late reply may restore the old cookie, but it no longer identifies a player.
    assert table.api("/player")["id"] is None
    assert len(table.stored("game:")) <= 2
    assert table.deal not in {617, 122874}
    table.page.context.add_cookies([cookie])
    assert table.api("/player")["id"] is None


def test_an_import_that_changes_the_language_is_reported_on_that_page(table):
    table.play(617, steps=0).dialog("data")
    file = export_of({"deal": 617, "step": 40, "ended": False}) | {"settings": {"language": "ja"}}
    import_file(table, json.dumps(file).encode())
    table.page.wait_for_url("**/ja/")
    expect(table.page.get_by_text("1件のゲームを、新しい内容にしました。")).to_be_visible()
    table.press("Escape").ready().expect_layout(617, step=40)


def test_more_deals_than_an_import_takes_are_exported_in_several_files(table):
    def lower_the_limit(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace('games="100000"', 'games="2"'))

    table.give(1, 2, 3).page.route("**/en/", lower_the_limit)
    files = []
    table.page.on("download", lambda download: files.append(download))
    table.visit().dialog("data")
    table.button("Export to a file").click()
    table.until(lambda: len(files) == 2)
    assert sorted(len(json.loads(file.path().read_text())["games"]) for file in files) == [1, 2]


def test_clicking_older_faster_than_the_server_answers_stays_within_the_history(table):
    held = []
    table.give(*range(1, 13)).visit().dialog("records")
    expect(table.page.locator("#history-page")).to_have_text("Page 1 of 2")
    table.page.route("**/api/v1/games?*", lambda route: held.append(route))
    for button, page in [("Older", 2), ("Newer", 1)]:
        table.button(button).dblclick()
        table.until(lambda: len(held) == 2)
        while held:
            held.pop(0).continue_()
        expect(table.page.locator("#history-page")).to_have_text(f"Page {page} of 2")
        expect(table.page.locator("#history-note")).to_be_empty()
