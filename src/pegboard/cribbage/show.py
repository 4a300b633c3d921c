"""The show: each hand from the dealer's left, the dealer's last, and then the crib."""

from typing import Literal

from pegboard.cribbage.board import peg
from pegboard.cribbage.position import Note, Position, Tally
from pegboard.cribbage.scoring import hand_points


def show_next(position: Position, notes: list[Note]) -> None:
    """Count hands until a player must claim, a side is out, or the next deal is due."""
    seats, dealer, starter = position.rules.seats, position.dealer, position.starter
    automatic = position.rules.counting == "auto"
    assert starter is not None
    for turn in range(len(position.shown), seats + 1):
        source: Literal["hand", "crib"] = "hand" if turn < seats else "crib"
        seat = (dealer + 1 + turn) % seats if turn < seats else dealer
        cards = position.kept[seat] if turn < seats else position.crib
        worth = hand_points(cards, starter, crib=turn == seats)
        tally = Tally(seat, source, position.deal, cards, starter, worth, automatic)
        position.shown += (tally,)
        notes.append(("show" if automatic else "turn_up", tally))
        if not automatic:
            position.phase, position.to_act = "claim", (seat,)
            return
        peg(position, seat, source, cards, worth, notes)
        if position.winners:
            return
    position.phase, position.to_act = "deal", ()
