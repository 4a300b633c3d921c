"""Duplicate play: the deals that several people play, and each one's game with them."""

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, Table, Text

from pegboard.store.schema.base import metadata
from pegboard.store.schema.player_references import player_data

# See `pegboard.tournaments.duplicate.deal_sets`. It holds a secret, so it is in nobody's export.
deal_sets = Table(
    "deal_sets",
    metadata,
    Column("id", Text, primary_key=True),
    # What it was made for, so that two requests for the same thing get the same deals.
    Column("origin", Text, nullable=False, unique=True),
    Column("terms", JSON, nullable=False),
    Column("bots", JSON, nullable=False),
    Column("seed", Text, nullable=False),
    Column("randomness", JSON, nullable=False),
    Column("day", Text),
    # Not a foreign key, since its players keep the game if the tournament is deleted.
    Column("tournament", Text, index=True),
    Column("round", Integer),
    Column("closes_at", Double),
)

# See `pegboard.tournaments.duplicate.playthroughs`. Its table is the one whose `request` is its id.
playthroughs = Table(
    "playthroughs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("deal_set_id", ForeignKey("deal_sets.id"), nullable=False, index=True),
    # It outlives its player, so that everyone else keeps their place.
    Column(
        "player_id", ForeignKey("players.id"), index=True, info=player_data(on_delete="anonymise")
    ),
    Column("bot", Text),
    Column("member", Integer),
    Column("ranked", Boolean, nullable=False),
    Column("created_at", Double, nullable=False),
    # These four are written together, once the game is over and has been graded.
    Column("outcome", JSON(none_as_null=True)),
    Column("moves", JSON(none_as_null=True)),
    Column("first_choices", JSON(none_as_null=True)),
    Column("figures", JSON(none_as_null=True)),
)
