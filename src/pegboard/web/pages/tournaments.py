"""The pages of clubs and tournaments. Their scripts fetch what they show."""

from fastapi import APIRouter, Request, Response

from pegboard.language import catalogue
from pegboard.record.names import BOT_NAMES
from pegboard.tournaments.clubs import read_club
from pegboard.tournaments.settings import MOST_DUPLICATE_GAMES, MOST_ROUNDS, Settings
from pegboard.web.api.tournaments.playing import tournament_url
from pegboard.web.auth import PlayerDep, language_of
from pegboard.web.game_site import find_game_site, game_sites
from pegboard.web.pages.render import render
from pegboard.web.site import Site, SiteDep
from pegboard.web.table_terms import clock_choices, describe_clock

router = APIRouter()


@router.get("/clubs")
async def my_clubs(request: Request) -> Response:
    return render(request, "tournaments/clubs.html")


@router.get("/clubs/{club_id}")
async def club(request: Request, club_id: str, player: PlayerDep, site: SiteDep) -> Response:
    found = await site.store.read(read_club, club_id)
    is_host = bool(player and await site.admin.is_host(player.id))
    return render(request, "tournaments/club.html", club=found, is_host=is_host)


@router.get("/new/{game}/tournament")
async def new_tournament(request: Request, game: str) -> Response:
    return render(
        request,
        "tournaments/new.html",
        game=find_game_site(game),
        clocks=clock_choices(catalogue(language_of(request))),
        usual=Settings(game, {}),
        most_rounds=MOST_ROUNDS,
        most_games=MOST_DUPLICATE_GAMES,
        bots=BOT_NAMES,
    )


@router.get("/tournaments/{tournament_id}")
async def tournament(request: Request, tournament_id: str, site: SiteDep) -> Response:
    return await _render(request, site, tournament_id, "tournaments/tournament.html")


@router.get("/tournaments/{tournament_id}/tv")
async def television(request: Request, tournament_id: str, site: SiteDep) -> Response:
    return await _render(request, site, tournament_id, "tournaments/tv.html")


@router.get("/tournaments/{tournament_id}/print")
async def printouts(request: Request, tournament_id: str, site: SiteDep) -> Response:
    return await _render(request, site, tournament_id, "tournaments/print.html")


async def _render(request: Request, site: Site, tournament_id: str, template: str) -> Response:
    stored, texts = (
        await site.tournament_storage.read(tournament_id),
        catalogue(language_of(request)),
    )
    settings = stored.settings
    game = game_sites()[settings.game]
    terms = [texts.gettext(game.title), *game.describe_options(settings.options, 2, texts)]
    if settings.is_duplicate:
        terms.insert(1, texts.gettext("Duplicate"))
    elif settings.online and not settings.days:
        terms.append(describe_clock(settings.clock, texts))
    data = {"id": stored.id, "url": tournament_url(site, request, stored.id), "terms": terms}
    data["reach"] = site.reach(request)
    return render(request, template, tournament=stored, game=game, data=data)
