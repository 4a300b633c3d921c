"""Players, tables and their logs."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Index, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    _players()
    _tables()
    _timekeeping()


def _players() -> None:
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "sessions",
        Column("cookie_hash", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("created_at", Double, nullable=False),
    )


def _tables() -> None:
    op.create_table(
        "tables",
        Column("id", Text, primary_key=True),
        Column("game", Text, nullable=False),
        Column("terms", JSON, nullable=False),
        Column("public", Boolean, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("status", Text, nullable=False),
        Column("result", JSON),
        Column("request", Text, unique=True),
        Column("created_at", Double, nullable=False),
        Column("ended_at", Double),
        Index(None, "status", "public", "created_at"),
    )
    op.create_table(
        "sitters",
        Column("id", Text, primary_key=True),
        Column("table_id", Text, ForeignKey("tables.id"), nullable=False, index=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False),
        Column("seat", Integer),
        Column("name", Text, nullable=False),
        Column("created_at", Double, nullable=False),
        Column("ended_at", Double),
        Index(None, "player_id", "ended_at"),
    )
    op.create_table(
        "tokens",
        Column("sitter_id", Text, ForeignKey("sitters.id"), primary_key=True),
        Column("token_hash", Text, primary_key=True),
    )
    op.create_table(
        "log",
        Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
        Column("seq", Integer, primary_key=True, autoincrement=False),
        Column("at", Double, nullable=False),
        Column("steps", Text, nullable=False),
        Column("events", Text, nullable=False),
    )


def _timekeeping() -> None:
    op.create_table(
        "due",
        Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
        Column("seq", Integer, nullable=False),
        Column("at", Double, nullable=False, index=True),
        Column("clock_since", Double, index=True),
    )
    op.create_table(
        "pulse",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("at", Double, nullable=False),
    )
    op.create_table(
        "outages",
        Column("began", Double, primary_key=True),
        Column("ended", Double, nullable=False, index=True),
    )
