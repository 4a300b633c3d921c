"""The site: its HTTP interface, its socket and its pages."""

__all__: list[str] = []
