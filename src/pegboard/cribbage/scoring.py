"""What a hand is worth in the show, and a card in the play."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, groupby, product
from operator import itemgetter
from typing import Final, Literal, NamedTuple, TypeAlias

from pegboard.cribbage.cards import JACK, RANK, Card, Cards, count_of, in_order

Kind: TypeAlias = Literal["fifteen", "pair", "run", "flush", "nobs", "thirty_one"]
Ranks: TypeAlias = tuple[int, ...]
Places: TypeAlias = tuple[int, ...]
Combination: TypeAlias = tuple[Kind, Cards, int]
"""A `Part` as a plain tuple, which the rules make thousands of times a second."""

MAX_COUNT: Final = 31

_POINTS = itemgetter(2)
# Added up, these give an octal digit for each rank: how many cards have it.
_CENSUS = {card: 8**rank for card, rank in RANK.items()}
_RANK_BIT = {card: 1 << rank for card, rank in RANK.items()}
_RUN_LENGTH = {(2**n - 1) << lowest: n for n in range(3, 8) for lowest in range(1, 15 - n)}


class Part(NamedTuple):
    """One scoring combination."""

    kind: Kind
    cards: Cards
    points: int


def total(parts: Iterable[Combination]) -> int:
    """The points of all these parts together."""
    return sum(map(_POINTS, parts))


def count_hand(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> tuple[Part, ...]:
    """Every combination in a hand of three to five cards, in the order that players call them.

    >>> for part in count_hand(["JH", "4C", "4D", "9S"], "AH"):
    ...     print(part.kind, *part.cards, part.points)
    fifteen AH 4C JH 2
    fifteen AH 4D JH 2
    pair 4C 4D 2
    nobs JH 1
    """
    return tuple(map(Part._make, combinations_in_hand(hand, starter, crib)))


def combinations_in_hand(
    hand: Sequence[Card], starter: Card, crib: bool
) -> tuple[Combination, ...]:
    cards = in_order((*hand, starter))
    # Each card is two letters, or where there are no suits, one.
    by_rank = _rank_parts("".join(cards)[:: len(starter)])
    parts = [(kind, pick(cards), points) for kind, pick, points in by_rank]
    return tuple(parts + _suit_parts(hand, starter, crib))


def hand_points(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> int:
    """The total of `count_hand`, without the itemising.

    >>> hand_points(["5H", "5D", "5S", "JC"], "5C")
    29
    """
    census = _CENSUS[starter]
    for card in hand:
        census += _CENSUS[card]
    points = _census_points(census)
    for _, _, for_suit in _suit_parts(hand, starter, crib):
        points += for_suit
    return points


@cache
def _census_points(census: int) -> int:
    return rank_points(
        tuple([rank for rank in range(1, 14) for _ in range(census >> 3 * rank & 7)])
    )


@cache
def rank_points(ranks: Ranks) -> int:
    """The fifteens, pairs and runs among ranks in rising order."""
    return sum(points for _, _, points in _combinations(ranks))


def peg_card(pile: Sequence[Card]) -> tuple[Part, ...]:
    """What the last card of a count pegs. Thirty-one is included; the go is not.

    >>> [(part.kind, part.points) for part in peg_card(["4C", "6D", "5H"])]
    [('fifteen', 2), ('run', 3)]
    """
    return tuple(map(Part._make, combinations_in_play(tuple(pile), count_of(pile))))


def combinations_in_play(pile: Cards, count: int) -> tuple[Combination, ...]:
    parts: tuple[Combination, ...] = ()
    if count == 15:
        parts = (("fifteen", pile, 2),)
    elif count == MAX_COUNT:
        parts = (("thirty_one", pile, 2),)
    laid, rank, alike = len(pile), pile[-1][0], 1
    while alike < laid and pile[-1 - alike][0] == rank:
        alike += 1
    if alike > 1:
        return (*parts, ("pair", pile[-alike:], alike * (alike - 1)))
    if laid > 2 and (run := _latest_run(pile)):
        return (*parts, ("run", pile[-run:], run))
    return parts


def _latest_run(pile: Cards) -> int:
    ranks = run = 0
    for card in pile[::-1]:
        if ranks & _RANK_BIT[card]:
            break
        ranks |= _RANK_BIT[card]
        if ranks in _RUN_LENGTH:
            run = _RUN_LENGTH[ranks]
    return run


def peg_points(pile: Sequence[Card]) -> list[int]:
    """The points for each card of one count, the go aside.

    >>> peg_points(["6C", "7D", "8H", "6S"])
    [0, 0, 3, 3]
    """
    return [total(peg_card(pile[: laid + 1])) for laid in range(len(pile))]


def _suit_parts(hand: Sequence[Card], starter: Card, crib: bool) -> list[Combination]:
    parts: list[Combination] = []
    if len(starter) < 2:
        return parts
    suit, starter_suit = hand[0][1], starter[1]
    if hand[1][1] == suit and "".join(hand).count(suit) == len(hand):
        if starter_suit == suit:
            parts.append(("flush", in_order((*hand, starter)), len(hand) + 1))
        elif not crib:
            parts.append(("flush", in_order(hand), len(hand)))
    if (nobs := "J" + starter_suit) in hand:
        parts.append(("nobs", (nobs,), 1))
    return parts


# Memory stays flat: all forms together have only 26,390 sets of ranks.
@cache
def _rank_parts(letters: str) -> "tuple[tuple[Kind, itemgetter[Places], int], ...]":
    ranks = tuple([RANK[letter] for letter in letters])
    return tuple([_picker(*combination) for combination in _combinations(ranks)])


@cache
def _picker(kind: Kind, places: Places, points: int) -> "tuple[Kind, itemgetter[Places], int]":
    return kind, itemgetter(*places), points


def _combinations(ranks: Ranks) -> Iterator[tuple[Kind, Places, int]]:
    for places in _fifteens(ranks):
        yield "fifteen", places, 2
    alike = {rank: tuple(at) for rank, at in groupby(range(len(ranks)), ranks.__getitem__)}
    for of_a_rank in alike.values():
        for places in combinations(of_a_rank, 2):
            yield "pair", places, 2
    for places in _runs(alike):
        yield "run", places, len(places)


def _fifteens(ranks: Ranks) -> list[Places]:
    sums: list[tuple[int, Places]] = [(0, ())]
    for place, rank in enumerate(ranks):
        value = rank if rank < JACK else 10
        sums += [(so_far + value, (*at, place)) for so_far, at in sums if so_far + value <= 15]
    return sorted([places for so_far, places in sums if so_far == 15], key=len)


def _runs(alike: dict[int, Places]) -> Iterator[Places]:
    for lowest in alike:
        if lowest - 1 not in alike:
            beyond = lowest
            while beyond in alike:
                beyond += 1
            if beyond - lowest >= 3:
                yield from product(*[alike[rank] for rank in range(lowest, beyond)])
