"""Runs the page's own tests, which need Node.js and no browser."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tools.server import ROOT

HERE = Path(__file__).parent


def run_in_node(file, **settings):
    environment = os.environ | {"PYTHON": sys.executable} | settings
    done = subprocess.run(
        ["node", "--test", file], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("file", sorted(HERE.glob("*.test.js")), ids=lambda file: file.name)
def test_in_node(file):
    run_in_node(file)


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["model.test.js", "contract.test.js"])
def test_with_more_histories(name):
    run_in_node(HERE / name, SWEEP="1")
