"""Making an account, signing in and out, and replacing a password."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel
from sqlalchemy import Connection

from pegboard.club import accounts, sessions
from pegboard.club.choices import ACCESS_TOPIC
from pegboard.club.codes import code_hash
from pegboard.club.passwords import hash_password
from pegboard.tables.errors import ForbiddenError
from pegboard.tables.sitters import fingerprint, new_secret
from pegboard.web.club.devices import describe_device
from pegboard.web.club.members import PRIVATE, MemberDep, prove
from pegboard.web.club.tries import TriesDep
from pegboard.web.site import Site, SiteDep
from pegboard.web.visitors import cookie_of, welcome

router = APIRouter(prefix="/account", dependencies=PRIVATE)

T = TypeVar("T")


class Credentials(BaseModel):
    name: str
    password: str


class Recovery(BaseModel):
    name: str
    code: str
    new_password: str


class NewPassword(BaseModel):
    password: str
    new_password: str


class SignedIn(BaseModel):
    name: str


class Secured(SignedIn):
    recovery_code: str


@dataclass
class Entrance:
    """A browser's way into an account, on which it gets a new cookie."""

    request: Request
    response: Response
    site: Site

    async def enter(self, work: Callable[[Connection, sessions.Browser, float], T]) -> T:
        cookie, now = new_secret(), self.site.hall.now()
        browser = sessions.Browser(
            fingerprint(cookie_of(self.request) or ""),
            fingerprint(cookie),
            describe_device(self.request.headers.get("user-agent", "")),
        )
        outcome = await self.site.store.write(lambda db: work(db, browser, now), [ACCESS_TOPIC])
        welcome(self.request, self.response, cookie)
        return outcome

    async def with_new_password(self, account: accounts.Account, password: str) -> Secured:
        replace = partial(accounts.replace_password, account, await hash_password(password))
        return Secured(name=account.name, recovery_code=await self.enter(replace))


async def _entrance(request: Request, response: Response, site: SiteDep) -> Entrance:
    return Entrance(request, response, site)


EntranceDep = Annotated[Entrance, Depends(_entrance)]


@router.post("", status_code=201)
async def register(body: Credentials, entrance: EntranceDep, tries: TriesDep) -> Secured:
    """Add a name and a password to this browser's guest, who keeps all their games."""
    name = accounts.read_account_name(body.name)
    await tries.new_account()
    work = partial(accounts.register, name, await hash_password(body.password))
    return Secured(name=name, recovery_code=await entrance.enter(work))


@router.post("/sign-in")
async def sign_in(body: Credentials, entrance: EntranceDep, tries: TriesDep) -> SignedIn:
    """Sign in. Games that this browser has played as a guest join the account's."""
    account = await prove(tries, body.name, body.password)
    await entrance.enter(partial(accounts.sign_in, account))
    return SignedIn(name=account.name)


@router.post("/sign-out", status_code=204)
async def sign_out(player: MemberDep, request: Request, response: Response, site: SiteDep) -> None:
    """End this browser's session."""
    mine = [fingerprint(cookie_of(request) or "")]
    await site.store.write(lambda db: sessions.end(db, player.id, mine), [ACCESS_TOPIC])
    welcome(request, response, new_secret())


@router.post("/password")
async def change_password(
    body: NewPassword, player: MemberDep, entrance: EntranceDep, tries: TriesDep
) -> Secured:
    """Replace my password and my recovery code, and sign out everywhere else."""
    account = await prove(tries, player.name, body.password)
    return await entrance.with_new_password(account, body.new_password)


@router.post("/recovery")
async def recover(body: Recovery, entrance: EntranceDep, tries: TriesDep, site: SiteDep) -> Secured:
    """Replace a lost password with a recovery code, which works once."""
    # Too long to guess, so wrong passwords under this name do not stand in its way.
    async with tries.at_code():
        account = await site.store.read(partial(accounts.find_account, name=body.name))
        if account is None or not hmac.compare_digest(code_hash(body.code), account.recovery_hash):
            raise ForbiddenError("That name and recovery code do not match.")
    return await entrance.with_new_password(account, body.new_password)
