"""The coach: reviews, drills and statistics."""

__all__: list[str] = []
