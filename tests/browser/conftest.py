import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.network import Network
from tests.support.table import open_table
from tools import chromium
from tools.server import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    # The browser treats clock.test as an insecure origin, like an address on a home network.
    launched = chromium.launch(playwright, "--host-resolver-rules=MAP clock.test 127.0.0.1")
    yield launched
    launched.close()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def network(server):
    with Network(server) as running:
        yield running


@pytest.fixture
def new_table(browser, server):
    """Opens a new player's browser. A script error or a CSP violation in it fails the test."""
    contexts, faults = [], []

    def open_one(url=server.url, **options):
        table = open_table(browser, url, **options)
        context = table.page.context
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        contexts.append(context)
        return table

    yield open_one
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def phone(new_table):
    return new_table(size=(390, 664), has_touch=True, is_mobile=True)
