from functools import partial

import pytest

from pegboard.club import accounts
from pegboard.club.sessions import Browser
from pegboard.store.players import find_player
from pegboard.tables import moves
from pegboard.tables.sitters import Visitor
from tests.support.tables import open_venue


class Club:
    """A venue, with accounts."""

    def __init__(self, venue):
        self.venue, self.store, self.hall, self.time = venue, venue.store, venue.hall, venue.time

    async def member(self, name):
        browser = Browser("", f"cookie of {name}", "")
        await self.store.write(lambda db: accounts.register(name, "hash", db, browser, self.time()))
        return await self.store.read(partial(find_player, cookie_hash=browser.cookie_hash))

    async def table(self, *players, **terms):
        seats = [player and Visitor(player=player.id) for player in players]
        return await self.venue.open(seats=seats, **terms)

    async def win(self, winner, loser, **terms):
        self.time.now += 1
        room = await self.table(winner, loser, **terms)
        await self.hall.change(room, lambda draft: moves.resign(room, draft, 1))
        return room


@pytest.fixture
async def club(database, anyio_backend):
    async with open_venue(database) as venue:
        yield Club(venue)


@pytest.fixture
async def ann(club):
    return await club.member("Ann")


@pytest.fixture
async def bo(club):
    return await club.member("Bo")
