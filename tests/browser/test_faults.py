"""Network, server and storage failures: play continues, and the saves agree afterwards.

The tests in tests/page cover more cases without a browser.
"""

import shutil
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

from app.storage.backup import back_up
from tests.support.table import Table
from tools import chromium


def finished(table):
    return table.api("/records")["classic"]["finished"]


def test_no_move_waits_for_the_network(new_table, network):
    table = new_table(network.url).play(12, steps=0)
    table.until_saved(12, 0)
    network.faults = ["late request"]
    table.space().hide()
    table.until(lambda: not network.faults)
    table.advance(40).expect_layout(12, step=41)
    network.release.set()
    table.until_saved(12, 41)


@pytest.mark.sweep
def test_a_deal_finished_while_the_server_is_down_is_saved_when_it_returns(new_table, own_server):
    table = new_table(own_server.url).play(617, steps=10)
    table.until_saved(617, 10)
    expect(table.mark).to_be_hidden()
    own_server.kill()
    table.finish()
    expect(table.mark).to_have_accessible_name("On this device only")
    own_server.start()
    expect(table.mark).to_be_hidden()
    assert (table.server_step(617), finished(table)) == (68, 1)


def test_the_last_save_is_sent_even_while_another_awaits_its_reply(new_table, network):
    table = new_table(network.url).play(12, steps=0)
    table.until_saved(12, 0)
    network.faults = ["late reply"]
    table.space(3).hide()
    table.until_saved(12, 3)
    table.space(4).go_to("about:blank")
    table.until_saved(12, 7)


def test_the_message_says_when_the_server_hangs_fails_and_recovers(table):
    held = []
    table.page.route("**/spare-deals*", lambda route: held.append(route))
    table.play(617, steps=5).button("New deal").click()
    expect(table.message).to_have_text("Waiting for the cards…")
    table.page.route("**/api/**", lambda route: route.abort())
    for route in held:
        route.abort()
    expect(table.message).to_contain_text("A new deal needs a connection")
    table.press("z", "Space").open_from("open", "A deal sure to be complete")
    expect(table.page.locator("#open-error")).to_contain_text("cannot be reached")
    expect(table.press("Escape").mark).to_be_visible()
    table.page.unroute_all()
    expect(table.message).to_contain_text("goes to")


def test_a_first_visit_with_no_server_says_so_and_start_tries_again(table):
    table.page.route("**/api/**", lambda route: route.abort())
    table.go_to(f"{table.url}/en/")
    expect(table.message).to_contain_text("cannot be reached")
    table.page.unroute_all()
    table.button("Start").click()
    table.ready()


def test_dialogs_whose_script_failed_open_at_the_next_try(table):
    table.page.route("**/dialogs.js*", lambda route: route.abort())
    table.play(617, steps=1).button("Menu").click()
    expect(table.message).to_contain_text("cannot be reached")
    table.page.unroute_all()
    table.expect_finished(0)
    expect(table.message).to_contain_text("goes to")


UNUSABLE = {
    "full": """for (let size = 2 ** 22; size >= 1; ) {
      try { localStorage[Math.random()] = "x".repeat(size) } catch { size >>= 1 }
    }""",
    "blocked": """Object.defineProperty(window, "localStorage",
      { get() { throw new DOMException("Denied", "SecurityError") } })""",
}


@pytest.mark.parametrize("state", UNUSABLE)
def test_the_game_plays_without_local_storage(table, state):
    table.page.add_init_script(UNUSABLE[state])
    table.play(617, steps=7).hide()
    table.until_saved(617, 7)
    table.reload().button("Continue").click()
    table.expect_layout(617, step=7)
    table.finish().expect_finished(1)


@pytest.mark.wide
@pytest.mark.parametrize("lost", ["cookie", "database", "latest"])
def test_a_server_that_lacks_games_is_sent_them_again(new_table, own_server, lost):
    table = new_table(own_server.url).play(617, steps=7)
    table.expect_finished(0)
    backup = own_server.folder / "backup"
    back_up(own_server.database, backup)
    table.finish().play(122874).play(12, steps=3).expect_finished(2)
    table.until_saved(12, 3)
    if lost == "cookie":
        table.page.context.clear_cookies()
    else:
        own_server.stop()
        shutil.rmtree(own_server.database.parent)
        if lost == "latest":
            own_server.database.parent.mkdir()
            backup.rename(own_server.database)
        own_server.start()
    table.reload().until_saved(12, 3)
    assert (table.step, finished(table)) == (3, 2)


@pytest.mark.sweep
def test_with_cookies_blocked_in_the_browser_the_game_plays_and_says_so(
    playwright, server, tmp_path
):
    (tmp_path / "Default").mkdir()
    blocked = '{"profile": {"default_content_setting_values": {"cookies": 2}}}'
    (tmp_path / "Default" / "Preferences").write_text(blocked)
    with playwright.chromium.launch_persistent_context(
        tmp_path, executable_path=chromium.find(playwright), args=chromium.ARGUMENTS
    ) as context:
        table = Table(context.new_page(), server.url).play(122874, steps=0)
        expect(table.mark).to_have_accessible_name("Records cannot be kept")
        table.finish().new_deal()
        expect(table.dialog("records")).to_contain_text("records cannot be kept")
        assert context.cookies() == []


@pytest.mark.sweep
def test_saving_resumes_once_a_locked_database_is_released(new_table, own_server):
    table = new_table(own_server.url).play(122874, steps=0)
    table.until_saved(122874, 0)
    with closing(sqlite3.connect(own_server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with table.page.expect_response(lambda reply: reply.status == 503) as refusal:
            table.finish()
        assert refusal.value.headers["retry-after"] == "5"
        expect(table.mark).to_be_visible()
    table.until(lambda: finished(table) == 1)


@pytest.mark.sweep
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process")
def test_saving_resumes_once_a_full_disk_has_room(new_table, own_server):
    table = new_table(own_server.url).play(122874, steps=0)
    table.until_saved(122874, 0)
    process = psutil.Process(own_server.process.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1024, unlimited[1]))
    with table.page.expect_response(lambda reply: reply.status == 503):
        table.finish()
    assert (table.server_step(122874), finished(table)) == (0, 0)
    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    table.until(lambda: finished(table) == 1)


def test_a_request_to_a_busy_server_is_retried_after_its_retry_after_time(table):
    busy = {"status": 429, "headers": {"Retry-After": "1"}, "json": {"code": "server_busy"}}
    table.page.route("**/spare-deals?count=4", lambda route: route.fulfill(**busy), times=1)
    table.visit().until_stocked()
    times = "() => performance.getEntries().filter(({ name }) => name.endsWith('count=4'))"
    refused, again, *_ = table.page.evaluate(f"() => ({times})().map((each) => each.startTime)")
    assert again - refused >= 1000
