"""The review of a table's game, or of a record that a player brings."""

from fastapi import APIRouter, Request, Response

from pegboard.games import GAMES
from pegboard.web.pages.render import render
from pegboard.web.site import SiteDep

router = APIRouter()


@router.get("/review")
async def review_a_record(request: Request) -> Response:
    return _page(request, None, list(GAMES))


@router.get("/t/{table_id}/review")
async def review_a_table(request: Request, site: SiteDep, table_id: str) -> Response:
    room = await site.hall.room(table_id)
    return _page(request, room.id, [room.table.terms.game.name])


def _page(request: Request, table_id: str | None, games: list[str]) -> Response:
    sheets = [f"{game}.css" for game in games]
    return render(request, "review.html", table_id=table_id, sheets_of_games=sheets)
