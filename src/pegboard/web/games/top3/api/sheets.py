"""Score sheets to download: a blank one, and one of a table's finished games."""

from datetime import UTC, tzinfo
from functools import partial

from fastapi import APIRouter

from pegboard.top3.options import read_options
from pegboard.top3.sheet.content import Sheet
from pegboard.web.api.tables.table_request import ReadableTableDep
from pegboard.web.games.top3.api.downloads import CsvResponse, ExporterDep, PdfResponse
from pegboard.web.games.top3.sheets import sheet_of_games
from pegboard.web.site import Site, SiteDep
from pegboard.web.time_zone import ZoneDep

router = APIRouter()


@router.get("/sheet.pdf", response_class=PdfResponse)
async def blank_sheet(
    exporter: ExporterDep,
    players: int = 2,
    attempts: str | None = None,
    target: str | None = None,
    best_of: str | None = None,
    joker: bool = False,
) -> PdfResponse:
    """A score sheet to print. An option left empty, as a form sends it, has its default."""
    given = {"attempts": attempts, "target": target, "best_of": best_of, "joker": joker}
    options = read_options({name: value for name, value in given.items() if value}, players)
    return await exporter.pdf(Sheet.blank(players, options))


@router.get("/tables/{table_id}/sheet.pdf", response_class=PdfResponse)
async def table_pdf(
    table_id: ReadableTableDep, site: SiteDep, exporter: ExporterDep, zone: ZoneDep
) -> PdfResponse:
    """The score sheet of the games that have finished here."""
    return await exporter.pdf(await table_sheet(site, table_id, exporter.language, zone))


@router.get("/tables/{table_id}/sheet.csv", response_class=CsvResponse)
async def table_csv(
    table_id: ReadableTableDep, site: SiteDep, exporter: ExporterDep, zone: ZoneDep
) -> CsvResponse:
    """Every attempt of the games that have finished here."""
    return await exporter.csv(await table_sheet(site, table_id, exporter.language, zone))


async def table_sheet(site: Site, table_id: str, language: str = "en", zone: tzinfo = UTC) -> Sheet:
    return await site.table_service.with_games(table_id, partial(sheet_of_games, language), zone)
