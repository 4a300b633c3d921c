"""The club's routes and pages. docs/club.md describes them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from pegboard.web.club import accounts, admission, lobby, me, pages, players, talk, transfers
from pegboard.web.club.door import Door
from pegboard.web.club.house import House
from pegboard.web.site import Site

__all__ = ["install_door", "router"]


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    async with app.state.house.kept():
        yield


router = APIRouter(lifespan=_lifespan)
for _module in (accounts, admission, lobby, me, players, talk, transfers):
    router.include_router(_module.router, prefix="/api")
router.include_router(pages.router, include_in_schema=False)


def install_door(app: FastAPI, site: Site) -> None:
    app.state.house = house = House(site)
    app.add_middleware(Door, house=house)
