import re

import pytest

from app import folders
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
def test_the_front_door_follows_the_browsers_languages(client, accepted, address):
    assert client.get("/", headers={"Accept-Language": accepted}).location == address


def test_a_saved_language_comes_first_and_a_link_keeps_its_deal(player, client):
    player.choose(language="ja")
    response = client.get("/?deal=617&rule=classic", headers={"Accept-Language": "en"})
    assert response.location == "/ja/?deal=617&rule=classic"


@pytest.mark.parametrize("query", ["deal=0", "deal=<script>x", "deal=", "deal=1&rule=<b>"])
def test_a_bad_link_gets_a_friendly_page_that_runs_no_script(client, query):
    response = client.get(f"/en/?{query}")
    assert (response.status_code, response.mimetype) == (400, "text/html")
    assert "Your saved game is untouched." in response.text
    assert "<script" not in response.text


def test_the_guide_states_the_exact_odds_without_a_script(client):
    page = client.get("/en/how-to-play").text
    assert all(figure in page for figure in ("7.7%", "31.6%", "2.2 restarts"))
    assert "<script" not in page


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


def test_a_script_is_served_without_comments_on_its_own_line_numbers(client):
    source = (folders.STATIC / "js" / "dom.js").read_text().splitlines()
    served = client.get(assets.asset("js/dom.js")).text.splitlines()
    assert "@param" not in "".join(served)
    assert len(served) == len(source)
    assert all(line in original for line, original in zip(served, source, strict=True))


def test_another_releases_files_are_not_served(client):
    assert client.get("/static/000000000000/js/main.js").status_code == 404


def test_pages_are_compressed_and_revalidated(client):
    response = client.get("/en/", headers={"Accept-Encoding": "gzip"})
    assert response.content_encoding == "gzip"
    assert (
        client.get("/en/", headers={"If-None-Match": response.headers["ETag"]}).status_code == 304
    )


def test_the_preloaded_modules_are_exactly_those_that_the_entry_point_imports():
    reached, waiting = set(), [folders.STATIC / "js" / "main.js"]
    while waiting:
        module = waiting.pop().resolve()
        if module not in reached:
            reached.add(module)
            imports = re.findall(r'^import [^;]*?"(.+?)";', module.read_text("utf-8"), re.MULTILINE)
            waiting += [module.parent / name for name in imports]
    assert reached == {(folders.STATIC / name).resolve() for name in assets.play_modules()}
