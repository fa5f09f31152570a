"""Installing into an empty environment, and playing from another folder."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.remote import Remote
from tests.support.table import Table
from tests.support.waiting import free_port
from tools import chromium
from tools.server import ROOT, Server

pytestmark = pytest.mark.install


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Installs the wheel with the lowest allowed dependencies, and returns its bin folder.

    The Dockerfile's test covers the pinned versions.
    """
    folder = tmp_path_factory.mktemp("install")
    # The wheel is built from the sdist, so a file that is missing from the sdist is caught too.
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    run(sys.executable, "-m", "venv", folder / "venv")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = [*project["dependencies"], *project["optional-dependencies"]["postgres"]]
    lowest = [each.replace(">=", "==").partition(",")[0] for each in needed if ";" not in each]
    programs = folder / "venv" / "bin"
    without_node = os.environ | {"PATH": str(programs)}
    run(programs / "pip", "install", "-q", *lowest, *folder.glob("*.whl"), env=without_node)
    return programs


@pytest.mark.xdist_group("wheel")
def test_an_install_plays_a_deal_in_both_languages(programs, tmp_path):
    with (
        Server(tmp_path / "elsewhere", [programs / "clock-patience"], PATH=str(programs)) as server,
        sync_playwright() as playwright,
    ):
        table = Table(chromium.launch(playwright).new_page(), server.url)
        expect(table.play(617).result).to_contain_text("34 of 52 sorted")
        expect(table.play(1, language="ja").result).to_contain_text("49 / 52枚")
        table.until(lambda: table.api("/records")["classic"]["finished"] == 2)


@pytest.mark.xdist_group("wheel")
def test_the_lowest_versions_that_are_allowed_work(programs):
    run(programs / "pip", "install", "-q", "pytest", "hypothesis", "requests", "psutil")
    # Together, these tests use every dependency.
    tests = [
        *("tests/api/test_saves.py", "tests/api/test_guards.py", "tests/api/test_bad_input.py"),
        *("tests/api/test_links.py", "tests/web/test_pages.py", "tests/storage/test_released.py"),
    ]
    options = ["-q", "-m", "not (postgres or sweep)", "-W", "default", "-p", "no:cacheprovider"]
    run(programs / "python", "-m", "pytest", *tests, *options, cwd=ROOT)


def test_the_dockerfiles_install_start_and_health_commands_work(tmp_path, postgres):
    """Builds no image, but runs the Dockerfile's commands in a scratch folder, on loopback."""
    dockerfile = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")
    dockerfile = dockerfile.replace("/opt/clock", str(tmp_path / "opt"))
    source = tmp_path / "source"
    source.mkdir()
    for *names, target in map(str.split, re.findall(r"^COPY (?!--)(.+)", dockerfile, re.MULTILINE)):
        for name in names:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(
                ROOT / name, source / target
            )

    install = re.search(r"^RUN python (.+)", dockerfile, re.MULTILINE)[1]
    run("sh", "-c", f"{sys.executable} {install}", cwd=source)
    shutil.rmtree(source)

    path = os.pathsep.join([str(tmp_path / "opt" / "bin"), os.defpath])
    health, start = re.findall(r"CMD (\[.+\])", dockerfile.replace("0.0.0.0", "127.0.0.1"))
    port = str(free_port())
    image = dict(re.findall(r"(CLOCK_\w+)=(\S+)", dockerfile))
    platform = image | {"PATH": path, "PORT": port, "DATABASE_URL": postgres.new_database()}
    platform["CLOCK_DATA_DIR"] = str(tmp_path / "unused")
    with Server(tmp_path / "run", json.loads(start), **platform) as server:
        run(*json.loads(health), env=platform | {"HTTP_PROXY": f"http://127.0.0.1:{free_port()}"})
        assert Remote(server.url).play(617)["result"]["sorted"] == 34
        # Run it as `docker exec` would: with the container's environment, and without its CMD.
        run("clock-patience", "prune", env=platform)
    assert (str(server.port), (tmp_path / "unused").exists()) == (port, False)
    assert subprocess.run(json.loads(health), env=platform, capture_output=True).returncode == 1
