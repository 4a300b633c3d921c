"""The clocks that limit each move, and when a table is next due for the scheduler."""

from collections.abc import Sequence

from pegboard.game import Event
from pegboard.tables.table import Clock, Table, with_item

SEEDING_WAIT = 20
"""Seconds that a game waits for randomness. It is enough for an old tablet to load the page."""
BOT_GRACE = 2
"""Seconds before another server may take a bot's turn from the one that wrote the last move."""
HAND_OVER_AFTER = 300
"""Seconds after which, with no clock, an absent player's seat may go to a bot."""


def update(table: Table, at: float) -> Table:
    """Start the clock of each person who is to act, and stop all others."""
    if not table.terms.clock:
        return table
    fresh = Clock(at, max(at, table.reading_until) + table.terms.clock)
    thinking = [seat for seat in table.to_act if table.seats[seat].person]
    clocks = ((old or fresh) if seat in thinking else None for seat, old in enumerate(table.clocks))
    return table._replace(clocks=tuple(clocks))


def after_action(table: Table, seat: int | None, events: Sequence[Event], at: float) -> Table:
    if reading := table.terms.game.reading_time(events):
        table = table._replace(reading_until=max(table.reading_until, at + reading))
    if seat is not None:
        table = table._replace(clocks=with_item(table.clocks, seat, None))
    return update(table, at)


def add_outage(table: Table, began: float, ended: float) -> Table:
    """Add to each running clock the part of an outage that fell within its move."""
    clocks = (
        clock and Clock(clock.started, clock.deadline + max(0, ended - max(began, clock.started)))
        for clock in table.clocks
    )
    return table._replace(clocks=tuple(clocks), outages_until=ended)


def first_deadline(table: Table) -> tuple[float, int] | None:
    """When the next clock runs out, and whose it is."""
    return min(((c.deadline, seat) for seat, c in enumerate(table.clocks) if c), default=None)


def bot_to_act(table: Table) -> int | None:
    """In duplicate play a bot goes last, so that what it sees never depends on who was quicker."""
    if table.terms.deals and any(table.seats[seat].person for seat in table.to_act):
        return None
    for seat in table.to_act:
        if table.seats[seat].bot:
            return seat
    return None


def due_at(table: Table) -> float | None:
    """When the scheduler must next act on this table; None if only a request can move it on."""
    if not table.started:
        return table.waiting_since + SEEDING_WAIT if table.status == "playing" else None
    if bot_to_act(table) is not None:
        return table.waiting_since + BOT_GRACE
    deadline = first_deadline(table) if table.terms.clock else None
    return deadline[0] if deadline else None
