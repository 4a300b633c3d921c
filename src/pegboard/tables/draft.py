"""Builds one log entry, on an immutable copy of a table. Nobody sees it until it is stored."""

from contextlib import suppress

from pegboard.fairness import SeededLuck
from pegboard.game import CHANCE, Event, Json, PegboardError
from pegboard.tables.clocks import SEEDING_WAIT
from pegboard.tables.log import LogEntry, after_step
from pegboard.tables.seeds import RANDOM_SEEDS, SeedSource
from pegboard.tables.sitters import Sitter
from pegboard.tables.table import Table


class EntryDraft:
    def __init__(self, table: Table, at: float) -> None:
        self.table = table
        self.at = at
        self.new_sitters: list[Sitter] = []
        self._steps: list[Json] = []
        self._events: list[Event] = []

    def copy(self) -> "EntryDraft":
        other = EntryDraft(self.table, self.at)
        other.new_sitters, other._steps = [*self.new_sitters], [*self._steps]
        other._events = [*self._events]
        return other

    def add_step(self, do: str, **fields: object) -> None:
        """Add and apply one of the steps that `tables.log` defines."""
        step = {"do": do, **fields}
        self.table, events = after_step(self.table, step, self.at)
        self._steps.append(step)
        self._events += events

    def open(self, seeds: SeedSource, **more: object) -> None:
        own_seeds = {} if seeds == RANDOM_SEEDS else {"seeds": seeds._asdict()}
        self.add_step("open", terms=self.table.terms.to_json(), **own_seeds, **more)

    def sit(self, seat: int, sitter: Sitter, *, seeding: bool, **more: str) -> None:
        self.new_sitters.append(sitter)
        self.add_step("sit", seat=seat, sitter=sitter.id, seeding=seeding, **more)

    def reserve(self, seat: int, invitee: Sitter) -> None:
        self.new_sitters.append(invitee)
        self.add_step("reserve", seat=seat, sitter=invitee.id)

    def finish(self) -> LogEntry | None:
        """Add the automatic steps, such as the next deal. Returns None if there are no steps."""
        while self._add_obvious_move() if self.table.to_act else self._add_automatic_step():
            pass
        if not self._steps:
            return None
        # Each entry needs an event to advance the seq, or the next entry would have the same one.
        events = self._events or [Event("noted", {})]
        entry = LogEntry(self.table.seq + 1, self.at, self._steps, events)
        self.table = self.table._replace(seq=entry.last_seq)
        return entry

    def _add_obvious_move(self) -> bool:
        table = self.table
        for seat in table.to_act if table.terms.auto_last_card else ():
            if action := table.terms.game.obvious_action(table.state, seat):
                self.add_step("act", seat=seat, action=action, automatic=True)
                return True
        return False

    def _add_automatic_step(self) -> bool:
        """Returns False if the table must now wait, or the match is over."""
        table = self.table
        if table.match.over:
            return False
        if not table.seed or table.state.over or table.resigned_to(table.match.game):
            self.add_step("seed", seed=table.seed_source.seed_for(table.match.game + 1))
            for number, randomness in table.seed_source.randomness:
                self.add_step("add_randomness", seat=number, randomness=randomness)
        elif table.started:
            self._add_chance_step()
        elif table.status == "waiting" or self._awaits_randomness():
            return False
        else:
            self.add_step("start")
            for seat, action in table.terms.opening if table.match.game == 1 else ():
                self.add_step("act", seat=seat, action=action, opening=True)
        return True

    def _awaits_randomness(self) -> bool:
        table = self.table
        if table.match.game == 1 and table.terms.opening:
            # This game's record has no seed, so randomness would prove nothing. Starting at once
            # lets a page open at the position, with no earlier events to animate.
            return False
        return bool(table.owing_randomness) and self.at < table.waiting_since + SEEDING_WAIT

    def _add_chance_step(self) -> None:
        table = self.table
        progress = {}
        if table.match.game == 1 and table.scripted < len(table.terms.script):
            progress = {"scripted": table.scripted + 1}
            # If a player departs from a lesson and the script no longer fits, the seed is used.
            with suppress(PegboardError):
                action = table.terms.script[table.scripted]
                self.add_step("act", seat=CHANCE, action=action, **progress)
                return
        luck = SeededLuck(table.seed, table.randomness)
        self.add_step("act", seat=CHANCE, action=table.state.draw(luck), **progress)
