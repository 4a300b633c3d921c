"""Top 3's implementation of the `Game` interface."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import cast

from pegboard.game import Advice, AnalysedGame, Event, FinalScores, Highlight, Json, State
from pegboard.language import Message
from pegboard.top3 import actions, advice, bots, explanations
from pegboard.top3.options import SEATS, Options, read_options, write_options
from pegboard.top3.state import Top3State
from pegboard.top3.views import View

_BEST_ATTEMPT = 15
_READING_SECONDS = {"order": 2.0, "dice": 1.0, "score": 1.5}


class Top3(AnalysedGame):
    name = "top3"
    version = 1
    seats = SEATS
    chance_verbs = ("order", "dice")
    hides_luck_until_first_move = True
    highlight_event = "score"
    notable_scores = (_BEST_ATTEMPT,)
    first_turn_option = "first"
    verbs = ("roll", "keep", *chance_verbs)
    option_aliases = MappingProxyType({"rounds": "attempts", "play to": "target"})

    def read_options(self, options: Mapping[str, object], seats: int) -> Json:
        return read_options(options, seats)._asdict()

    def write_options(self, options: Json, seats: int) -> str:
        return write_options(Options(**options))

    def read_action(self, text: str) -> str:
        return str(actions.read_action(text))

    def start(self, options: Json, seats: int) -> Top3State:
        return Top3State.opening(Options(**options), seats)

    def next_options(self, options: Json, finished: State, winners: Sequence[int] = ()) -> Json:
        return {**options, "first": cast(Top3State, finished).standing.next_first}

    def final_scores(self, options: Json) -> FinalScores:
        if target := options["target"]:
            beyond = target + _BEST_ATTEMPT
            return FinalScores(range(target, beyond), range(1, beyond))
        totals = range(options["attempts"], options["attempts"] * _BEST_ATTEMPT + 1)
        return FinalScores(totals, totals)

    def read_highlight(self, fields: Json) -> Highlight:
        return Highlight(fields["seat"], fields["points"], [*map(str, fields["kept"])])

    def reading_time(self, events: Sequence[Event]) -> float:
        return sum(_READING_SECONDS.get(event.kind, 0) for event in events)

    def choose(self, level: str, view: Json, legal: Sequence[str], rng: Random) -> str:
        return bots.choose(level, cast(View, view), legal, rng)

    def advise(self, view: Json, legal: Sequence[str]) -> list[Advice]:
        return advice.advise(cast(View, view)) if legal else []

    def chances(self, view: Json) -> tuple[float, ...]:
        """Each seat's chance of winning, in any position; a shared win is split."""
        return advice.chances(cast(View, view))

    def explain(self, view: Json, chosen: Advice, best: Advice) -> Message:
        return explanations.explain(chosen, best)

    def round_of(self, state: State) -> int:
        return cast(Top3State, state).standing.round

    def outlook(self, state: State) -> tuple[float, ...]:
        view = cast(View, state.view(None))
        return advice.chances(view) if len(state.scores) > 1 else (advice.ahead_of_par(view),)
