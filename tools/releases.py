"""Unpacks an earlier commit of the game from git, to run it beside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

from .server import ROOT, Server

# The commit that the benchmark compares the checkout with.
AGAINST = os.environ.get("AGAINST", "469e7eb")
_COMMAND = (sys.executable, "-c", "from app.cli.main import main; main()")


def _pins(file: Path) -> set[str]:
    return set(file.read_text().splitlines())


def unpack(commit: str, folder: Path) -> str:
    """Unpack the commit into `folder`, and return the PYTHONPATH that runs it.

    Any of its pinned libraries that differ from the checkout's are installed there too.
    """
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    differing = _pins(folder / "requirements.txt") - _pins(ROOT / "requirements-dev.txt")
    (folder / "differing.txt").write_text("\n".join(differing))
    pip = [sys.executable, "-m", "pip", "install", "-qq", "--no-deps"]
    subprocess.run([*pip, "--target=libraries", "-r", "differing.txt"], cwd=folder, check=True)
    return os.pathsep.join([str(folder), str(folder / "libraries")])


def server_of(python_path: str, folder: Path, **settings: str) -> Server:
    return Server(folder, _COMMAND, PYTHONPATH=python_path, **settings)
