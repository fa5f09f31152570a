import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.remote import Remote


def test_the_committed_document_is_the_served_one(player, pytestconfig):
    committed = json.loads((pytestconfig.rootpath / "docs" / "openapi.json").read_bytes())
    assert player.get("/openapi.json").json == committed, "Run `make build` and read the diff"


def test_every_route_is_documented(app, player):
    paths = player.get("/openapi.json").json["paths"]
    routes = [
        rule for rule in app.url_map.iter_rules() if rule.rule.startswith(("/api", "/health"))
    ]
    assert sum(map(len, paths.values())) == len(routes)


@pytest.mark.sweep
def test_schemathesis_finds_no_fault_and_no_undocumented_reply(own_server, tmp_path):
    remote = Remote(own_server.url)
    game = remote.start()
    # A real game's id for half of the requests, so that they reach the engine.
    (tmp_path / "schemathesis.toml").write_text(f"""
        [dictionaries.games]
        values = ["{game["id"]}"]
        [parameters]
        "path.id" = {{ dictionary = "games", probability = 0.5 }}
    """)
    checks = "not_a_server_error,content_type_conformance,response_schema_conformance"

    def fuzz(*options):
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run"),
            f"{own_server.url}/api/v1/openapi.json",
            *("--seed=1", "--max-examples=25", "--phases=coverage,fuzzing", f"--checks={checks}"),
            *options,
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    cookie = f"Cookie: clock_player={remote.cookies['clock_player']}"
    fuzz("--header", cookie, "--exclude-method=DELETE")
    assert remote.start()["revision"] > 0
    fuzz("--header", cookie, "--include-method=DELETE")
    assert own_server.log.read_text() == ""
