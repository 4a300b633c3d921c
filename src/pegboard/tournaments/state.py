"""A tournament at one moment. It is immutable, and knows its players only by number."""

import json
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self

from cachetools import LRUCache
from pydantic_core import from_json

from pegboard.errors import NotFoundError
from pegboard.slices import with_checkpoints
from pegboard.tournaments.scoring import PairingResult
from pegboard.tournaments.settings import Settings

Stage = Literal["qualifying", "knockout"]

# All of these are stored as JSON lists, so a new field must come last and have a default.


class Entrant(NamedTuple):
    id: int
    """Their number on the club's roster."""
    fixed_board: int = 0
    """The board at which a player who cannot move sits, or 0."""
    first_round: int = 1
    last_round: int | None = None
    """Set once they have left."""
    hands: tuple[int, ...] = ()
    """The points of their notable hands."""

    def plays_in(self, round_number: int) -> bool:
        has_left = self.last_round is not None and round_number > self.last_round
        return self.first_round <= round_number and not has_left

    @classmethod
    def from_json(cls, stored: list[Any]) -> Self:
        entrant = cls(*stored)
        return entrant._replace(hands=tuple(entrant.hands))


class Pairing(NamedTuple):
    """One game of a tournament, or with one player, a bye or a game against the bot."""

    id: int
    stage: Stage
    round: int
    board: int
    """Where in the room it is played, or its match's place in a round of the bracket. From 1."""
    players: tuple[int, ...]
    ruling: PairingResult | None = None
    """From the director or an online table. It overrides the reports."""
    reports: tuple[PairingResult | None, ...] = ()
    """Empty, or what each player or their scorecard says."""
    sits_out: bool = False
    """For a bye: it earns nothing, because the game is made up in the extra round."""
    opening: int = 0
    """While its online table is open, a number that no other table of the tournament has had."""
    deadline: float = 0
    against_bot: bool = False

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1 and not self.against_bot

    @property
    def has_result(self) -> bool:
        """Even a disputed one."""
        return bool(self.ruling or any(self.reports))

    @property
    def is_disputed(self) -> bool:
        one, other = self.reports or (None, None)
        return bool(not self.ruling and one and other and not one.agrees_with(other))

    @property
    def outcome(self) -> PairingResult | None:
        """One report counts until another contradicts it."""
        if self.ruling or not self.reports or self.is_disputed:
            return self.ruling
        return self.reports[0] or self.reports[1]

    @property
    def is_unfinished(self) -> bool:
        return not (self.ruling or self.is_bye or self.outcome)

    def without_table(self) -> Self:
        return self._replace(opening=0, deadline=0)

    @classmethod
    def from_json(cls, stored: list[Any]) -> Self:
        number, stage, round_number, board, players, ruling, reports, *rest = stored
        results = _outcome(ruling), tuple(map(_outcome, reports))
        return cls(number, stage, round_number, board, tuple(players), *results, *rest)


class Tournament(NamedTuple):
    settings: Settings
    entrants: tuple[Entrant, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    """In the order of play."""
    seeds: tuple[int, ...] = ()
    """The knockout's players, best first, once they are known."""
    started_at: float | None = None
    closed: bool = False
    last_number: int = 0
    """The highest that a pairing's `id` or `opening` has been. An undo does not lower it."""

    @property
    def closes_at(self) -> float | None:
        """For duplicate play with a time limit, once it has started."""
        hours = self.settings.hours
        return self.started_at + hours * 3600 if hours and self.started_at is not None else None

    def entrant(self, player: int) -> Entrant:
        for entrant in self.entrants:
            if entrant.id == player:
                return entrant
        raise NotFoundError("That player is not in this tournament.")

    def pairing(self, number: int) -> Pairing:
        for pairing in self.pairings:
            if pairing.id == number:
                return pairing
        raise NotFoundError("This tournament has no such game. The seats may have been redrawn.")

    def games_of(self, stage: Stage) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.stage == stage]

    def with_entrant(self, changed: Entrant) -> Self:
        entrants = (changed if each.id == changed.id else each for each in self.entrants)
        return self._replace(entrants=tuple(entrants))

    def with_changed(self, *changed: Pairing) -> Self:
        by_id = {pairing.id: pairing for pairing in changed}
        return self._replace(pairings=tuple(by_id.get(each.id, each) for each in self.pairings))

    def with_pairings(self, pairings: Iterable[Pairing]) -> Self:
        """Replace them all. One whose id is 0 is new, and is given an id."""
        numbered, number = [], self.last_number
        for pairing in with_checkpoints(sorted(pairings, key=_order_of_play)):
            number += not pairing.id
            numbered.append(pairing if pairing.id else pairing._replace(id=number))
        return self._replace(pairings=tuple(numbered), last_number=number)

    def dumps(self) -> str:
        text = json.dumps(self, separators=(",", ":"))
        _recent[text] = self
        return text

    @classmethod
    def loads(cls, text: str) -> "Tournament":
        if text not in _recent:
            _recent[text] = cls._parse(text)
        return _recent[text]

    @classmethod
    def _parse(cls, text: str) -> Self:
        settings, entrants, pairings, seeds, *rest = from_json(text)
        return cls(
            Settings(*settings),
            tuple(map(Entrant.from_json, entrants)),
            tuple(map(Pairing.from_json, with_checkpoints(pairings))),
            tuple(seeds),
            *rest,
        )


_recent: LRUCache[str, Tournament] = LRUCache(2)
"""By their text. A state that has just been written is read next, to describe it or change it."""


def _order_of_play(pairing: Pairing) -> tuple[bool, int, int, bool, int]:
    return pairing.stage == "knockout", pairing.round, pairing.board, not pairing.id, pairing.id


def _outcome(stored: list[Any] | None) -> PairingResult | None:
    if stored is None:
        return None
    kind, winner, margin, scores, *rest = stored
    return PairingResult(kind, winner, margin, scores and tuple(scores), *rest)
