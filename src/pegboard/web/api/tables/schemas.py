"""Response schemas, only for the OpenAPI description. `tables.snapshots` builds the data."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from pegboard.tables.endings import Effect


class Event(BaseModel):
    """Something that happened. Its other fields depend on its kind."""

    model_config = ConfigDict(extra="allow")
    seq: int
    kind: str


class Events(BaseModel):
    events: list[Event]


class View(BaseModel):
    """What the reader may know of the game. Its other fields depend on the game."""

    model_config = ConfigDict(extra="allow")
    scores: list[int]
    winners: list[int]


class Match(BaseModel):
    game: int
    best_of: int
    wins: list[int]
    points: list[int]
    winners: list[int]


class Ending(BaseModel):
    reason: Literal["resigned", "timeout", "host", "declined", "absent", "director"]
    seat: int | None


class Promise(BaseModel):
    effect: Effect
    winners: list[int] = Field(description="The sides that would win the match, or else the game.")
    wins: list[int] = Field(description="Each side's games won afterwards.")
    rated: bool = Field(description="Whether ratings would change.")


class Promises(BaseModel):
    """What resigning or running out of time would do for my seat now; null if impossible."""

    resign: Promise | None
    resign_game: Promise | None
    timeout: Promise | None


class Seeding(BaseModel):
    game: int
    hash: str
    wanted: bool
    randomness: dict[str, str]
    set: bool


class Seat(BaseModel):
    kind: Literal["open", "person", "bot"]
    name: str
    level: str | None
    side: int
    guest: bool = Field(description="The name is that of someone else's account.")
    deleted: bool
    reserved_for: str | None = Field(description="For an open seat, the challenged player's name.")


class Rematch(BaseModel):
    accepted: list[int]
    table: str | None


class Table(BaseModel):
    id: str
    game: str
    options: dict[str, Any]
    public: bool
    rated: bool
    hints: bool
    against_computer: bool
    is_rematch: bool
    clock: int | None
    slow: bool
    tournament: str | None
    deals: str | None = Field(description="In duplicate play, the id of the deals being played.")
    sealed: bool = Field(description="Others have yet to play them, so nobody else may look.")
    auto_last_card: bool
    reserved_for_me: int | None = Field(description="The seat to which I have been challenged.")
    host: int | None
    seats: list[Seat]
    mine: list[int]
    may_return_to: list[int] = Field(description="The seats that joining would give back to me.")
    rematch: Rematch
    waiting_since: float
    hand_over_after: int


class LastMove(BaseModel):
    seq: int = Field(description="The events after this one begin with the move.")
    at: float


class Snapshot(BaseModel):
    seq: int
    status: Literal["waiting", "playing", "over"]
    seat: int | None
    decision: int
    legal: list[str]
    view: View
    match: Match
    to_act: list[int]
    now: float
    deadlines: list[float | None]
    ending: Ending | None
    promises: Promises | None
    seeding: Seeding
    practice: bool = Field(description="A move of this game has been taken back.")
    may_take_back: bool
    last_move: LastMove | None
    previous: View | None
    table: Table
