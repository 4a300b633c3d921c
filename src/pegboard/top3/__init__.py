"""Top 3, a dice game by Fedor "AKOKA" Kuzmin."""

from pegboard.top3.game import Top3

__all__ = ["Top3"]
