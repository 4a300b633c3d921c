"""From the cut to the starter."""

from pegboard.cribbage.board import new_board, peg
from pegboard.cribbage.cards import DECK, JACK, RANK, Card, Cards, in_order
from pegboard.cribbage.options import THREE_FOR_LAST, Rules
from pegboard.cribbage.position import Cut, Deal, Play, Position, with_entry
from pegboard.game import Event, IllegalError, Luck


def opening(rules: Rules) -> Position:
    no_cards: tuple[Cards, ...] = ((),) * rules.seats
    board, no_deal = new_board(rules.start), Deal(0, no_cards, no_cards)
    position = Position(rules, "cut", (), board, Cut(), 0, no_deal, Play(no_cards))
    return position if rules.dealer is None else _seat_dealer(position, rules.dealer, [])


def cut(position: Position, cards: Cards, events: list[Event]) -> Position:
    """The lowest rank deals. On a tie for lowest, all cut again."""
    if len(cards) != position.rules.seats:
        raise IllegalError("A cut is one card for each of the {n} players.", n=position.rules.seats)
    ranks = [RANK[card] for card in cards]
    dealer = ranks.index(min(ranks)) if ranks.count(min(ranks)) == 1 else None
    events.append(Event("cut", {"cards": list(cards), "dealer": dealer}))
    position = position._replace(cut=Cut(position.cut.number + 1, cards))
    return position if dealer is None else _seat_dealer(position, dealer, events)


def deal(position: Position, packets: tuple[Cards, ...], events: list[Event]) -> Position:
    rules, number = position.rules, position.deal.number + 1
    _check_deal(rules, packets)
    if number == 1 and rules.dealer is not None:
        # Three for last went on the board with the opening position, which has no events.
        _seat_dealer(position._replace(board=new_board(rules.start)), rules.dealer, events)
    dealer = position.dealer if number == 1 else position.left_of(position.dealer)
    hands = tuple([in_order(packet) for packet in packets[: rules.seats]])
    to_crib = packets[-1] if rules.dealt_to_crib else ()
    held = [rules.dealt] * rules.seats
    events.append(
        Event(
            "deal",
            {"deal": number, "dealer": dealer, "held": held, "crib_size": len(to_crib)},
            {seat: {"hand": list(hand)} for seat, hand in enumerate(hands)},
        )
    )
    return position._replace(
        phase="discard",
        to_act=tuple(range(rules.seats)),
        dealer=dealer,
        deal=Deal(number, hands, ((),) * rules.seats, to_crib),
        play=Play(hands),
        card_tally=None,
    )


def discard(position: Position, seat: int, cards: Cards, events: list[Event]) -> Position:
    if len(cards) != position.rules.discards:
        if position.rules.discards == 1:
            raise IllegalError("Give one card to the crib.")
        raise IllegalError("Give two cards to the crib.")
    hands = take_from_hand(position, seat, cards)
    events.append(
        Event("discard", {"seat": seat, "size": len(cards)}, {seat: {"cards": list(cards)}})
    )
    waiting = tuple([other for other in position.to_act if other != seat])
    return position._replace(
        phase="discard" if waiting else "starter",
        to_act=waiting,
        deal=position.deal._replace(discards=with_entry(position.deal.discards, seat, cards)),
        play=Play(hands),
    )


def turn_starter(position: Position, card: Card, events: list[Event]) -> Position:
    """A jack pegs two for the dealer: his heels."""
    if card in _dealt_cards(position.deal):
        raise IllegalError("{card} was dealt, so it cannot be the starter.", card=card)
    events.append(Event("starter", {"card": card}))
    position = position._replace(
        phase="play",
        to_act=(position.left_of(position.dealer),),
        deal=position.deal._replace(starter=card),
    )
    heels = 2 if RANK[card] == JACK else 0
    return peg(position, position.dealer, "heels", (card,), heels, events)


def take_from_hand(position: Position, seat: int, cards: Cards) -> tuple[Cards, ...]:
    """Every seat's hand, once this one has given up these cards."""
    hands = position.play.hands
    for card in cards:
        if card not in hands[seat]:
            raise IllegalError("{card} is not in your hand.", card=card)
    return with_entry(hands, seat, tuple([card for card in hands[seat] if card not in cards]))


def draw(position: Position, luck: Luck) -> str:
    """The cut, deal or starter that is due. Each shuffle depends on its number alone."""
    rules = position.rules
    to_seats = rules.seats * rules.dealt
    if position.phase == "cut":
        return "cut " + " ".join(
            luck.shuffle(f"cut {position.cut.number + 1}", DECK)[: rules.seats]
        )
    if position.phase == "deal":
        deck = luck.shuffle(f"deal {position.deal.number + 1}", DECK)
        cards = deck[: to_seats + rules.dealt_to_crib]
        packets = [
            cards[first : first + rules.dealt] for first in range(0, len(cards), rules.dealt)
        ]
        return "deal " + " / ".join(map(" ".join, packets))
    if position.phase == "starter":
        deck, dealt = (
            luck.shuffle(f"deal {position.deal.number}", DECK),
            _dealt_cards(position.deal),
        )
        return "starter " + next(card for card in deck[len(dealt) :] if card not in dealt)
    raise IllegalError("No card is due from the deck now.")


def _dealt_cards(cards: Deal) -> Cards:
    return sum(cards.dealt, cards.dealt_to_crib)


def _seat_dealer(position: Position, dealer: int, events: list[Event]) -> Position:
    position = position._replace(phase="deal", dealer=dealer)
    points = THREE_FOR_LAST if position.rules.five_card else 0
    return peg(position, position.left_of(dealer), "three_for_last", (), points, events)


def _check_deal(rules: Rules, packets: tuple[Cards, ...]) -> None:
    if [len(packet) for packet in packets] == [rules.dealt] * rules.seats + [
        1
    ] * rules.dealt_to_crib:
        return
    if rules.dealt_to_crib:
        raise IllegalError(
            'This deal is {seats} hands of {n} cards and one card for the crib, with "/" between.',
            seats=rules.seats,
            n=rules.dealt,
        )
    raise IllegalError(
        'This deal is {seats} hands of {n} cards, with "/" between.',
        seats=rules.seats,
        n=rules.dealt,
    )
