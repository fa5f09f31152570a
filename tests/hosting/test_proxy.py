"""Runs the server with real Caddy, nginx, Redis and PgBouncer processes."""

import http.client
import shutil
import ssl
import subprocess
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect, sync_playwright

from tests.support.command import sql
from tests.support.remote import Remote
from tests.support.table import open_table
from tests.support.waiting import free_port, is_listening, until
from tools import chromium
from tools.server import ROOT, Server

pytestmark = pytest.mark.hosting


@contextmanager
def running(port, program, *arguments):
    path = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    assert path, f"Install {program}"
    with subprocess.Popen([path, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        try:
            until(lambda: is_listening(port))
            yield process
        finally:
            process.terminate()


def nginx(folder, port, servers):
    """Runs nginx with the documented configuration, changed to use this test's ports and files."""
    site = (
        (ROOT / "docs" / "nginx.conf")
        .read_text()
        .replace("server 127.0.0.1:8000;", "".join(f"server 127.0.0.1:{s.port};" for s in servers))
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/clock", str(folder))
    )
    certify = (
        "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test"
    )
    command = ["openssl", *certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return nginx_serving(folder, port, site)


def nginx_serving(folder, port, site):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
    )
    return running(port, "nginx", "-e", "stderr", "-c", folder / "nginx.conf")


def test_behind_a_plain_nginx_that_changes_host_the_game_saves_and_another_site_cannot(tmp_path):
    port = free_port()
    with Server(tmp_path) as server, sync_playwright() as playwright:
        site = f"""server {{
            listen 127.0.0.1:{port};
            location / {{ proxy_pass {server.url}; }}
            location /elsewhere {{ default_type text/html; return 200 "Another site"; }}
            location /en/manifest {{
                if ($cookie_signed_in != yes) {{ return 401; }}
                proxy_pass {server.url};
            }}
        }}"""
        browser = chromium.launch(playwright, "--host-resolver-rules=MAP *.test 127.0.0.1")
        table = open_table(browser, f"http://clock.test:{port}")
        table.page.context.add_cookies([{"name": "signed_in", "value": "yes", "url": table.url}])
        with nginx_serving(tmp_path, port, site):
            table.play(617).until(lambda: sql(server.database, "SELECT 1 FROM games WHERE sorted"))
            devtools = table.page.context.new_cdp_session(table.page)
            assert "Clock Patience" in devtools.send("Page.getAppManifest")["data"]

            table.go_to(f"http://other.test:{port}/elsewhere")
            write = """async (url) => {
              for (const mode of ["cors", "no-cors"]) {
                const headers = { "Clock-Page": "1" };
                await fetch(url, { method: "POST", mode, headers }).catch(() => {});
              }
            }"""
            table.page.evaluate(write, f"{table.url}/api/v1/link-codes")
    assert sql(server.database, "SELECT count(*) FROM link_codes") == [(0,)]
    assert f"Refused a write from 'http://other.test:{port}'" in server.log.read_text()


def test_https_makes_the_cookie_secure_and_the_shared_limit_sees_the_real_client(
    tmp_path, database_url
):
    redis_port, port = free_port(), free_port()
    settings = {
        "CLOCK_DATABASE_URL": database_url,
        "CLOCK_TRUSTED_PROXIES": "1",
        "CLOCK_RATE_LIMIT": "4/hour",
        "CLOCK_RATE_LIMIT_STORE": f"redis://127.0.0.1:{redis_port}",
    }

    def start_game(client, **headers):
        trust = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
        connection = http.client.HTTPSConnection(
            "127.0.0.1", port, context=trust, source_address=(client, 0)
        )
        headers |= {"Content-Type": "application/json", "Origin": f"https://127.0.0.1:{port}"}
        with closing(connection):
            connection.request("POST", "/api/v1/games", '{"rule": "classic"}', headers)
            with connection.getresponse() as reply:
                return reply

    with ExitStack() as stack:
        options = ["--port", redis_port, "--bind", "127.0.0.1", "--save", ""]
        redis = stack.enter_context(running(redis_port, "redis-server", *options))
        servers = [stack.enter_context(Server(tmp_path / name, **settings)) for name in "ab"]
        stack.enter_context(nginx(tmp_path, port, servers))

        replies = [start_game("127.0.0.2") for _ in range(5)]
        assert [reply.status for reply in replies] == [201, 201, 201, 201, 429]
        assert "; Secure" in replies[0].headers["Set-Cookie"]
        assert "max-age" in replies[0].headers["Strict-Transport-Security"]
        assert start_game("127.0.0.2", **{"X-Forwarded-For": "127.0.0.9"}).status == 429
        assert start_game("127.0.0.3").status == 201

        redis.kill()
        assert Remote(servers[0].url).play(617)["result"]["sorted"] == 34


def test_saves_work_through_pgbouncer_with_a_pool_of_one_connection(tmp_path, postgres):
    port, name = free_port(), postgres.new_database().rpartition("/")[2]
    settings = Path(postgres.folder) / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n{name} = host=127.0.0.1 port={postgres.port} user=clock\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 1\nunix_socket_dir =\n"
    )
    user = ["--user", postgres.user] if postgres.user else []
    url = f"postgresql://clock@127.0.0.1:{port}/{name}"
    with running(port, "pgbouncer", "--quiet", *user, settings):
        for name in "ab":
            with Server(tmp_path / name, CLOCK_DATABASE_URL=url) as server:
                remote = Remote(server.url)
                game = remote.start(12)
                assert {remote.act(game, "reveal", "place").status_code for _ in range(20)} == {200}


def caddy(folder, port, server, more=""):
    """Runs Caddy with the documented site, this test's ports and a temporary authority."""
    site = (ROOT / "docs" / "Caddyfile").read_text().replace(":8000", f":{server.port}")
    options = (
        f"admin off\nskip_install_trust\nauto_https disable_redirects\nstorage file_system {folder}"
    )
    site = site.replace("clock.local {", f"clock.local:{port} {{\nbind 127.0.0.1\n{more}")
    (folder / "Caddyfile").write_text(f"{{\n{options}\n}}\n{site}")
    return running(port, "caddy", "run", "--config", folder / "Caddyfile")


@pytest.fixture
def at_home(tmp_path):
    """A browser that has played through Caddy, and a function that starts Caddy again."""
    port = free_port()
    flags = ["--host-resolver-rules=MAP clock.local 127.0.0.1", "--ignore-certificate-errors"]
    with Server(tmp_path, CLOCK_TRUSTED_PROXIES="1") as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright, *flags)
        table = open_table(browser, f"https://clock.local:{port}", service_workers="allow")
        with caddy(tmp_path, port, server):
            until(lambda: list(tmp_path.glob("certificates/*/*/*.crt")))
            table.play(617, steps=5).until_kept_offline()
            with table.page.expect_response("**/link-codes?*") as made:
                table.open_from("data", "Show a code")
            assert made.value.json()["url"].startswith(f"{table.url}/en/#link=")
            table.press("Escape")
        yield table, lambda more: caddy(tmp_path, port, server, more)


def test_behind_caddy_the_cookie_is_secure_and_the_game_opens_offline(at_home):
    table, _ = at_home
    assert [cookie["secure"] for cookie in table.page.context.cookies()] == [True]
    table.reload().expect_layout(617, step=5)


@pytest.mark.parametrize(
    "asking",
    [
        'respond "Sign in" 403',
        'respond "Sign in" 200',
        'redir /en/ /sign-in\nrespond /sign-in "Sign in"',
    ],
)
def test_a_reload_reaches_a_proxys_sign_in_page(at_home, asking):
    table, caddy_with = at_home
    with caddy_with(asking):
        table.page.reload()
        expect(table.page.locator("body")).to_have_text("Sign in")


def test_a_wrong_redis_password_is_logged_without_revealing_it(tmp_path):
    port = free_port()
    options = ["--port", port, "--bind", "127.0.0.1", "--save", "", "--requirepass", "right"]
    store = f"redis://:mistyped@127.0.0.1:{port}"
    with (
        running(port, "redis-server", *options),
        Server(tmp_path, CLOCK_RATE_LIMIT="5", CLOCK_RATE_LIMIT_STORE=store) as server,
    ):
        assert requests.get(f"{server.url}/api/v1/player", timeout=30).ok
    log = server.log.read_text()
    assert ("password" in log, "mistyped" in log) == (True, False)
