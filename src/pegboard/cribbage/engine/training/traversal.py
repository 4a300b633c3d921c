"""One pass over the public tree of the play, with a vector of holdings at every node.

The same pass is an iteration of CFR+ or an exact best response. Players strictly alternate, and
saying go is a move. Card removal is exact: a deal's chance depends only on its eight ranks, so it
is applied at the leaves.
"""

from typing import Any, NamedTuple, TypeVar, cast

from numba import njit

from pegboard.cribbage.engine.holdings import (
    ADD_RANK,
    COPIES,
    FOUR_CARDS,
    HOLDING_RANKS,
    LOWEST,
    SIZES,
    STARTS,
    VALUES,
    Array,
)

DEPTH = 20

_RANKS = HOLDING_RANKS[: FOUR_CARDS.stop].copy()
_LOWEST = LOWEST[: FOUR_CARDS.stop].copy()
_WITH = ADD_RANK[: FOUR_CARDS.start].copy()
_POSITION = (COPIES.cumsum(1) - COPIES)[: FOUR_CARDS.start].copy()

Function = TypeVar("Function")


def compiled(function: Function) -> Function:
    # Numba's reference counting is off: for a dozen arrays it would cost more than a node's
    # arithmetic.
    options: dict[str, Any] = {"_nrt": False, "fastmath": True, "error_model": "numpy"}
    return cast(Function, njit(cast(Any, function), **options))


class Tree(NamedTuple):
    after: Array
    points: Array
    room: Array
    restart: int
    solo_endgames: Array
    last_card_endgames: Array
    worth: Array
    """By role: what each point that it pegs counts for."""
    rows: Array
    regrets: Array
    """One for each card of each holding in each row. Cards are played in proportion to them."""
    totals: Array
    """With the same layout: how often each card was played, or the best response."""
    reach: Array
    """The opponent's weight on each holding. This and the next four are scratch, by depth."""
    greedy_reach: Array
    """Likewise, for an opponent who does not learn, but always takes points or else plays high."""
    value: Array
    chances: Array
    card_value: Array
    left: Array
    held: Array
    go_room: Array
    """By role: the most room (31 less the count) at which that player said go."""


@compiled
def _regret_matching(tree: Tree, depth: int, row: int, held: int, room: int) -> None:
    """Turn a row's regrets into chances."""
    chances = tree.chances[depth]
    for hand in range(SIZES[held]):
        ranks, first = _RANKS[STARTS[held] + hand], hand * held
        total, options = 0.0, 0
        for position in range(held):
            playable = VALUES[ranks[position]] <= room and (
                position == 0 or ranks[position] != ranks[position - 1]
            )
            chances[first + position] = playable
            options += playable
            total += tree.regrets[row + first + position] * playable
        for index in range(first, first + held):
            if chances[index]:
                chances[index] = tree.regrets[row + index] / total if total > 1e-30 else 1 / options


@compiled
def _leaf(
    tree: Tree, depth: int, me: int, turn: int, pile: int, margin: float, ways: float
) -> None:
    """Value a position where the rest of the play needs no table."""
    reach, value, left = tree.reach[depth], tree.value[depth], tree.left
    sign = 1 if turn == me else -1
    for hand in range(SIZES[tree.held[1 - me]]):
        reach[hand] += tree.greedy_reach[depth, hand]
    if tree.held[1 - turn]:
        gains = tree.last_card_endgames[turn, pile]
        value[:13] = 0
        for theirs in range(13):
            if reach[theirs] > 0:
                weight = reach[theirs] * left[theirs] * ways
                left[theirs] -= 1
                for mine in range(13):
                    gain = gains[mine, theirs] if turn == me else -gains[theirs, mine]
                    value[mine] += weight * left[mine] * (margin + gain)
                left[theirs] += 1
        return
    held, total = tree.held[turn], 0.0
    for hand in range(SIZES[held]):
        number = STARTS[held] + hand
        if _LOWEST[number] <= tree.go_room[turn]:
            value[hand] = 0
            continue
        weighted = ways * (margin + sign * tree.solo_endgames[turn, pile, number])
        for position in range(held):
            rank = _RANKS[number, position]
            weighted *= max(0, left[rank] - (position - _POSITION[number, rank]))
        if turn == me:
            value[hand] = weighted * reach[0]
        else:
            total += weighted * reach[hand]
    if turn != me:
        value[0] = total


@compiled
def _update_regrets(tree: Tree, depth: int, row: int, me: int, room: int, respond: bool) -> None:
    """Value my holdings from their cards' values, then update their regrets or record the best
    card.
    """
    held, chances, cards = tree.held[me], tree.chances[depth], tree.card_value[depth]
    for hand in range(SIZES[held]):
        number, first = STARTS[held] + hand, hand * held
        if not tree.go_room[me] < _LOWEST[number] <= room:
            continue
        mean, best = 0.0, first
        for index in range(first, first + held):
            rank = _RANKS[number, index - first]
            if VALUES[rank] > room or (index > first and rank == _RANKS[number, index - first - 1]):
                cards[index] = -1e30
            else:
                mean += chances[index] * cards[index]
                best = index if cards[index] > cards[best] else best
        tree.value[depth, hand] = cards[best] if respond else mean
        if respond:
            tree.totals[row + best] = 1
        else:
            for index in range(first, first + held):
                tree.regrets[row + index] = max(
                    0.0, tree.regrets[row + index] + cards[index] - mean
                )


@compiled
def _is_greedy(tree: Tree, pile: int, rank: int, rest: int) -> bool:
    """Whether a greedy player would lay this rank rather than any in the holding `rest`."""
    points = tree.points[pile]
    for other in _RANKS[rest]:
        if tree.after[pile, other] >= 0 and (points[other], other) > (points[rank], rank):
            return False
    return True


@compiled
def traverse(
    tree: Tree,
    me: int,
    respond: bool,
    depth: int,
    turn: int,
    sequence: int,
    pile: int,
    after_go: bool,
    margin: float,
    ways: float,
) -> None:
    """Fill `tree.value[depth]` with the net points of each of my holdings at this node.

    `margin` is my net score so far, and `ways` the ways to have drawn the cards laid.
    """
    held, room, mine = tree.held[turn], tree.room[pile], turn == me
    my_hands, their_hands = SIZES[tree.held[me]], SIZES[tree.held[1 - me]]
    reach, value, chances = tree.reach[depth], tree.value[depth], tree.chances[depth]
    reach_below, value_below = tree.reach[depth + 1], tree.value[depth + 1]
    greedy, greedy_below = tree.greedy_reach[depth], tree.greedy_reach[depth + 1]
    sign, row, go_room = tree.worth[turn] * (1 if mine else -1), 0, tree.go_room[turn]
    value[:my_hands] = 0
    if held > 1:
        row = tree.rows[turn, held - 2, sequence]
        _regret_matching(tree, depth, row, held, room)
    else:
        chances[:13] = 1

    for rank in range(13):
        if tree.after[pile, rank] < 0 or VALUES[rank] <= go_room or tree.left[rank] == 0:
            if mine:
                for rest in range(STARTS[held - 1], STARTS[held]):
                    hand = _WITH[rest, rank] - STARTS[held]
                    tree.card_value[depth, hand * held + _POSITION[rest, rank]] = 0
            continue
        reached = mine
        for rest in range(their_hands if mine else SIZES[held - 1]):
            if mine:
                reach_below[rest], greedy_below[rest] = reach[rest], greedy[rest]
                continue
            hand = _WITH[STARTS[held - 1] + rest, rank] - STARTS[held]
            index = hand * held + _POSITION[STARTS[held - 1] + rest, rank]
            reach_below[rest] = reach[hand] * chances[index]
            greedy_below[rest] = 0
            if greedy[hand] > 0 and _is_greedy(tree, pile, rank, STARTS[held - 1] + rest):
                greedy_below[rest], reached = greedy[hand], True
            if reach_below[rest] > 0:
                reached = True
                if held > 1:
                    tree.totals[row + index] += reach_below[rest]
        if not reached:
            continue

        next_pile, gained = tree.after[pile, rank], margin + sign * tree.points[pile, rank]
        drawn = ways * tree.left[rank]
        tree.left[rank] -= 1
        tree.held[turn] -= 1
        if held == 1 or (held == 2 and tree.held[1 - turn] == 1):
            _leaf(tree, depth + 1, me, 1 - turn, next_pile, gained, drawn)
        else:
            longer = sequence * 13 + rank + 1
            traverse(
                tree, me, respond, depth + 1, 1 - turn, longer, next_pile, False, gained, drawn
            )
        tree.held[turn] += 1
        tree.left[rank] += 1

        if not mine:
            for hand in range(my_hands):
                value[hand] += value_below[hand]
        elif held == 1:
            value[rank] = value_below[0]
        else:
            for rest in range(SIZES[held - 1]):
                hand = _WITH[STARTS[held - 1] + rest, rank] - STARTS[held]
                index = hand * held + _POSITION[STARTS[held - 1] + rest, rank]
                tree.card_value[depth, index] = value_below[rest]

    if mine and held > 1:
        _update_regrets(tree, depth, row, me, room, respond)
    if room >= 10:
        return

    reached = False
    for hand in range(their_hands):
        stuck = mine or _LOWEST[STARTS[held] + hand] > room
        reach_below[hand], greedy_below[hand] = reach[hand] * stuck, greedy[hand] * stuck
        reached |= reach_below[hand] + greedy_below[hand] > 0
    if not reached:
        return
    tree.go_room[turn] = max(go_room, room)
    # The second go in a row is said by whoever laid the last card, who pegs one for it.
    next_pile, gained = (tree.restart, margin + sign) if after_go else (pile, margin)
    traverse(
        tree, me, respond, depth + 1, 1 - turn, sequence, next_pile, not after_go, gained, ways
    )
    tree.go_room[turn] = go_room
    for hand in range(my_hands):
        if not mine or _LOWEST[STARTS[held] + hand] > room:
            value[hand] += value_below[hand]
