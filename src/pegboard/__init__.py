"""Cribbage and the dice game Top 3."""
