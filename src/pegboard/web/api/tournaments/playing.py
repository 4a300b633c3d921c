"""Opening a tournament, following it, and playing in it."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from pegboard.game import IllegalError, InvalidError
from pegboard.tables.terms import LONGEST_CLOCK, SHORTEST_CLOCK
from pegboard.tournaments.actions import TypedResult
from pegboard.tournaments.settings import MOST_DUPLICATE_GAMES, MOST_ROUNDS, Settings
from pegboard.web.api.tables.credentials import CredentialsDep
from pegboard.web.api.tables.opening import Seated
from pegboard.web.api.tournaments.dependencies import (
    ApplicantDep,
    MemberId,
    Number,
    Spread,
    TournamentDep,
    read_spread,
)
from pegboard.web.api.tournaments.schemas import TournamentView
from pegboard.web.auth import VisitorDep, language_of
from pegboard.web.qr_codes import QrCodeResponse
from pegboard.web.responses import download_headers
from pegboard.web.route_policy import policy
from pegboard.web.site import Site, SiteDep

router = APIRouter(prefix="/tournaments")

_USUAL = Settings("", {})


class NewTournament(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: str
    game: str = Field(examples=["cribbage", "top3"])
    format: Literal["round-robin", "knockout", "duplicate"] = _USUAL.format
    online: StrictBool = _USUAL.online
    rounds: StrictInt = Field(
        _USUAL.rounds,
        ge=0,
        le=MOST_DUPLICATE_GAMES,
        description=f"Up to {MOST_ROUNDS} in a round robin.",
    )
    players: list[str] = Field([], description="Names. A knockout's seeds, in order.")
    options: dict[str, Any] = {}
    playoffs: StrictBool = _USUAL.playoffs
    best_of: StrictInt = Field(_USUAL.best_of, ge=1, le=9, description="Of a knockout's match.")
    club: str | None = Field(None, description="The id of a club that I direct.")
    extra_round: StrictBool = Field(_USUAL.extra_round, description="Instead of byes.")
    bye_points: StrictInt = Field(_USUAL.bye_points, ge=0, le=3)
    bye_spread: StrictInt = Field(_USUAL.bye_spread, ge=0, le=121)
    in_season: StrictBool = _USUAL.in_season
    clock: Annotated[StrictInt, Field(ge=SHORTEST_CLOCK, le=LONGEST_CLOCK)] | None = _USUAL.clock
    wait: StrictInt = Field(_USUAL.wait, ge=1, le=LONGEST_CLOCK, description="Seconds to sit down.")
    days: Annotated[StrictInt, Field(ge=1, le=60)] | None = Field(None, description="For a league.")
    opponent: str = Field(_USUAL.opponent, description="This and the next two are for duplicate.")
    hours: Annotated[StrictInt, Field(ge=1, le=60 * 24)] | None = Field(
        None, description="How long it is open. By default, until it is closed."
    )
    admit: Literal["anyone", "accounts", "roster"] = _USUAL.admit


class OpenedTournament(BaseModel):
    id: str
    url: str
    club: str
    token: str = Field(description="The director's, for the whole club.")


class Joining(BaseModel):
    name: str = ""
    player: MemberId | None = Field(None, description="From the roster, instead of a name.")


class Joined(BaseModel):
    player: int
    token: str


class Playing(BaseModel):
    seeding: StrictBool = Field(default=False, description="I will add randomness to the seed.")


class NewResult(BaseModel):
    """Exactly one field."""

    model_config = ConfigDict(extra="forbid")
    scores: Annotated[list[StrictInt], Field(min_length=2, max_length=2)] | None = None
    spread: Spread | None = Field(None, description="The first player's.")
    forfeit: Literal[0, 1, "both"] | None = Field(None, description="Who did not play.")


class CsvResponse(Response):
    media_type = "text/csv"


def tournament_url(site: Site, request: Request, tournament_id: str) -> str:
    return f"{site.public_url(request)}/tournaments/{tournament_id}"


@router.post("", status_code=201)
@policy(rate="new_table")
async def open_tournament(
    body: NewTournament,
    applicant: ApplicantDep,
    visitor: VisitorDep,
    request: Request,
    site: SiteDep,
) -> OpenedTournament:
    """Open a club night, a tournament or a league, and become its director."""
    settings = Settings(**body.model_dump(exclude={"name", "players", "club"}))
    opened = await site.tournaments.create(
        body.name, settings, body.players, body.club, applicant, visitor
    )
    return OpenedTournament(url=tournament_url(site, request, opened.id), **opened._asdict())


@router.get("/{tournament_id}", response_model=TournamentView)
async def read_tournament(tournament: TournamentDep) -> Response:
    return await tournament.response()


@router.post("/{tournament_id}/join")
@policy(rate="new_table", max_body="move_bytes")
async def join_tournament(
    tournament_id: str, body: Joining, applicant: ApplicantDep, site: SiteDep
) -> Joined:
    """Enter, or claim a name that the director has entered. A member gets their own name back."""
    claim = await site.tournaments.join(tournament_id, applicant, body.player or body.name)
    return Joined(player=claim.member, token=claim.token)


@router.post("/{tournament_id}/players/{player}/release", response_model=TournamentView)
@policy(rate="move", max_body="move_bytes")
async def release_name(player: Number, tournament: TournamentDep) -> Response:
    """Undo a claim to a name: any, as a director, or else my own."""
    role = tournament.role
    if role.member != player:
        role.check_director()
    await tournament.directing.release(player, own_wish=not role.is_director)
    if role.member == player:
        tournament.role = role._replace(member=None)
    return await tournament.response()


@router.post("/{tournament_id}/play")
@policy(rate="move", max_body="move_bytes")
async def play(
    tournament: TournamentDep,
    credentials: CredentialsDep,
    request: Request,
    site: SiteDep,
    body: Playing | None = None,
) -> Seated:
    """Sit down at my present table. Play begins once both players have."""
    if not tournament.role.is_known:
        raise tournament.role.refusal()
    if not (member := tournament.role.member):
        raise IllegalError("You have no game to play just now.")
    seeding = bool(body and body.seeding)
    grant = await site.online_rounds.play(
        credentials, tournament.stored.id, member, seeding=seeding
    )
    return Seated.of(grant, site.table_url(request, grant.table_id))


@router.post("/{tournament_id}/games/{game_id}", response_model=TournamentView)
@policy(rate="move", max_body="move_bytes")
async def enter_result(game_id: Number, body: NewResult, tournament: TournamentDep) -> Response:
    """A director's word stands, and may be corrected. A player may report their own game."""
    typed = TypedResult(body.scores, read_spread(body.spread), body.forfeit)
    if typed.count(None) != 2:
        raise InvalidError('Give one of "scores", "spread" and "forfeit".')
    await tournament.site.tournaments.enter_result(
        tournament.stored, tournament.role, game_id, typed
    )
    return await tournament.response()


@router.delete("/{tournament_id}/games/{game_id}", response_model=TournamentView)
@policy(rate="move", max_body="move_bytes")
async def clear_result(game_id: Number, tournament: TournamentDep, site: SiteDep) -> Response:
    """Make a game unplayed again, or as a player, take back my report."""
    await site.tournaments.enter_result(tournament.stored, tournament.role, game_id, TypedResult())
    return await tournament.response()


@router.get("/{tournament_id}/results.csv", response_class=CsvResponse)
async def results(tournament: TournamentDep, site: SiteDep) -> Response:
    """The games that make the standings, as `pegboard standings` reads them."""
    content = await site.tournaments.results_csv(tournament.stored)
    return CsvResponse(content, headers=download_headers("results.csv"))


@router.get("/{tournament_id}/standings.csv", response_class=CsvResponse)
async def standings(tournament: TournamentDep, request: Request, site: SiteDep) -> Response:
    content = await site.tournaments.standings_csv(tournament.stored, language_of(request))
    return CsvResponse(content, headers=download_headers("standings.csv"))


@router.get("/{tournament_id}/qr.svg", response_class=QrCodeResponse)
async def tournament_qr_code(
    tournament: TournamentDep, request: Request, site: SiteDep
) -> Response:
    return QrCodeResponse(tournament_url(site, request, tournament.stored.id))
