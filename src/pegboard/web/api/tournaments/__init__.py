"""Tournaments and clubs."""

from fastapi import APIRouter

from pegboard.web.api.tournaments import clubs, directing, duplicate, playing
from pegboard.web.auth import NO_STORE

router = APIRouter(dependencies=NO_STORE)
for module in playing, directing, clubs, duplicate:
    router.include_router(module.router)
