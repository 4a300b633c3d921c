"""What a seated player can do during a game."""

import re

from pegboard.game import IllegalError, InvalidError
from pegboard.tables.clocks import HAND_OVER_AFTER
from pegboard.tables.draft import Draft
from pegboard.tables.errors import StaleError
from pegboard.tables.room import Room
from pegboard.tables.sitters import Visitor
from pegboard.tables.table import Table

STAND_IN = "club"
"""The level of a bot that takes over a person's seat."""

_RANDOMNESS = re.compile(r"[0-9a-f]{16,128}")


def move(room: Room, draft: Draft, seat: int, move_id: str, decision: int, typed: str) -> None:
    """Make a move, unless this very move has been made."""
    table = draft.table
    action = table.terms.game.read_action(typed)
    if earlier := room.moves[seat].get(move_id):
        if earlier != action:
            raise IllegalError("That move's id has been used for a different action.")
        return
    _check_in_play(table)
    if decision != table.decisions[seat]:
        raise StaleError(
            "That move was meant for decision {sent}, but you are at decision {due}.",
            sent=decision,
            due=table.decisions[seat],
        )
    draft.take("act", seat=seat, action=action, move=move_id)


def add_randomness(draft: Draft, seat: int, game: int, randomness: str) -> None:
    """Add a seat's randomness to a game's seed. The first that a seat sends stands."""
    table = draft.table
    if not _RANDOMNESS.fullmatch(randomness):
        raise InvalidError("Randomness is 16 to 128 hexadecimal digits, in lower case.")
    if game == table.match.game and table.seats[seat].randomness:
        return
    if game != table.match.game or table.started or table.match.over:
        raise StaleError("That game is not being seeded now.")
    draft.take("add_randomness", seat=seat, randomness=randomness)


def resign(room: Room, draft: Draft, seat: int) -> None:
    table = draft.table
    if table.match.over:
        if table.match.ending != {"reason": "resigned", "seat": seat}:
            raise IllegalError("The game is over.")
    elif table.status == "waiting" and table.seats[seat].sitter != table.host:
        draft.take("leave", seat=seat)
    elif table.match.game == 1 and not table.started:
        # Nothing has been shown yet, so nobody wins or loses.
        draft.take("close", seat=seat, reason="resigned")
    else:
        forfeit(room, draft, seat, "resigned")


def forfeit(room: Room, draft: Draft, seat: int, reason: str) -> None:
    """A player is out. With three or more seats a bot plays on for the others' sake."""
    people = draft.table.people
    players = {sitter.player for n in people if (sitter := room.sitter_at(n))}
    # One person's clock runs out, but a shared device that resigns speaks for all at it.
    others_play_on = len(people if reason == "timeout" else players) > 1
    if len(draft.table.seats) > 2 and others_play_on:
        draft.take("hand_over", seat=seat, level=STAND_IN, reason=reason)
    else:
        draft.take("forfeit", seat=seat, reason=reason)


def has_forfeited(room: Room, visitor: Visitor) -> bool:
    sitters = (room.sitter_at(n) for n, seat in enumerate(room.table.seats) if seat.forfeited)
    return any(sitter and visitor.is_(sitter) for sitter in sitters)


def hand_over(draft: Draft, asker: int, seat: int) -> None:
    """With no clock, whoever is left waiting may give the absent player's seat to a bot."""
    table = draft.table
    _check_in_play(table)
    if table.terms.clock:
        raise IllegalError("At this table the clock decides when a player has left.")
    if seat == asker or seat not in table.to_act or seat not in table.people:
        raise IllegalError("The table is not waiting for that player.")
    if draft.at < table.waiting_since + HAND_OVER_AFTER:
        raise IllegalError(
            "A bot can take a seat only after {minutes} minutes of waiting.",
            minutes=HAND_OVER_AFTER // 60,
        )
    draft.take("hand_over", seat=seat, level=STAND_IN, reason="absent")


def close(draft: Draft) -> None:
    """End a table with no winner, as only the site's host can."""
    if draft.table.match.over:
        raise IllegalError("The game is over.")
    draft.take("close", seat=None, reason="host")


def _check_in_play(table: Table) -> None:
    if table.match.over:
        raise IllegalError("The game is over.")
    if not table.started:
        raise IllegalError("The game has not started yet.")
