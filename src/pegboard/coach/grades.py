"""Grading one decision on what its player could know."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pegboard.game import Advice, IllegalError, Json
from pegboard.games import GAMES
from pegboard.language import Message

Mark = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

# The least winning chance lost that earns each mark. Early in a game a point is worth about 0.025.
_MARKS: tuple[tuple[float, Mark], ...] = (
    (0.05, "blunder"),
    (0.02, "mistake"),
    (0.0075, "inaccuracy"),
    (0.0001, "good"),
)
_CHANCE_A_POINT = 0.025
"""What puts a lone player's points on that scale."""


class Grade(NamedTuple):
    chosen: Advice
    best: Advice
    loss: float
    """The winning chance given up; for a lone player, the points."""
    mark: Mark
    reason: Message | None
    """None where nothing was better."""

    def to_json(self, language: str) -> Json:
        return {
            "action": self.chosen.action,
            "best": self.best.action,
            "loss": self.loss,
            "mark": self.mark,
            "reason": self.reason and self.reason.said_in(language),
            "win": self.chosen.win,
            "best_win": self.best.win,
            "exact": self.best.exact,
        }


def grade(game_name: str, view: Json, legal: Sequence[str], action: str) -> Grade:
    """It takes a view, never a state, so hindsight cannot enter."""
    game = GAMES[game_name]
    choices = game.advise(view, legal)
    action = game.read_action(action)
    chosen = next((choice for choice in choices if choice.action == action), None)
    if chosen is None:
        raise IllegalError("That is not one of your choices now.")
    best, alone = choices[0], len(view["scores"]) == 1
    loss = max(0.0, best.points - chosen.points if alone else best.win - chosen.win)
    weight = loss * _CHANCE_A_POINT if alone else loss
    for least, mark in _MARKS:
        if weight >= least:
            return Grade(chosen, best, loss, mark, game.explain(view, chosen, best))
    return Grade(chosen, best if loss else chosen, loss, "best", None)
