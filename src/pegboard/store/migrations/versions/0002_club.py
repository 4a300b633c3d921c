"""Accounts, ratings, the lobby and talk."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Text, text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _identity()
    _ratings()
    _meeting()


def _player() -> Column[str]:
    return Column("player_id", Text, ForeignKey("players.id"), primary_key=True)


def _table() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id"), primary_key=True)


def _identity() -> None:
    op.add_column("sessions", Column("device", Text, nullable=False, server_default=""))
    op.create_table(
        "choices", Column("name", Text, primary_key=True), Column("value", Text, nullable=False)
    )
    op.create_table(
        "accounts",
        _player(),
        Column("name_key", Text, nullable=False, unique=True),
        Column("password_hash", Text),
        Column("recovery_hash", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table("bans", _player(), Column("at", Double, nullable=False))
    op.create_table(
        "attempts",
        Column("id", Text, primary_key=True),
        Column("limit_hash", Text, primary_key=True, index=True),
        Column("until", Double, nullable=False, index=True),
    )
    op.create_table(
        "transfers",
        Column("code_hash", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("table_id", Text, nullable=False),
        Column("until", Double, nullable=False),
    )


def _ratings() -> None:
    established = text("established_until IS NOT NULL")
    op.create_table("unrated", _table())
    op.create_table(
        "ratings",
        _player(),
        Column("game", Text, primary_key=True),
        Column("rating", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("volatility", Double, nullable=False),
        Column("games", Integer, nullable=False),
        Column("at", Double, nullable=False),
        Column("established_until", Double),
        Index(None, "game", "rating", sqlite_where=established, postgresql_where=established),
    )
    op.create_table(
        "rating_changes",
        _table(),
        _player(),
        Column("game", Text, nullable=False),
        Column("at", Double, nullable=False),
        Column("before", Double, nullable=False),
        Column("after", Double, nullable=False),
        Index(None, "player_id", "game", "at"),
    )


def _meeting() -> None:
    op.create_table(
        "searches",
        _player(),
        Column("id", Text, nullable=False),
        Column("game", Text, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("seeding", Boolean, nullable=False),
        Column("rating", Double, nullable=False),
        Column("since", Double, nullable=False),
        Column("until", Double, nullable=False, index=True),
        Column("pair", Text, index=True),
    )
    op.create_table(
        "presences",
        Column("table_id", Text, primary_key=True),
        Column("sitter", Text, primary_key=True),
        Column("server", Text, primary_key=True),
        Column("hosting", Boolean, nullable=False),
        Column("until", Double, nullable=False),
    )
    op.create_table(
        "chat",
        _table(),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("sitter_id", Text, ForeignKey("sitters.id"), nullable=False, index=True),
        Column("phrase", Text),
        Column("text", Text),
        Column("at", Double, nullable=False),
    )
    op.create_table(
        "shuns",
        _player(),
        Column("other_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
        Column("blocked", Boolean, nullable=False),
    )
