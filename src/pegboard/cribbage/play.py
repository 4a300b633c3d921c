"""The play: cards laid in turn, up to thirty-one."""

from pegboard.cribbage.board import peg
from pegboard.cribbage.cards import VALUE, Card
from pegboard.cribbage.dealing import take_from_hand
from pegboard.cribbage.position import Position, Tally
from pegboard.cribbage.scoring import MAX_COUNT, combinations_in_play, total
from pegboard.cribbage.show import show_next
from pegboard.game import Event, IllegalError

# For each number of seats and each seat: everyone in turn after it, and itself last.
_IN_TURN = {
    seats: [(*range(seat + 1, seats), *range(seat + 1)) for seat in range(seats)]
    for seats in (2, 3, 4)
}


def play_card(position: Position, seat: int, card: Card, events: list[Event]) -> None:
    take_from_hand(position, seat, card)
    count = position.count + VALUE[card]
    if count > MAX_COUNT:
        raise IllegalError(
            "{card} would take the count to {count}, past 31.", card=card, count=count
        )
    position.count = count
    position.pile += (card,)
    position.played += ((seat, card, count),)
    events.append(Event("play", {"seat": seat, "card": card, "count": count}))
    parts = combinations_in_play(position.pile, count)
    if position.rules.counting == "muggins":
        position.phase = "claim"
        position.card_tally = Tally(
            seat, "play", position.deal, position.pile, None, parts, total(parts), settled=False
        )
        return
    for kind, cards, points in parts:
        peg(position, seat, kind, cards, points, events)
    pass_turn(position, seat, events)


def pass_turn(position: Position, last: int, events: list[Event]) -> None:
    """After a card has been scored: find who can play next, with a go from each who cannot."""
    if position.winners:
        return
    position.phase = "play"
    room, in_turn = MAX_COUNT - position.count, _IN_TURN[position.rules.seats][last]
    holders = []
    for seat in in_turn:
        if hand := position.hands[seat]:
            # A hand is in order, so its first card is its lowest.
            if VALUE[hand[0]] <= room:
                position.to_act = (seat,)
                return
            holders.append(seat)
            if room and seat != last:
                _say_go(position, seat, events)
    if room:
        peg(position, last, "go" if holders else "last_card", position.pile[-1:], 1, events)
    if not position.winners:
        _reset(position, holders[0] if holders and not position.rules.five_card else None, events)


def _say_go(position: Position, seat: int, events: list[Event]) -> None:
    """A seat says go once in a count."""
    played = len(position.played)
    for said_by, _, after in position.goes:
        if said_by == seat and after > played - len(position.pile):
            return
    position.goes += ((seat, position.count, played),)
    events.append(Event("go", {"seat": seat, "count": position.count}))


def _reset(position: Position, leader: int | None, events: list[Event]) -> None:
    events.append(Event("reset", {"leader": leader}))
    position.count, position.pile = 0, ()
    if leader is None:
        position.shown = ()
        show_next(position, events)
    else:
        position.to_act = (leader,)
