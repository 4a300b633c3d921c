"""Gives each test the same cards and dice on every run, so that none passes or fails by luck.

Servers take their seeds from the name of the running test, and so do the randomness that pages
and `Client` add. Bots' choices follow from the seeds. To try other luck, set PEGBOARD_TEST_LUCK.
"""

import hashlib
import os
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from pegboard import client
from pegboard.tables import seeds
from pegboard.tournaments.duplicate import deal_sets

TEST_FILE_VARIABLE = "PEGBOARD_TEST_RUNNING"
"""Names a file that holds the running test's name, since a server may outlive a test."""

# Only for the table's randomness. Ids must still differ from one page load to the next.
_IN_PAGE = """{
    const real = crypto.getRandomValues.bind(crypto);
    let state = %d;
    const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 24;
    crypto.getRandomValues = (bytes) =>
        new Error().stack.includes("newRandomness") ? bytes.map(next) : real(bytes);
}"""

_drawn = Counter()


def running_test():
    path = os.environ.get(TEST_FILE_VARIABLE)
    return Path(path).read_text(encoding="utf-8") if path else None


def draw(purpose):
    """The running test's next 64 hexadecimal digits for a purpose."""
    key = running_test(), purpose
    _drawn[key] += 1
    return hashlib.sha256(f"{key} {_drawn[key]}".encode()).hexdigest()


def seed_tables():
    if running_test() is not None:
        seeds.new_seed = deal_sets.new_seed = lambda: draw("seed")


def page_script():
    return _IN_PAGE % int(draw("page")[:8], 16)


@pytest.fixture(scope="session", autouse=True)
def _running_test_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("chance") / "running-test"
    path.touch()
    os.environ[TEST_FILE_VARIABLE] = str(path)
    seed_tables()
    client.secrets = SimpleNamespace(token_hex=lambda size: draw("client")[: 2 * size])
    return path


@pytest.fixture(autouse=True)
def _same_luck(request, _running_test_file):
    luck = os.environ.get("PEGBOARD_TEST_LUCK", "")
    _running_test_file.write_text(luck + request.node.nodeid, encoding="utf-8")
