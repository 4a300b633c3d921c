"""Builds the engine's tables. Only this package needs Numba, and playing never imports it."""
