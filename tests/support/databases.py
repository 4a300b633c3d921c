"""Sites' databases in given states, made without starting a server."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

from sqlalchemy import text

from pegboard.store import backups
from pegboard.store.connection import opened
from pegboard.store.store import open_store
from pegboard.store.upgrade import migrate
from pegboard.store.urls import database_url

RELEASE = Path(__file__).parents[1] / "releases/0.1.0"
RELEASED_SCHEMA = "0003"


def serve_once(db):
    """Open and close a database as a server does."""

    async def serve():
        async with open_store(str(db)):
            pass

    # A browser test may have left an event loop running on this thread.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, serve()).result()
    return str(db)


def as_released(db):
    """Fill an empty database, of either kind, with the release's site at the release's schema."""
    with (
        patch.object(backups, "migrate", lambda into, to: migrate(into, min(to, RELEASED_SCHEMA))),
        (RELEASE / "site.backup").open("rb") as backup,
    ):
        backups.restore(database_url(str(db)), backup)
    return str(db)


def sql(db, statement):
    with opened(database_url(str(db)), writing=True) as engine, engine.begin() as connection:
        result = connection.execute(text(statement))
        return result.scalars().all() if result.returns_rows else None


def unpacked(backup):
    return gzip.decompress(backup.read_bytes())
