"""Cribbage positions written as the lines of a record."""

from pegboard.games import find_game


class Played:
    """A game in progress. Seat 0 deals unless the options say otherwise."""

    def __init__(self, lines="", seats=2, **options):
        game = find_game("cribbage")
        self.options = game.read_options({"dealer": 0, **options}, seats)
        self.state = game.start(self.options, seats)
        self.events = []
        self.then(lines)

    def then(self, lines):
        """Take more actions, a line or a semicolon apart. `events` holds only theirs."""
        self.events = []
        for line in filter(str.strip, lines.replace(";", "\n").splitlines()):
            seat, action = line.split(maxsplit=1)
            self.state, events = self.state.apply(None if seat == "*" else int(seat), action)
            self.events += [event.seen_by(None) for event in events]
        return self

    def told(self, kind, *fields):
        return [tuple(e[field] for field in fields) for e in self.events if e["kind"] == kind]

    @property
    def pegged(self):
        return self.told("peg", "seat", "reason", "points")


def ready(dealer_keeps, pone_keeps, starter, crib="2C 2D 8C 8D", **options):
    """A standard deal, up to pone's lead."""
    from_dealer, from_pone = crib[:5], crib[6:]
    return Played(
        f"""
        * deal {dealer_keeps} {from_dealer} / {pone_keeps} {from_pone}
        0 discard {from_dealer}
        1 discard {from_pone}
        * starter {starter}
        """,
        **options,
    )
