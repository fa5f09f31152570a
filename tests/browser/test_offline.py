import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.support.table import layout_at
from tools.server import ROOT, Server


@pytest.fixture
def tunnel(new_table, network):
    """A table that has been visited once, and has now lost the network."""
    table = new_table(network.url).play(617, steps=5).until_stocked()
    table.expect_finished(0)
    network.down = True
    table.page.context.new_cdp_session(table.page).send("Network.clearBrowserCache")
    return table


def test_it_opens_continues_and_deals_under_every_rule(tunnel):
    tunnel.page.goto(tunnel.url)
    tunnel.ready().button("Continue").click()
    tunnel.expect_layout(617, step=5)
    for rule in ("one-restart", "full-practice"):
        tunnel.choose_rule(rule)
        assert tunnel.finish().layout() == layout_at(tunnel.deal, rule)
    expect(tunnel.visit(language="ja").button("続きから")).to_be_visible()
    tunnel.page.goto(f"{tunnel.url}/en/how-to-play")
    expect(tunnel.page.get_by_role("heading", level=1)).to_have_text("How to play")


def test_it_says_when_the_spares_run_out_and_tops_up_on_reconnecting(tunnel, network):
    assert len({tunnel.new_deal().deal for _ in range(24)}) == 24
    tunnel.button("New deal").click()
    expect(tunnel.message).to_contain_text("No spare deals are left")
    assert tunnel.space().step == 1
    network.down = False
    tunnel.page.evaluate("() => dispatchEvent(new Event('online'))")
    tunnel.until_stocked()


def test_a_deal_that_needs_the_server_says_so_and_leaves_the_table(tunnel):
    tunnel.menu("Today's deal")
    expect(tunnel.message).to_contain_text("needs the server")
    tunnel.visit(12)
    expect(tunnel.message).to_contain_text("needs the server")
    tunnel.expect_layout(617, step=5)


def test_three_deals_finished_offline_and_one_replayed_count_once_each(tunnel, network):
    tunnel.finish().new_deal().finish().new_deal().finish()
    tunnel.button("Replay this deal").click()
    last = tunnel.space(3).reload().deal
    tunnel.expect_finished(3)
    expect(tunnel.mark).to_be_visible()

    network.down = False
    tunnel.expect_finished(3)
    expect(tunnel.mark).to_be_hidden()
    assert (tunnel.api("/records")["classic"]["finished"], tunnel.server_step(last)) == (3, 3)
    assert tunnel.api("/player")["current_games"][0]["deal"] == last
    tunnel.expect_finished(3)


def test_the_records_open_as_last_seen_with_the_deal_just_ended(new_table, network):
    table = new_table(network.url).play(1)
    table.expect_finished(1)
    table.play(617, steps=60)
    table.expect_finished(1)
    network.down = True
    records = table.finish().dialog("records")
    expect(records.locator("dd:visible")).to_have_text(["2", "0", "49", "41.5", "7"])
    expect(records).to_contain_text("as last seen")


def test_it_can_be_installed_and_a_repeat_visit_fetches_no_asset(new_table, network):
    table = new_table(network.url).visit().until_stocked()
    devtools = table.page.context.new_cdp_session(table.page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    network.requests.clear()
    table.visit().expect_finished(0)
    assert [path for _, path in network.requests if path.startswith(("/static", "/en/?"))] == []


def test_old_games_are_let_go_once_the_server_has_them(table):
    table.visit().until_stocked()
    for _ in range(16):
        table.new_deal()
    table.expect_finished(0)
    table.until(lambda: len(table.stored("timeline:")) == len(table.stored("entry:")) == 12)
    assert table.api("/games")["total"] == 16


def test_a_new_release_replaces_the_old_whole_and_only_between_deals(new_table, tmp_path):
    tree = tmp_path / "tree"
    for folder in ("app", "static", "templates", "migrations"):
        shutil.copytree(ROOT / folder, tree / folder)
    command = [sys.executable, "-c", "from app.cli.main import main; main()"]

    with Server(tmp_path, command, PYTHONPATH=str(tree)) as server:
        table = new_table(server.url).play(122874, steps=3).until_stocked()

        def release():
            return table.page.get_attribute("script", "src").split("/")[2]

        old = release()
        server.stop()
        (tree / "static" / "images" / "new.svg").write_text("<svg/>")
        server.start()
        table.reload().page.evaluate("async () => (await navigator.serviceWorker.ready).update()")
        waiting = "async () => Boolean((await navigator.serviceWorker.ready).waiting)"
        table.until(lambda: table.page.evaluate(waiting))
        table.reload().finish().expect_finished(1)
        assert release() == old

        with table.page.expect_navigation(wait_until="load"), table.page.expect_event("load"):
            table.button("New deal").click()
        assert table.ready().step == 0
        assert release() != old
        kept = table.page.evaluate("() => caches.keys()")
        assert [name for name in kept if name.startswith("release-")] == [f"release-{release()}"]
