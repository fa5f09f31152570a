from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError, Event

import pytest
from limits.storage import MemoryStorage

from app.storage import codes
from tests.support.api import export_of, problem

NEW_GAME = {"rule": "classic"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Clock-Page": "1"}, 403),
        ({"Origin": "http://before-a-proxy.test", "Clock-Page": "1"}, 201),
        ({"Origin": "http://localhost"}, 201),
        ({"Sec-Fetch-Site": "same-origin"}, 201),
        ({}, 201),
    ],
)
def test_only_this_site_may_write(player, headers, status):
    assert player.post("/games", NEW_GAME, headers=headers).status_code == status


def test_a_preflight_does_not_let_another_site_send_the_clock_page_header(player):
    asking = {"Origin": "http://elsewhere.test", "Access-Control-Request-Headers": "Clock-Page"}
    headers = player.client.options("/api/v1/saves", headers=asking).headers
    assert [name for name, _ in headers if name.startswith("Access-Control")] == []


def test_a_refused_write_is_logged_with_both_addresses(player, caplog):
    player.post("/games", NEW_GAME, headers={"Origin": "http://clock.test"})
    assert "from 'http://clock.test' to 'localhost'" in caplog.text


@pytest.mark.parametrize("path", ["/en/", "/en/how-to-play", "/missing", "/api/v1/records"])
def test_every_reply_has_the_security_headers(player, path):
    headers = player.client.get(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["/player", "/games", "/games/x", "/records", "/export"])
def test_personal_replies_are_never_cached(player, path):
    player.start()
    assert player.get(path).headers["Cache-Control"] == "no-store"


def test_an_address_past_the_rate_limit_waits_and_others_do_not(make_app):
    client = make_app(CLOCK_RATE_LIMIT="3/hour").test_client()
    replies = [client.get("/api/v1/records") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert problem(replies[-1])[1] == "rate_limited"
    assert 1 <= int(replies[-1].headers["Retry-After"]) <= 3600
    assert client.get("/en/").status_code == client.get("/healthz").status_code == 200
    other = client.get("/api/v1/records", environ_base={"REMOTE_ADDR": "127.0.0.2"})
    assert other.status_code == 200


@pytest.mark.parametrize(
    ("path", "body", "allowed"),
    [
        ("/spare-deals", None, 400),
        ("/spare-deals?count=10&complete_under=classic", None, 20),
        ("/games?per_page=100", None, 40),
        (f"/games?x={'x' * 19_000}", None, 40),
        (f"/spare-deals?x={'x' * 19_000}", None, 40),
        ("/export", None, 4),
        ("/import", " " * 60_000, 12),
        ("/import", " " * 1_000_000, 4),
    ],
    ids=lambda value: str(value)[:14],
)
def test_a_request_counts_by_its_cost(make_app, path, body, allowed):
    client = make_app(CLOCK_RATE_LIMIT="400/hour").test_client()
    send = client.post if body else client.get
    statuses = [send(f"/api/v1{path}", data=body).status_code for _ in range(allowed + 1)]
    assert statuses.index(429) == allowed


@pytest.mark.parametrize(("proxies", "trusted"), [("", False), ("1", True)])
def test_forwarded_headers_count_only_when_trusted(make_app, proxies, trusted):
    client = make_app(CLOCK_RATE_LIMIT="1/hour", CLOCK_TRUSTED_PROXIES=proxies).test_client()

    def write_from(address):
        headers = {"X-Forwarded-For": address, "X-Forwarded-Proto": "https"}
        return client.post("/api/v1/games", json=NEW_GAME, headers=headers)

    assert ("; Secure" in write_from("127.0.0.2").headers["Set-Cookie"]) == trusted
    assert write_from("127.0.0.3").status_code == (201 if trusted else 429)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_secure_behind_an_https_proxy_that_is_not_trusted(player, scheme):
    page = {"Sec-Fetch-Site": "same-origin"}
    write = player.post("/games", NEW_GAME, headers=page | {"Origin": f"{scheme}://clock.test"})
    # A read renews the cookie, and has no Origin.
    read = player.get("/player", headers=page | {"Referer": f"{scheme}://clock.test/en/"})
    for reply in (write, read):
        assert ("; Secure" in reply.headers["Set-Cookie"]) == (scheme == "https")
    assert "Set-Cookie" not in player.client.get("/").headers


@pytest.mark.parametrize(("proxies", "warnings"), [("", 1), ("1", 0)])
def test_forwarded_headers_that_are_not_trusted_are_logged_once(
    make_app, caplog, proxies, warnings
):
    client = make_app(CLOCK_TRUSTED_PROXIES=proxies).test_client()
    client.get("/healthz")
    assert caplog.text == ""
    for _ in range(2):
        client.get("/healthz", headers={"X-Forwarded-For": "127.0.0.2"})
    assert caplog.text.count("set CLOCK_TRUSTED_PROXIES") == warnings


@pytest.mark.parametrize("header", ["Host", "Origin"])
@pytest.mark.parametrize(("path", "body"), [("/qr-codes", {"path": "/en/"}), ("/link-codes", None)])
def test_a_site_name_that_no_qr_code_could_hold_is_refused(player, header, path, body):
    def ask(length):
        headers = {header: ("x." * length)[:length], "Sec-Fetch-Site": "same-origin"}
        return player.post(path, body, headers=headers)

    assert problem(ask(3000))[:2] == (431, "bad_request")
    assert ask(253).status_code in {200, 201}


def test_a_home_computers_name_may_have_an_underscore(player):
    site = "http://my_pc.local:8000"
    headers = {"Host": "my_pc.local:8000", "Origin": site}
    assert player.post("/link-codes", headers=headers).json["url"].startswith(f"{site}/en/#")
    assert f'href="{site}/ja/"' in player.client.get("/en/", headers=headers).text
    other = headers | {"Origin": "http://"}
    assert player.post("/games", NEW_GAME, headers=other).status_code == 403


def test_headers_past_the_limit_are_refused(player):
    assert problem(player.get("/records", headers={"X": "x" * 33_000}))[0] == 431


def test_expensive_requests_run_one_at_a_time_and_cheap_ones_beside_them(app, player, stranger):
    running, release = Event(), Event()

    def slow_export():
        running.set()
        release.wait()
        raise InterruptedError

    app.view_functions["api.export_games"] = slow_export
    with ThreadPoolExecutor(1) as pool:
        pool.submit(stranger.get, "/export")
        try:
            assert running.wait(30)
            refused = [
                player.get("/spare-deals?count=4"),
                player.post("/import", export_of(*range(1, 99))),
            ]
            assert [problem(reply)[:2] for reply in refused] == [
                (429, "server_busy"),
                (429, "import_busy"),
            ]
            assert refused[0].headers["Retry-After"] == "1"
            assert (player.get("/spare-deals").status_code, player.save(step=3)["step"]) == (200, 3)
        finally:
            release.set()
    # Even a request that fails releases the lock on expensive requests.
    assert player.get("/spare-deals?count=4").status_code == 200


def test_the_rate_limits_store_in_memory_counts_one_request_at_a_time(make_app, monkeypatch):
    """Two concurrent calls would make the `limits` library start the same timer twice."""
    app, count, both_counting = make_app(CLOCK_RATE_LIMIT="9"), MemoryStorage.incr, Barrier(2)

    def count_beside_another(*arguments, **options):
        with suppress(BrokenBarrierError):
            both_counting.wait(timeout=0.2)
        return count(*arguments, **options)

    monkeypatch.setattr(MemoryStorage, "incr", count_beside_another)
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda _: app.test_client().get("/api/v1/player"), range(2)))
    assert ([reply.status_code for reply in replies], both_counting.broken) == ([200, 200], True)


@pytest.mark.parametrize("forwarded", ["127.0.0.2:{}", "[::1]:{}"])
def test_a_port_after_the_forwarded_address_does_not_make_another_client(
    make_app, monkeypatch, forwarded
):
    monkeypatch.setattr(codes, "MAX_GUESSES_PER_ADDRESS", 10)
    client = make_app(CLOCK_RATE_LIMIT="11/hour", CLOCK_TRUSTED_PROXIES="1").test_client()
    refusals = [
        client.post(
            "/api/v1/links", json={"code": "B"}, headers={"X-Forwarded-For": forwarded.format(port)}
        ).json["code"]
        for port in range(5000, 5012)
    ]
    assert refusals == ["bad_code"] * 10 + ["too_many_guesses", "rate_limited"]


def test_a_platform_that_adds_its_own_address_counts_as_two_proxies(make_app):
    client = make_app(CLOCK_RATE_LIMIT="1/hour", CLOCK_TRUSTED_PROXIES="2").test_client()
    chains = [{"X-Forwarded-For": f"127.0.0.{last}, 127.0.0.9"} for last in (2, 3, 3)]
    statuses = [client.get("/api/v1/player", headers=chain).status_code for chain in chains]
    assert statuses == [200, 200, 429]


@pytest.mark.parametrize(
    ("origin", "lan", "site"),
    [
        ("https://clock.example", None, "https://clock.example"),
        ("https://clock.example", "http://pc.local:8000", "https://clock.example"),
        ("http://127.0.0.1:8000", "http://pc.local:8000", "http://pc.local:8000"),
        ("http://localhost:8000", None, "http://localhost:8000"),
    ],
)
def test_a_qr_code_holds_the_address_that_another_device_needs(app, player, origin, lan, site):
    app.config["LAN_SITE"] = lan
    headers = {"Origin": origin, "Sec-Fetch-Site": "same-origin"}
    made = player.post("/link-codes?language=ja", headers=headers).json
    assert made["url"] == f"{site}/ja/#link={made['code']}"
    assert player.post("/qr-codes", {"path": "/en/"}, headers=headers).json["url"] == f"{site}/en/"
