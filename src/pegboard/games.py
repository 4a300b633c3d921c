"""The games that Pegboard knows."""

from pegboard.cribbage.game import Cribbage
from pegboard.game import Game, InvalidError
from pegboard.top3.game import Top3

GAMES: dict[str, Game] = {game.name: game for game in (Cribbage(), Top3())}


def find_game(name: str) -> Game:
    try:
        return GAMES[name]
    except KeyError:
        raise InvalidError(
            'There is no game called "{name}". Choose from: {games}.',
            name=name[:40],
            games=", ".join(GAMES),
        ) from None
