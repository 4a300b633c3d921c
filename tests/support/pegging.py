"""Helpers for tests that search the play by brute force, starting from `at_first_lead`."""

from pegboard.cribbage.cards import RANK
from pegboard.cribbage.engine.holdings import holding

PONE, DEALER = 1, 0


def after_playing(state, seat, card, worth=(1, 1)):
    """The next state, and pone's net gain. `worth` weighs pone's points, and the dealer's."""
    state, events = state.apply(seat, f"play {card}")
    pegs = [e.public for e in events if e.kind == "peg"]
    in_play = [peg for peg in pegs if peg["reason"] not in ("hand", "crib")]
    return state, sum(
        peg["points"] * (worth[0] if peg["seat"] == PONE else -worth[1]) for peg in in_play
    )


def holding_of(cards):
    return holding(RANK[card] - 1 for card in cards)
