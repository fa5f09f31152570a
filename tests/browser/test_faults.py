"""The game goes on, and the two sides converge, whatever fails."""

import shutil
import sqlite3
import sys
import time
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.api import actions_for
from tests.support.table import Table
from tools import chromium


def finished(table):
    return table.api("/records")["classic"]["finished"]


def test_no_move_waits_for_the_network(new_table, network):
    table = new_table(network.url).play(12, steps=0)
    table.until_saved(12, 0)
    network.faults = ["late request"]
    table.space().hide()
    table.until(lambda: network.saves)
    table.space(40).expect_layout(12, step=41)
    network.release.set()
    table.until_saved(12, 41)


def test_a_server_killed_mid_deal(new_table, own_server):
    table = new_table(own_server.url).play(617, steps=10)
    table.until_saved(617, 10)
    expect(table.mark).to_be_hidden()
    own_server.kill()
    table.finish()
    expect(table.mark).to_have_accessible_name("On this device only")
    own_server.start()
    expect(table.mark).to_be_hidden()
    assert (table.server_step(617), finished(table)) == (68, 1)


@pytest.mark.parametrize(
    "fault", ["lost reply", "late reply", "late request", "repeated", 429, 500]
)
def test_a_save_that_goes_wrong_counts_once(new_table, network, fault):
    table = new_table(network.url).play(122874, steps=0)
    table.until_saved(122874, 0)
    network.faults = [fault]
    table.finish().until(lambda: network.saves)
    table.press("z", "z", "z").until_saved(122874, 5)
    network.release.set()
    table.expect_finished(1)
    table.reload().expect_layout(122874, step=5)
    assert (table.server_step(122874), finished(table)) == (5, 1)


@pytest.mark.parametrize("status", [400, 409])
def test_a_game_that_the_server_keeps_refusing_holds_up_no_other(table, status):
    table.play(617, steps=0).until_saved(617, 0)
    refused = f"**/games/{table.api('/games')['games'][0]['id']}/actions"
    table.page.route(refused, lambda route: route.fulfill(status=status))
    table.space(3).play(122874).until_saved(122874, 8)
    table.expect_finished(1)
    expect(table.mark).to_be_visible()
    table.page.unroute(refused)
    table.hide()
    table.until_saved(617, 3)


def test_retries_back_off(new_table, network):
    table = new_table(network.url).play(122874, steps=0)
    table.until_saved(122874, 0)
    network.faults = [500] * 3
    table.finish()
    times = []
    for count in range(1, 5):
        table.until(lambda: len(network.saves) >= count)  # noqa: B023
        times.append(time.monotonic())
    # Lower bounds only: a slow machine can lengthen the waits, but not shorten them.
    assert times[3] - times[0] >= 5
    table.until_saved(122874, 8)
    assert len(network.saves) == 4


def test_saves_are_few_and_the_last_goes_when_the_page_is_left(new_table, network):
    table = new_table(network.url)
    table.page.clock.install()
    table.play(12, steps=0).until_saved(12, 0)
    table.page.clock.pause_at(time.time() + 60)
    for _ in range(100):
        table.space().page.clock.run_for(500)
    table.until(lambda: table.page.clock.run_for(500) or table.server_step(12) == 100)
    table.space().page.goto("about:blank")
    table.until_saved(12, 101)
    assert len(network.saves) <= 30


def test_the_last_save_goes_even_while_another_awaits_its_reply(new_table, network):
    table = new_table(network.url).play(12, steps=0)
    table.until_saved(12, 0)
    network.faults = ["late reply"]
    table.space(3).until_saved(12, 3)
    table.space(4).page.goto("about:blank")
    table.until_saved(12, 7)


def test_an_idle_tab_follows_and_never_drags_the_game_back(table):
    idle = table.play(617, steps=4)
    busy = idle.new_tab().visit().space(21)
    idle.expect_layout(617, step=24)
    busy.until_saved(617, 24)
    busy.page.close()
    idle.hide()
    last = idle.new_tab()
    idle.page.close(run_before_unload=True)
    last.visit().expect_layout(617, step=24)
    assert last.server_step(617) == 24


def test_two_tabs_on_two_deals_keep_both_results(table):
    first = table.play(617, steps=4)
    second = first.new_tab().play(122874, steps=2)
    first.visit().expect_layout(617, step=4)
    first.finish()
    second.finish().until(lambda: finished(second) == 2)
    first.expect_finished(2)


def test_with_nothing_unsent_the_servers_step_is_taken(table):
    table.play(617, steps=2).until_saved(617, 2)
    table.expect_finished(0)
    game = table.api("/games")["games"][0]
    onward = {"actions": [{"type": each} for each in actions_for(617)[2:9]]}
    table.page.request.post(f"{table.url}/api/v1/games/{game['id']}/actions", data=onward)
    table.reload().expect_layout(617, step=9)


DAMAGE = {
    "evicted": "localStorage.clear()",
    "garbled": "for (const key of Object.keys(localStorage)) localStorage[key] = '{\"check'",
    "nulled": "for (const key of Object.keys(localStorage)) localStorage[key] = 'null'",
    "altered": """for (const key of Object.keys(localStorage))
      localStorage[key] = localStorage[key].replace(/"step":\\d+/, '"step":999')""",
    "timeline lost": """for (const key of Object.keys(localStorage))
      if (key.includes("timeline:")) localStorage[key] = "?" """,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_servers_copy_repairs_damaged_local_storage(table, damage):
    table.play(617, "one-restart", steps=7).until_saved(617, 7, "one-restart")
    table.until(lambda: table.api("/player")["settings"]["rule"])
    table.page.goto(f"{table.url}/en/how-to-play")
    table.page.evaluate(f"() => {{ {DAMAGE[damage]} }}")
    table.visit().button("Continue").click()
    table.expect_layout(617, "one-restart", 7)
    table.space().hide()
    table.until_saved(617, 8, "one-restart")
    table.new_deal()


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
    table.play(617, steps=7).until_saved(617, 7)
    table.reload().button("Continue").click()
    table.expect_layout(617, step=7)
    table.finish().expect_finished(1)


@pytest.mark.parametrize("lost", ["cookie", "database"])
def test_the_layout_carries_on_when_the_server_forgets_the_player(new_table, own_server, lost):
    table = new_table(own_server.url).play(617, steps=7)
    table.until_saved(617, 7)
    if lost == "cookie":
        table.page.context.clear_cookies()
    else:
        own_server.stop()
        shutil.rmtree(own_server.database.parent)
        own_server.start()
    table.reload().expect_layout(617, step=7)
    table.until_saved(617, 7)
    table.finish().expect_finished(1)


def test_a_server_restored_from_a_backup_does_not_drag_the_game_back(new_table, own_server):
    table = new_table(own_server.url).play(617, steps=7)
    table.until_saved(617, 7)
    table.expect_finished(0)
    with closing(sqlite3.connect(own_server.database)) as database, database:
        database.execute("UPDATE games SET step = 0, revision = 0")
    table.reload().until_saved(617, 7)
    assert table.step == 7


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


def test_a_cookie_that_is_silently_dropped_is_noticed_and_saving_stops(new_table, network):
    network.drops_cookies = True
    table = new_table(network.url).play(122874, steps=0)
    expect(table.mark).to_have_accessible_name("Records cannot be kept")
    table.finish().expect_finished(1)
    assert network.requests.count(("POST", "/api/v1/games")) == 1
    table.reload().expect_layout(122874)


def test_a_locked_database_is_waited_out(new_table, own_server):
    table = new_table(own_server.url).play(122874, steps=0)
    table.until_saved(122874, 0)
    with closing(sqlite3.connect(own_server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with table.page.expect_response(lambda reply: reply.status == 503) as refusal:
            table.finish()
        assert refusal.value.headers["retry-after"] == "5"
        expect(table.mark).to_be_visible()
    table.until(lambda: finished(table) == 1)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process")
def test_a_disk_that_takes_no_more_is_waited_out(new_table, own_server):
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
