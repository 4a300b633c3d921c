"""Solo games: how a result compares with perfect play, and a player's personal bests."""

from collections import defaultdict
from itertools import islice

from fastapi import APIRouter
from pydantic import BaseModel, Field

from pegboard.game import IllegalError
from pegboard.top3.solver.placing import place_result
from pegboard.web.api.tables.table_request import ReadableTableDep
from pegboard.web.auth import PlayerDep
from pegboard.web.games.top3.api.sheets import table_sheet
from pegboard.web.games.top3.sheets import placings
from pegboard.web.games.top3.solo_games import SoloGame, solo_games
from pegboard.web.site import SiteDep
from pegboard.workers.pool import Workers

router = APIRouter()

MAX_OPTION_SETS = 20
BESTS_PER_OPTION_SET = 5


class SoloResult(BaseModel):
    score: int
    attempts: int
    better_than: float = Field(description="The share of perfect games that end worse.")


class SoloPlacing(SoloResult):
    target: int | None
    joker: bool
    same_as: float
    mean: float = Field(description="Perfect play's mean score; with a target, its mean attempts.")


class PersonalBest(SoloResult):
    table: str
    at: float


class BestsForOptions(BaseModel):
    """Games with the same options, which can be compared."""

    attempts: int | None
    target: int | None
    joker: bool
    games: int
    top: list[PersonalBest]


class PersonalBests(BaseModel):
    best: list[BestsForOptions]


@router.get("/tables/{table_id}/placing")
async def placing(table_id: ReadableTableDep, site: SiteDep) -> SoloPlacing:
    """Where a solo table's latest finished game stands among games played perfectly."""
    sheet = await table_sheet(site, table_id)
    finished = [game for game in sheet.games if not game.stopped]
    if len(sheet.players) > 1 or not finished:
        raise IllegalError("Only a solo game that was played to the end has a placing.")
    standing, target, joker = finished[-1].standing, sheet.options.target, sheet.options.joker
    score, attempts = standing.scores[0], standing.played
    found = await site.workers.run_if_long(place_result, score, attempts, target, joker)
    return SoloPlacing(
        score=score,
        attempts=attempts,
        target=target,
        joker=joker,
        better_than=float(found.better_than),
        same_as=float(found.same_as),
        mean=found.mean,
    )


@router.get("/best")
async def my_best(site: SiteDep, player: PlayerDep) -> PersonalBests:
    """My best solo games, for each of my most recently played sets of options."""
    games = await solo_games(site.store, player.id) if player else []
    by_options: defaultdict[tuple[object, ...], list[SoloGame]] = defaultdict(list)
    for game in games:
        by_options[game.target, None if game.target else game.attempts, game.joker].append(game)
    groups = islice(by_options.values(), MAX_OPTION_SETS)
    return PersonalBests(best=[await _bests_for_options(site.workers, games) for games in groups])


async def _bests_for_options(workers: Workers, games: list[SoloGame]) -> BestsForOptions:
    top = sorted(games, key=lambda game: (game.attempts, -game.score, game.at))
    del top[BESTS_PER_OPTION_SET:]
    results = [(game.score, game.attempts, game.target, game.joker) for game in top]
    placed = await workers.run_if_long(placings, results)
    return BestsForOptions(
        attempts=None if top[0].target else top[0].attempts,
        target=top[0].target,
        joker=top[0].joker,
        games=len(games),
        top=[
            PersonalBest(**game._asdict(), better_than=float(placing.better_than))
            for game, placing in zip(top, placed, strict=True)
        ],
    )
