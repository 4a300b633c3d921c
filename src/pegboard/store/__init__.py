"""The database: one schema on SQLite and PostgreSQL."""

__all__: list[str] = []
