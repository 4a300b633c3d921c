"""``python -m pegboard`` is the ``pegboard`` command."""

from pegboard.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
