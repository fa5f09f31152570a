"""Upgrades from earlier releases in git, with moves that the browser has not yet sent.

The releases are one for each version of the browser's save, and the latest one.
"""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.table import Table
from tools import chromium, releases
from tools.server import COMMAND

pytestmark = pytest.mark.install

# A release's tests share a pytest worker, so that the release is unpacked once.
RELEASES = [
    pytest.param(commit, marks=pytest.mark.xdist_group(commit))
    for commit in ("e102a35", "b1a87c8", "adcbb5d", "c9b8269")
]


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    return releases.unpack(request.param, tmp_path_factory.mktemp("release"))


def upgrade(server):
    server.command, server.settings = COMMAND, {}
    server.start()


def test_no_move_is_lost_to_an_upgrade(release, tmp_path):
    with releases.server_of(release, tmp_path) as server, sync_playwright() as playwright:
        context = chromium.launch(playwright).new_context()
        table = Table(context.new_page(), server.url).play(617, steps=40)
        table.until_saved(617, 40)
        table.page.wait_for_function("() => navigator.serviceWorker.controller")
        server.stop()
        table.finish().press(*"z" * 38).go_to("about:blank")

        # The old service worker serves the old page, which plays even if its saves are refused.
        upgrade(server)
        table.visit().expect_layout(617, step=30)
        table.space(3).expect_layout(617, step=32)
        table.page.evaluate("async () => (await navigator.serviceWorker.ready).update()")
        waiting = "async () => Boolean((await navigator.serviceWorker.ready).waiting)"
        table.until(lambda: table.page.evaluate(waiting))
        table.button("New deal").click()
        expect(table.page.locator("#sound")).to_be_attached(timeout=30_000)
        table.until_saved(617, 32)
        assert table.api("/records")["classic"]["finished"] == 1
        table.button("Back to previous deal").click()
        table.expect_layout(617, step=32)
        table.press("z").until_saved(617, 31)
        keys = table.page.evaluate("() => Object.keys(localStorage)")
        assert [key for key in keys if key.startswith(("clock:1:", "clock:2:"))] == []


def test_what_an_old_tab_plays_after_the_upgrade_is_there_at_the_next_visit(release, tmp_path):
    with releases.server_of(release, tmp_path) as server, sync_playwright() as playwright:
        context = chromium.launch(playwright).new_context(service_workers="block")
        old = Table(context.new_page(), server.url).play(617, steps=40)
        old.until_saved(617, 40)
        server.stop()
        upgrade(server)
        with old.page.expect_response(lambda reply: reply.request.method == "POST"):
            old.press("z", "z")
        old.reload().expect_layout(617, step=38)
        old.until_saved(617, 38)
