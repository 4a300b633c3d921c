"""The discard analyser: what each of the fifteen throws from six cards is worth."""

from fastapi import APIRouter, Request, Response

from pegboard.cribbage.analyser import ranked_discards
from pegboard.cribbage.cards import in_order
from pegboard.cribbage.reading import read_cards
from pegboard.web.answers import JsonAnswer
from pegboard.web.pages.render import render
from pegboard.web.site import SiteDep

router = APIRouter()


@router.get("/discard")
async def analyser(request: Request) -> Response:
    return render(request, "discard.html")


@router.get("/api/cribbage/discards")
async def discards(
    site: SiteDep, cards: str, dealer: bool, mine: int = 0, theirs: int = 0
) -> Response:
    hand = in_order(read_cards(cards))
    choices = await site.workers.run(ranked_discards, hand, dealer, (mine, theirs))
    return JsonAnswer({"cards": hand, "choices": choices})
