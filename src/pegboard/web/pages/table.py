"""A table's page. Fetching it changes nothing, so a chat app's link preview takes no seat."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from pegboard.errors import ExpiredError
from pegboard.language import catalogue
from pegboard.record.names import Occupant, seat_names
from pegboard.tables.sitters import Visitor
from pegboard.web.auth import PlayerDep, language_of
from pegboard.web.game_site import game_sites
from pegboard.web.pages.render import render
from pegboard.web.site import SiteDep
from pegboard.web.table_terms import describe_terms

router = APIRouter()


@router.api_route("/t/{table_id}", methods=["GET", "HEAD"])
async def table(request: Request, site: SiteDep, player: PlayerDep, table_id: str) -> Response:
    try:
        live = await site.table_service.load(table_id)
    except ExpiredError as error:
        return render(request, "not_found.html", status=404, expired=error.message)
    terms = live.table.terms
    if live.table.is_sealed and not live.seats_of(Visitor(player=player and player.id)):
        return RedirectResponse(f"/deals/{terms.deals}", 303)
    messages = catalogue(language_of(request))
    host, host_name = live.sitters.get(live.table.host or ""), ""
    if host and host.name:
        [host_name] = seat_names([Occupant(host.name, guest=host.name_is_borrowed)], messages)
    return render(
        request,
        "table.html",
        table_id=live.id,
        game=game_sites()[terms.game.name],
        terms=describe_terms(terms, messages),
        host=host_name,
        public=terms.public,
        needs_account=terms.rated and not (player and player.account),
        inviting=live.table.status == "waiting",
    )
