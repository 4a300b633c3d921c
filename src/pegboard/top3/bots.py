"""The bots."""

from collections.abc import Sequence
from random import Random

from pegboard.top3.views import View


def choose(level: str, view: View, legal: Sequence[str], rng: Random) -> str:
    if level == "random" or len(legal) == 1:
        return rng.choice(legal)
    return min(view["choices"], key=lambda choice: choice["face"])["action"]
