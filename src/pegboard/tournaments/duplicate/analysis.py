"""Plays a set of deals as a bot, and grades a game that was played with them. For a worker."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pegboard.coach.grades import Grade, grade
from pegboard.game import CHANCE, State
from pegboard.games import find_analysed_game
from pegboard.record import Record
from pegboard.slices import checkpoint
from pegboard.tables import bots
from pegboard.tables.draft import EntryDraft
from pegboard.tables.log import empty_table
from pegboard.tables.table import GameOutcome
from pegboard.tables.terms import Terms
from pegboard.tournaments.duplicate.deal_sets import DealSet

Moves = Sequence[tuple[int | None, str]]


class Step(NamedTuple):
    seat: int | None
    action: str
    grade: Grade | None
    """If it is the player's, and was not forced."""


class Round(NamedTuple):
    number: int
    steps: list[Step]
    before: State
    after: State

    @property
    def choices(self) -> list[Grade]:
        return [step.grade for step in self.steps if step.grade]


class Figures(NamedTuple):
    loss: float
    """The winning chance given away, as the review measures it."""
    decisions: int
    sound: int
    """The decisions that were the best, or close to it."""


class Graded(NamedTuple):
    outcome: GameOutcome
    moves: Moves
    first_choices: dict[str, str]
    """By the round's number: its first real choice, which everyone faced with the same luck."""
    figures: Figures


def moves_of(records: Sequence[Record]) -> list[Moves]:
    return [[(line.seat, line.action) for line in record.lines] for record in records]


def rounds_of(deals: DealSet, moves: Moves) -> list[Round]:
    game = find_analysed_game(deals.terms.game.name)
    steps = _steps(deals.terms, deals.seat, moves)
    rounds = []
    for number, group in groupby(steps, lambda each: game.round_of(each[0])):
        befores, own_steps, afters = zip(*group, strict=True)
        rounds.append(Round(number, [*own_steps], befores[0], afters[-1]))
    return rounds


def _steps(terms: Terms, player: int, moves: Moves) -> Iterator[tuple[State, Step, State]]:
    state = terms.game.start(terms.options, terms.seats)
    for number, (seat, action) in enumerate(moves):
        checkpoint()
        graded, is_own = None, seat == player and number >= len(terms.opening)
        if seat is not CHANCE and is_own and len(legal := state.legal(seat)) > 1:
            graded = grade(terms.game.name, state.view(seat), legal, action)
        before, (state, _) = state, state.apply(seat, action)
        yield before, Step(seat, action, graded), state


def graded(deals: DealSet, moves: Moves, outcome: GameOutcome) -> Graded:
    rounds = [each for each in rounds_of(deals, moves) if each.choices]
    grades = [choice for each in rounds for choice in each.choices]
    sound = sum(each.mark in ("best", "good") for each in grades)
    first_choices = {str(each.number): each.choices[0].chosen.action for each in rounds}
    figures = Figures(sum(each.loss for each in grades), len(grades), sound)
    return Graded(outcome, moves, first_choices, figures)


def play_as(deals: DealSet, level: str) -> tuple[Moves, GameOutcome]:
    """The game of a bot in the player's seat, at a table that is never stored."""
    draft = EntryDraft(empty_table(deals.table_terms), 0)
    draft.open(deals.seeds(0))
    for seat, other in enumerate(deals.bots):
        draft.add_step("seat_bot", seat=seat, level=other or level)
    while (entry := draft.finish()) and (table := draft.table).to_act:
        seat = deals.seat if deals.seat in table.to_act else table.to_act[0]
        draft.add_step("act", seat=seat, action=bots.decide(table, seat, deals.bots[seat] or level))
    steps = entry.steps if entry else ()
    moves = [(step["seat"], step["action"]) for step in steps if step["do"] == "act"]
    return moves, draft.table.match.games[0]


def graded_as(deals: DealSet, level: str) -> Graded:
    return graded(deals, *play_as(deals, level))
