"""A typed hand and its count as JSON, the same from the command and from the site."""

from typing import TypedDict

from pegboard.cribbage.cards import Card
from pegboard.cribbage.reading import Hand
from pegboard.cribbage.scoring import combinations_in_hand, total
from pegboard.cribbage.views import PartView, part_views
from pegboard.language import N_, Message

_RANKS_ALONE = Message(N_("No suits were given, so flush and nobs were not counted."))


class Counted(TypedDict):
    hand: list[Card]
    starter: Card
    crib: bool
    total: int
    parts: list[PartView]
    note: str | None
    """Says so where flush and nobs could not be counted."""


def counted(hand: Hand, *, crib: bool, language: str = "en") -> Counted:
    parts = combinations_in_hand(hand.cards, hand.starter, crib)
    return {
        "hand": list(hand.cards),
        "starter": hand.starter,
        "crib": crib,
        "total": total(parts),
        "parts": part_views(parts),
        "note": None if hand.has_suits else _RANKS_ALONE.said_in(language),
    }
