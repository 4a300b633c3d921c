"""``pegboard peg``"""

from typing import Annotated

import typer

from pegboard.cli._terminal import AsJson, print_json
from pegboard.cribbage.cards import count_of
from pegboard.cribbage.reading import read_pile
from pegboard.cribbage.scoring import Part, peg_card, total
from pegboard.cribbage.views import part_views

_PAIRS = {2: "a pair", 3: "three of a kind", 4: "four of a kind"}


def command(
    cards: Annotated[
        list[str], typer.Argument(help="The cards of one count, in the order played.")
    ],
    as_json: AsJson = False,
) -> None:
    """Score the cards played in one count. Thirty-one is included; the go is not."""
    pile = read_pile(" ".join(cards))
    piles = [pile[: laid + 1] for laid in range(len(pile))]
    pegged = [peg_card(so_far) for so_far in piles]
    if as_json:
        print_json(
            {
                "cards": pile,
                "counts": [count_of(so_far) for so_far in piles],
                "points": [total(parts) for parts in pegged],
                "parts": [part_views(parts) for parts in pegged],
            }
        )
        return
    print("Card  Count  Points")
    for so_far, parts in zip(piles, pegged, strict=True):
        reasons = " and ".join(map(_in_words, parts))
        print(f"{so_far[-1]:<4}  {count_of(so_far):>5}  {total(parts):>6}  {reasons}".rstrip())


def _in_words(part: Part) -> str:
    if part.kind == "pair":
        return _PAIRS[len(part.cards)]
    return f"a run of {part.points}" if part.kind == "run" else part.kind.replace("_", "-")
