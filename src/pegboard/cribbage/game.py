"""Cribbage's implementation of the `Game` interface."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import cast

from pegboard.cribbage import claims, unseen_cards
from pegboard.cribbage.actions import VERBS, is_go, read_action
from pegboard.cribbage.baselines import greedy
from pegboard.cribbage.dealing import opening
from pegboard.cribbage.explanations import explain, explain_skunks
from pegboard.cribbage.options import GAME_POINTS, Options, Rules, read_options, write_options
from pegboard.cribbage.play import check_go
from pegboard.cribbage.state import CribbageState
from pegboard.cribbage.views import View
from pegboard.game import (
    Advice,
    AnalysedGame,
    Event,
    FinalScores,
    Highlight,
    InvalidError,
    Json,
    StandIn,
    State,
)
from pegboard.language import Message

_READING_SECONDS = {"cut": 2.0, "deal": 1.0, "starter": 1.0, "go": 1.0, "peg": 1.0, "show": 6.0}


class Cribbage(AnalysedGame):
    """Every form of the game, for two, three or four."""

    name = "cribbage"
    version = 1
    seats = range(2, 5)
    verbs = VERBS
    chance_verbs = ("cut", "deal", "starter")
    option_aliases = MappingProxyType(
        {"scoring": "counting", "handicap": "start", "play to": "target", "game to": "target"}
    )
    highlight_event = "show"
    notable_scores = (28, 29)
    first_turn_option = "dealer"
    game_point_options = MappingProxyType({"stakes": "game-points"})
    win_points = GAME_POINTS["win"]

    def read_options(self, options: Mapping[str, object], seats: int) -> Json:
        return cast(Json, read_options(options, seats))

    def write_options(self, options: Json, seats: int) -> str:
        return write_options(read_options(options, seats), seats)

    def read_action(self, text: str) -> str:
        return str(read_action(text))

    def read_with_unseen(self, text: str) -> str | None:
        return unseen_cards.read_with_unseen(text)

    def with_stand_ins(
        self, options: Json, seats: int, moves: Sequence[tuple[int | None, str]]
    ) -> list[StandIn]:
        return [*unseen_cards.with_stand_ins(Rules.of(cast(Options, options), seats), moves)]

    def read_remark(self, text: str) -> str | None:
        return "go" if is_go(text) else None

    def check_remark(self, state: State, seat: int | None, remark: str) -> None:
        check_go(cast(CribbageState, state).position, seat)

    def interpret_action(self, state: State, action: str) -> str:
        return claims.interpret_nineteen(cast(CribbageState, state).position, action)

    def start(self, options: Json, seats: int) -> CribbageState:
        return CribbageState(opening(Rules.of(cast(Options, options), seats), []))

    def next_options(self, options: Json, finished: State, winners: Sequence[int] = ()) -> Json:
        """The loser deals. Of several losers, it is the next one after the last first dealer."""
        last = cast(CribbageState, finished).position
        first_dealer = last.dealer - max(0, last.deal - 1)
        in_turn = last.seats_after(first_dealer)
        losers = [
            seat for seat in in_turn if finished.side_of(seat) not in (winners or finished.winners)
        ]
        return {**options, "dealer": losers[0]}

    def game_points(self, finished: State) -> tuple[int, ...]:
        """Two for a win, and three if anyone was skunked."""
        points = GAME_POINTS["skunk" if any(cast(CribbageState, finished).skunks) else "win"]
        return tuple(points * won for won in super().game_points(finished))

    def final_scores(self, options: Json) -> FinalScores:
        rules = Rules.of(cast(Options, options), 2)
        if rules.lowball:
            raise InvalidError("A tournament cannot be played as lowball.")
        skunk_margin = rules.target - rules.skunk_lines[0] if rules.skunk_lines else None
        return FinalScores(range(rules.target, rules.target + 1), range(rules.target), skunk_margin)

    def obvious_action(self, state: State, seat: int) -> str | None:
        """A player's last card. With muggins they must claim its points as they play it."""
        position = cast(CribbageState, state).position
        is_last = position.phase == "play" and len(position.hands[seat]) == 1
        return state.legal(seat)[0] if is_last and position.rules.counting != "muggins" else None

    def read_highlight(self, fields: Json) -> Highlight:
        return Highlight(fields["seat"], fields["total"], [*fields["cards"], fields["starter"]])

    def reading_time(self, events: Sequence[Event]) -> float:
        return sum(_READING_SECONDS.get(event.kind, 0) for event in events)

    def choose(self, level: str, view: Json, legal: Sequence[str], rng: Random) -> str:
        if level == "random":
            return rng.choice(legal)
        if level == "greedy":
            return greedy(cast(View, view), legal)
        # The engine is imported late, here and below, so that the rules alone do not load NumPy.
        from pegboard.cribbage import engine

        return engine.choose(level, view, legal, rng)

    def advise(self, view: Json, legal: Sequence[str]) -> list[Advice]:
        from pegboard.cribbage import engine

        return engine.advise(view, legal)

    def plan(self, view: Json, legal: Sequence[str]) -> Message | None:
        from pegboard.cribbage.engine import board_position, observation

        if view["claim"]:
            return None
        playable = [action.removeprefix("play ") for action in legal]
        return board_position.plan(observation.Observation.of(cast(View, view)), playable)

    def explain(self, view: Json, chosen: Advice, best: Advice) -> Message:
        return explain(cast(View, view), chosen, best)

    def explain_bonus(self, chosen: Advice, best: Advice) -> Message:
        return explain_skunks(chosen, best)

    def round_of(self, state: State) -> int:
        position = cast(CribbageState, state).position
        return position.deal + (position.phase in ("cut", "deal"))

    def outlook(self, state: State) -> tuple[float, ...]:
        from pegboard.cribbage.engine import hindsight

        return hindsight.outlook(cast(CribbageState, state).position)

    def luck(self, before: State, after: State) -> tuple[float, ...]:
        from pegboard.cribbage.engine import hindsight

        return hindsight.luck(*(cast(CribbageState, each).position for each in (before, after)))
