"""What whoever runs the site has chosen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    db: str
    host: str = "127.0.0.1"
    port: int = 8121
    public_url: str | None = None
