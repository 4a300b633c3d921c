"""The greedy bot, and the honest count that any bot can make from its view."""

from collections.abc import Sequence
from itertools import combinations

from pegboard.cribbage.cards import DECK, JACK, RANK, SUITS, Card, in_order
from pegboard.cribbage.scoring import hand_points, peg_card, rank_points, total
from pegboard.cribbage.views import TallyView, View


def greedy(view: View, legal: Sequence[str]) -> str:
    """Take the most points now, and never look ahead. In lowball, the fewest."""
    lowball = view["options"]["lowball"]
    if view["claim"]:
        return honest_count(view["claim"])
    if view["phase"] == "discard":
        cards = greedy_discard(view["hand"], len(legal[0].split()) - 1, lowball=lowball)
        return "discard " + " ".join(in_order(cards))
    playable = [action.removeprefix("play ") for action in legal]
    return "play " + greedy_card(playable, view["pile"], lowball=lowball)


def honest_count(claim: TallyView) -> str:
    """The right claim for cards on the table, or the right answer once they have been claimed."""
    if claim["starter"] is None:
        worth = total(peg_card(claim["cards"]))
    else:
        worth = hand_points(claim["cards"], claim["starter"], crib=claim["source"] == "crib")
    if claim["claimed"] is None:
        return f"claim {worth}"
    return f"muggins {max(0, worth - claim['claimed'])}"


def greedy_discard(hand: Sequence[Card], discards: int = 2, *, lowball: bool = False) -> list[Card]:
    """Keep the cards with the best mean over all starters, whatever the crib gets.

    >>> greedy_discard(["5H", "6D", "7C", "2S", "5D", "KC"])
    ['2S', 'KC']
    """
    starters = [card for card in DECK if card not in hand]
    ranks, suits = [RANK[card] for card in starters], "".join(starters)
    rank_counts = {rank: ranks.count(rank) for rank in set(ranks)}
    suit_counts = {suit: suits.count(suit) for suit in SUITS}

    def over_all_starters(kept: Sequence[Card]) -> int:
        held = [RANK[card] for card in kept]
        points = sum([n * rank_points(tuple(sorted([*held, r]))) for r, n in rank_counts.items()])
        points += sum([suit_counts[card[1]] for card in kept if RANK[card] == JACK])
        if len({card[1] for card in kept}) == 1:
            points += len(kept) * len(starters) + suit_counts[kept[0][1]]
        return -points if lowball else points

    best = max(combinations(hand, len(hand) - discards), key=over_all_starters)
    return [card for card in hand if card not in best]


def greedy_card(playable: Sequence[Card], pile: Sequence[Card], *, lowball: bool = False) -> Card:
    """The card that pegs most at once; on a tie the highest, and then the first.

    >>> greedy_card(["5H", "6D", "KC"], ["9S"])
    '6D'
    """
    sign = -1 if lowball else 1
    return max(playable, key=lambda card: (sign * total(peg_card([*pile, card])), RANK[card]))
