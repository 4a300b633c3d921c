import gc
import shutil

import pytest

from tests.support.databases import serve_once
from tests.support.postgres import cluster
from tests.support.server import METRICS_TOKEN, Server


def pytest_configure():
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "postgres" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Modules and tests live for the whole run, so the collector need not visit them."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A site on SQLite that tests share. No test may make it print a traceback."""
    database = tmp_path_factory.mktemp("site") / "pegboard.db"
    with Server(database, ["--metrics-token", METRICS_TOKEN]) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture(scope="session")
def postgres():
    with cluster() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database(request, tmp_path):
    """A database of each kind, as `--db` takes it.

    It is empty, except that tests of services get a copy of a new site, to spare them migrating.
    """
    is_site = not {"club", "harness"}.isdisjoint(request.fixturenames)
    if request.param == "sqlite":
        path = str(tmp_path / "pegboard.db")
        return shutil.copy(request.getfixturevalue("_migrated_sqlite"), path) if is_site else path
    copy_of = [request.getfixturevalue("_migrated_postgres")] if is_site else []
    return request.getfixturevalue("postgres").new_database(*copy_of)


@pytest.fixture(scope="session")
def _migrated_sqlite(tmp_path_factory):
    return serve_once(tmp_path_factory.mktemp("migrated") / "pegboard.db")


@pytest.fixture(scope="session")
def _migrated_postgres(postgres):
    return serve_once(postgres.new_database()).rpartition("/")[2]


@pytest.fixture
def anyio_backend():
    return "asyncio"
