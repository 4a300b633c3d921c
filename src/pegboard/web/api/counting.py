"""Questions about cards that someone holds at a real table."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from pegboard.cribbage.analyser import ranked_discards
from pegboard.cribbage.cards import in_order
from pegboard.cribbage.counted import Counted, counted
from pegboard.cribbage.reading import read_cards, read_hand
from pegboard.web.answers import JsonAnswer
from pegboard.web.site import SiteDep
from pegboard.web.visitors import language_of

router = APIRouter()


class Combination(BaseModel):
    kind: Literal["fifteen", "pair", "run", "flush", "nobs"]
    cards: list[str]
    points: int


class HandCount(BaseModel):
    hand: list[str]
    starter: str
    crib: bool
    total: int
    parts: list[Combination]
    note: str | None = Field(description="Set where ranks came without suits.")


@router.get("/api/cribbage/count", response_model=HandCount)
async def count(
    request: Request,
    cards: Annotated[str, Query(examples=["5H 5D 5S JC 5C"])],
    crib: bool = False,
) -> Counted:
    """Count three to five cards, typed in any usual way, with the starter last."""
    return counted(read_hand(cards), crib=crib, language=language_of(request))


@router.get("/api/cribbage/discards")
async def discards(
    site: SiteDep, cards: str, dealer: bool, mine: int = 0, theirs: int = 0
) -> Response:
    """The fifteen discards from six cards, best first, at my score and theirs."""
    hand = in_order(read_cards(cards))
    choices = await site.workers.run(ranked_discards, hand, dealer, (mine, theirs))
    return JsonAnswer({"cards": hand, "choices": choices})
