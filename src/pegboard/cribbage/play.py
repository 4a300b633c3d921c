"""The play: cards laid in turn, up to thirty-one."""

from pegboard.cribbage.board import peg
from pegboard.cribbage.cards import VALUE, Card
from pegboard.cribbage.dealing import take_from_hand
from pegboard.cribbage.position import Go, Play, Played, Position, Tally
from pegboard.cribbage.scoring import MAX_COUNT, peg_card
from pegboard.cribbage.show import show_next
from pegboard.game import Event, IllegalError


def play_card(position: Position, seat: int, card: Card, events: list[Event]) -> Position:
    before = position.play
    hands = take_from_hand(position, seat, (card,))
    count, pile = before.running_count + VALUE[card], (*before.pile, card)
    if count > MAX_COUNT:
        raise IllegalError(
            "{card} would take the count to {count}, past 31.", card=card, count=count
        )
    events.append(Event("play", {"seat": seat, "card": card, "count": count}))
    play = Play(hands, (*before.played, Played(seat, card, count)), pile, count, before.goes)
    parts = peg_card(pile)
    if position.rules.counting == "muggins":
        tally = Tally(seat, "play", position.deal.number, pile, None, parts, settled=False)
        return position._replace(phase="claim", play=play, card_tally=tally)
    for part in parts:
        position = peg(position, seat, part.kind, part.cards, part.points, events)
    if position.phase == "over":
        return position._replace(play=play)
    return pass_turn(position, play, events)


def pass_turn(position: Position, play: Play, events: list[Event]) -> Position:
    """After a card has been scored: find who can play next, with a go from each who cannot."""
    last, room = play.played[-1].seat, MAX_COUNT - play.running_count
    for seat in _round_from(last, position.rules.seats) if room else ():
        hand = play.hands[seat]
        # A hand is in order, so its first card is its lowest.
        if hand and VALUE[hand[0]] <= room:
            return position._replace(phase="play", to_act=(seat,), play=play)
        if hand and seat != last and not _has_said_go(play, seat):
            events.append(Event("go", {"seat": seat, "count": play.running_count}))
            play = play._replace(goes=(*play.goes, Go(seat, play.running_count, len(play.played))))
    return _end_count(position, play, events)


def _end_count(position: Position, play: Play, events: list[Event]) -> Position:
    last = play.played[-1]
    holders = [seat for seat in _round_from(last.seat, position.rules.seats) if play.hands[seat]]
    if play.running_count < MAX_COUNT:
        position = peg(
            position, last.seat, "go" if holders else "last_card", (last.card,), 1, events
        )
        if position.phase == "over":
            return position._replace(play=play)
    leader = holders[0] if holders and not position.rules.five_card else None
    events.append(Event("reset", {"leader": leader}))
    play = Play(play.hands, play.played, goes=play.goes)
    if leader is None:
        return show_next(position._replace(play=play, shown=()), events)
    return position._replace(phase="play", to_act=(leader,), play=play)


def _round_from(seat: int, seats: int) -> tuple[int, ...]:
    """Every seat in turn after this one, which comes last."""
    return (*range(seat + 1, seats), *range(seat + 1))


def _has_said_go(play: Play, seat: int) -> bool:
    before_this_count = len(play.played) - len(play.pile)
    return any(go.seat == seat and go.after > before_this_count for go in play.goes)
