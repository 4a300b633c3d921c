"""The discard analysis as JSON, for the command and the page."""

from collections.abc import Sequence
from importlib import import_module

from pegboard.cribbage.cards import Card
from pegboard.game import Json


def ranked_discards(cards: Sequence[Card], dealer: bool, scores: tuple[int, int]) -> list[Json]:
    """The engine's `Discard`s, best first, each `spread` as pairs of a total and its chance."""
    # Imported late: the server only names this function, and a worker runs it.
    engine = import_module("pegboard.cribbage.engine")
    return [
        choice._asdict() | {"spread": list(choice.spread.items())}
        for choice in engine.analyse_discards(cards, dealer=dealer, scores=scores)
    ]
