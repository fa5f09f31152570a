"""An earlier commit of the game, out of git, to run beside the checkout."""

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
    """Puts the commit in `folder`, with those of its libraries that differ from the checkout's.
    Returns the PYTHONPATH that finds them."""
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
