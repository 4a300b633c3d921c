"""Every page that is not a game's own, in one router."""

from fastapi import APIRouter

from pegboard.web.pages import (
    accounts,
    assets,
    bundles,
    coach,
    duplicate,
    home,
    host,
    lobby,
    manifest,
    messages,
    offline,
    people,
    results,
    table,
    tournaments,
)

router = APIRouter(include_in_schema=False)
for module in (
    home,
    table,
    accounts,
    lobby,
    people,
    tournaments,
    duplicate,
    results,
    coach,
    host,
    offline,
):
    router.include_router(module.router)
for module in (bundles, assets, manifest, messages):
    router.include_router(module.router)
