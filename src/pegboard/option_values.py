"""The kinds of value that every game's options have, read from JSON or from a record's text."""

import re
from collections.abc import Collection, Iterable

from pegboard.game import InvalidError

_TRUE = ("true", "yes", "on", "1")
_FALSE = ("false", "no", "off", "0")


def check_names(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise InvalidError(
                'There is no option "{name}". Choose from: {options}.',
                name=name[:40],
                options=", ".join(known),
            )


def as_word(value: object) -> str:
    return str(value).strip().lower()


def read_number(name: str, value: object, low: int, high: int) -> int:
    """
    >>> [read_number("attempts", value, 1, 100) for value in (7, 7.0, " 7")]
    [7, 7, 7]
    """
    digits = re.fullmatch(r"([0-9]{1,9})(?:\.0)?", as_word(value))
    if digits and low <= int(digits[1]) <= high:
        return int(digits[1])
    raise InvalidError(
        '{name} must be a whole number from {low} to {high}, not "{value}".',
        name=name,
        low=low,
        high=high,
        value=str(value)[:40],
    )


def read_truth(name: str, value: object) -> bool:
    if as_word(value) not in _TRUE + _FALSE:
        raise InvalidError(
            '{name} must be true or false, not "{value}".', name=name, value=str(value)[:40]
        )
    return as_word(value) in _TRUE


def read_best_of(value: object) -> int:
    games = read_number("best_of", value, 1, 9)
    if games % 2 == 0:
        raise InvalidError("best_of must be an odd number, so that a match has a winner.")
    return games
