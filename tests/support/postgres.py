"""A throwaway PostgreSQL on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

from .waiting import free_port


class Postgres:
    def __enter__(self):
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.path = os.pathsep.join([*map(str, debians), os.environ["PATH"]])
        assert shutil.which("initdb", path=self.path), "Install PostgreSQL (Debian: postgresql)"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.folder = tempfile.mkdtemp(prefix="clock-postgres-")
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self._run("initdb", "--auth=trust", "--username=clock", "--no-sync", "-E", "UTF8", "data")
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -F"
        self._run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast", "-D", "data")

    @contextmanager
    def frozen(self):
        """Suspend PostgreSQL, so that its connections stay open but nothing answers."""
        main = psutil.Process(
            int(Path(self.folder, "data", "postmaster.pid").read_text().split()[0])
        )
        main.suspend()
        children = main.children()
        try:
            for process in children:
                process.suspend()
            yield
        finally:
            for process in [*children, main]:
                process.resume()

    def new_database(self, *options):
        name = f"clock_{secrets.token_hex(4)}"
        self._run(
            "createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "clock", *options, name
        )
        return f"postgresql://clock@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        command = [shutil.which(program, path=self.path), *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )
