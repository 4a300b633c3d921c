"""Duplicate play: several people get the same cards or dice, each against the computer."""
