"""What the routes of tournaments return, for the OpenAPI description."""

from typing import Any, Literal

from pydantic import BaseModel, Field


class Me(BaseModel):
    director: bool
    player: int | None = Field(description="The member whose name I have claimed.")


class RosterMember(BaseModel):
    id: int
    name: str
    claimed: bool


class TournamentPlayer(RosterMember):
    fixed_board: int = Field(description="The table at which they stay all night, or 0.")
    first_round: int
    last_round: int | None = Field(description="Set once they have left.")
    hands: list[int] = Field(description="The points of their notable hands.")
    next_game: int | None


class GameResult(BaseModel):
    kind: Literal["played", "resigned", "forfeit"]
    winner: int | None = Field(description="0 or 1, in the order of the game's players.")
    spread: int = Field(description="The first player's.")
    points: list[int]
    table: str | None


class GameTable(BaseModel):
    id: str
    status: str
    seated: list[int]
    deadline: float = Field(description="To sit down, or in a league, to finish.")


class TournamentGame(BaseModel):
    id: int
    stage: Literal["qualifying", "knockout"]
    round: int
    board: int = Field(description="The table's number in the room, or the match's in its round.")
    players: list[int] = Field(description="One for a bye, or a game against the bot.")
    scores: list[int] | None = Field(description="Nominal ones if only a spread is known.")
    result: GameResult | None = None
    reports: list[GameResult | None] = Field([], description="What each player says.")
    sits_out: bool = Field(False, description="This bye is made up in the extra round.")
    table: GameTable | None = None


class StandingsRow(BaseModel):
    place: int
    player: int
    name: str
    points: int
    wins: int
    spread: int
    plus: int
    games: int
    skunks: int
    skunked: int


class BracketMatch(BaseModel):
    players: list[int | None]
    wins: list[int]
    winner: int | None
    first: int | None = Field(description="Who deals or starts its next game.")


class Named(BaseModel):
    id: str
    name: str


class DuplicateRound(BaseModel):
    id: str = Field(description="For `/api/deals/ID`.")
    round: int
    seed_hash: str
    mine: Literal["playing", "finished"] | None


class PlayRankingRow(BaseModel):
    place: int
    player: int
    name: str
    games: int = Field(description="Those played to their end.")
    loss: float = Field(description="The winning chance given away in them, in all.")


class TournamentView(Named):
    """It also holds the settings that it was opened with."""

    status: Literal["waiting", "playing", "over"]
    players: list[TournamentPlayer]
    games: list[TournamentGame]
    standings: list[StandingsRow]
    winners: list[int]
    seeds: list[int]
    bracket: list[list[BracketMatch]]
    closes_at: float | None
    deals: list[DuplicateRound] = Field([], description="In duplicate play.")
    play_ranking: list[PlayRankingRow] = Field([], description="In duplicate play.")
    club: Named
    roster: list[RosterMember]
    last_players: list[int] = Field(description="Before the start: those of the last night.")
    me: Me
    revision: int
    now: float


class SeasonRow(StandingsRow):
    season_points: int
    nights: int
    grand_slams: int
    hands: dict[str, int]


class ClubNight(Named):
    game: str
    status: str
    created_at: float


class ClubDirector(Named):
    device: str
    since: float
    is_me: bool


class ClubView(Named):
    least_points: int
    best_nights: int | None
    season: int
    seasons: int
    tables: dict[str, list[SeasonRow]] = Field(description="The season's table for each game.")
    nights: list[ClubNight]
    last_settings: dict[str, Any] | None
    roster: list[RosterMember]
    me: Me
    has_code: bool
    directors: list[ClubDirector] = Field(description="Empty for anyone but a director.")
