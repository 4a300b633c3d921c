"""The running site: its database, its tables and those who tend them."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from pegboard.store.commits import TABLE_TOPIC
from pegboard.store.logs import Logs
from pegboard.store.store import Store, open_store
from pegboard.tables.hall import Hall
from pegboard.tables.steward import Steward
from pegboard.tables.workers import Workers
from pegboard.web.addresses import EVERY_ADDRESS, Reach, home_network_address, reach_of, site_url
from pegboard.web.settings import Settings

MOST_WORKERS = 4


@dataclass(frozen=True)
class Site:
    settings: Settings
    store: Store
    hall: Hall
    workers: Workers

    def public_url(self, request: HTTPConnection) -> str:
        """The site's address as a friend should be given it, with no slash at the end."""
        if self.settings.public_url:
            return self.settings.public_url
        asked = str(request.base_url).rstrip("/")
        only_here = self.settings.host in EVERY_ADDRESS and reach_of(asked) == "this-computer"
        if only_here and (address := home_network_address()):
            return site_url(address, self.settings.port)
        return asked

    def reach(self, request: HTTPConnection) -> Reach:
        return reach_of(self.public_url(request))

    def table_url(self, request: HTTPConnection, table_id: str) -> str:
        return f"{self.public_url(request)}/t/{table_id}"


@asynccontextmanager
async def open_site(settings: Settings) -> AsyncIterator[Site]:
    async with open_store(settings.db) as store:
        hall = Hall(Logs(store))
        # One core is left for the tables.
        workers = Workers(min(max((os.cpu_count() or 1) - 1, 1), MOST_WORKERS), niceness=2)
        steward = Steward(hall, workers)

        def hear(topic: str) -> None:
            if topic.startswith(TABLE_TOPIC):
                steward.changed_elsewhere(topic.removeprefix(TABLE_TOPIC))

        store.bell.listeners.append(hear)
        # Before any request, so that the time just spent down is noticed as an outage.
        await steward.tend_due_tables()
        steward.start()
        try:
            yield Site(settings, store, hall, workers)
        finally:
            await steward.stop()
            workers.close()


async def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site


SiteDep = Annotated[Site, Depends(site_of)]
