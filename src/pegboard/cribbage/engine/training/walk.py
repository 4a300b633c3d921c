"""One pass over the public tree of the play, with a vector of holdings at every node.

The same pass is an iteration of CFR+ or an exact best response. Players strictly alternate, and
saying go is a move. Card removal is exact: a deal's chance depends only on its eight ranks, so it
is applied at the leaves.
"""

from typing import Any, NamedTuple, TypeVar, cast

from numba import njit

from pegboard.cribbage.engine.holdings import (
    COPIES,
    FOURS,
    LOWEST,
    RANKS,
    SIZES,
    STARTS,
    VALUES,
    WITH,
    Array,
)

DEPTH = 20

_RANKS = RANKS[: FOURS.stop].copy()
_LOWEST = LOWEST[: FOURS.stop].copy()
_WITH = WITH[: FOURS.start].copy()
_PLACE = (COPIES.cumsum(1) - COPIES)[: FOURS.start].copy()

Function = TypeVar("Function")


def compiled(function: Function) -> Function:
    # Reference counts on a dozen arrays would cost more than the arithmetic at a node.
    options: dict[str, Any] = {"_nrt": False, "fastmath": True, "error_model": "numpy"}
    return cast(Function, njit(cast(Any, function), **options))


class Tree(NamedTuple):
    after: Array
    points: Array
    room: Array
    played_out: Array
    last_cards: Array
    rows: Array
    regrets: Array
    """One for each card of each holding in each row. Play is in proportion to them."""
    totals: Array
    """Laid out likewise: how often each card was played, or the best response."""
    reach: Array
    """Scratch by depth, as are the next three: the opponent's weight on each holding."""
    worth: Array
    chances: Array
    card_worth: Array
    left: Array
    held: Array
    said_go: Array
    """By role: the most room that they could not play into."""


@compiled
def _match(tree: Tree, depth: int, row: int, held: int, room: int) -> None:
    """Turn a row's regrets into chances."""
    chances = tree.chances[depth]
    for hand in range(SIZES[held]):
        ranks, first = _RANKS[STARTS[held] + hand], hand * held
        total, options = 0.0, 0
        for place in range(held):
            playable = VALUES[ranks[place]] <= room and (
                place == 0 or ranks[place] != ranks[place - 1]
            )
            chances[first + place] = playable
            options += playable
            total += tree.regrets[row + first + place] * playable
        for at in range(first, first + held):
            if chances[at]:
                chances[at] = tree.regrets[row + at] / total if total > 1e-30 else 1 / options


@compiled
def _leaf(tree: Tree, depth: int, me: int, turn: int, pile: int, lead: float, ways: float) -> None:
    """Value a position where the rest of the play needs no table."""
    reach, worth, left = tree.reach[depth], tree.worth[depth], tree.left
    sign = 1 if turn == me else -1
    if tree.held[1 - turn]:
        gains = tree.last_cards[pile]
        worth[:13] = 0
        for theirs in range(13):
            if reach[theirs] > 0:
                weight = reach[theirs] * left[theirs] * ways
                left[theirs] -= 1
                for mine in range(13):
                    gain = gains[mine, theirs] if turn == me else -gains[theirs, mine]
                    worth[mine] += weight * left[mine] * (lead + gain)
                left[theirs] += 1
        return
    held, total = tree.held[turn], 0.0
    for hand in range(SIZES[held]):
        number = STARTS[held] + hand
        if _LOWEST[number] <= tree.said_go[turn]:
            worth[hand] = 0
            continue
        value = ways * (lead + sign * tree.played_out[pile, number])
        for place in range(held):
            rank = _RANKS[number, place]
            value *= max(0, left[rank] - (place - _PLACE[number, rank]))
        if turn == me:
            worth[hand] = value * reach[0]
        else:
            total += value * reach[hand]
    if turn != me:
        worth[0] = total


@compiled
def _learn(tree: Tree, depth: int, row: int, me: int, room: int, respond: bool) -> None:
    """Value my holdings from their cards' worth, and update their regrets or take the best."""
    held, chances, cards = tree.held[me], tree.chances[depth], tree.card_worth[depth]
    for hand in range(SIZES[held]):
        number, first = STARTS[held] + hand, hand * held
        if not tree.said_go[me] < _LOWEST[number] <= room:
            continue
        mean, best = 0.0, first
        for at in range(first, first + held):
            rank = _RANKS[number, at - first]
            if VALUES[rank] > room or (at > first and rank == _RANKS[number, at - first - 1]):
                cards[at] = -1e30
            else:
                mean += chances[at] * cards[at]
                best = at if cards[at] > cards[best] else best
        tree.worth[depth, hand] = cards[best] if respond else mean
        if respond:
            tree.totals[row + best] = 1
        else:
            for at in range(first, first + held):
                tree.regrets[row + at] = max(0.0, tree.regrets[row + at] + cards[at] - mean)


@compiled
def walk(
    tree: Tree,
    me: int,
    respond: bool,
    depth: int,
    turn: int,
    line: int,
    pile: int,
    after_go: bool,
    lead: float,
    ways: float,
) -> None:
    """Fill `tree.worth[depth]` with what each of my holdings gains here, net.

    `lead` is my net score so far, and `ways` the ways to have drawn the cards laid.
    """
    held, room, mine = tree.held[turn], tree.room[pile], turn == me
    my_hands, their_hands = SIZES[tree.held[me]], SIZES[tree.held[1 - me]]
    reach, worth, chances = tree.reach[depth], tree.worth[depth], tree.chances[depth]
    reach_below, worth_below = tree.reach[depth + 1], tree.worth[depth + 1]
    sign, row, said_go = 1 if mine else -1, 0, tree.said_go[turn]
    worth[:my_hands] = 0
    if held > 1:
        row = tree.rows[turn, held - 2, line]
        _match(tree, depth, row, held, room)
    else:
        chances[:13] = 1

    for rank in range(13):
        if tree.after[pile, rank] < 0 or VALUES[rank] <= said_go or tree.left[rank] == 0:
            if mine:
                for rest in range(STARTS[held - 1], STARTS[held]):
                    hand = _WITH[rest, rank] - STARTS[held]
                    tree.card_worth[depth, hand * held + _PLACE[rest, rank]] = 0
            continue
        reached = mine
        for rest in range(their_hands if mine else SIZES[held - 1]):
            if mine:
                reach_below[rest] = reach[rest]
                continue
            hand = _WITH[STARTS[held - 1] + rest, rank] - STARTS[held]
            at = hand * held + _PLACE[STARTS[held - 1] + rest, rank]
            reach_below[rest] = reach[hand] * chances[at]
            if reach_below[rest] > 0:
                reached = True
                if held > 1:
                    tree.totals[row + at] += reach_below[rest]
        if not reached:
            continue

        below, gained = tree.after[pile, rank], lead + sign * tree.points[pile, rank]
        drawn = ways * tree.left[rank]
        tree.left[rank] -= 1
        tree.held[turn] -= 1
        if held == 1 or (held == 2 and tree.held[1 - turn] == 1):
            _leaf(tree, depth + 1, me, 1 - turn, below, gained, drawn)
        else:
            longer = line * 13 + rank + 1
            walk(tree, me, respond, depth + 1, 1 - turn, longer, below, False, gained, drawn)
        tree.held[turn] += 1
        tree.left[rank] += 1

        if not mine:
            for hand in range(my_hands):
                worth[hand] += worth_below[hand]
        elif held == 1:
            worth[rank] = worth_below[0]
        else:
            for rest in range(SIZES[held - 1]):
                hand = _WITH[STARTS[held - 1] + rest, rank] - STARTS[held]
                at = hand * held + _PLACE[STARTS[held - 1] + rest, rank]
                tree.card_worth[depth, at] = worth_below[rest]

    if mine and held > 1:
        _learn(tree, depth, row, me, room, respond)
    if room >= 10:
        return

    reached = False
    for hand in range(their_hands):
        stuck = mine or _LOWEST[STARTS[held] + hand] > room
        reach_below[hand] = reach[hand] * stuck
        reached |= reach_below[hand] > 0
    if not reached:
        return
    tree.said_go[turn] = max(said_go, room)
    # The second go in a row is said by whoever laid the last card, who pegs one for it.
    below, gained = (0, lead + sign) if after_go else (pile, lead)
    walk(tree, me, respond, depth + 1, 1 - turn, line, below, not after_go, gained, ways)
    tree.said_go[turn] = said_go
    for hand in range(my_hands):
        if not mine or _LOWEST[STARTS[held] + hand] > room:
            worth[hand] += worth_below[hand]
