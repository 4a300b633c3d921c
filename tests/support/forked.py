"""A real server that starts quickly, for tests that start it a hundred times."""

import multiprocessing
import sys

import httpx

from pegboard.cli import main
from tests.support.crowd import wait_until
from tests.support.postgres import free_port

# Most of a start is spent importing, which a fork has behind it.
_processes = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
multiprocessing.set_forkserver_preload([__name__, "pegboard.cli.serve", "pegboard.web.server"])


def _serve(arguments, log):
    with log.open("a", buffering=1, encoding="utf-8") as sys.stdout:
        sys.stderr = sys.stdout
        main(["serve", "--debug", *arguments])


class ForkedServer:
    def __init__(self, db, args, log):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.log = log
        self._arguments = ["--db", db, "--port", str(port), *args]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self._process = _processes.Process(target=_serve, args=(self._arguments, self.log))
        self._process.start()
        wait_until(self._healthy, "the server")

    def kill(self):
        """kill -9"""
        self._process.kill()
        self._process.join()

    def _healthy(self):
        assert self._process.is_alive(), self.log.read_text(encoding="utf-8")
        try:
            return httpx.get(f"{self.url}/health", timeout=120, verify=False).is_success
        except httpx.TransportError:
            return False
