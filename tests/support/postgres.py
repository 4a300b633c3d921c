"""A throwaway PostgreSQL, on a port and in a temporary folder of its own."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.ports import ReservedPort
from tests.support.tools import need

# PostgreSQL refuses to run as root.
_OWNER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


class Cluster:
    def __init__(self, folder, port, durable):
        self.folder = folder
        self.port = port
        self._programs = Path(need("initdb")).resolve().parent
        self._numbers = itertools.count(1)
        self._run("initdb", "--auth=trust", "--username=pegboard", "-EUTF8", "--locale=C", "-N")
        with (folder / "data/postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\n"
                "listen_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\n"
                f"fsync = {'on' if durable else 'off'}\n"
                # It would visit each of the hundreds of databases that tests leave behind.
                f"autovacuum = {'on' if durable else 'off'}\n"
            )

    def url(self, database):
        return f"postgresql://pegboard@127.0.0.1:{self.port}/{database}"

    def new_database(self, copy_of="template1"):
        """The URL of an empty database, or of a copy of the one with that name."""
        import psycopg

        name = f"pegboard_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of}")
        return self.url(name)

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "server.log")

    def stop(self):
        """Stop as in a crash: no checkpoint, and no goodbye to clients."""
        if (self.folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def restart(self):
        self.stop()
        self.start()

    def _run(self, program, *arguments):
        # Not a pipe: on Windows the server would inherit it and hold it open.
        with tempfile.TemporaryFile("w+") as said:
            ran = subprocess.run(
                [self._programs / program, "--pgdata", self.folder / "data", *arguments],
                cwd=self.folder,
                user=_OWNER,
                stdout=said,
                stderr=said,
            )
            if ran.returncode:
                said.seek(0)
                raise RuntimeError(f"{program} failed:\n{said.read()}")


@contextmanager
def cluster(durable=False):
    """A running PostgreSQL. Only a `durable` one waits for the disk, as a real site's does."""
    with tempfile.TemporaryDirectory(prefix="pegboard-postgres-") as folder, ReservedPort() as port:
        if _OWNER:
            shutil.chown(folder, _OWNER)
        running = Cluster(Path(folder), port, durable)
        running.start()
        try:
            yield running
        finally:
            running.stop()
