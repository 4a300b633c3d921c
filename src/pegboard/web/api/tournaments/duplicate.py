"""Duplicate play: the game of the day, shared deals, and comparisons."""

from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field, StrictBool, StrictInt

from pegboard.tournaments.duplicate.deal_sets import DealSet
from pegboard.web.api.tables.credentials import CredentialsDep
from pegboard.web.api.tables.opening import Seated
from pegboard.web.api.tables.table_request import TableRequestDep
from pegboard.web.api.tournaments.schemas import Named
from pegboard.web.auth import PlayerDep, VisitorDep, language_of
from pegboard.web.game_site import find_game_site, game_sites
from pegboard.web.responses import JsonResponse, RawJson
from pegboard.web.route_policy import policy
from pegboard.web.site import Site, SiteDep
from pegboard.web.time_zone import ZoneDep

router = APIRouter()


class Today(BaseModel):
    state: Literal["unplayed", "playing", "finished"]
    streak: int


class Figures(BaseModel):
    loss: float = Field(description="The winning chance given away.")
    decisions: int
    sound: int = Field(description="The decisions that were the best, or close to it.")


class PlayedGame(Named):
    bot: str | None
    guest: bool = False
    deleted: bool = False
    played_out: bool
    practice: bool
    won: bool
    points: int
    spread: int
    scores: list[int] = Field(description="The player's side first.")
    place: int | None = Field(description="Null if it is not ranked.")
    play_place: int | None
    figures: Figures | None


class FieldSummary(BaseModel):
    players: int
    wins: int


class MyGame(BaseModel):
    id: str
    table: str | None
    ranked: bool
    finished: bool


class InTournament(Named):
    round: int


class Source(BaseModel):
    table: str
    game: int


class Shared(BaseModel):
    name: str
    other_side: bool
    source: Source | None = Field(description="Only for the player who shared it.")


class Deals(BaseModel):
    id: str
    url: str
    kind: Literal["day", "tournament", "shared"]
    game: str
    options: dict[str, Any]
    bots: list[str | None] = Field(description="The level in each seat, and null in the player's.")
    seed_hash: str
    closes_at: float | None
    closed: bool
    today: date
    mine: MyGame | None
    games: list[PlayedGame] = Field(description="Empty until I have finished mine. Best first.")
    field: FieldSummary | None
    day: date | None = None
    streak: int | None = None
    tournament: InTournament | None = None
    shared: Shared | None = None


class Playing(BaseModel):
    name: str = ""


class Sharing(BaseModel):
    game: StrictInt = Field(default=1, ge=1, description="Which game of a match.")
    other_side: StrictBool = Field(default=False, description="My opponent's seat instead.")


class SharedLink(BaseModel):
    id: str
    url: str


async def _deals(deals_id: str, site: SiteDep) -> DealSet:
    return await site.duplicate.find(deals_id)


async def _deals_of_day(
    game: str, site: SiteDep, zone: ZoneDep, day: date | None = None
) -> DealSet:
    return await site.duplicate.of_day(game, find_game_site(game).short_options, day, zone)


DealsDep = Annotated[DealSet, Depends(_deals)]


def _url(site: Site, request: Request, deals: DealSet) -> str:
    path = f"daily/{deals.terms.game.name}" if deals.day else f"deals/{deals.id}"
    return f"{site.public_url(request)}/{path}"


@router.get("/me/daily")
async def my_daily_games(player: PlayerDep, zone: ZoneDep, site: SiteDep) -> dict[str, Today]:
    """For each game, how far I am with today's, and my streak."""
    games = (name for name, game in game_sites().items() if game.rules.has_analysis)
    me = player.id if player else None
    return {name: Today(**await site.duplicate.today(name, me, zone)) for name in games}


@router.get("/daily/{game}")
async def game_of_the_day(
    deals: Annotated[DealSet, Depends(_deals_of_day)],
    visitor: VisitorDep,
    zone: ZoneDep,
    request: Request,
    site: SiteDep,
) -> Deals:
    """Today's deals, in the time zone that the cookie `timezone` names, or a past day's."""
    return await read_deals(deals, visitor, zone, request, site)


@router.get("/deals/{deals_id}")
async def read_deals(
    deals: DealsDep, visitor: VisitorDep, zone: ZoneDep, request: Request, site: SiteDep
) -> Deals:
    described = await site.duplicate.describe(deals, visitor, zone)
    return Deals(**described, url=_url(site, request, deals))


@router.post("/deals/{deals_id}/play")
@policy(rate="new_table", max_body="move_bytes")
async def play_deals(
    deals: DealsDep,
    credentials: CredentialsDep,
    zone: ZoneDep,
    request: Request,
    site: SiteDep,
    body: Playing | None = None,
) -> Seated:
    """Begin my one game with these deals, or return to it."""
    grant = await site.duplicate.play(credentials, deals, body.name if body else "", zone)
    return Seated.of(grant, site.table_url(request, grant.table_id))


@router.get("/deals/{deals_id}/comparison")
async def compare_games(
    deals: DealsDep, one: str, other: str, visitor: VisitorDep, request: Request, site: SiteDep
) -> Response:
    """Two of the `games` that I may see, deal by deal."""
    compared = await site.duplicate.compare(deals, visitor, (one, other), language_of(request))
    return JsonResponse(RawJson(compared))


@router.post("/tables/{table_id}/deals")
@policy(rate="new_table", max_body="move_bytes")
async def share_deals(
    table_request: TableRequestDep, request: Request, site: SiteDep, body: Sharing | None = None
) -> SharedLink:
    """A link at which others can play my finished game against the computer."""
    wanted, live, seat = body or Sharing(), table_request.live, table_request.seat
    deals = await site.duplicate.share(live, seat, wanted.game, other_side=wanted.other_side)
    return SharedLink(id=deals.id, url=_url(site, request, deals))
