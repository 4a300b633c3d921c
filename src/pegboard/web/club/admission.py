"""Giving the invitation code of a closed site."""

import hmac

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from pegboard.club.codes import code_hash
from pegboard.tables.errors import ForbiddenError
from pegboard.web.club.house import HouseDep
from pegboard.web.club.members import PRIVATE
from pegboard.web.club.porter import KEY_COOKIE
from pegboard.web.club.tries import TriesDep
from pegboard.web.visitors import set_secret

router = APIRouter(dependencies=PRIVATE)


class Admission(BaseModel):
    code: str


@router.post("/admission", status_code=204)
async def admit(
    body: Admission, request: Request, response: Response, house: HouseDep, tries: TriesDep
) -> None:
    """Exchange the invitation code for the cookie that a closed site asks of every request."""
    choices = house.porter.choices
    if not choices.key:
        return
    async with tries.at_code():
        if not hmac.compare_digest(code_hash(body.code), code_hash(choices.invitation)):
            raise ForbiddenError("That is not this site's invitation code.")
    set_secret(request, response, KEY_COOKIE, choices.key)
