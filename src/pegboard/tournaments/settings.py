"""How a tournament is played."""

from typing import Final, Literal, NamedTuple

from pegboard.game import InvalidError, Json
from pegboard.games import find_analysed_game, find_game
from pegboard.tables.seating import read_level
from pegboard.tournaments.scoring import BYE_SPREAD, WIN_POINTS, Scoring

MOST_PLAYERS: Final = 1200
MOST_ROUNDS: Final = 40
MOST_DUPLICATE_GAMES: Final = 1000
"""More than anyone could play in the 60 days for which a tournament can be set to stay open."""


class Settings(NamedTuple):
    """They are stored with each tournament, so a new field needs a default."""

    game: str
    options: Json
    format: Literal["round-robin", "knockout", "duplicate"] = "round-robin"
    online: bool = False
    rounds: int = 9
    """Of qualifying games. A knockout has none."""
    playoffs: bool = False
    best_of: int = 1
    """Games in a knockout's match."""
    extra_round: bool = False
    """Whether, in an odd field, those who sat out meet at the end instead of taking a bye."""
    bye_points: int = WIN_POINTS
    bye_spread: int = BYE_SPREAD
    in_season: bool = True
    clock: int | None = 120
    """Seconds for each move online."""
    wait: int = 600
    """Seconds in which a player must sit down online."""
    days: int | None = None
    """For a league: the days in which each game must be finished. It replaces `wait`."""
    opponent: str = "bot:club"
    """This and the next two are for duplicate play."""
    hours: int | None = None
    """How long it stays open after the start. With None, until a director closes it."""
    admit: Literal["anyone", "accounts", "roster"] = "anyone"

    @property
    def scoring(self) -> Scoring:
        final_scores = find_game(self.game).final_scores(self.options)
        return Scoring(final_scores, self.bye_points, self.bye_spread)

    @property
    def is_duplicate(self) -> bool:
        return self.format == "duplicate"

    @property
    def most_players(self) -> int:
        """Every game is in the stored state, so a long duplicate tournament has room for fewer."""
        return MOST_PLAYERS * MOST_ROUNDS // max(self.rounds, MOST_ROUNDS)

    @property
    def has_knockout(self) -> bool:
        return self.playoffs or self.format == "knockout"

    def checked(self) -> "Settings":
        """With the game's default options filled in, and without what does not apply."""
        game = find_game(self.game)
        options = game.read_options(self.options, 2)
        game.final_scores(options)
        if options["best_of"] != 1:
            raise InvalidError("A round is one game. Only a knockout can have longer matches.")
        if self.best_of % 2 == 0:
            raise InvalidError("A match has an odd number of games.")
        settings = self._replace(options=options, clock=None if self.days else self.clock)
        if self.format == "knockout":
            return settings._replace(
                rounds=0, playoffs=False, in_season=False, hours=None, admit="anyone"
            )
        if self.rounds < 1:
            raise InvalidError("A round robin needs at least one round.")
        if self.is_duplicate:
            return settings._as_duplicate()
        if self.rounds > MOST_ROUNDS:
            raise InvalidError("A round robin has at most {most} rounds.", most=MOST_ROUNDS)
        return settings._replace(hours=None, admit="anyone")

    def _as_duplicate(self) -> "Settings":
        find_analysed_game(self.game)
        kind, _, level = self.opponent.lower().partition(":")
        if kind.strip() != "bot":
            raise InvalidError(
                'The opponent is "bot:LEVEL", not "{seat}".', seat=self.opponent[:40]
            )
        if self.playoffs:
            raise InvalidError("A duplicate tournament has no playoffs.")
        hours = self.hours or (self.days and 24 * self.days)
        opponent = f"bot:{read_level(level.strip())}"
        return self._replace(opponent=opponent, online=True, hours=hours, clock=None, days=None)
