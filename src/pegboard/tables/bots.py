"""Bots' moves and hints. Both are worked out from one seat's view and nothing more."""

import hmac
import json
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from pegboard.errors import ForbiddenError, UnavailableError
from pegboard.faults import Fault, report_fault
from pegboard.game import BASELINES, Advice, AnalysedGame, Game, IllegalError, Json
from pegboard.games import find_analysed_game
from pegboard.language import Message
from pegboard.tables.table import Table
from pegboard.workers.pool import Workers


class Hint(NamedTuple):
    choices: list[Advice]
    plan: Message | None


class _Question(NamedTuple):
    game: Game
    level: str
    view: Json
    legal: Sequence[str]
    randomness: bytes
    """A hash of the view, keyed by the seed: the same on every try, and no clue to the seed."""


async def bot_action(workers: Workers, table: Table, seat: int, level: str) -> str:
    """If the bot fails, its turn stays due and is tried again. No weaker move takes its place."""
    question = _question(table, seat, level)
    if level in BASELINES or len(question.legal) == 1:
        return _choose(question)
    try:
        return await workers.run_first(_choose, question)
    except UnavailableError:
        raise
    except Exception as error:
        report_fault(Fault.BOT, "The %s bot for %s failed", level, question.game.name, error=error)
        raise UnavailableError("The engine is restarting. Please try again.") from None


def decide(table: Table, seat: int, level: str) -> str:
    """The same as `bot_action`, for a caller that is already in a worker."""
    return _choose(_question(table, seat, level))


def check_hints(table: Table, seat: int) -> None:
    """Raise unless this seat may be given advice now."""
    find_analysed_game(table.terms.game.name)
    if not table.hints:
        raise ForbiddenError("This table was opened without hints.")
    if seat not in table.to_act:
        raise IllegalError("There is nothing for you to decide now.")


async def hint(workers: Workers, table: Table, seat: int) -> Hint:
    check_hints(table, seat)
    game, state = find_analysed_game(table.terms.game.name), table.state
    return await workers.run(_hint, game, state.view(seat), state.legal(seat))


def _hint(game: AnalysedGame, view: Json, legal: Sequence[str]) -> Hint:
    return Hint(game.advise(view, legal), game.plan(view, legal))


def _question(table: Table, seat: int, level: str) -> _Question:
    view = table.state.view(seat)
    seen = b"bot " + json.dumps(view, sort_keys=True).encode()
    randomness = hmac.digest(table.seed.encode(), seen, "sha256")
    return _Question(table.terms.game, level, view, table.state.legal(seat), randomness)


def _choose(question: _Question) -> str:
    game, level, view, legal, randomness = question
    if len(legal) == 1:
        return legal[0]
    action = game.read_action(game.choose(level, view, legal, Random(randomness)))
    if action not in legal:
        raise ValueError(f"{level} chose an illegal action")
    return action
