"""Summaries of finished tables, for statistics."""

from alembic import op
from sqlalchemy import JSON, Column, ForeignKey, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "summaries",
        Column("sitter_id", Text, ForeignKey("sitters.id"), primary_key=True),
        Column("tallies", JSON, nullable=False),
        Column("games", JSON, nullable=False),
        Column("losses", JSON),
    )
