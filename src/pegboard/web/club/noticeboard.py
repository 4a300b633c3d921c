"""The first page of the lobby, read once for everyone on this server who is looking at it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from pegboard.club.lobby import Page, public_tables
from pegboard.web.club.duties import Duty
from pegboard.web.site import Site


class Notices(NamedTuple):
    waiting: Page
    playing: Page


class Noticeboard:
    def __init__(self, site: Site) -> None:
        self.notices: Notices | None = None
        self.refreshing = Duty(self._refresh, every=1)
        self._site = site
        self._readers: set[asyncio.Event] = set()

    @contextmanager
    def reading(self, news: asyncio.Event) -> Iterator[None]:
        self._readers.add(news)
        if self.notices is None:
            self.refreshing.wake()
        else:
            news.set()
        try:
            yield
        finally:
            self._readers.remove(news)

    async def _refresh(self) -> None:
        if not self._readers:
            self.notices = None
            return
        notices = await self._site.store.read(partial(_read, now=self._site.hall.now()))
        if notices != self.notices:
            self.notices = notices
            for news in self._readers:
                news.set()


def _read(connection: Connection, now: float) -> Notices:
    return Notices(
        public_tables(connection, "waiting", now), public_tables(connection, "playing", now)
    )
