"""Best play in Top 3: for the most points in an attempt, and for winning the game."""
