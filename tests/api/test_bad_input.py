import pytest

from tests.support.api import problem

JSON = "application/json"


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        ("{}", "invalid_field", "rule"),
        ('{"rule": "modern"}', "invalid_field", "rule"),
        ('{"rule": "classic", "deal": true}', "invalid_field", "deal"),
        ('{"rule": "classic", "deal": 1.5}', "invalid_field", "deal"),
        ('{"rule": "classic", "deal": NaN}', "invalid_field", "deal"),
        ('{"rule": "classic", "deal": 9223372036854775808}', "deal_out_of_range", "deal"),
        ('{"rule": "classic", "deal": "\\u0000"}', "unreadable_deal", "deal"),
        ('{"rule": "classic", "deal": "\\ud800"}', "invalid_json", "body"),
        ('{"rule": "classic", "origin": "found"}', "invalid_field", "origin"),
        ('{"rule": "classic", "dael": 1}', "invalid_field", "dael"),
        ("[]", "invalid_field", "body"),
        ("[" * 2000, "invalid_json", "body"),
        (b"\xff\xfe", "invalid_json", "body"),
        ("", "invalid_json", "body"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_new_game_names_the_field_and_changes_nothing(player, body, code, field):
    assert problem(player.post("/games", data=body, content_type=JSON)) == (400, code, field)
    assert player.get("/player").json["id"] is None


@pytest.mark.parametrize(
    ("actions", "more", "field"),
    [
        (["reveal", "shuffle"], {}, "actions.1.type"),
        ([{"type": "reveal", "pile": "13"}], {}, "actions.0.pile"),
        (["reveal", {"type": "undo", "pile": "K"}], {}, "actions.1.pile"),
        (["reveal"], {"revision": 2**63}, "revision"),
        (["reveal"], {"revision": "0"}, "revision"),
        (["reveal", "undo"] * 251, {}, "actions"),
    ],
)
def test_bad_actions_name_the_field_and_change_nothing(player, actions, more, field):
    game = player.start()
    assert problem(player.act(game, *actions, **more)) == (400, "invalid_field", field)
    assert player.reload(game) == game


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/games?page=0", (400, "invalid_field", "page")),
        (f"/games?page={2**63}", (400, "invalid_field", "page")),
        ("/games?per_page=101", (400, "invalid_field", "per_page")),
        ("/games/%00", (404, "game_not_found", None)),
        ("/spare-deals?count=31", (400, "invalid_field", "count")),
        ("/nothing", (404, "not_found", None)),
        ("/import", (405, "method_not_allowed", None)),
    ],
)
def test_a_bad_address_is_a_problem_document(player, path, expected):
    player.start()
    assert problem(player.get(path)) == expected


def test_a_body_must_be_json_and_not_too_large(player):
    assert problem(player.post("/games", data={"rule": "classic"}))[:2] == (
        415,
        "unsupported_media_type",
    )
    large = player.post("/games", data=" " * (64 * 1024 + 1), content_type=JSON)
    assert problem(large) == (413, "too_large", "body")


def test_a_body_that_windows_saved_with_a_bom_is_read(player):
    body = '{"rule": "classic"}\r\n'.encode("utf-8-sig")
    assert player.post("/games", data=body, content_type=JSON).status_code == 201
