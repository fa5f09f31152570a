"""Runs the page's own tests, which need Node.js and no browser."""

import subprocess
from pathlib import Path

import pytest

from tools.server import ROOT


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda f: f.name
)
def test_in_node(file):
    done = subprocess.run(["node", "--test", file], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
