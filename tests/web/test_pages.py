import json
import re

import pytest

from app import folders
from app.player_settings import Settings
from app.web import assets


@pytest.fixture
def client(player):
    return player.client


@pytest.mark.parametrize(
    ("accepted", "address"),
    [
        ("", "/en/"),
        ("ja-JP,en;q=0.9", "/ja/"),
        ("fr,en-GB;q=0.4,ja;q=0.7", "/ja/"),
        ("ja;q=0,de", "/en/"),
    ],
)
def test_the_root_url_redirects_by_the_browsers_languages(client, accepted, address):
    assert client.get("/", headers={"Accept-Language": accepted}).location == address


def test_a_saved_language_comes_first_and_a_link_keeps_its_deal(player, client):
    player.choose(language="ja")
    response = client.get("/?deal=617&rule=classic", headers={"Accept-Language": "en"})
    assert response.location == "/ja/?deal=617&rule=classic"


@pytest.mark.parametrize(
    "query",
    ["deal=0", "deal=<script>x", "deal=", "deal=1&rule=<b>", "deal=1228%2074", "deal=1&deal=2"],
)
def test_a_bad_link_gets_a_friendly_page_that_opens_no_game(client, query):
    response = client.get(f"/en/?{query}")
    assert (response.status_code, response.mimetype) == (400, "text/html")
    assert "Your saved game is untouched." in response.text
    assert not re.search("main.js|<script>x", response.text)


def test_the_guide_states_the_exact_odds(client):
    page = client.get("/en/how-to-play").text
    assert all(figure in page for figure in ("7.7%", "31.6%", "2.2 restarts"))


def test_every_file_that_a_page_names_is_served_and_cached_for_good(client):
    manifest = client.get("/ja/manifest.webmanifest").text
    named = re.findall(r'/static/[^"]+', client.get("/ja/").text + manifest)
    assert {"preview.png", "icon-512.png", "main.js"} <= {path.split("/")[-1] for path in named}
    for path in named:
        response = client.get(path)
        assert response.status_code == 200
        assert response.cache_control.immutable
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.data


@pytest.mark.parametrize(("name", "status"), [("main.js", 404), ("images/preview.png", 200)])
def test_only_images_are_served_from_another_releases_static_urls(client, name, status):
    assert client.get(f"/static/000000000000/{name}").status_code == status


@pytest.mark.parametrize(
    ("query", "corrected"),
    [
        ("deal=122,874&rule=one-restart", "deal=122874&rule=one-restart"),
        ("deal=122.874", "deal=122874"),
        ("deal=617&amp;rule=full-practice", "deal=617&rule=full-practice"),
        ("rule=Classic&deal=%EF%BC%96%EF%BC%91%EF%BC%97).", "deal=617&rule=classic"),
    ],
)
def test_a_mangled_link_is_corrected_before_the_page_reads_it(client, query, corrected):
    assert client.get(f"/en/?{query}").location == f"/en/?{corrected}"
    assert client.get(f"/en/?{corrected}&utm_source=chat").status_code == 200


@pytest.mark.parametrize("end", ["%20", "/", "?fbclid=abc", "/?fbclid=1", "&fbclid=abc", ")."])
@pytest.mark.parametrize(
    "address",
    ["/en/?large_print=1", "/en/?deal=12", "/en/?rule=classic", "/en/learn?set_clock=1&minutes=15"],
)
def test_what_a_chat_app_appends_to_a_url_is_ignored(client, address, end):
    reply = client.get(address + end, follow_redirects=True)
    assert reply.status_code == 200
    assert reply.request.full_path.removesuffix("&fbclid=abc") == address


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("/en/?dael=617", "dael"),
        ("/en/?deal=617&rules=classic", "rules"),
        ("/en/?deal617", "deal617"),
        ("/en/?read-clock=1", "read-clock"),
        ("/en/?read_clock=1&minute=15", "minute"),
        ("/en/learn?set_clock=1&%3Cdeal%3E=1", "&lt;deal&gt;"),
    ],
)
def test_a_misspelt_parameter_is_named(client, address, name):
    reply = client.get(address)
    assert (reply.status_code, f"“{name}”" in reply.text) == (400, True)


@pytest.mark.parametrize(
    "address",
    [
        "/en/learn?read_clock=1&role=student",
        "/en/learn?read_clock=1&role=classic",
        "/en/?role=student&meal=lunch&choice=2&title=Wait...",
        "/en/?deal=617&real=1&rule=classic&rules=one-restart",
    ],
)
def test_a_name_like_a_parameters_is_ignored_if_its_value_does_not_fit_or_the_real_one_is_there(
    client, address
):
    assert client.get(address).status_code == 200


def test_a_page_counts_against_the_rate_limit_only_if_its_address_is_long(make_app):
    client = make_app(CLOCK_RATE_LIMIT="16/minute").test_client()
    assert {client.get("/en/?deal=617").status_code for _ in range(20)} == {200}
    replies = [client.get(f"/en/?deal={'7D' * 3950}").status_code for _ in range(5)]
    assert replies == [400, 400, 400, 400, 429]


def first_visit(client, page):
    files = re.findall(r'(?:href|src)="(/static/[^"]+\.(?:js|css|svg))"', client.get(page).text)
    personal = [] if page.endswith("learn") else [f"{page}manifest.webmanifest", "/api/v1/player"]
    # A fixed deal replaces the shuffled one, whose size varies by a few hundred bytes.
    return [page, *files, *personal, "/api/v1/deals/617"]


@pytest.mark.parametrize(("page", "most"), [("/ja/", 60_000), ("/ja/learn", 45_000)])
def test_a_first_visit_is_small_with_gzip_and_headers(client, page, most):
    paths = first_visit(client, page)
    replies = [client.get(path, headers={"Accept-Encoding": "gzip"}) for path in paths]
    assert len(paths) <= 10
    assert sum(len(reply.data) + len(str(reply.headers)) for reply in replies) < most


def test_the_games_files_with_its_dialogs_are_under_64_kb_with_brotli(client):
    paths = [
        *first_visit(client, "/en/"),
        *map(assets.asset, ["dialogs.js", "dialog-contents.css"]),
    ]
    replies = [client.get(path, headers={"Accept-Encoding": "br"}) for path in paths]
    assert {reply.status_code for reply in replies} == {200}
    assert sum(len(reply.data) for reply in replies) < 64_000


def test_every_colour_is_a_token():
    sources = [*(folders.STATIC / "css").rglob("*.css"), *folders.TEMPLATES.rglob("*.html")]
    sources += (folders.STATIC / "js").rglob("*.js")
    colour = re.compile(r"#(?!face\b)[0-9a-f]{3,8}\b(?![-\w]| ?[{.,])|\b(?:rgb|hsl)a?\(")
    assert [path.name for path in sources if colour.search(path.read_text("utf-8"))] == [
        "tokens.css"
    ]


def test_each_setting_has_a_default_and_a_control(client):
    defaults = json.loads((folders.STATIC / "js" / "settings.json").read_bytes())["defaults"]
    dialog = client.get("/en/").text.split('<dialog id="settings"')[1].split("</dialog>")[0]
    controls = {*re.findall(r' name="(\w+)"', dialog), "language"}
    assert set(Settings.model_fields) == set(defaults) == controls


def test_pages_are_compressed_and_revalidated(client):
    response = client.get("/en/", headers={"Accept-Encoding": "gzip"})
    assert response.content_encoding == "gzip"
    assert (
        client.get("/en/", headers={"If-None-Match": response.headers["ETag"]}).status_code == 304
    )


def test_url_settings_survive_a_links_correction_and_an_invalid_one_is_refused(client):
    corrected = client.get("/en/?rule=Classic&amp;one_tap=true&voice=0.").location
    assert corrected == "/en/?rule=classic&one_tap=1&voice=0"
    refused = client.get("/en/?one_tap=maybe")
    assert (refused.status_code, "must be 1 or 0" in refused.text) == (400, True)


@pytest.mark.parametrize(
    ("printed", "lesson"),
    [
        ("rule=classic&one_tap=0&find_hour=0&read_clock=1&bare_clock=0", "read_clock=1"),
        ("deal=617&rule=classic&find_hour=1&large_print=1", "find_hour=1&large_print=1&deal=617"),
        ("bare_clock=1", "find_hour=1&bare_clock=1"),
    ],
)
def test_a_games_link_that_turns_on_an_activity_opens_that_lesson(client, printed, lesson):
    assert client.get(f"/ja/?{printed}").location == f"/ja/learn?{lesson}"
    assert client.get(f"/ja/learn?{lesson}").status_code == 200


def test_a_classs_link_with_no_activity_on_still_opens_the_game(client):
    assert client.get("/en/?rule=classic&find_hour=0&read_clock=0&bare_clock=0").status_code == 200


@pytest.mark.parametrize(
    "typed", ["/learn/?set_clock=1&minutes=5", "/en/learn/?Set_Clock=on&amp;minutes=5."]
)
def test_a_mangled_lesson_url_is_corrected(client, typed):
    assert client.get(typed, follow_redirects=True).request.full_path == (
        "/en/learn?set_clock=1&minutes=5"
    )


@pytest.mark.parametrize("query", ["minutes=10", "find_hour=1&set_clock=1", "deal=0", "voice=2"])
def test_a_lesson_url_that_cannot_be_corrected_is_refused(client, query):
    assert client.get(f"/en/learn?{query}").status_code == 400


def test_a_lessons_activity_is_not_accepted_as_a_setting(player):
    assert player.choose(read_clock=True).status_code == 400


@pytest.mark.parametrize(
    "address", ["/ja/learn?minutes=10", "/ja/learn?deal=x", "/ja/?read_clock=2", "/ja/learnn"]
)
def test_a_mistyped_lessons_link_is_explained_in_kana_and_leads_to_the_lesson(client, address):
    body = client.get(address).text.partition("<main")[2]
    assert re.findall("[一-龯]", body) == []
    assert re.findall('href="(.+?)"', body) == ["/ja/learn"]


@pytest.mark.parametrize(
    ("host", "is_named"),
    [("clock.example:8000", True), ("x; script-src *", False), ("*", False), ("a b", False)],
)
def test_the_lessons_csp_names_the_host_only_if_it_is_a_plain_host_name(client, host, is_named):
    policy = client.get("/en/learn", headers={"Host": host}).headers["Content-Security-Policy"]
    assert (host in policy, "http:" in policy) == (is_named, is_named)
