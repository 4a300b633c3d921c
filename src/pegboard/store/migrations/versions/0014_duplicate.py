"""Duplicate play: shared deals, and each player's game with them."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "deal_sets",
        Column("id", Text, primary_key=True),
        Column("origin", Text, nullable=False, unique=True),
        Column("terms", JSON, nullable=False),
        Column("bots", JSON, nullable=False),
        Column("seed", Text, nullable=False),
        Column("randomness", JSON, nullable=False),
        Column("day", Text),
        Column("tournament", Text, index=True),
        Column("round", Integer),
        Column("closes_at", Double),
    )
    op.create_table(
        "playthroughs",
        Column("id", Text, primary_key=True),
        Column("deal_set_id", Text, ForeignKey("deal_sets.id"), nullable=False, index=True),
        Column("player_id", Text, ForeignKey("players.id"), index=True),
        Column("bot", Text),
        Column("member", Integer),
        Column("ranked", Boolean, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("outcome", JSON),
        Column("moves", JSON),
        Column("first_choices", JSON),
        Column("figures", JSON),
    )
