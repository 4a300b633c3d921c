"""Carrying on a game on another device."""

from functools import partial

from fastapi import APIRouter, Request
from pydantic import BaseModel

from pegboard.club import entry, transfers
from pegboard.tables.draft import Draft
from pegboard.web.api.arrivals import ArrivalDep, Seated
from pegboard.web.api.visit import VisitDep
from pegboard.web.club.members import PRIVATE
from pegboard.web.club.tries import TriesDep
from pegboard.web.site import SiteDep

router = APIRouter(dependencies=PRIVATE)


class Offer(BaseModel):
    code: str
    url: str
    seconds: int


class Claim(BaseModel):
    code: str


@router.post("/tables/{table_id}/transfer")
async def offer(visit: VisitDep, request: Request, site: SiteDep) -> Offer:
    """A short-lived code that moves my seat to whichever device gives it."""
    room = visit.room
    player = room.sitters[room.table.seats[visit.seat].sitter or ""].player
    work = partial(transfers.offer, room=room, player=player, now=site.hall.now())
    code = await site.store.write(work)
    return Offer(code=code, url=f"{site.public_url(request)}/move", seconds=transfers.CODE_LASTS)


@router.post("/transfer")
async def claim(body: Claim, arrival: ArrivalDep, site: SiteDep, tries: TriesDep) -> Seated:
    """Take over the seat that a code was made for."""
    async with tries.at_code():
        look = partial(transfers.look_up, code=body.code, now=site.hall.now())
        table_id, giver = await site.store.read(look)
    room = await site.hall.room(table_id)
    await arrival.introduce("", room.table.terms)
    foes = await entry.foes_at(site.store, room.table.terms, arrival.player)

    def take_over(draft: Draft) -> None:
        entry.check_joining(room, arrival.player, foes)
        transfers.take_over(room, draft, giver, arrival.visitor_at(room), arrival.sitter)

    await site.hall.change(room, take_over)
    await site.store.write(partial(transfers.withdraw, table_id=table_id, player=giver))
    return await arrival.seated_at(room)
