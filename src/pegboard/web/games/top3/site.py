"""Top 3's `GameSite`."""

from collections.abc import Iterator
from pathlib import Path

from pegboard.accounts.saved.kinds import sheet_kinds
from pegboard.game import Json
from pegboard.language import N_, Catalogue
from pegboard.web.game_site import GameSite
from pegboard.web.games.top3 import api, pages
from pegboard.web.games.top3.puzzles import PUZZLES
from pegboard.web.games.top3.statistics import STATISTICS
from pegboard.web.navigation import Link, Section


def _describe_options(options: Json, seats: int, catalogue: Catalogue) -> Iterator[str]:
    if options["target"]:
        yield catalogue.gettext("Played to {target} points", target=options["target"])
    else:
        yield catalogue.ngettext("{n} attempt each", "{n} attempts each", options["attempts"])
    if options["joker"]:
        yield catalogue.gettext("With the joker")
    if options["first"] is not None:
        yield catalogue.gettext("Seat {number} starts", number=options["first"] + 1)
    elif seats > 1 and options["order_dice"] == 1:
        yield catalogue.gettext("One die decides who starts")


SITE = GameSite(
    name="top3",
    folder=Path(__file__).parent,
    title=N_("Top 3"),
    tagline=N_("Five dice, and each one that you keep must beat the last."),
    rules_title=N_("The rules of Top 3"),
    bot_levels={
        "beginner": N_("Likes a big die, and often overlooks the joker."),
        "casual": N_("Starts low, but is tempted by points in hand."),
        "club": N_("Knows the odds, but never looks at the score sheet."),
        "master": N_("Keeps every die for the best chance of winning."),
    },
    describe_options=_describe_options,
    try_mine=N_("Try my dice"),
    has_lesson=True,
    puzzles=PUZZLES,
    statistics=STATISTICS,
    saved=sheet_kinds("scorekeeper", ignoring=("date", "draft")),
    routers=(api.router, pages.router),
    links=(
        Link(Section.LEARN, "/top3/odds", N_("Top 3 odds"), N_("The exact worth of every keep")),
        Link(
            Section.REAL_TABLE,
            "/top3/scorekeeper",
            N_("Top 3 scorekeeper"),
            N_("You roll, and it adds up"),
            works_offline=True,
        ),
        Link(
            Section.REAL_TABLE, "/top3/sheet", N_("Top 3 score sheet"), N_("To print and fill in")
        ),
    ),
)
