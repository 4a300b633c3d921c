"""A score sheet as CSV: one row for each attempt, in the order of play."""

import csv
import io
import unicodedata

from pegboard.language import catalogue
from pegboard.top3.dice import Dice
from pegboard.top3.sheet.content import Sheet


def write_csv(sheet: Sheet, language: str = "en") -> bytes:
    words = catalogue(language)
    names = [as_text(name) for name in sheet.names(words)]
    text = io.StringIO()
    # With the name first and quoted, it is one cell even where the separator is a semicolon.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(
        [
            words.gettext("Player"),
            words.gettext("Game"),
            words.gettext("Attempt"),
            words.gettext("Dice kept"),
            words.gettext("Points"),
            words.gettext("Total"),
        ]
    )
    for number, game in enumerate(sheet.games, 1):
        for played in range(game.standing.played):
            due = game.standing._replace(played=played)
            box = game.columns[due.turn][due.round - 1]
            dice = str(Dice(tuple(box["kept"]), box["joker_at"]))
            rows.writerow([names[due.turn], number, due.round, dice, box["points"], box["total"]])
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """A name behind an apostrophe, if a spreadsheet would take it for a formula or a value.

    >>> [as_text(name) for name in ("=1+1", "007", "Zoë", "<b>")]
    ["'=1+1", "'007", 'Zoë', '<b>']
    """
    folded = unicodedata.normalize("NFKC", name).lower()
    plain = "".join(letter for letter in folded if letter.isprintable()).strip()
    is_value = plain[:1].isdigit() or plain in ("true", "false")
    return f"'{name}" if is_value or plain.startswith(("=", "+", "-", "@")) else name
