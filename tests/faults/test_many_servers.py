"""Several servers on one database, with no sticky sessions."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from sqlalchemy import text

from pegboard.cli import main
from pegboard.client import Client, Seat
from pegboard.store.connection import opened
from pegboard.store.upgrade import migrate, migrating
from pegboard.store.urls import database_url
from tests.support.crowd import UNLIMITED, Crowd, wait_until
from tests.support.server import Server


def test_servers_start_together_and_take_over_from_one_that_dies(postgres, report):
    db = postgres.new_database()
    servers = [Server(db, UNLIMITED) for _ in range(3)]
    with ExitStack() as running, ThreadPoolExecutor() as pool:
        list(pool.map(running.enter_context, servers))
        with Crowd(*servers) as crowd:
            for server in servers[:2]:
                crowd.wait_for_moves(100)
                server.kill()
    assert crowd.closings[None]
    assert not crowd.refusals
    assert "Traceback" not in "".join(server.output for server in servers)
    report(crowd, "two of three servers killed for good")


def test_a_server_waits_for_the_one_that_is_migrating(postgres):
    db = postgres.new_database()
    waiting = text("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")
    second = Server(db)
    with opened(database_url(db), writing=True) as engine, ThreadPoolExecutor() as pool:
        with migrating(engine) as connection:
            migrate(connection, "head")
            starting = pool.submit(second.start)
            wait_until(lambda: connection.scalar(waiting), "the second server")
        # Had it migrated too, it would have failed on tables that exist.
        starting.result().stop()
    assert second.process.exitcode == 0


def test_a_clock_runs_out_once_though_its_server_has_died(postgres):
    db = postgres.new_database()
    with Server(db) as one, Server(db) as two, Server(db) as three:
        with Client(one.url) as client:
            ann = client.create("top3", "Ann", options={"first": 0}, clock=10)
            client.join(ann.table, "Bo")
        one.kill()
        with Client(two.url) as second, Client(three.url) as third:
            seats = [Seat(client, ann.table, ann.token) for client in (second, third)]
            wait_until(lambda: all(seat.snapshot()["status"] == "over" for seat in seats))
            assert [event["kind"] for event in seats[0].events()].count("timeout") == 1
            assert seats[1].snapshot()["ending"] == {"reason": "timeout", "seat": 0}


@pytest.mark.parametrize("same_port", [False, True])
def test_a_second_server_on_one_sqlite_file_is_refused(server, capsys, same_port):
    assert main(["serve", "--db", server.db, "--port", str(server.port if same_port else 0)]) == 2
    assert "Another Pegboard server is using" in capsys.readouterr().err


@pytest.mark.parametrize("command", [["serve", "--port=0"], ["backup", "-"]])
def test_a_database_from_a_newer_release_is_refused_untouched(database, command, capsys):
    def contents():
        if "://" not in database:
            return Path(database).read_bytes()
        with (
            opened(database_url(database), writing=False) as engine,
            engine.connect() as connection,
        ):
            columns = "SELECT table_name FROM information_schema.tables WHERE table_schema='public'"
            return [connection.execute(text(q)).all() for q in (columns, "TABLE alembic_version")]

    with opened(database_url(database), writing=True) as engine, engine.begin() as connection:
        connection.execute(text("CREATE TABLE alembic_version (version_num varchar(32))"))
        connection.execute(text("INSERT INTO alembic_version VALUES ('9999')"))
    before = contents()
    assert main([*command, "--db", database]) == 2
    assert "from a newer release" in capsys.readouterr().err
    assert contents() == before
