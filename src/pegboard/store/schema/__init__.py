"""The database's tables, one module for each feature. Every change here needs a migration.

Times are Unix seconds. No foreign key cascades: a SQLite migration may drop and recreate a table,
which would silently delete its children.

Rows with a foreign key to `players` or `sitters` are exported, merged and deleted with their
player: see `player_references`. Columns whose names end in ``_hash`` are never exported.
"""

# Importing every module makes `metadata` complete.
from pegboard.store.schema import (
    accounts,
    clubs,
    coach,
    duplicate,
    hosting,
    jobs,
    lobby,
    moderation,
    people,
    results,
    site,
    tables,
)
from pegboard.store.schema.base import metadata

__all__ = [
    "accounts",
    "clubs",
    "coach",
    "duplicate",
    "hosting",
    "jobs",
    "lobby",
    "metadata",
    "moderation",
    "people",
    "results",
    "site",
    "tables",
]
