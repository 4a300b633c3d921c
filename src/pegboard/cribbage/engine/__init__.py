"""The cribbage bots and their advice. It needs NumPy and its own tables, and nothing else."""

from pegboard.cribbage.engine.advice import advise
from pegboard.cribbage.engine.analysis import Discard, analyse_discards, winning_chances
from pegboard.cribbage.engine.levels import choose

__all__ = ["Discard", "advise", "analyse_discards", "choose", "winning_chances"]
