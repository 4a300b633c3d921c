"""The speed and memory of the server, beside boardgame.io. See docs/performance.md."""
