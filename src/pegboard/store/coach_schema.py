"""The coach's tables. Every change here needs a migration."""

from sqlalchemy import JSON, Column, ForeignKey, Table

from pegboard.store.schema import metadata

# What one seat at a finished table adds to its player's statistics. All of it follows from the
# log, so a release that counts differently can empty this table and let it fill again.
summaries = Table(
    "summaries",
    metadata,
    Column("sitter_id", ForeignKey("sitters.id"), primary_key=True),
    Column("tallies", JSON, nullable=False),
    Column("games", JSON, nullable=False),
    # For each of `games`, what was lost and in how many decisions. Null until they are reviewed.
    Column("losses", JSON(none_as_null=True)),
)
