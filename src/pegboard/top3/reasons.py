"""Why a keep falls short of the best one, in a player's words."""

from pegboard.game import Advice
from pegboard.language import Message

_NOTICEABLE = 0.05
"""Of a point, or of the chance to climb."""


def explain(chosen: Advice, best: Advice) -> Message:
    mine, better = chosen.figures, best.figures
    loss = {"loss": best.points - chosen.points}
    if loss["loss"] < _NOTICEABLE:
        return Message("Scores about as well or better, but wins less often from this score.")
    if mine["joker"] and not better["joker"]:
        return Message("Spends the joker too soon, and scores {loss} less on average.", loss)
    if mine["worth"] > better["worth"]:
        return Message(
            "Is worth {gain} more now, but leaves less room to climb: {loss} less on average.",
            {"gain": mine["worth"] - better["worth"], **loss},
        )
    if better["climb"] - mine["climb"] >= _NOTICEABLE:
        return Message(
            "Climbs again {chance}% of the time, not {better}%, and scores {loss} less on average.",
            {"chance": round(100 * mine["climb"]), "better": round(100 * better["climb"]), **loss},
        )
    return Message("Scores {loss} less on average.", loss)
