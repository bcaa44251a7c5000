"""`python -m bot` is the same as `pizza-marathon`."""

from bot.cli import main

# The solver's process may import this module again, and must not start a second bot.
if __name__ == "__main__":
    raise SystemExit(main())
