"""The ways in which a table may play and total the game."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from pegboard.game import InvalidError

SEATS: Final = range(1, 9)
ATTEMPTS: Final = range(1, 101)
TARGETS: Final = range(10, 501)

_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")
_UNSET = (None, "", "none", "null")


class Options(NamedTuple):
    attempts: int = 5
    target: int | None = None
    """A total to play to, which then takes the place of `attempts`."""
    best_of: int = 1
    joker: bool = False
    order_dice: int = 2
    first: int | None = None
    """The seat that starts; None leaves it to the dice."""


def read_options(given: Mapping[str, object], seats: int) -> Options:
    """Check options, given as JSON values or as a record's text.

    >>> read_options({"joker": "true", "target": "50"}, seats=2)
    Options(attempts=5, target=50, best_of=1, joker=True, order_dice=2, first=None)
    """
    if seats not in SEATS:
        raise InvalidError("Top 3 is for 1 to 8 players, not {given}.", given=seats)
    for name in given:
        if name not in Options._fields:
            raise InvalidError(
                'Top 3 has no option "{name}". Choose from: {options}.',
                name=name[:40],
                options=", ".join(Options._fields),
            )
    chosen = Options()._asdict() | {
        name: value.strip().lower() if isinstance(value, str) else value
        for name, value in given.items()
        if value is not None
    }

    def number(name: str, allowed: range) -> int:
        return _read_number(name, chosen[name], allowed)

    options = Options(
        attempts=number("attempts", ATTEMPTS),
        target=None if chosen["target"] in _UNSET else number("target", TARGETS),
        best_of=number("best_of", range(1, 10)),
        joker=_read_switch("joker", chosen["joker"]),
        order_dice=number("order_dice", range(1, 3)),
        first=None if chosen["first"] in (*_UNSET, "roll") else number("first", range(seats)),
    )
    if options.best_of % 2 == 0:
        raise InvalidError(
            "A match has an odd number of games: best_of cannot be {value}.", value=options.best_of
        )
    return options


def write_options(options: Options) -> str:
    """
    >>> write_options(Options(joker=True, target=50))
    'target=50 joker=true'
    """
    return " ".join(
        f"{name}={value}".lower()
        for name, value in options._asdict().items()
        if value != Options._field_defaults[name]
    )


def _read_number(name: str, value: object, allowed: range) -> int:
    if isinstance(value, str) and value.isdecimal() and len(value) < 10:
        value = int(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and value in allowed:
        return int(value)
    raise InvalidError(
        'The option {name} must be a whole number from {low} to {high}, not "{value}".',
        name=name,
        low=allowed[0],
        high=allowed[-1],
        value=str(value)[:40],
    )


def _read_switch(name: str, value: object) -> bool:
    word = str(value).lower()
    if word not in _YES + _NO:
        raise InvalidError(
            'The option {name} must be true or false, not "{value}".', name=name, value=word[:40]
        )
    return word in _YES
