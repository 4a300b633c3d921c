"""The forms of the game that the engine has solved: six-card and five-card, for two."""

from typing import Final, NamedTuple

from pegboard.cribbage.engine.holdings import of_size
from pegboard.cribbage.options import Rules, read_options


class Form(NamedTuple):
    name: str
    dealt: int
    one_count: bool
    """Whether the play ends at the first go or 31."""

    @property
    def kept(self) -> int:
        return self.dealt - 2

    @property
    def hands(self) -> slice:
        """The holdings that a player can keep."""
        return of_size(self.kept)

    @property
    def rules(self) -> Rules:
        return Rules.of(read_options({"cards": self.dealt}, 2), 2)


SIX_CARD: Final = Form("six-card", 6, one_count=False)
FIVE_CARD: Final = Form("five-card", 5, one_count=True)
SOLVED_FORMS: Final = {form.dealt: form for form in (SIX_CARD, FIVE_CARD)}


def solved_form(rules: Rules) -> Form | None:
    """None for a form that is only estimated. Any target or way of counting will do."""
    return SOLVED_FORMS.get(rules.cards) if rules.seats == 2 and not rules.lowball else None
