"""Where players meet: accounts, ratings, the lobby and talk. It knows SQL, but not HTTP."""

__all__: list[str] = []
