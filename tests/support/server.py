"""A real `pegboard serve`, in a process of its own."""

import atexit
import multiprocessing
import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

import httpx

from pegboard.cli import main
from tests.support import chance
from tests.support.ports import ReservedPort

METRICS_TOKEN = "fifteen-two"

# Most of a server's start is spent on imports, so each is forked from a process that has them.
_processes = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
multiprocessing.set_forkserver_preload(
    [
        __name__,
        "pegboard.cli.serve",
        "pegboard.cli.starting",
        "pegboard.web.games.cribbage.site",
        "pegboard.web.games.top3.site",
        "psycopg",
        "sqlalchemy.dialects.postgresql.psycopg",
        "tests.support.frozen_heap",
    ]
)


def _serve(main, arguments, env, log, constants):
    os.environ.update(env)
    sys.stdout = sys.stderr = log.open("a", buffering=1, encoding="utf-8")
    # The server's workers write to the descriptors that they inherit.
    for descriptor in (1, 2):
        os.dup2(sys.stdout.fileno(), descriptor)
    chance.seed_tables()
    for name, value in constants.items():
        _replace_constant(name, value)
    sys.exit(main(["serve", *arguments]))


def _replace_constant(name, value):
    """Set it in the module that defines it, and in each that has imported it by name."""
    import_module("pegboard.web.server")
    ours = (module for path, module in sys.modules.items() if path.startswith("pegboard."))
    holders = [module for module in ours if hasattr(module, name)]
    assert holders, f"There is no constant {name}."
    for module in holders:
        setattr(module, name, value)


class Server:
    """`constants` replaces some of the server's own by name, so that a test need not wait.

    `main` is the command's entry point, which tests/toy replaces.
    """

    def __init__(self, db, args=(), env=None, constants=None, main=main):
        self.db = str(db)
        self._reserved = ReservedPort()
        self.port = self._reserved.number
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._folder = tempfile.TemporaryDirectory(prefix="pegboard-server-")
        self._log = Path(self._folder.name, "log")
        self._log.touch()
        arguments = ["--db", self.db, "--port", str(self.port), *args]
        # Whatever it writes beside its database, such as backups, stays out of the user's folders.
        self.home = Path(self._folder.name)
        own = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), self._folder.name)
        own[chance.TEST_FILE_VARIABLE] = os.environ.get(chance.TEST_FILE_VARIABLE, "")
        env = {"PEGBOARD_DEBUG": "1"} | own | (env or {})
        self._arguments = main, arguments, env, self._log, constants or {}

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def __del__(self):
        self._reserved.release()
        self._folder.cleanup()

    @property
    def output(self):
        """All that it has printed or logged, over every run."""
        return self._log.read_text(encoding="utf-8")

    def start(self):
        self.process = _processes.Process(target=_serve, args=self._arguments)
        self.process.start()
        # Otherwise Python would wait at exit for a server that a failed test left running.
        atexit.register(self.process.kill)
        give_up = time.monotonic() + 120
        # Plain HTTP needs no certificates, and loading them takes longer than the request.
        with httpx.Client(timeout=120, verify=False) as http:
            while self.process.is_alive() and time.monotonic() < give_up:
                try:
                    if http.get(f"{self.url}/health").is_success:
                        return self
                except httpx.TransportError:
                    time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def kill(self):
        """kill -9"""
        self.process.kill()
        self.process.join()

    def stop(self):
        if self.process and self.process.is_alive():
            self.process.terminate()
            self.process.join(30)
            if self.process.is_alive():
                self.kill()
                raise RuntimeError(f"The server did not stop:\n{self.output}")
