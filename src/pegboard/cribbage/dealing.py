"""From the cut to the starter."""

from pegboard.cribbage.board import peg
from pegboard.cribbage.cards import DECK, JACK, RANK, Card, Cards, in_order
from pegboard.cribbage.options import THREE_FOR_LAST, Rules
from pegboard.cribbage.position import EARNINGS, Note, Position
from pegboard.game import IllegalError, Luck


def opening(rules: Rules, notes: list[Note]) -> Position:
    no_cards: tuple[Cards, ...] = ((),) * rules.seats
    position = Position(
        rules,
        phase="cut",
        to_act=(),
        scores=rules.start,
        back_pegs=rules.start,
        earned=(0,) * len(EARNINGS) * rules.sides,
        winners=(),
        cuts=0,
        cut=(),
        dealer=0,
        deal=0,
        hands=no_cards,
        kept=no_cards,
        discards=no_cards,
        crib=(),
        starter=None,
        count=0,
        pile=(),
        played=(),
        goes=(),
        card_tally=None,
        shown=(),
    )
    if rules.dealer is not None:
        _seat_dealer(position, rules.dealer, notes)
    return position


def cut(position: Position, cards: Cards, notes: list[Note]) -> None:
    """The lowest rank deals. On a tie for lowest, all cut again."""
    if len(cards) != position.rules.seats:
        raise IllegalError("A cut is one card for each of the {n} players.", n=position.rules.seats)
    _check_different(cards)
    ranks = [RANK[card] for card in cards]
    dealer = ranks.index(min(ranks)) if ranks.count(min(ranks)) == 1 else None
    notes.append(("cut", cards, dealer))
    position.cuts += 1
    position.cut = cards
    if dealer is not None:
        _seat_dealer(position, dealer, notes)


def deal(position: Position, packets: tuple[Cards, ...], notes: list[Note]) -> None:
    rules = position.rules
    _check_deal(rules, packets)
    if position.deal:
        position.dealer = position.left_of(position.dealer)
    elif rules.dealer is not None:
        # With no cut, three for last was on the board from the start; this is its first telling.
        opening(rules, notes)
    position.deal += 1
    position.phase, position.to_act = "discard", tuple(range(rules.seats))
    position.hands = position.kept = tuple(map(in_order, packets[: rules.seats]))
    position.discards = ((),) * rules.seats
    position.crib = packets[-1] if rules.dealt_to_crib else ()
    position.starter = position.card_tally = None
    position.played = position.goes = ()
    notes.append(("deal", position.deal, position.dealer, position.hands, position.crib))


def discard(position: Position, seat: int, cards: Cards, notes: list[Note]) -> None:
    if len(cards) != position.rules.discards:
        if position.rules.discards == 1:
            raise IllegalError("Give one card to the crib.")
        raise IllegalError("Give two cards to the crib.")
    take_from_hand(position, seat, cards)
    discards, waiting = [*position.discards], [*position.to_act]
    discards[seat] = cards
    waiting.remove(seat)
    position.kept, position.discards = position.hands, tuple(discards)
    position.crib += cards
    position.to_act = tuple(waiting)
    if not waiting:
        # In order, the crib will not tell who gave which card.
        position.phase, position.crib = "starter", in_order(position.crib)
    notes.append(("discard", seat, cards))


def turn_starter(position: Position, card: Card, notes: list[Note]) -> None:
    """A jack pegs two for the dealer: his heels."""
    if card in sum(position.kept, position.crib):
        raise IllegalError("{card} was dealt, so it cannot be the starter.", card=card)
    notes.append(("starter", card))
    position.starter = card
    position.phase, position.to_act = "play", (position.left_of(position.dealer),)
    if RANK[card] == JACK:
        peg(position, position.dealer, "heels", (card,), 2, notes)


def take_from_hand(position: Position, seat: int, cards: Cards) -> None:
    hands = [*position.hands]
    hand = [*hands[seat]]
    for card in cards:
        if card not in hand:
            raise IllegalError("{card} is not in your hand.", card=card)
        hand.remove(card)
    hands[seat] = tuple(hand)
    position.hands = tuple(hands)


def draw(position: Position, luck: Luck) -> str:
    """The cut, deal or starter that is due. Each shuffle depends on its number alone."""
    rules = position.rules
    size = rules.seats * rules.dealt + rules.dealt_to_crib
    if position.phase == "deal":
        cards = luck.shuffle(f"deal {position.deal + 1}", DECK)[:size]
        packets = [" ".join(cards[top : top + rules.dealt]) for top in range(0, size, rules.dealt)]
        return "deal " + " / ".join(packets)
    if position.phase == "starter":
        # A deal that was set by hand may hold cards from anywhere in the shuffle.
        dealt = sum(position.kept, position.crib)
        for card in luck.shuffle(f"deal {position.deal}", DECK)[size:]:
            if card not in dealt:
                return "starter " + card
    if position.phase == "cut":
        return "cut " + " ".join(luck.shuffle(f"cut {position.cuts + 1}", DECK)[: rules.seats])
    raise IllegalError("No card is due from the deck now.")


def _seat_dealer(position: Position, dealer: int, notes: list[Note]) -> None:
    position.phase, position.dealer = "deal", dealer
    if position.rules.five_card:
        peg(position, position.left_of(dealer), "three_for_last", (), THREE_FOR_LAST, notes)


def _check_deal(rules: Rules, packets: tuple[Cards, ...]) -> None:
    if tuple(map(len, packets)) != (rules.dealt,) * rules.seats + (1,) * rules.dealt_to_crib:
        sizes = {"seats": rules.seats, "n": rules.dealt}
        if rules.dealt_to_crib:
            raise IllegalError(
                'This deal is {seats} hands of {n} cards and one for the crib, with "/" between.',
                **sizes,
            )
        raise IllegalError('This deal is {seats} hands of {n} cards, with "/" between.', **sizes)
    _check_different(sum(packets, ()))


def _check_different(cards: Cards) -> None:
    if len(set(cards)) < len(cards):
        raise IllegalError("{card} is there twice.", card=max(cards, key=cards.count))
