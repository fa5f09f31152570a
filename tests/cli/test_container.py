"""What the command does differently in a container. tests/hosting runs the Dockerfile's lines."""

import sys
from pathlib import Path

import pytest

from app.cli.container import is_on_volume
from app.settings import Settings
from tests.support.command import assert_one_line

MOUNTS = r"""overlay / overlay rw,relatime 0 0
tmpfs /tmp tmpfs rw,nosuid 0 0
/dev/sda1 /mnt/my\040disk ext4 rw 0 0
/dev/sda1 /srv ext4 rw 0 0
tmpfs /srv/scratch tmpfs rw 0 0
"""


@pytest.mark.parametrize(
    ("folder", "lasts"),
    [
        ("/data", False),
        ("/tmp", False),
        ("/srv/scratch", False),
        ("/srv2", False),
        ("/srv", True),
        ("/mnt/my disk/clock", True),
    ],
)
def test_only_a_mounted_disk_outlasts_the_container(folder, lasts):
    assert is_on_volume(Path(folder, "clock.sqlite3"), MOUNTS) == lasts


@pytest.mark.skipif(sys.platform != "linux", reason="Containers run Linux")
def test_with_no_volume_it_refuses_to_start_and_names_the_flag(run):
    folder = "/dev/shm/clock-patience-test"
    done = run("--port", 0, CLOCK_IN_CONTAINER="1", CLOCK_DATA_DIR=folder)
    assert_one_line(done, f"-v clock-data:{folder}", "DATABASE_URL")
    assert not Path(folder).exists()


def test_a_container_uses_database_url_unless_clock_database_url_is_set():
    given = {"CLOCK_IN_CONTAINER": "1", "DATABASE_URL": "postgres://platform/games"}
    own = {"CLOCK_DATABASE_URL": "postgres://own/games"}
    hosts = [Settings.read(each).database_url.host for each in (given, given | own)]
    assert hosts == ["platform", "own"]
