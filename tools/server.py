"""The real `clock-patience` command as a child process, on loopback."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

ROOT = Path(__file__).parent.parent
COMMAND = (str(Path(sys.executable).with_name("clock-patience")),)


def environment(folder: Path, **settings: str) -> dict[str, str]:
    """This process's environment, with no `CLOCK_*` setting but those given."""
    outside = {name: value for name, value in os.environ.items() if not name.startswith("CLOCK_")}
    return outside | {"CLOCK_DATA_DIR": str(folder / "data"), "CLOCK_RATE_LIMIT": "off"} | settings


class Server:
    """A server with its data and log in `folder`. When restarted, it listens on the same port."""

    def __init__(self, folder: Path, command: Sequence[str] = COMMAND, **settings: str) -> None:
        self.folder = folder
        self.command = command
        self.settings = settings
        self.database = folder / "data" / "clock.sqlite3"
        self.log = folder / "server.log"
        self.port = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> Self:
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                cwd=self.folder,
                env=environment(self.folder, **self.settings),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        assert self.process.stdout
        address = re.search(r"http://[^/]+:(\d+)/", self.process.stdout.readline())
        if address is None:
            self.stop()
            raise RuntimeError(f"The server did not start: {self.log.read_text()}")
        self.port = int(address[1])
        return self

    def stop(self) -> None:
        self.process.terminate()
        self._wait()

    def kill(self) -> None:
        self.process.kill()
        self._wait()

    def _wait(self) -> None:
        self.process.wait(timeout=30)
        assert self.process.stdout
        self.process.stdout.close()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_error: object) -> None:
        self.stop()
