import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.table import layout_at
from tests.support.waiting import is_listening, until
from tools.server import ROOT, Server

COUNT_WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).length"


@pytest.fixture
def tunnel(new_table, network):
    """A page that has been visited once, and has now lost the network."""
    table = new_table(network.url, service_workers="allow").play(617, steps=5).until_kept_offline()
    table.expect_finished(0)
    network.down = True
    table.page.context.new_cdp_session(table.page).send("Network.clearBrowserCache")
    return table


def test_it_opens_continues_and_deals_under_every_rule(tunnel):
    tunnel.go_to(tunnel.url)
    tunnel.ready().button("Continue").click()
    tunnel.expect_layout(617, step=5)
    for rule in ("one-restart", "full-practice"):
        tunnel.choose_rule(rule)
        assert tunnel.finish().layout() == layout_at(tunnel.deal, rule)
    expect(tunnel.visit(language="ja").button("新しく配る")).to_be_visible()
    tunnel.go_to(f"{tunnel.url}/en/how-to-play")
    expect(tunnel.page.get_by_role("heading", level=1)).to_have_text("How to play")


def test_offline_todays_deal_and_the_calendar_open_and_an_uncached_deal_is_refused(tunnel):
    tunnel.visit(12)
    expect(tunnel.message).to_contain_text("needs the server")
    tunnel.expect_layout(617, step=5)
    tunnel.turn_on("One tap").open_from("calendar", "Today's deal")
    tunnel.expect_step(0)
    cards = tunnel.finish().page.text_content("#result-sorted")
    today = tunnel.dialog("calendar").locator("[aria-current]")
    expect(today).to_have_attribute("data-sorted", cards)


def test_three_deals_finished_offline_and_one_replayed_count_once_each(tunnel, network):
    tunnel.finish().new_deal().finish().new_deal().finish()
    tunnel.menu("Replay this deal")
    last = tunnel.space(3).reload().deal
    tunnel.expect_finished(3)
    expect(tunnel.mark).to_be_visible()

    network.down = False
    tunnel.expect_finished(3)
    expect(tunnel.mark).to_be_hidden()
    assert (tunnel.api("/records")["classic"]["finished"], tunnel.server_step(last)) == (3, 3)
    assert tunnel.api("/player")["current_games"][0]["deal"] == last
    tunnel.expect_finished(3)


def test_offline_the_records_are_the_cached_ones_plus_the_deal_just_ended(new_table, network):
    table = new_table(network.url).play(1)
    table.expect_finished(1)
    table.play(617, steps=60)
    table.expect_finished(1)
    network.down = True
    records = table.finish().dialog("records")
    expect(records.locator("dd:visible")).to_have_text(["2", "0", "49", "41.5", "7"])
    expect(records).to_contain_text("as last seen")


def test_it_can_be_installed_and_a_repeat_visit_fetches_no_asset(new_table, network):
    table = new_table(network.url, service_workers="allow").visit().until_kept_offline()
    devtools = table.page.context.new_cdp_session(table.page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    network.requests.clear()
    table.visit().expect_finished(0)
    assert [path for _, path in network.requests if path.startswith("/static")] == []


@pytest.mark.sweep
def test_the_worker_unregisters_when_another_program_takes_the_port_and_no_save_is_lost(
    new_table, own_server
):
    table = new_table(own_server.url, service_workers="allow").play(617, steps=2)
    table.until_kept_offline().until_saved(617, 2)
    own_server.stop()
    table.space(3)
    (own_server.folder / "index.html").write_text("Another program")
    other = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(own_server.port)]
    with subprocess.Popen(other, cwd=own_server.folder, stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: is_listening(own_server.port))
            table.go_to(table.url)
            expect(table.page.locator("body")).to_have_text("Another program")
            assert table.page.evaluate("() => navigator.serviceWorker.getRegistrations()") == []
        finally:
            process.terminate()
    own_server.start()
    table.go_to(f"{table.url}/en/")
    table.ready().until_saved(617, 5)


@pytest.mark.sweep
def test_a_new_release_replaces_all_files_at_once_and_only_between_deals(new_table, tmp_path):
    tree = tmp_path / "tree"
    for folder in ("app", "static", "templates", "migrations"):
        shutil.copytree(ROOT / folder, tree / folder)
    command = [sys.executable, "-c", "from app.cli.main import main; main()"]

    with Server(tmp_path, command, PYTHONPATH=str(tree)) as server:
        table = new_table(server.url, service_workers="allow").play(122874, steps=3)
        table.until_kept_offline()

        def release():
            return table.page.get_attribute("script[src]", "src").split("/")[2]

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


def test_a_link_that_is_opened_offline_opens_at_a_reload_once_the_network_is_back(tunnel, network):
    expect(tunnel.visit(12).message).to_contain_text("needs the server")
    network.down = False
    assert tunnel.reload().deal == 12


@pytest.mark.parametrize(
    ("printed", "opened", "shown"),
    [
        ("/learn", "/en/learn", "What to do"),
        ("/en/learn/", "/en/learn", "What to do"),
        ("/en/?read_clock=1", "/en/learn?read_clock=1", "What time is it?"),
        ("/?bare_clock=1&find_hour=1", "/en/learn?", "Tap it on the clock."),
    ],
)
@pytest.mark.wide
def test_each_url_of_the_lesson_opens_it_offline(new_table, network, printed, opened, shown):
    table = new_table(network.url, service_workers="allow").visit().until_kept_offline()
    page = table.go_to(f"{network.url}/en/learn?find_hour=1").page
    deals_kept = "async () => (await (await caches.open('lesson-deals')).keys()).length"
    table.until(lambda: page.evaluate(deals_kept))
    network.down = True
    page.goto(network.url + printed)
    expect(page.get_by_text(shown).first).to_be_visible()
    assert page.url.startswith(network.url + opened)


def test_a_proxys_404_for_a_server_that_is_down_does_not_hide_the_game(new_table, network):
    # Browsers treat *.localhost as a secure origin, and the worker does not treat it as loopback.
    url = network.url.replace("127.0.0.1", "clock.localhost")
    table = new_table(url, service_workers="allow").play(617, steps=5).until_kept_offline()
    network.down, network.status_when_down = True, 404
    table.visit(617).reload().expect_layout(617, step=5)
    assert table.page.evaluate(COUNT_WORKERS) == 1


@pytest.mark.wide
@pytest.mark.parametrize(
    ("front", "reloads"), [("page", True), ("page", False), ("redirect", True)]
)
def test_the_worker_unregisters_when_another_site_has_replaced_the_game(
    new_table, network, front, reloads
):
    url = network.url.replace("127.0.0.1", "clock.localhost")
    table = new_table(url, service_workers="allow").visit().until_kept_offline()
    site = (200, [("Content-Type", "text/html")], b"Another site")
    moved = (302, [("Location", "/home")], b"")
    network.pages_when_down = {"/": site if front == "page" else moved, "/home": site}
    network.down, network.status_when_down = True, 404
    if reloads:
        assert table.page.reload().status == 404
    else:
        table.go_to(url)
    table.until(lambda: table.page.evaluate(COUNT_WORKERS) == 0)
    table.page.goto(url)
    expect(table.page.locator("body")).to_have_text("Another site")
