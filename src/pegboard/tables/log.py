"""A table's log: entries made of steps, and what each step does to the table.

Steps are stored, so their names and fields are a format that every later release must read.
A step is checked before it is written, so only the game's rules can raise an error here.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pegboard.fairness import seed_hash
from pegboard.game import Event, Json
from pegboard.slices import checkpoint
from pegboard.tables import clocks
from pegboard.tables.seeds import SeedSource
from pegboard.tables.table import GameOutcome, Match, Seat, Table, UndoPoint, with_item
from pegboard.tables.terms import Terms

StepResult = tuple[Table, Sequence[Event]]

MOST_TAKEN_BACK = 10
"""How many moves in a row can be taken back. Stored logs rely on it, so it may only grow."""


class LogEntry(NamedTuple):
    """One request's steps and the automatic steps after them. Its events count from `seq`."""

    seq: int
    at: float
    steps: Sequence[Json]
    events: Sequence[Event]

    @property
    def last_seq(self) -> int:
        return self.seq + len(self.events) - 1


def empty_table(terms: Terms) -> Table:
    state = terms.game.start(terms.options, terms.seats)
    zeros = (0,) * len(state.scores)
    return Table(
        terms,
        seats=(Seat(),) * terms.seats,
        host=None,
        match=Match(game=0, wins=zeros, points=zeros),
        options=terms.options,
        state=state,
        decisions=(0,) * terms.seats,
        clocks=(None,) * terms.seats,
        last_moves=((0, 0),) * terms.seats,
    )


def first_table(entry: LogEntry) -> Table:
    """The empty table that a log's first entry opens."""
    return empty_table(Terms.from_json(entry.steps[0]["terms"]))


def after_entry(table: Table, entry: LogEntry) -> Table:
    for step in entry.steps:
        table, _ = after_step(table, step, entry.at)
    return table._replace(seq=entry.last_seq)


def after_step(table: Table, step: Json, at: float) -> StepResult:
    checkpoint()
    return _STEPS[step["do"]](table, step, at)


def _open(table: Table, step: Json, at: float) -> StepResult:
    if "seeds" in step:
        table = table._replace(seed_source=SeedSource.from_json(step["seeds"]))
    if options := step.get("options"):
        state = table.terms.game.start(options, table.terms.seats)
        table = table._replace(options=options, state=state)
    table = table._replace(waiting_since=at, is_rematch=step.get("rematch", False))
    return table, [Event("opened", {})]


def _sit(table: Table, step: Json, at: float) -> StepResult:
    """For a seat that was not open, `how` is ``invited``, ``moved`` or ``returned``."""
    number, sitter, how = step["seat"], step["sitter"], step.get("how")
    old = table.seats[number]
    owners = old.owners
    if sitter in owners:
        owners = owners[: owners.index(sitter)]
    elif how and old.sitter and old.sitter != sitter:
        owners = (*owners, old.sitter)
    seat = Seat(
        sitter,
        seeding=step["seeding"],
        randomness=old.randomness,
        holders=old.holders | {sitter},
        owners=owners,
    )
    host = sitter if table.host in (None, old.sitter) else table.host
    table = table.with_seat(number, seat)._replace(host=host, waiting_since=at)
    return clocks.update(table, at), [
        Event("sat", {"seat": number} | ({"how": how} if how else {}))
    ]


def _reserve(table: Table, step: Json, at: float) -> StepResult:
    table = table.with_seat(step["seat"], Seat(reserved_for=step["sitter"]))
    return table, [Event("challenged", {"seat": step["seat"]})]


def _decline(table: Table, step: Json, at: float) -> StepResult:
    return table.with_seat(step["seat"], Seat()), [Event("declined", {"seat": step["seat"]})]


def _seat_bot(table: Table, step: Json, at: float) -> StepResult:
    table = table.with_seat(step["seat"], Seat(bot=step["level"]))._replace(waiting_since=at)
    return table, [Event("bot_sat", {"seat": step["seat"], "level": step["level"]})]


def _leave(table: Table, step: Json, at: float) -> StepResult:
    return table.with_seat(step["seat"], Seat()), [Event("left", {"seat": step["seat"]})]


def _swap(table: Table, step: Json, at: float) -> StepResult:
    one, other = step["seats"]
    swapped = table.with_seat(one, table.seats[other]).with_seat(other, table.seats[one])
    return swapped, [Event("swapped", {"seats": [one, other]})]


def _seed(table: Table, step: Json, at: float) -> StepResult:
    game = table.terms.game
    if table.started:
        options = game.next_options(table.options, table.state, table.resigned_to(table.match.game))
        table = table._replace(
            options=options, state=game.start(options, table.terms.seats), previous=table.state
        )
    table = table._replace(
        seats=tuple(seat._replace(randomness=None) for seat in table.seats),
        match=table.match._replace(game=table.match.game + 1),
        seed=step["seed"],
        seed_hash=seed_hash(step["seed"]),
        started=False,
        first_decisions=table.decisions,
        actions=0,
        undo_points=(),
        practice=False,
        waiting_since=at,
    )
    return table, [Event("seeding", {"game": table.match.game, "hash": table.seed_hash})]


def _release_seeds(table: Table, step: Json, at: float) -> StepResult:
    table = table._replace(seed_source=table.seed_source._replace(withheld=False))
    return table, [Event("seeds_released", {"seeds": table.past_seeds})]


def _add_randomness(table: Table, step: Json, at: float) -> StepResult:
    number, randomness = step["seat"], step["randomness"]
    table = table.with_seat(number, table.seats[number]._replace(randomness=randomness))
    return table, [Event("randomness", {"seat": number, "randomness": randomness})]


def _start(table: Table, step: Json, at: float) -> StepResult:
    table = clocks.update(table._replace(started=True, waiting_since=at), at)
    return table, [Event("game_started", {"game": table.match.game})]


def _act(table: Table, step: Json, at: float) -> StepResult:
    seat = step["seat"]
    state, events = table.state.apply(seat, step["action"])
    decisions = table.decisions
    if seat is not None and not (step.get("opening") or step.get("automatic")):
        decisions = with_item(decisions, seat, decisions[seat] + 1)
    if "move" in step:
        table = table._replace(last_moves=with_item(table.last_moves, seat, (table.seq, at)))
    if "move" in step and table.seats[seat].invitation:
        # The player is back, so the invitation must not work the next time that they are away.
        table = table.with_seat(seat, table.seats[seat]._replace(invitation=None))
    if "move" in step and table.allows_taking_back and len(table.state.legal(seat)) > 1:
        point = UndoPoint(table.state, table.seq, table.actions)
        table = table._replace(undo_points=(*table.undo_points, point)[-MOST_TAKEN_BACK:])
    table = table._replace(
        state=state,
        decisions=decisions,
        actions=table.actions + 1,
        scripted=step.get("scripted", table.scripted),
        waiting_since=at,
    )
    if table.terms.clock:
        table = clocks.after_action(table, seat, events, at)
    if not state.over:
        return table, events
    table, end_events = _end_game(table, state.winners, table.terms.game.game_points(state))
    return table, [*events, *end_events]


def _take_back(table: Table, step: Json, at: float) -> StepResult:
    *earlier, point = table.undo_points
    table = table._replace(
        state=point.state,
        actions=point.actions,
        undo_points=tuple(earlier),
        practice=True,
        # For every seat, so that a move that a bot is still working out is stale too.
        decisions=tuple(made + 1 for made in table.decisions),
        waiting_since=at,
    )
    return table, [Event("taken_back", {"seat": step["seat"], "to": point.seq})]


def _forfeit(table: Table, step: Json, at: float) -> StepResult:
    seat, reason = step["seat"], step["reason"]
    table, end_events = _lose_game(table, seat, reason, ends_match=True)
    return table, [Event(reason, {"seat": seat}), *end_events]


def _resign_game(table: Table, step: Json, at: float) -> StepResult:
    seat, match = step["seat"], table.match
    match = match._replace(resigned=(*match.resigned, (match.game, seat)))
    table, end_events = _lose_game(table._replace(match=match), seat, "resigned", ends_match=False)
    return table, [Event("resigned", {"seat": seat}), *end_events]


def _lose_game(table: Table, seat: int, reason: str, *, ends_match: bool) -> StepResult:
    winners, sides = table.opponents_of(seat), range(len(table.match.wins))
    points = tuple(table.terms.game.win_points * (side in winners) for side in sides)
    return _end_game(table, winners, points, {"reason": reason, "seat": seat}, ends_match)


def _close(table: Table, step: Json, at: float) -> StepResult:
    zeros = (0,) * len(table.state.scores)
    cause = {"reason": step["reason"], "seat": step["seat"]}
    table, end_events = _end_game(table, (), zeros, cause, ends_match=True)
    return table, [Event("closed", cause), *end_events]


def _end_game(
    table: Table,
    winners: tuple[int, ...],
    points: tuple[int, ...],
    ending: Json | None = None,
    ends_match: bool = False,
) -> StepResult:
    match, best_of = table.match, table.terms.options["best_of"]
    wins = tuple(won + (side in winners) for side, won in enumerate(match.wins))
    match = match._replace(
        wins=wins,
        points=tuple(map(sum, zip(match.points, points, strict=True))),
        ending=ending if ends_match else None,
        games=(
            *match.games,
            GameOutcome(table.state.scores, winners, points, ending, table.practice),
        ),
    )
    result = {"game": match.game, "winners": winners, "scores": table.state.scores}
    seed = None if table.seed_source.withheld else table.seed
    events = [Event("game_over", result | {"seed": seed})]
    if ends_match or max(wins) > best_of / 2 or match.game == best_of:
        leaders = tuple(side for side, won in enumerate(wins) if won == max(wins))
        match = match._replace(over=True, winners=winners if ends_match else leaders)
        events.append(Event("match_over", {"winners": match.winners}))
    ended = table._replace(
        match=match,
        past_seeds=(*table.past_seeds, table.seed),
        past_randomness=(*table.past_randomness, tuple(table.randomness.items())),
        clocks=(None,) * len(table.seats),
        undo_points=(),
    )
    return ended, events


def _hand_over(table: Table, step: Json, at: float) -> StepResult:
    number, reason = step["seat"], step["reason"]
    seat = table.seats[number]._replace(bot=step["level"], forfeited=reason != "absent")
    table = clocks.update(table.with_seat(number, seat)._replace(waiting_since=at), at)
    return table, [Event("handed_over", {"seat": number, "reason": reason})]


def _invite_back(table: Table, step: Json, at: float) -> StepResult:
    number = step["seat"]
    seat = table.seats[number]._replace(invitation=(step["code_hash"], step["until"]))
    return table.with_seat(number, seat), [Event("invited_back", {"seat": number})]


def _outage(table: Table, step: Json, at: float) -> StepResult:
    table = clocks.add_outage(table, step["began"], step["ended"])
    return table, [Event("outage", {"seconds": round(step["ended"] - step["began"])})]


def _accept_rematch(table: Table, step: Json, at: float) -> StepResult:
    accepted = tuple(sorted((*table.rematch_accepted, step["seat"])))
    table = table._replace(rematch_accepted=accepted)
    return table, [Event("rematch_offered", {"seat": step["seat"]})]


def _rematch(table: Table, step: Json, at: float) -> StepResult:
    return table._replace(rematch=step["table"]), [Event("rematch", {"table": step["table"]})]


_STEPS: dict[str, Callable[[Table, Json, float], StepResult]] = {
    "open": _open,
    "sit": _sit,
    "reserve": _reserve,
    "decline": _decline,
    "seat_bot": _seat_bot,
    "leave": _leave,
    "swap": _swap,
    "seed": _seed,
    "release_seeds": _release_seeds,
    "add_randomness": _add_randomness,
    "start": _start,
    "act": _act,
    "take_back": _take_back,
    "forfeit": _forfeit,
    "resign_game": _resign_game,
    "close": _close,
    "hand_over": _hand_over,
    "invite_back": _invite_back,
    "outage": _outage,
    "accept_rematch": _accept_rematch,
    "rematch": _rematch,
}
