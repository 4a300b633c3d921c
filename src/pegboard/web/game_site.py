"""The contract between a game and the website. `game.Game` is the contract for its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from fastapi import APIRouter

from pegboard.accounts.saved.kinds import Kinds, shared_kinds
from pegboard.coach.puzzles import PuzzleSet
from pegboard.coach.statistics.summary import GameStatistics
from pegboard.errors import NotFoundError
from pegboard.game import Game, Json
from pegboard.games import GAMES, SITE_PATHS
from pegboard.language import N_, Catalogue
from pegboard.web.navigation import Link


@dataclass(frozen=True, kw_only=True)
class GameSite:
    """All that the website knows of one game. Texts are in English, marked with ``N_``."""

    name: str
    """The `Game.name` of its rules. They must allow two seats, for one-tap play and ratings."""
    folder: Path
    """Its files. Templates are named ``NAME/...``, and the rest is served as ``games/NAME/...``.

    - ``templates/rules.html``: the body of its rules page
    - ``templates/options.html``: its controls in the new-game form; see new_game.html
    - optionally ``templates/exercises.html``: its panels on the practice page
    - ``js/game.js``: this object's counterpart in the browser
    - ``css/table.css``, and optionally ``css/rules.css``
    - ``img/picture.svg`` (320×200), and ``img/preview.png`` (1200×630) for link previews
    """
    title: str
    tagline: str
    rules_title: str
    bot_levels: Mapping[str, str]
    """A sentence on how each level of bot plays, from ``beginner`` to ``master``."""
    describe_options: Callable[[Json, int, Catalogue], Iterable[str]]
    """Given a table's options and number of seats, a phrase for each that a guest should know."""

    seat_notes: Mapping[int, str] = field(default_factory=dict)
    """What the new-game form says when this many players are chosen."""
    short_options: Json = field(default_factory=dict)
    """The options that are suggested for a slow game. `describe_options` labels them."""
    try_mine: str = N_("Try my cards")
    """What it is called to let a friend play one's finished game."""
    has_lesson: bool = False
    """Whether its browser module has a lesson, which ``/learn/NAME`` starts."""
    routers: Sequence[APIRouter] = ()
    """Its own pages and API routes."""
    links: Sequence[Link] = ()
    """Those of its pages that the menu and the footer list."""
    puzzles: PuzzleSet | None = None
    """What ``/api/practice/NAME/...`` serves. The page that shows them is in its `routers`."""
    more_puzzles: tuple[PuzzleSet, ...] = ()
    """Served by the same routes, with ``?kind=``."""
    notebook: PuzzleSet | None = None
    """How a player's own mistakes are set again. It needs `GameStatistics.kind_of_decision`."""
    statistics: GameStatistics = field(default_factory=GameStatistics)
    """What it adds to a player's wins and losses."""
    saved: Kinds = field(default_factory=dict)
    """The keys that its pages store and that should follow the player on the server."""

    @property
    def rules(self) -> Game:
        return GAMES[self.name]


@cache
def game_sites() -> Mapping[str, GameSite]:
    """Every registered game by name, in the order in which pages list them."""
    return {name: resolve_name(path) for name, path in SITE_PATHS.items()}


@cache
def saved_kinds() -> Kinds:
    """Everything that a page can save on the server."""
    own = {key: kind for game in game_sites().values() for key, kind in game.saved.items()}
    return {**shared_kinds(game_sites()), **own}


def find_game_site(name: str) -> GameSite:
    """The game that an address names."""
    if name not in game_sites():
        raise NotFoundError("There is nothing at this address.")
    return game_sites()[name]
