"""Where a visitor can go."""

from typing import NamedTuple

from pegboard.language import N_


class Place(NamedTuple):
    path: str
    name: str
    purpose: str
    in_header: bool = False


class Section(NamedTuple):
    name: str
    places: tuple[Place, ...]


SECTIONS = (
    Section(
        N_("Learn and improve"),
        (
            Place("/practice", N_("Practice"), N_("Counting drills and a daily discard"), True),
            Place("/discard", N_("Discard analyser"), N_("See what each throw is worth")),
            Place("/review", N_("Review a game"), N_("Have every decision graded")),
            Place("/stats", N_("My statistics"), N_("Wins, averages and the luck of the deal")),
            Place("/top3/odds", N_("Top 3 odds"), N_("The exact worth of every keep")),
        ),
    ),
    Section(
        N_("With real cards and dice"),
        (
            Place("/count", N_("Hand counter"), N_("Settle what a hand is worth")),
            Place("/board", N_("Cribbage board"), N_("For when you have cards but no board")),
            Place("/top3/scorekeeper", N_("Top 3 scorekeeper"), N_("You roll, and it adds up")),
            Place("/top3/sheet", N_("Top 3 score sheet"), N_("To print and fill in")),
        ),
    ),
    Section(
        N_("Meet other players"),
        (
            Place("/lobby", N_("Lobby"), N_("Find an opponent, or watch a game"), True),
            Place("/leaderboard", N_("Leaderboard"), N_("The best-rated players here")),
            Place("/history", N_("My games"), N_("Every game that you have finished")),
            Place("/account", N_("My account"), N_("Keep your games on every device"), True),
        ),
    ),
)
