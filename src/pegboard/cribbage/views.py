"""What one seat, or a watcher, may know: named piece by piece, never the state less its secrets."""

from typing import TypedDict

from pegboard.cribbage.cards import Card
from pegboard.cribbage.options import Options
from pegboard.cribbage.position import Phase, Position, Source, Tally
from pegboard.cribbage.scoring import MAX_COUNT, Kind, Part


class PartView(TypedDict):
    kind: Kind
    cards: list[Card]
    points: int


class TallyView(TypedDict):
    """The counting of a hand or crib, or under muggins of one card in the play."""

    seat: int
    source: Source
    deal: int
    cards: list[Card]
    """The hand or crib; in the play, the pile up to the card in question."""
    starter: Card | None
    """None in the play."""
    parts: list[PartView] | None
    """None, like `total` and `missed`, until the claim and any answer to it are in."""
    total: int | None
    claimed: int | None
    """None until claimed, and always where counting is automatic."""
    missed: int | None
    """Points that the claim fell short by."""
    called: int | None
    """The opponent's answer under muggins. It scored if it equals `missed`."""


class PlayedView(TypedDict):
    seat: int
    card: Card
    count: int
    """The count that the card made."""


class GoView(TypedDict):
    seat: int
    count: int
    after: int
    """How many cards had been played in the deal."""


class EarnedView(TypedDict):
    """Where a side's points came from. With its start, they add up to its score."""

    play: int
    """Heels and three for last included."""
    hand: int
    crib: int
    muggins: int


class View(TypedDict):
    seat: int | None
    """The reader's; None for a watcher."""
    sides: list[int]
    """The side of each seat."""
    options: Options
    phase: Phase
    to_act: list[int]
    scores: list[int]
    back_pegs: list[int]
    """Each side's score before it last pegged."""
    earned: list[EarnedView]
    winners: list[int]
    skunks: list[int]
    """For each side: 1 if it ended skunked, 2 if double skunked, else 0."""
    skunk_lines: list[int]
    """The highest scores that are skunked and double skunked, where the game has them."""
    cut: list[Card]
    """The latest cut for the deal, a card for each seat."""
    dealer: int | None
    """None until the cut is decided."""
    deal: int
    """From 1; 0 before the first."""
    hand: list[Card]
    """What the reader still holds, in order."""
    playable: list[Card]
    """The cards of `hand` that fit on the count, whoever's turn it is."""
    after_call: list[Card]
    """While the reader must answer a claim in the play: the cards that they may lay next."""
    discarded: list[Card]
    """What the reader gave to the crib."""
    held: list[int]
    """How many cards each seat still holds."""
    crib_size: int
    starter: Card | None
    count: int
    pile: list[Card]
    """The cards of this count, which are the last of `played`."""
    played: list[PlayedView]
    """Every card laid in this deal."""
    goes: list[GoView]
    """Every go said in this deal."""
    claim: TallyView | None
    """What is to be claimed (phase ``claim``) or answered (phase ``muggins``) now."""
    verdict: TallyView | None
    """Under muggins, how the latest card of the play was settled."""
    shown: list[TallyView]
    """The hands of the latest show, in order. They stay until the next show begins."""


def view_of(position: Position, seat: int | None) -> View:
    rules, board, deal, play = position.rules, position.board, position.deal, position.play
    claim, card_tally = position.open_tally, position.card_tally
    hand = [] if seat is None else list(play.hands[seat])
    playable = play.playable(hand)
    calling = position.phase == "muggins" and seat in position.to_act and claim is card_tally
    leads = play.running_count == MAX_COUNT and not rules.five_card
    return {
        "seat": seat,
        "sides": [each % rules.sides for each in range(rules.seats)],
        "options": rules.options,
        "phase": position.phase,
        "to_act": list(position.to_act),
        "scores": list(board.scores),
        "back_pegs": list(board.back_pegs),
        "earned": [
            {"play": pegged, "hand": hand, "crib": crib, "muggins": muggins}
            for pegged, hand, crib, muggins in board.earned
        ],
        "winners": list(board.winners),
        "skunks": list(position.skunks),
        "skunk_lines": list(rules.skunk_lines),
        "cut": list(position.cut.cards),
        "dealer": None if position.phase == "cut" else position.dealer,
        "deal": deal.number,
        "hand": hand,
        "playable": playable,
        "after_call": list(hand if leads else playable) if calling else [],
        "discarded": [] if seat is None else list(deal.discards[seat]),
        "held": [len(hand) for hand in play.hands],
        "crib_size": len(deal.crib),
        "starter": deal.starter,
        "count": play.running_count,
        "pile": list(play.pile),
        "played": [{"seat": by, "card": card, "count": made} for by, card, made in play.played],
        "goes": [{"seat": by, "count": at, "after": after} for by, at, after in play.goes],
        "claim": tally_view(claim) if claim else None,
        "verdict": tally_view(card_tally) if card_tally and card_tally.settled else None,
        "shown": [tally_view(tally) for tally in position.shown],
    }


def part_views(parts: tuple[Part, ...]) -> list[PartView]:
    return [{"kind": kind, "cards": list(cards), "points": points} for kind, cards, points in parts]


def tally_view(tally: Tally) -> TallyView:
    seat, source, deal, cards, starter, parts, settled, claimed, called = tally
    worth = sum([part.points for part in parts])
    missed = 0 if claimed is None else max(0, worth - claimed)
    return {
        "seat": seat,
        "source": source,
        "deal": deal,
        "cards": list(cards),
        "starter": starter,
        "parts": part_views(parts) if settled else None,
        "total": worth if settled else None,
        "claimed": claimed,
        "missed": missed if settled else None,
        "called": called,
    }
