"""The page of a set of deals: a day's, a shared game's or a tournament's."""

from fastapi import APIRouter, HTTPException, Request, Response

from pegboard.language import catalogue
from pegboard.web.auth import language_of
from pegboard.web.game_site import find_game_site, game_sites
from pegboard.web.pages.render import render
from pegboard.web.site import SiteDep

router = APIRouter()


@router.api_route("/daily/{game}", methods=["GET", "HEAD"])
async def game_of_the_day(request: Request, game: str) -> Response:
    """Its script asks which day it is, once the browser has told the site its time zone."""
    game_site, texts = find_game_site(game), catalogue(language_of(request))
    if not game_site.rules.has_analysis:
        raise HTTPException(404)
    options = game_site.rules.read_options(
        {**game_site.short_options, **game_site.rules.game_point_options}, 2
    )
    terms = [*game_site.describe_options(options, 2, texts)]
    return render(request, "duplicate.html", game=game_site, terms=terms, kind="day", deals=None)


@router.api_route("/deals/{deals_id}", methods=["GET", "HEAD"])
async def deals_page(request: Request, deals_id: str, site: SiteDep) -> Response:
    deals, texts = await site.duplicate.find(deals_id), catalogue(language_of(request))
    game, seats, options = deals.terms[:3]
    game_site = game_sites()[game.name]
    # Seats mean nothing here, where everyone has the same one.
    terms = [*game_site.describe_options(options | {game.first_turn_option: None}, seats, texts)]
    return render(
        request, "duplicate.html", game=game_site, terms=terms, kind=deals.kind, deals=deals.id
    )
